# Builds for Node with Debian 12's Emscripten. Its own libc++ 13 lacks much of C++20, so it is given the headers of
# libc++ 16, set up as its own library was built.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
if(NOT CMAKE_CXX_FLAGS_INIT)
    file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/libc++/__config_site CONTENT [[
#define _LIBCPP_ABI_VERSION 2
#define _LIBCPP_ABI_NAMESPACE __2
#define _LIBCPP_HAS_MUSL_LIBC
#define _LIBCPP_HAS_THREAD_API_PTHREAD
#define _LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS
#define _LIBCPP_HAS_NO_VERBOSE_ABORT_IN_LIBRARY
#define _LIBCPP_ENABLE_ASSERTIONS_DEFAULT 0
]])
    set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -I${CMAKE_BINARY_DIR}/libc++ -I/usr/lib/llvm-16/include/wasm32-wasi/c++/v1")
endif()
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME")
