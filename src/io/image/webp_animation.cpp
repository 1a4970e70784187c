// An animated WebP is its frames' own chunks in a few headers. libwebpmux would walk a list for each frame it adds.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <string_view>

#include "image/image_size.hpp"
#include "io/image/webp.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

using Riff = std::vector<std::uint8_t>;

void put_number(Riff& riff, std::uint64_t number, int bytes) {
    for (int i = 0; i < bytes; ++i) riff.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

void put_chunk(Riff& riff, std::string_view type, std::span<const std::uint8_t> data) {
    if (data.size() > UINT32_MAX - 16) throw Error("WebP has a limit of 4 GiB a file; write fewer or smaller frames");
    for (const char letter : type) riff.push_back(letter);
    put_number(riff, data.size(), 4);
    riff.insert(riff.end(), data.begin(), data.end());
    if (data.size() % 2 != 0) riff.push_back(0);
}

/// Copies the chunks that hold a still WebP's pixels.
void put_pixel_chunks(Riff& riff, std::span<const std::uint8_t> still) {
    constexpr std::size_t file_header = 12, chunk_header = 8;
    for (std::size_t at = file_header; at + chunk_header <= still.size();) {
        const std::string_view type(reinterpret_cast<const char*>(&still[at]), 4);
        std::size_t size = 0;
        for (std::size_t i = chunk_header; i-- > 4;) size = size << 8 | still[at + i];
        if (size > still.size() - at - chunk_header) throw Error("the frame is cut short");
        if (type == "ALPH" || type == "VP8 " || type == "VP8L")
            put_chunk(riff, type, still.subspan(at + chunk_header, size));
        at += chunk_header + size + size % 2;
    }
}

/// Around the pixels that differ, from even coordinates as WebP needs. It is never empty.
Rect changed_part(const Image& before, const Image& after) {
    Rect part{.left = after.width(), .top = after.height()};
    for (int y = 0; y < after.height(); ++y) {
        if (std::memcmp(&before.at(0, y), &after.at(0, y), after.width() * sizeof(Pixel)) == 0) continue;
        int left = 0, right = after.width();
        while (left < part.left && before.at(left, y) == after.at(left, y)) ++left;
        while (right > part.right && before.at(right - 1, y) == after.at(right - 1, y)) --right;
        part = {left, std::min(part.top, y), right, y + 1};
    }
    return part.bottom == 0 ? Rect{0, 0, 1, 1} : Rect{part.left / 2 * 2, part.top / 2 * 2, part.right, part.bottom};
}

Image cut_out(const Image& image, const Rect& part) {
    Image piece(part.right - part.left, part.bottom - part.top);
    for (int y = part.top; y < part.bottom; ++y) {
        std::copy_n(&image.at(part.left, y), piece.width(), &piece.at(0, y - part.top));
    }
    return piece;
}

struct WebpFrame {
    int left = 0, top = 0;
    std::vector<std::uint8_t> still{};
};

}  // namespace

struct WebpAnimation::State {
    double frames_per_second = 0;
    std::optional<int> quality{};
    int width = 0, height = 0;
    std::deque<WebpFrame> frames{};  ///< Not a vector: a frame that is being encoded must not move.
    Image last{};                    ///< Empty where the next frame is to be stored whole.

    void check_size(int frame_width, int frame_height) {
        check_image_size(frame_width, frame_height);
        if (frames.empty()) width = frame_width, height = frame_height;
        if (frame_width == width && frame_height == height) return;
        throw Error(fmt::format("a frame of {}x{} in an animation of {}x{}", frame_width, frame_height, width, height));
    }
};

WebpAnimation::WebpAnimation(double frames_per_second, std::optional<int> quality)
    : state_(std::make_unique<State>(State{.frames_per_second = frames_per_second, .quality = quality})) {
    // A frame's duration is stored in whole milliseconds.
    if (!(frames_per_second >= 0.001 && frames_per_second <= 1000)) {
        throw Error(fmt::format("an animated WebP shows 0.001 to 1000 frames a second, not {}", frames_per_second));
    }
}

WebpAnimation::~WebpAnimation() = default;

void WebpAnimation::add(const Image& frame) { add_later(frame)(); }

void WebpAnimation::add(std::span<const std::uint8_t> encoded_frame) {
    const WebpFacts facts = facts_of_webp(encoded_frame);
    state_->check_size(facts.width, facts.height);
    state_->frames.push_back({.still = {encoded_frame.begin(), encoded_frame.end()}});
    state_->last = {};
}

std::function<void()> WebpAnimation::add_later(const Image& frame) {
    State& state = *state_;
    state.check_size(frame.width(), frame.height());
    const Rect part =
        state.last.pixels().empty() ? Rect{0, 0, state.width, state.height} : changed_part(state.last, frame);
    if (!state.quality) state.last = frame;  // The edge of a lossy part would show.
    WebpFrame& slot = state.frames.emplace_back(WebpFrame{.left = part.left, .top = part.top});
    return [&slot, piece = cut_out(frame, part), quality = state.quality] {
        slot.still = encode_webp(piece, quality, WebpEffort::frame);
    };
}

std::vector<std::uint8_t> WebpAnimation::encode() const {
    const State& state = *state_;
    if (state.frames.empty()) throw Error("an animation needs a frame");
    constexpr std::uint8_t animated = 0x02, with_alpha = 0x10, not_blended = 0x02;
    const auto has_alpha = [](const WebpFrame& frame) { return facts_of_webp(frame.still).has_alpha; };
    Riff body{'W', 'E', 'B', 'P'}, fields;
    put_number(fields, std::ranges::any_of(state.frames, has_alpha) ? animated | with_alpha : animated, 4);
    for (const int side : {state.width, state.height}) put_number(fields, side - 1, 3);
    put_chunk(body, "VP8X", fields);
    put_chunk(body, "ANIM", Riff(6));  // A transparent ground, and no end to the loop.

    // Rounding each frame's start, not its length, keeps 30 frames to exactly a second.
    const auto start_ms = [&](std::size_t frame) { return std::llround(1000.0 * frame / state.frames_per_second); };
    for (std::size_t i = 0; i < state.frames.size(); ++i) {
        const WebpFrame& frame = state.frames[i];
        const WebpFacts facts = facts_of_webp(frame.still);
        fields.clear();
        for (const int field : {frame.left / 2, frame.top / 2, facts.width - 1, facts.height - 1})
            put_number(fields, field, 3);
        put_number(fields, start_ms(i + 1) - start_ms(i), 3);
        fields.push_back(not_blended);
        put_pixel_chunks(fields, frame.still);
        put_chunk(body, "ANMF", fields);
    }
    Riff file;
    put_chunk(file, "RIFF", body);
    return file;
}

}  // namespace pinhole
