// PNG and PFM out, and our own PNGs back in. PNG's framing is a few lines, and libdeflate is several times as fast as
// the zlib under libpng.
#include <fmt/core.h>
#include <libdeflate.h>

#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>

#include "io/files.hpp"
#include "io/image/decode.hpp"
#include "pinhole/io.hpp"
#include "render/image_size.hpp"

namespace pinhole {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint8_t no_filter = 0, up_filter = 2;

void append(Bytes& bytes, std::string_view text) {
    bytes.resize(bytes.size() + text.size());
    std::memcpy(&bytes[bytes.size() - text.size()], text.data(), text.size());
}

void append_big_endian(Bytes& bytes, std::uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(number >> shift));
}

void append_chunk(Bytes& png, std::string_view type, std::span<const std::uint8_t> data) {
    append_big_endian(png, data.size());
    const std::size_t start = png.size();
    append(png, type);
    png.insert(png.end(), data.begin(), data.end());
    append_big_endian(png, libdeflate_crc32(0, &png[start], png.size() - start));
}

/// Each row as its difference from the row above (the filter "Up"), deflated.
void append_rows(Bytes& png, const std::uint8_t* rows, std::size_t row_size, std::size_t height) {
    constexpr int fastest_level = 1;
    const std::size_t size = (row_size + 1) * height;
    const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    filtered[0] = no_filter;
    std::memcpy(&filtered[1], rows, row_size);
    for (std::size_t y = 1; y < height; ++y) {
        const std::uint8_t* row = rows + y * row_size;
        const std::uint8_t* above = row - row_size;
        std::uint8_t* out = &filtered[y * (row_size + 1)];
        *out++ = up_filter;
        for (std::size_t i = 0; i < row_size; ++i) out[i] = row[i] - above[i];
    }

    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    const auto deflated = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    const std::size_t used = libdeflate_zlib_compress(compressor.get(), filtered.get(), size, deflated.get(), room);
    constexpr std::size_t framing = 24;  // Of this chunk and the last.
    png.reserve(png.size() + used + framing);
    append_chunk(png, "IDAT", {deflated.get(), used});
}

struct PixelFormat {
    std::uint8_t bit_depth, color_type, bytes;
};

Bytes png_of(const void* rows, int width, int height, PixelFormat format) {
    Bytes header;
    append_big_endian(header, width);
    append_big_endian(header, height);
    header.insert(header.end(), {format.bit_depth, format.color_type, 0, 0, 0});

    Bytes png{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    append_chunk(png, "IHDR", header);
    append_rows(png, static_cast<const std::uint8_t*>(rows), static_cast<std::size_t>(width) * format.bytes, height);
    append_chunk(png, "IEND", {});
    return png;
}

void check_count(std::size_t count, int width, int height) {
    check_image_size(width, height);
    if (count != static_cast<std::size_t>(width) * height) {
        throw Error(fmt::format("{} values do not make a picture of {}x{}", count, width, height));
    }
}

}  // namespace

Bytes encode_png(const Image& image) {
    check_image_size(image.width(), image.height());
    return png_of(image.pixels().data(), image.width(), image.height(), {.bit_depth = 8, .color_type = 6, .bytes = 4});
}

bool decode_own_png(std::string_view png, Image& image) {
    constexpr std::string_view fastest_zlib_header = "\x78\x01";
    constexpr std::size_t format_at = 24, type_at = 37, data_at = 41, after_data = 16;
    if (png.size() < data_at + after_data || png.substr(format_at, 5) != std::string_view("\x08\x06\0\0\0", 5) ||
        png.substr(type_at, 4) != "IDAT" || png.substr(data_at, 2) != fastest_zlib_header) {
        return false;
    }
    const std::size_t row_size = sizeof(Pixel) * image.width(), size = (row_size + 1) * image.height();
    const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    // The stream's own checksum fails if it is damaged or goes on in another chunk.
    if (!inflater ||
        libdeflate_zlib_decompress(inflater.get(), &png[data_at], png.size() - data_at - after_data, filtered.get(),
                                   size, nullptr) != LIBDEFLATE_SUCCESS ||
        filtered[0] != no_filter) {
        return false;
    }
    auto* row = reinterpret_cast<std::uint8_t*>(image.pixels().data());
    std::memcpy(row, &filtered[1], row_size);
    for (std::size_t at = row_size + 1; at < size; at += row_size + 1, row += row_size) {
        const std::uint8_t* in = &filtered[at];
        if (*in++ != up_filter) return false;
        for (std::size_t i = 0; i < row_size; ++i) row[row_size + i] = row[i] + in[i];
    }
    return true;
}

void save_png(const Image& image, const std::filesystem::path& path) { write_file(path, encode_png(image)); }

Bytes encode_gray_png(std::span<const std::uint16_t> values, int width, int height) {
    check_count(values.size(), width, height);
    Bytes big_endian(2 * values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        big_endian[2 * i] = values[i] >> 8;
        big_endian[2 * i + 1] = values[i] & 0xff;
    }
    return png_of(big_endian.data(), width, height, {.bit_depth = 16, .color_type = 0, .bytes = 2});
}

Bytes encode_pfm(std::span<const float> values, int width, int height) {
    check_count(values.size(), width, height);
    // The scale's sign gives the byte order, and rows run from the bottom.
    Bytes pfm;
    append(pfm,
           fmt::format("Pf\n{} {}\n{}1.0\n", width, height, std::endian::native == std::endian::little ? "-" : ""));
    pfm.reserve(pfm.size() + values.size_bytes());
    for (std::size_t y = height; y-- > 0;) {
        append(pfm, {reinterpret_cast<const char*>(&values[y * width]), width * sizeof(float)});
    }
    return pfm;
}

}  // namespace pinhole
