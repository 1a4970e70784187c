// Files in and out. These need the library pinhole::io, and throw Error with the file, the place and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pinhole/helper.hpp"
#include "pinhole/image.hpp"
#include "pinhole/scene.hpp"

namespace pinhole {

enum class UpAxis { y, z };

/// Remembers what folders hold, for finding a name in another case. Any number of loads and threads may share one.
class FolderCache;
std::shared_ptr<FolderCache> make_folder_cache();

/// Lets models that show the same picture share one texture. Copies are the same cache, and any threads may use it.
/// Beyond the textures that are still in use, it holds only those of the model that was loaded last.
class TextureCache {
public:
    TextureCache();
    TextureCache(const TextureCache&) = default;  // with no move, so that none is ever left empty
    TextureCache& operator=(const TextureCache&) = default;
    struct State;
    /// For the readers.
    State& state() const { return *state_; }

private:
    std::shared_ptr<State> state_;
};

struct LoadOptions {
    std::filesystem::path asset_root{};  ///< The folder that a model may refer into. Left out: its own.
    std::size_t max_triangles = limits::triangles;
    std::optional<UpAxis> up{};              ///< The axis of a bare model that is up. Left out: its format's.
    bool missing_is_error = false;           ///< For a model's materials and textures, which otherwise give a warning.
    std::shared_ptr<FolderCache> folders{};  ///< Give one when loading many models from a large folder.
    TextureCache textures{};
};

/// What loading read, and what it went on without.
struct LoadReport {
    std::vector<std::filesystem::path> files;  ///< The input and all that it names, read or not. Some may repeat.
    std::vector<std::string> warnings;
    /// Where a named file was looked for in vain, or lies out of reach. A file written there may change the picture.
    std::vector<std::filesystem::path> sought;
    std::vector<std::string> guesses;  ///< A message for each file that is not where, or not spelled as, its name says.
    std::vector<std::string> materials;  ///< The names of those that the models define.
};

/// A model file's contents, neither moved nor turned.
struct Model {
    std::vector<Part> parts{};
    UpAxis up = UpAxis::y;
    bool has_colors = false;  ///< Whether any color or texture came from the file.
    Rig rig{};                ///< Empty for a format without nodes.
    std::vector<Light> lights{};
};

Model load_model(const std::filesystem::path& path, const LoadOptions& options = {}, LoadReport* report = nullptr);

/// A scene file, or a bare model: framed, upright, light gray where it has no colors, lit as in a studio, on white
/// and with 4 samples.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {}, LoadReport* report = nullptr);

/// A bare model in a house style: the template with the model's objects put before its own. If the template's camera
/// has no position, it is fitted to the model alone, so that a wide floor does not shrink it.
Scene with_template(Scene model, const Scene& house_style);

/// PNG, JPEG, WebP, BMP, GIF, TGA, PSD or 8-bit PNM, told apart by content. Colors stay as stored.
Image load_image(const std::filesystem::path& path);

/// A Radiance .hdr panorama.
Environment load_environment(const std::filesystem::path& path);

/// 8-bit RGBA.
std::vector<std::uint8_t> encode_png(const Image& image);
/// Makes the folders on the way, and writes the file whole or leaves an earlier one as it was.
void save_png(const Image& image, const std::filesystem::path& path);

/// 16-bit gray, for object ids. There are width x height values, top row first.
std::vector<std::uint8_t> encode_gray_png(std::span<const std::uint16_t> values, int width, int height);
/// A Portable Float Map of one channel, for depth. There are width x height values, top row first.
std::vector<std::uint8_t> encode_pfm(std::span<const float> values, int width, int height);

/// `quality` runs from 1 to 100. JPEG has no alpha, so what is translucent lies on white.
std::vector<std::uint8_t> encode_jpeg(const Image& image, int quality = 90);
/// Lossless, unless a `quality` from 1 to 100 is given. WebP's own limit is 16383 pixels a side.
std::vector<std::uint8_t> encode_webp(const Image& image, std::optional<int> quality = {});

/// An animated WebP that loops. It keeps the compressed frames in memory, and the last picture.
class WebpAnimation {
public:
    /// `quality` is that of `encode_webp`.
    explicit WebpAnimation(double frames_per_second, std::optional<int> quality = {});
    ~WebpAnimation();
    WebpAnimation(const WebpAnimation&) = delete;
    WebpAnimation& operator=(const WebpAnimation&) = delete;

    /// Every frame has the size of the first.
    void add(const Image& frame);
    /// The same for a frame from `encode_webp`.
    void add(std::span<const std::uint8_t> encoded_frame);
    /// The same as `add` of an image, but returns the slow part. Run that on any thread, before `encode`.
    [[nodiscard]] std::function<void()> add_later(const Image& frame);
    /// The file, with the frames so far.
    std::vector<std::uint8_t> encode() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pinhole
