// PNG and PFM out. PNG's framing is a few lines, and ISA-L deflates many times as fast as the zlib under libpng.
#include <fmt/format.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>

#include "geometry/parallel.hpp"
#include "image/image_size.hpp"
#include "io/files.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

using Bytes = std::vector<std::uint8_t>;

void append(Bytes& bytes, std::string_view text) {
    bytes.resize(bytes.size() + text.size());
    std::memcpy(&bytes[bytes.size() - text.size()], text.data(), text.size());
}

void append_big_endian(Bytes& bytes, std::uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(number >> shift));
}

constexpr std::size_t chunk_framing = 12;

void append_chunk(Bytes& png, std::string_view type, std::span<const std::uint8_t> data) {
    append_big_endian(png, data.size());
    const std::size_t start = png.size();
    append(png, type);
    png.insert(png.end(), data.begin(), data.end());
    append_big_endian(png, crc32_gzip_refl(0, &png[start], png.size() - start));
}

/// Rows are deflated in bands, side by side. The picture's width alone decides where a band ends, so the file is the
/// same on any number of threads.
constexpr std::size_t band_bytes = 1 << 19;

struct Band {
    Bytes chunk;
    std::uint32_t size = 0, checksum = 0;  ///< Of the bytes before deflating.
};

class BandDeflater {
public:
    /// Each row as its difference from the row above, which is PNG's filter "Up".
    void add_row(const std::uint8_t* row, const std::uint8_t* above, std::size_t row_size) {
        constexpr std::uint8_t no_filter = 0, up_filter = 2;
        std::uint8_t* out = &filtered_[size_];
        size_ += row_size + 1;
        *out++ = above == nullptr ? no_filter : up_filter;
        if (above == nullptr) {
            std::memcpy(out, row, row_size);
        } else {
            for (std::size_t i = 0; i < row_size; ++i) out[i] = row[i] - above[i];
        }
    }

    Band finish(bool is_last) {
        constexpr int whole_window_bits = 15, two_pixel_window_bits = 3;
        Band band{.chunk = chunk_of(whole_window_bits, is_last),
                  .size = size_,
                  .checksum = isal_adler32(1, filtered_.data(), size_)};
        // In a band that is mostly runs, ISA-L spends its bits on pointing far back, where the last pixel would do.
        constexpr std::size_t ratio_of_mostly_runs = 20;
        if (band.chunk.size() * ratio_of_mostly_runs < size_) {
            Bytes other = chunk_of(two_pixel_window_bits, is_last);
            if (other.size() < band.chunk.size()) band.chunk = std::move(other);
        }
        return band;
    }

private:
    Bytes chunk_of(int window_bits, bool is_last) {
        isal_deflate_stateless_init(&stream_);
        stream_.level = 1;
        stream_.level_buf = tables_.data();
        stream_.level_buf_size = tables_.size();
        stream_.hist_bits = window_bits;
        stream_.next_in = filtered_.data();
        stream_.avail_in = size_;
        stream_.next_out = deflated_.data();
        stream_.avail_out = deflated_.size();
        stream_.flush = FULL_FLUSH;  // Ends on a byte, so that the next band can follow.
        stream_.end_of_stream = is_last ? 1 : 0;
        if (isal_deflate_stateless(&stream_) != COMP_OK) throw Error("ISA-L could not compress the picture");
        Bytes chunk;
        chunk.reserve(stream_.total_out + chunk_framing);
        append_chunk(chunk, "IDAT", {deflated_.data(), stream_.total_out});
        return chunk;
    }

    isal_zstream stream_;
    std::uint32_t size_ = 0;
    alignas(std::max_align_t) std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables_;
    std::array<std::uint8_t, band_bytes> filtered_;
    std::array<std::uint8_t, band_bytes + band_bytes / 64> deflated_;
};

/// The Adler-32 of all the bands. Its low half is 1 plus the sum of the bytes, and its high half sums the low ones.
std::uint32_t checksum_of(const std::vector<Band>& bands) {
    constexpr std::uint64_t prime = 65521;
    std::uint64_t sum = 0, sum_of_sums = 0;
    for (const Band& band : bands) {
        sum_of_sums = (sum_of_sums + (band.checksum >> 16) + sum * band.size) % prime;
        sum = (sum + (band.checksum & 0xffff) + prime - 1) % prime;
    }
    return sum_of_sums << 16 | (sum + 1) % prime;
}

void append_rows(Bytes& png, const std::uint8_t* rows, std::size_t row_size, std::size_t height) {
    const std::size_t most_rows = band_bytes / (row_size + 1);
    std::vector<Band> bands((height + most_rows - 1) / most_rows);
    for_each_index(bands.size(), 1, [&](std::size_t i) {
        const auto deflater = std::make_unique_for_overwrite<BandDeflater>();
        for (std::size_t y = height * i / bands.size(); y < height * (i + 1) / bands.size(); ++y) {
            deflater->add_row(rows + y * row_size, y == 0 ? nullptr : rows + (y - 1) * row_size, row_size);
        }
        bands[i] = deflater->finish(i + 1 == bands.size());
    });

    constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x01};
    Bytes checksum;
    append_big_endian(checksum, checksum_of(bands));
    std::size_t size = png.size() + 4 * chunk_framing;
    for (const Band& band : bands) size += band.chunk.size();
    png.reserve(size);
    append_chunk(png, "IDAT", zlib_header);
    for (const Band& band : bands) png.insert(png.end(), band.chunk.begin(), band.chunk.end());
    append_chunk(png, "IDAT", checksum);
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
