#include <png.h>

#include <bit>
#include <climits>
#include <csetjmp>
#include <cstring>
#include <string>

#include "image/image_size.hpp"
#include "io/image/decode.hpp"

namespace pinhole {
namespace {

/// libpng's full interface, because its simplified one applies gamma.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
    }
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;

    Image decode() {
        if (setjmp(png_jmpbuf(png_)) != 0) throw Error("a damaged PNG: " + problem_);
        read_header();
        image_ = Image(width_, height_);
        png_set_scale_16(png_);
        read_rgba(&image_.at(0, 0).r);
        return std::move(image_);
    }

    std::optional<DeepImage> decode_deep() {
        if (setjmp(png_jmpbuf(png_)) != 0) throw Error("a damaged PNG: " + problem_);
        read_header();
        if (png_get_bit_depth(png_, info_) != 16) return {};
        deep_ = {width_, height_,
                 std::vector<std::array<std::uint16_t, 4>>(static_cast<std::size_t>(width_) * height_)};
        if (std::endian::native == std::endian::little) png_set_swap(png_);
        read_rgba(reinterpret_cast<png_bytep>(deep_.pixels.data()));
        return std::move(deep_);
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, cut_short);
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    void read_header() {
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, INT_MAX, INT_MAX);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Text and color profiles.
        png_read_info(png_, info_);
        width_ = static_cast<int>(png_get_image_width(png_, info_));
        height_ = static_cast<int>(png_get_image_height(png_, info_));
        check_image_size(width_, height_);
        constexpr std::size_t best_deflate_ratio = 1032;
        if (png_get_rowbytes(png_, info_) * height_ / best_deflate_ratio > rest_.size()) {
            png_error(png_, cut_short);
        }
    }

    void read_rgba(png_bytep pixels) {
        png_set_expand(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        const std::size_t row_size = png_get_rowbytes(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < height_; ++y) png_read_row(png_, pixels + y * row_size, nullptr);
        }
    }

    // Whatever needs destroying is a member, since libpng leaves by longjmp.
    std::string_view rest_;
    std::string problem_;
    int width_ = 0, height_ = 0;
    Image image_;
    DeepImage deep_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Image decode_png(std::string_view bytes) { return PngDecoder(bytes).decode(); }

std::optional<DeepImage> decode_deep_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") ? PngDecoder(bytes).decode_deep() : std::nullopt;
}

}  // namespace pinhole
