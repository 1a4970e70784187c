// WebP in and out, still and animated.
#include "io/image/decode.hpp"
#include "pinhole/io.hpp"

#if PINHOLE_WEBP

#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>

#include "render/image_size.hpp"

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

std::vector<std::uint8_t> encode_webp(const Image& image, std::optional<int> quality) {
    check_image_size(image.width(), image.height());
    if (std::max(image.width(), image.height()) > WEBP_MAX_DIMENSION) {
        throw Error(fmt::format("WebP has a limit of {} pixels a side; write PNG", WEBP_MAX_DIMENSION));
    }
    constexpr int quick_effort = 1;  // Of 9.
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, quick_effort) == 0 ||
        WebPPictureInit(&picture) == 0) {
        throw Error("libwebp is not the version that Pinhole was built with");
    }
    config.exact = 1;
    if (quality) config.lossless = 0, config.quality = static_cast<float>(*quality);
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> written(&writer, WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> imported(&picture, WebPPictureFree);
    picture.use_argb = 1;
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

struct WebpAnimation::State {
    std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux{WebPMuxNew(), WebPMuxDelete};
    double frames_per_second = 0;
    int frames = 0, width = 0, height = 0;
};

WebpAnimation::WebpAnimation(double frames_per_second) : state_(std::make_unique<State>()) {
    // A frame's duration is stored in whole milliseconds.
    if (!(frames_per_second >= 0.001 && frames_per_second <= 1000)) {
        throw Error(fmt::format("an animated WebP shows 0.001 to 1000 frames a second, not {}", frames_per_second));
    }
    state_->frames_per_second = frames_per_second;
    const WebPMuxAnimParams for_ever{.bgcolor = 0, .loop_count = 0};
    if (WebPMuxSetAnimationParams(state_->mux.get(), &for_ever) != WEBP_MUX_OK) throw std::bad_alloc();
}

void WebpAnimation::add(std::span<const std::uint8_t> encoded_frame) {
    State& state = *state_;
    int width = 0, height = 0;
    if (WebPGetInfo(encoded_frame.data(), encoded_frame.size(), &width, &height) == 0) {
        throw Error("the frame is not a WebP");
    }
    if (state.frames > 0 && (width != state.width || height != state.height)) {
        throw Error(fmt::format("a frame of {}x{} in an animation of {}x{}", width, height, state.width, state.height));
    }
    // Rounding each frame's start, not its length, keeps 30 frames to exactly a second.
    const auto start_ms = [&](int frame) { return std::llround(1000.0 * frame / state.frames_per_second); };
    WebPMuxFrameInfo frame{};
    frame.bitstream = {encoded_frame.data(), encoded_frame.size()};
    frame.duration = static_cast<int>(start_ms(state.frames + 1) - start_ms(state.frames));
    frame.id = WEBP_CHUNK_ANMF;
    frame.blend_method = WEBP_MUX_NO_BLEND;
    if (WebPMuxPushFrame(state.mux.get(), &frame, 1) != WEBP_MUX_OK) throw Error("libwebp could not add the frame");
    state.width = width;
    state.height = height;
    ++state.frames;
}

std::vector<std::uint8_t> WebpAnimation::encode() const {
    if (state_->frames == 0) throw Error("an animation needs a frame");
    WebPData file{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> assembled(&file, WebPDataClear);
    if (WebPMuxAssemble(state_->mux.get(), &file) != WEBP_MUX_OK) throw Error("libwebp could not join the frames");
    return {file.bytes, file.bytes + file.size};
}

}  // namespace pinhole

#else

namespace pinhole {

[[noreturn]] static void refuse() { throw Error("this build has no WebP: it was configured with PINHOLE_WEBP=OFF"); }

struct WebpAnimation::State {};

Image decode_webp(std::string_view /*bytes*/) { refuse(); }
std::vector<std::uint8_t> encode_webp(const Image& /*image*/, std::optional<int> /*quality*/) { refuse(); }
WebpAnimation::WebpAnimation(double /*frames_per_second*/) { refuse(); }
void WebpAnimation::add(std::span<const std::uint8_t> /*encoded_frame*/) { refuse(); }
std::vector<std::uint8_t> WebpAnimation::encode() const { refuse(); }

}  // namespace pinhole

#endif

namespace pinhole {

WebpAnimation::~WebpAnimation() = default;

void WebpAnimation::add(const Image& frame) { add(encode_webp(frame)); }

}  // namespace pinhole
