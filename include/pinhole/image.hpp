// Pictures in memory, and textures made of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole {

/// Alpha is straight.
struct Pixel {
    std::uint8_t r, g, b, a;

    bool operator==(const Pixel&) const = default;
};

enum class ChannelOrder { rgba, bgra };

/// Memory of the caller's own to draw into, top row first, aligned to 4 bytes.
struct ImageView {
    void* pixels = nullptr;
    int width = 0, height = 0;
    std::ptrdiff_t bytes_per_row = 0;  ///< 0 means 4 * width.
    ChannelOrder order = ChannelOrder::rgba;
};

/// For the renderer: memory that starts on a cache line.
void* allocate_on_line(std::size_t bytes);
void release_on_line(void* memory);

/// An RGBA picture, top row first, with no padding between rows.
class Image {
public:
    Image() = default;
    /// Throws Error unless both sides are from 1 to limits::image_side.
    Image(int width, int height, Pixel fill = {});

    int width() const { return width_; }
    int height() const { return height_; }
    std::span<Pixel> pixels() { return pixels_; }
    std::span<const Pixel> pixels() const { return pixels_; }
    Pixel& at(int x, int y) { return pixels_[index_of(x, y)]; }
    const Pixel& at(int x, int y) const { return pixels_[index_of(x, y)]; }
    ImageView view() { return {.pixels = pixels_.data(), .width = width_, .height = height_}; }

    bool operator==(const Image&) const = default;

private:
    /// Starts the pixels on a cache line, so that threads which paint neighbouring tiles share none.
    template <class T>
    struct LineAligned {
        using value_type = T;
        T* allocate(std::size_t count) { return static_cast<T*>(allocate_on_line(count * sizeof(T))); }
        void deallocate(T* memory, std::size_t /*count*/) { release_on_line(memory); }
        bool operator==(const LineAligned&) const = default;
    };

    std::size_t index_of(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

    int width_ = 0, height_ = 0;
    std::vector<Pixel, LineAligned<Pixel>> pixels_;
};

/// What a texture shows outside 0..1.
enum class Wrap { repeat, clamp, mirror };

/// How a texture is laid on a mesh: a vertex's (u, v) reads it at `u_axis * u + v_axis * v + offset`.
struct UvMapping {
    Vec2f u_axis{1, 0}, v_axis{0, 1}, offset{0, 0};
    bool uses_second_uvs = false;

    bool operator==(const UvMapping&) const = default;
};

struct Mipmaps;
struct TextureStore;

/// A shared, immutable picture to lay on faces, with v = 0 at its bottom row. Copies are cheap.
class Texture {
public:
    Texture() = default;
    explicit Texture(const Image& image, Wrap wrap_u = Wrap::repeat, Wrap wrap_v = Wrap::repeat);
    /// Calls `make` when the texels are first needed, on any thread. What it throws comes out of that frame.
    static Texture deferred(std::function<Image()> make, Wrap wrap_u = Wrap::repeat, Wrap wrap_v = Wrap::repeat);

    /// The same texels, shared, but laid on in another way.
    Texture with_mapping(const UvMapping& mapping) const {
        Texture mapped = *this;
        mapped.mapping_ = mapping;
        return mapped;
    }
    const UvMapping& mapping() const { return mapping_; }

    explicit operator bool() const { return store_ != nullptr; }
    bool operator==(const Texture&) const = default;
    /// For the renderer.
    const Mipmaps* mipmaps() const { return store_ ? &made_mipmaps() : nullptr; }
    const std::shared_ptr<TextureStore>& store() const { return store_; }

private:
    const Mipmaps& made_mipmaps() const;

    std::shared_ptr<TextureStore> store_;
    UvMapping mapping_;
};

}  // namespace pinhole
