# Keeps the compiler flags of a project that builds Pinhole from changing a pixel. All of this holds only for Pinhole's
# own folders.

# Each kernel names its own instruction set and is chosen at run time, so flags that raise the baseline are dropped,
# as are those that change arithmetic and that -fno-fast-math does not undo.
set(unwanted "-m(arch=|cpu=|fpmath=|avx|sse|ssse|fma|bmi|f16c|aes|pclmul|recip)[a-z0-9.+_-]*|-fsingle-precision-constant")
foreach(config "" DEBUG RELEASE RELWITHDEBINFO MINSIZEREL ${CMAKE_BUILD_TYPE})
    string(JOIN _ variable CMAKE_CXX_FLAGS ${config})
    string(TOUPPER ${variable} variable)
    string(REGEX REPLACE "(^| )(${unwanted})" "" ${variable} "${${variable}}")
endforeach()
get_directory_property(options COMPILE_OPTIONS)
string(REGEX REPLACE "(^|[;: ])(${unwanted})" "\\1" options "${options}")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

if(NOT PROJECT_IS_TOP_LEVEL)
    # The linker keeps one copy of an inline function such as std::isnan, and it may be the host's, built with
    # -ffast-math. Optimised code has inlined its own, unless link-time optimisation has put that off.
    add_compile_options($<$<BOOL:${PINHOLE_ALWAYS_OPTIMIZE}>:-O3> -fno-lto)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
    set(CMAKE_UNITY_BUILD OFF)
    # The host's choice of warnings, and its -Werror, are for its own code.
    add_compile_options(-w)
endif()
