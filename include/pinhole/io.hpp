// Files in and out. These need the library pinhole::io, and throw Error with the file, the place and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pinhole/image.hpp"
#include "pinhole/scene.hpp"

namespace pinhole {

enum class UpAxis { y, z };

struct LoadOptions {
    std::filesystem::path asset_root{};  ///< The folder that a model may refer into. Left out: its own.
    std::size_t max_triangles = limits::triangles;
    std::optional<UpAxis> up{};     ///< The axis of a bare model that is up. Left out: its format's.
    bool missing_is_error = false;  ///< For a model's materials and textures, which otherwise give a warning.
};

/// What loading read, and what it went on without.
struct LoadReport {
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
};

/// A model file's contents, neither moved nor turned.
struct Model {
    std::vector<Part> parts{};
    UpAxis up = UpAxis::y;
    bool has_colors = false;  ///< Whether any color or texture came from the file.
};

Model load_model(const std::filesystem::path& path, const LoadOptions& options = {}, LoadReport* report = nullptr);

/// A scene file, or a bare model: framed, upright, light gray where it has no colors, and with 4 samples.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {}, LoadReport* report = nullptr);

/// PNG, JPEG, WebP, BMP, GIF, TGA, PSD or 8-bit PNM, told apart by content. Colors stay as stored.
Image load_image(const std::filesystem::path& path);

/// 8-bit RGBA.
std::vector<std::uint8_t> encode_png(const Image& image);
/// Makes the folders on the way, and writes the file whole or leaves an earlier one as it was.
void save_png(const Image& image, const std::filesystem::path& path);

/// 16-bit gray, for object ids. There are width x height values, top row first.
std::vector<std::uint8_t> encode_gray_png(std::span<const std::uint16_t> values, int width, int height);
/// A Portable Float Map of one channel, for depth. There are width x height values, top row first.
std::vector<std::uint8_t> encode_pfm(std::span<const float> values, int width, int height);

/// Lossless. WebP's own limit is 16383 pixels a side.
std::vector<std::uint8_t> encode_webp(const Image& image);

/// A lossless animated WebP that loops. Only the compressed frames are kept in memory.
class WebpAnimation {
public:
    explicit WebpAnimation(double frames_per_second);
    ~WebpAnimation();
    WebpAnimation(const WebpAnimation&) = delete;
    WebpAnimation& operator=(const WebpAnimation&) = delete;

    /// Every frame has the size of the first.
    void add(const Image& frame);
    /// The same for a frame from `encode_webp`, which is the slow part and may run on many threads at once.
    void add(std::span<const std::uint8_t> encoded_frame);
    /// The file, with the frames so far.
    std::vector<std::uint8_t> encode() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pinhole
