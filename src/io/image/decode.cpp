// Pictures in. Each decoder reads the size first, so that Image refuses an oversized one before anything is allocated.
#include "io/image/decode.hpp"

#include <fmt/core.h>
#include <png.h>
#include <stb_image.h>
#include <turbojpeg.h>

#include <algorithm>
#include <climits>
#include <csetjmp>
#include <cstring>
#include <memory>

#include "io/files.hpp"
#include "pinhole/io.hpp"
#include "render/image_size.hpp"

namespace pinhole {
namespace {

constexpr const char* cut_short = "the file is cut short";

const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
int int_size(std::string_view bytes) { return static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)); }
unsigned char* data_of(Image& image) { return reinterpret_cast<unsigned char*>(image.pixels().data()); }

/// libpng's full interface, because its simplified one applies gamma.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes)
        : file_(bytes),
          rest_(bytes),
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
        if (decode_own_png(file_, image_)) return std::move(image_);
        const int passes = ask_for_rgba();
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < image_.height(); ++y) png_read_row(png_, &image_.at(0, y).r, nullptr);
        }
        return std::move(image_);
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
        const int width = static_cast<int>(png_get_image_width(png_, info_));
        const int height = static_cast<int>(png_get_image_height(png_, info_));
        check_image_size(width, height);
        constexpr std::size_t best_deflate_ratio = 1032;
        if (png_get_rowbytes(png_, info_) * height / best_deflate_ratio > rest_.size()) {
            png_error(png_, cut_short);
        }
        image_ = Image(width, height);
    }

    int ask_for_rgba() {
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        return passes;
    }

    // Whatever needs destroying is a member, since libpng leaves by longjmp.
    std::string_view file_, rest_;
    std::string problem_;
    Image image_;
    png_structp png_;
    png_infop info_;
};

/// A header of a few bytes must not get a gigabyte. Of the formats below, none packs so many pixels into a byte.
void check_claim(int width, int height, std::string_view bytes) {
    constexpr std::size_t most_pixels_a_byte = 4096;
    check_image_size(width, height);
    if (static_cast<std::size_t>(width) * height / most_pixels_a_byte > bytes.size()) throw Error(cut_short);
}

Image decode_jpeg(std::string_view bytes) {
    // libjpeg reports only its first warning, so it may not mention that the last scan has no end.
    if (bytes.find("\xff\xd9", bytes.find("\xff\xda")) == std::string_view::npos) throw Error(cut_short);
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int result) {
        if (result == 0) return;
        // Stray bytes between markers are common and harmless, but missing pixels are only a warning too.
        const std::string_view message = tjGetErrorStr2(decoder.get());
        const bool lacks_pixels = message.find("remature end") != std::string_view::npos;
        if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || lacks_pixels)
            throw Error(fmt::format("a damaged JPEG: {}", message));
    };
    int width = 0, height = 0, subsampling = 0, color_space = 0;
    check(
        tjDecompressHeader3(decoder.get(), data_of(bytes), bytes.size(), &width, &height, &subsampling, &color_space));
    check_claim(width, height, bytes);
    Image image(width, height);
    const bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    // The accurate transform gives the same bytes on every instruction set.
    check(tjDecompress2(decoder.get(), data_of(bytes), bytes.size(), data_of(image), width, 0, height,
                        inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    if (!inks) return image;
    for (Pixel& pixel : image.pixels()) {
        const auto under_black = [&](int ink) { return static_cast<std::uint8_t>((ink * pixel.a + 127) / 255); };
        pixel = {under_black(pixel.r), under_black(pixel.g), under_black(pixel.b), 255};
    }
    return image;
}

/// Notes when stb_image runs out of bytes, since it goes on with zeros.
struct StbInput {
    std::string_view rest;
    bool ran_out = false;

    static int read(void* data, char* out, int size) {
        constexpr int read_ahead = 128;
        auto& input = *static_cast<StbInput*>(data);
        const int count = static_cast<int>(input.rest.copy(out, size));
        input.ran_out |= count < size && (count == 0 || size != read_ahead);
        std::memset(out + count, 0, size - count);
        skip(data, count);
        return count;
    }

    static void skip(void* data, int size) {
        std::string_view& rest = static_cast<StbInput*>(data)->rest;
        rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
    }

    static int at_end(void* data) { return static_cast<StbInput*>(data)->rest.empty(); }
};

Image decode_with_stb(std::string_view bytes) {
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(data_of(bytes), int_size(bytes), &width, &height, &channels) == 0) {
        throw Error("this is not a PNG, JPEG, WebP, uncompressed BMP, GIF, TGA, PSD or PNM picture");
    }
    check_claim(width, height < 0 ? -height : height, bytes);  // A BMP stored from the top has a negative height.
    StbInput input{bytes};
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, 4), stbi_image_free);
    if (input.ran_out) throw Error(cut_short);
    if (!pixels) throw Error(fmt::format("a damaged picture: {}", stbi_failure_reason()));
    Image image(width, height);
    std::memcpy(data_of(image), pixels.get(), image.pixels().size_bytes());
    return image;
}

/// stb_image colors an index past the end of a palette with whatever lies on its stack, and drops the last four colors
/// of an OS/2 palette. So the palette is filled up with black.
std::string with_whole_palette(std::string_view bmp) {
    constexpr std::size_t pixels_field = 10, file_header = 14, os2_header = 12, headers_at_least = 30;
    std::string whole(bmp);
    if (bmp.size() < headers_at_least) return whole;
    std::uint32_t pixels_at = 0, header = 0;
    std::memcpy(&pixels_at, &bmp[pixels_field], sizeof pixels_at);
    std::memcpy(&header, &bmp[file_header], sizeof header);
    const bool is_os2 = header == os2_header;
    const std::uint32_t wanted = file_header + header + (is_os2 ? 260 * 3 : 256 * 4);
    const auto bits = static_cast<std::uint8_t>(bmp[is_os2 ? 24 : 28]);
    if (bits > 8 || pixels_at <= file_header + header || pixels_at >= wanted || pixels_at > bmp.size()) return whole;
    whole.insert(pixels_at, wanted - pixels_at, '\0');
    std::memcpy(&whole[pixels_field], &wanted, sizeof wanted);
    return whole;
}

}  // namespace

Image decode_image(std::string_view bytes) {
    if (bytes.empty()) throw Error("the file is empty");
    if (bytes.starts_with("\x89PNG")) return PngDecoder(bytes).decode();
    if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (bytes.starts_with("BM")) return decode_with_stb(with_whole_palette(bytes));
    if (const auto format = unread_image_format(bytes))
        throw Error(fmt::format("{} is not read; save it as PNG", *format));
    return decode_with_stb(bytes);
}

std::optional<std::string_view> unread_image_format(std::string_view start) {
    if (start.starts_with("II*") || start.starts_with({"MM\0*", 4})) return "TIFF";
    if (start.starts_with("DDS ")) return "DDS";
    if (start.starts_with("\xabKTX")) return "KTX";
    if (start.starts_with("v/1\x01")) return "OpenEXR";
    if (start.size() > 4 && start.substr(4).starts_with("ftyp")) return "AVIF or HEIF";
    // stb_image would take these, but it hangs on a cut HDR and overruns its buffers on the other two.
    if (start.starts_with("#?")) return "Radiance HDR";
    if (start.starts_with("S\x80\xf6")) return "Softimage PIC";
    if (start.starts_with('P') && stbi_is_16_bit_from_memory(data_of(start), int_size(start)) != 0) return "16-bit PNM";
    return {};
}

Image load_image(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    try {
        return decode_image(bytes);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace pinhole
