// Any text, as SVG path data, gives a mesh or an Error.
#include <pinhole/shapes.hpp>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        pinhole::svg_path(std::string_view(data, size));
    } catch (const pinhole::Error&) {
        return 0;
    }
    return 0;
}
