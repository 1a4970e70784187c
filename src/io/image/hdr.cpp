// Radiance's picture format: a header of text, then rows of pixels that each have three bytes and a shared exponent.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <sstream>

#include "image/image_size.hpp"
#include "io/files.hpp"
#include "io/image/decode.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

class HdrReader {
public:
    explicit HdrReader(std::string_view bytes) : rest_(bytes) {}

    Environment read() {
        read_header();
        std::vector<Vec3f> radiance;
        std::vector<Rgbe> row(width_);
        // It grows with what the file really holds, whatever the header claims.
        for (int y = 0; y < height_; ++y) {
            read_row(row);
            if (runs_leftward_) std::ranges::reverse(row);
            std::ranges::transform(row, std::back_inserter(radiance), radiance_of);
        }
        for (int y = 0; runs_upward_ && y < height_ / 2; ++y) {
            const auto start = [&](int number) { return radiance.begin() + std::ptrdiff_t{number} * width_; };
            std::swap_ranges(start(y), start(y + 1), start(height_ - 1 - y));
        }
        return {radiance, width_, height_};
    }

private:
    using Rgbe = std::array<std::uint8_t, 4>;

    static Vec3f radiance_of(const Rgbe& pixel) {
        const float unit = pixel[3] < 16 ? 0 : std::bit_cast<float>((pixel[3] - 9) << 23);
        return {static_cast<float>(pixel[0]) * unit, static_cast<float>(pixel[1]) * unit,
                static_cast<float>(pixel[2]) * unit};
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) throw Error(cut_short);
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::uint8_t next_byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::string_view next_line() {
        std::string_view line = take(std::min(rest_.find('\n'), rest_.size()) + 1);
        line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        return line;
    }

    void read_header() {
        if (!rest_.starts_with("#?"))
            throw Error("this is not a Radiance .hdr panorama: it does not begin with \"#?\"");
        for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
            if (line.starts_with("FORMAT=") && !line.starts_with("FORMAT=32-bit_rle_rgbe"))
                throw Error("its pixels are not RGBE; save it as an RGB .hdr");
        }
        std::istringstream size{std::string(next_line())};
        size.imbue(std::locale::classic());
        std::string down, across;
        if (!(size >> down >> height_ >> across >> width_) || (down != "-Y" && down != "+Y") ||
            (across != "+X" && across != "-X"))
            throw Error("the line after its header should give its size, as \"-Y 512 +X 1024\" does");
        check_image_size(width_, height_);
        if (std::int64_t{width_} * height_ > limits::panorama_pixels)
            throw Error(
                fmt::format("it is {}x{}, past the limit of {} pixels", width_, height_, limits::panorama_pixels));
        runs_upward_ = down == "+Y", runs_leftward_ = across == "-X";
    }

    void read_row(std::vector<Rgbe>& row) {
        const bool is_in_runs = width_ >= 8 && rest_.size() >= 4 && rest_.starts_with("\2\2") && (rest_[2] & 0x80) == 0;
        if (!is_in_runs) return read_plain_row(row);
        take(2);
        const int high = next_byte();
        if ((high << 8 | next_byte()) != width_) throw Error("it is damaged: a row is not as wide as the header says");
        for (int channel = 0; channel < 4; ++channel) {
            for (int x = 0; x < width_;) {
                const int code = next_byte(), count = code > 128 ? code - 128 : code;
                if (count == 0 || x + count > width_)
                    throw Error("it is damaged: a run of pixels does not fit its row");
                const std::string_view values = take(code > 128 ? 1 : count);
                for (int i = 0; i < count; ++i)
                    row[x++][channel] = static_cast<std::uint8_t>(values[code > 128 ? 0 : i]);
            }
        }
    }

    /// In the oldest files, a pixel of three ones repeats the one before it, and a second such counts in 256s.
    void read_plain_row(std::vector<Rgbe>& row) {
        for (int x = 0, shift = 0; x < width_;) {
            const Rgbe pixel{next_byte(), next_byte(), next_byte(), next_byte()};
            if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1 || x == 0) {
                row[x++] = pixel, shift = 0;
                continue;
            }
            const int count = pixel[3] << shift;
            if (shift > 8 || x + count > width_) throw Error("it is damaged: a run of pixels does not fit its row");
            std::fill_n(row.begin() + x, count, row[x - 1]);
            x += count, shift += 8;
        }
    }

    std::string_view rest_;
    int width_ = 0, height_ = 0;
    bool runs_upward_ = false, runs_leftward_ = false;
};

}  // namespace

Environment load_environment(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    try {
        return HdrReader(bytes).read();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace pinhole
