// Text as a mesh of whole pixels, each as opaque as the pen covers it. So it is smooth with one sample as with four,
// stays sharp wherever it is put, and is blended once where strokes cross.
#include <algorithm>
#include <cmath>
#include <map>

#include "geometry/vector.hpp"
#include "pinhole/shapes.hpp"
#include "shapes/triangle_limit.hpp"
#include "simd/float_mode.hpp"
#include "text/font.hpp"

namespace pinhole {
namespace {

/// A glyph's cell at one size. The pen's main lines are moved onto whole pixels, which keeps small text crisp.
class Cell {
public:
    explicit Cell(double size)
        : advance(std::round(size / 2)), height(std::round(size)), pen(std::max(1.0, std::round(size / 13))) {
        const double gap = std::max(1.0, std::round(size / 8));
        const double left = std::floor(gap / 2), stems_apart = advance - gap - pen;
        across_ = {
            {0, left}, {font::width / 2, left + std::floor(stems_apart / 2 + 0.5)}, {font::width, left + stems_apart}};
        const double baseline = std::round(0.8 * size) - pen;
        for (const double y : {font::descender, 0.0, 4.0, 5.5, 7.0, font::x_height, font::cap_height, font::ascender})
            down_.push_back({y, baseline - std::round(y / font::ascender * baseline)});
    }

    /// From a glyph's units to pixels.
    Vec3 place(const Vec2& point) const {
        return {follow(across_, point.x) + pen / 2, follow(down_, point.y) + pen / 2, 0};
    }

    double advance, height, pen;

private:
    /// The line through some points, in the order of their x.
    static double follow(const std::vector<Vec2>& points, double x) {
        std::size_t next = 1;
        while (next + 1 < points.size() && points[next].x < x) ++next;
        const Vec2 &a = points[next - 1], &b = points[next];
        return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    }

    std::vector<Vec2> across_, down_;
};

/// Pixels that the pen covers equally.
struct Patch {
    Rect pixels;
    int coverage;
};

constexpr int full_coverage = 32;

/// How much the pen covers of each pixel of a cell, and of a border round it.
class Coverage {
public:
    explicit Coverage(const Cell& cell)
        : border_(2 + static_cast<int>(cell.height / 16)),
          width_(static_cast<int>(cell.advance) + 2 * border_),
          height_(static_cast<int>(cell.height) + 2 * border_),
          reach_(cell.pen / 2 + 0.5),
          pixels_(static_cast<std::size_t>(width_) * height_) {}

    void draw(const Vec3& from, const Vec3& to) {
        const auto index = [&](double place, int size) {
            return std::clamp(static_cast<int>(place + border_), 0, size - 1);
        };
        const int left = index(std::min(from.x, to.x) - reach_, width_),
                  right = index(std::max(from.x, to.x) + reach_, width_);
        const int top = index(std::min(from.y, to.y) - reach_, height_),
                  bottom = index(std::max(from.y, to.y) + reach_, height_);
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                const Vec3 centre{x - border_ + 0.5, y - border_ + 0.5, 0};
                const double share = std::clamp(reach_ - distance_to_segment(centre, from, to), 0.0, 1.0);
                int& pixel = pixels_[y * width_ + x];
                pixel = std::max(pixel, static_cast<int>(std::lround(share * full_coverage)));
            }
        }
    }

    /// Joins equal pixels along a row, and then equal runs down the rows.
    std::vector<Patch> patches() const {
        std::vector<Patch> found;
        std::vector<std::size_t> latest_from(width_, SIZE_MAX);
        for (int y = 0; y < height_; ++y) {
            for (int x = 0, end = 0; x < width_; x = end) {
                const int coverage = pixels_[y * width_ + x];
                while (end < width_ && pixels_[y * width_ + end] == coverage) ++end;
                if (coverage == 0) continue;
                const Rect run{x - border_, y - border_, end - border_, y + 1 - border_};
                Patch* above = latest_from[x] < found.size() ? &found[latest_from[x]] : nullptr;
                if (above != nullptr && above->pixels.bottom == run.top && above->pixels.right == run.right &&
                    above->coverage == coverage) {
                    above->pixels.bottom = run.bottom;
                } else {
                    latest_from[x] = found.size();
                    found.push_back({run, coverage});
                }
            }
        }
        return found;
    }

private:
    int border_, width_, height_;
    double reach_;
    std::vector<int> pixels_;
};

std::vector<Patch> patches_of(std::string_view character, const Cell& cell) {
    Coverage coverage(cell);
    for (const auto& [from, to] : font::segments_of(character)) coverage.draw(cell.place(from), cell.place(to));
    return coverage.patches();
}

struct PlacedCharacter {
    std::string_view character;
    Vec2 corner;
};

std::vector<PlacedCharacter> lay_out(std::string_view text, Align align, const Cell& cell) {
    constexpr std::size_t tab_stop = 4;
    const double share_before = align == Align::left ? 0 : align == Align::centre ? 0.5 : 1;
    std::vector<PlacedCharacter> placed;
    for (std::size_t start = 0, row = 0; start < text.size(); ++row) {
        std::string_view line = text.substr(start, text.find('\n', start) - start);
        start += line.size() + 1;
        if (line.ends_with('\r')) line.remove_suffix(1);
        const std::size_t first = placed.size();
        std::size_t column = 0;
        while (!line.empty()) {
            const std::string_view character = font::first_character(line);
            line.remove_prefix(character.size());
            if (character != "\t")
                placed.push_back(
                    {character, {static_cast<double>(column) * cell.advance, static_cast<double>(row) * cell.height}});
            column += character == "\t" ? tab_stop - column % tab_stop : 1;
        }
        const double shift = std::floor(share_before * static_cast<double>(column) * cell.advance);
        for (std::size_t i = first; i < placed.size(); ++i) placed[i].corner.x -= shift;
    }
    return placed;
}

void add_patch(const Patch& patch, const Vec2& corner, MeshData& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto [left, top, right, bottom] = patch.pixels;
    for (const auto& [x, y] : {std::pair{left, top}, {right, top}, {right, bottom}, {left, bottom}}) {
        mesh.positions.push_back(to_float({corner.x + x, corner.y + y, 0}));
        mesh.colors.push_back({.a = static_cast<float>(patch.coverage) / full_coverage});
    }
    for (const std::uint32_t k : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + k);
}

}  // namespace

Mesh text_mesh(std::string_view text, const TextStyle& style, std::size_t max_triangles) {
    const StandardFloatMode mode;
    if (!(style.size >= 6 && style.size <= 1024))
        throw Error("the size of text must be from 6 up to the limit of 1024");
    const Cell cell(style.size);
    const std::vector<PlacedCharacter> characters = lay_out(text, style.align, cell);
    std::map<std::string_view, std::vector<Patch>> drawn;
    double triangles = 0;
    for (const auto& [character, corner] : characters) {
        if (!drawn.contains(character)) drawn[character] = patches_of(character, cell);
        triangles += 2 * static_cast<double>(drawn[character].size());
        check_triangle_limit("the text", triangles, max_triangles);
    }
    MeshData mesh;
    for (const auto& [character, corner] : characters) {
        for (const Patch& patch : drawn[character]) add_patch(patch, corner, mesh);
    }
    return mesh.positions.empty() ? Mesh() : Mesh(std::move(mesh));
}

}  // namespace pinhole
