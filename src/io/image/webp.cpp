// WebP in and out: all that needs libwebp.
#include "io/image/webp.hpp"

#include "io/image/decode.hpp"
#include "pinhole/io.hpp"

#if PINHOLE_WEBP

#include <fmt/format.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>

#include "image/image_size.hpp"
#include "io/image/quality.hpp"

namespace pinhole {

Image decode_webp(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    int width = 0, height = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) throw Error("a damaged WebP");
    Image image(width, height);
    if (WebPDecodeRGBAInto(data, bytes.size(), &image.at(0, 0).r, image.pixels().size_bytes(), 4 * width) == nullptr) {
        throw Error("a damaged or animated WebP");
    }
    return image;
}

std::vector<std::uint8_t> encode_webp(const Image& image, std::optional<int> quality, WebpEffort effort) {
    check_image_size(image.width(), image.height());
    if (std::max(image.width(), image.height()) > WEBP_MAX_DIMENSION) {
        throw Error(fmt::format("WebP has a limit of {} pixels a side; write PNG", WEBP_MAX_DIMENSION));
    }
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, static_cast<int>(effort)) == 0 ||
        WebPPictureInit(&picture) == 0) {
        throw Error("libwebp is not the version that Pinhole was built with");
    }
    config.exact = 1;
    if (quality) {
        check_quality(*quality);
        config.lossless = 0;
        config.quality = static_cast<float>(*quality);
        config.method = 2;  // Of 6. The usual 4 takes twice as long, for a file a twentieth smaller.
    }
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> written(&writer, WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> imported(&picture, WebPPictureFree);
    picture.use_argb = config.lossless;
    picture.width = image.width();
    picture.height = image.height();
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    if (WebPPictureImportRGBA(&picture, &image.at(0, 0).r, 4 * image.width()) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw Error(
            fmt::format("libwebp could not encode the picture (error {})", static_cast<int>(picture.error_code)));
    }
    return {writer.mem, writer.mem + writer.size};
}

WebpFacts facts_of_webp(std::span<const std::uint8_t> file) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK || features.has_animation != 0) {
        throw Error("the frame is not a still WebP");
    }
    return {.width = features.width, .height = features.height, .has_alpha = features.has_alpha != 0};
}

}  // namespace pinhole

#else

namespace pinhole {

[[noreturn]] static void refuse() { throw Error("this build has no WebP: it was configured with PINHOLE_WEBP=OFF"); }

Image decode_webp(std::string_view /*bytes*/) { refuse(); }
std::vector<std::uint8_t> encode_webp(const Image& /*image*/, std::optional<int> /*quality*/, WebpEffort /*effort*/) {
    refuse();
}
WebpFacts facts_of_webp(std::span<const std::uint8_t> /*file*/) { refuse(); }

}  // namespace pinhole

#endif

std::vector<std::uint8_t> pinhole::encode_webp(const Image& image, std::optional<int> quality) {
    return encode_webp(image, quality, WebpEffort::still);
}
