// Any bytes give a picture or an Error.
#include <cstdlib>

#include "io/image/decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        if (pinhole::decode_image({data, size}).pixels().empty()) std::abort();
    } catch (const pinhole::Error&) {
        return 0;
    }
    return 0;
}
