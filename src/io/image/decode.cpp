// Pictures in. Each decoder reads the size first, so that Image refuses an oversized one before anything is allocated.
#include "io/image/decode.hpp"

#include <fmt/format.h>
#ifndef PINHOLE_WITHOUT_STB
#include <stb_image.h>
#endif

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstring>
#include <memory>

#include "image/image_size.hpp"
#include "io/files.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

#ifdef PINHOLE_WITHOUT_STB
Image decode_with_stb(std::string_view /*bytes*/) {
    throw Error("this is not a PNG, JPEG or WebP picture, and this build was made without stb, which reads the others");
}

bool is_16_bit(std::string_view /*start*/) { return false; }
#else
const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
int int_size(std::string_view bytes) { return static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)); }
unsigned char* data_of(Image& image) { return reinterpret_cast<unsigned char*>(image.pixels().data()); }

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

bool is_16_bit(std::string_view start) { return stbi_is_16_bit_from_memory(data_of(start), int_size(start)) != 0; }
#endif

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

/// stb_image takes white to be 255, whatever the header's third number says.
Image decode_pnm(std::string_view bytes) {
    Image image = decode_with_stb(bytes);
    int white = 0;
    const char* at = bytes.data() + 2;
    const char* end = bytes.data() + bytes.size();
    for (int numbers = 0; numbers < 3 && at != end;) {
        const char* after = *at == '#' ? std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; })
                                       : std::from_chars(at, end, white).ptr;
        if (*at != '#' && after != at) ++numbers;
        at = std::max(after, at + 1);
    }
    if (white < 1 || white > 255) throw Error("a damaged picture: its greatest value must be from 1 to 255");
    const auto stretch = [&](int value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + white / 2) / white, 255));
    };
    for (Pixel& pixel : image.pixels()) pixel = {stretch(pixel.r), stretch(pixel.g), stretch(pixel.b), pixel.a};
    return image;
}

}  // namespace

void check_claim(int width, int height, std::string_view bytes) {
    constexpr std::size_t most_pixels_a_byte = 4096;
    check_image_size(width, height);
    if (static_cast<std::size_t>(width) * height / most_pixels_a_byte > bytes.size()) throw Error(cut_short);
}

Image decode_image(std::string_view bytes) {
    if (bytes.empty()) throw Error("the file is empty");
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (bytes.starts_with("BM")) return decode_with_stb(with_whole_palette(bytes));
    if (const auto format = unread_image_format(bytes))
        throw Error(fmt::format("{} is not read; save it as PNG", *format));
    return bytes.starts_with("P5") || bytes.starts_with("P6") ? decode_pnm(bytes) : decode_with_stb(bytes);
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
    if (start.starts_with('P') && is_16_bit(start)) return "16-bit PNM";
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
