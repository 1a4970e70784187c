// STL, binary and text.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "geometry/vector.hpp"
#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/text.hpp"
#include "io/model/weld.hpp"

namespace pinhole::model {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::size_t header_size = 84, facet_size = 50, normal_size = 12;

std::size_t declared_facets(std::string_view start) {
    std::uint32_t count = 0;
    std::memcpy(&count, &start[header_size - sizeof count], sizeof count);
    return count;
}

/// Many binary files begin with "solid" too, so that word decides nothing.
bool is_text(std::string_view start, std::size_t size) {
    if (start.size() >= header_size && size == header_size + facet_size * declared_facets(start)) return false;
    return is_utf16(start) || start.find("outer loop") != std::string_view::npos ||
           start.substr(0, header_size + facet_size).find('\0') == std::string_view::npos;
}

/// The header's count, checked against the file's size.
std::size_t facet_count(const InputFile& file, std::string_view start, const Source& source) {
    if (file.size() < header_size) source.fail("the file is cut short: a binary STL has a header of 84 bytes");
    const std::size_t declared = declared_facets(start), present = (file.size() - header_size) / facet_size;
    if (declared > present) {
        source.fail(
            fmt::format("the file is cut short: its header declares {} triangles, but it ends at byte {}, after {}",
                        declared, file.size(), present));
    }
    // Padding after the last facet is harmless. More whole facets are not.
    if (declared == present || (file.size() - header_size) % facet_size != 0) return declared;
    if (declared == 0) return present;  // From a writer that could not go back to the header.
    std::array<char, facet_size> next{};
    file.read(header_size + facet_size * declared, next);
    if (std::ranges::count(next, next[0]) == facet_size) return declared;
    source.fail(fmt::format("the header declares {} triangles, but the file holds {}", declared, present));
}

/// Fills `spares` with the two bytes after each facet.
MeshData read_binary(const InputFile& file, std::size_t count, const Source& source,
                     std::vector<std::uint16_t>& spares) {
    spares.resize(count);
    constexpr std::size_t batch_size = 4096, read_size = 1024;
    const auto read_batch = [&](std::size_t batch, std::vector<Vec3f>& corners) {
        const std::size_t first = batch * batch_size, facets = std::min(batch_size, count - first);
        corners.resize(3 * facets);
        std::array<char, read_size * facet_size> bytes;
        for (std::size_t done = 0; done < facets; done += read_size) {
            const std::size_t now = std::min(read_size, facets - done);
            file.read(header_size + facet_size * (first + done), {bytes.data(), facet_size * now});
            for (std::size_t i = 0; i < now; ++i) {
                std::memcpy(&corners[3 * (done + i)], &bytes[facet_size * i + normal_size], 3 * sizeof(Vec3f));
                std::memcpy(&spares[first + done + i], &bytes[facet_size * (i + 1) - 2], 2);
            }
        }
    };
    MeshData data = weld(count, (count + batch_size - 1) / batch_size, read_batch);
    const auto broken = std::ranges::find_if_not(data.positions, is_finite<float>);
    if (broken == data.positions.end()) return data;
    const std::size_t facet =
        (std::ranges::find(data.indices, broken - data.positions.begin()) - data.indices.begin()) / 3;
    source.fail(fmt::format("triangle {}, at byte {}, has a corner that is not a finite number", facet,
                            header_size + facet_size * facet));
}

struct TextChunk {
    std::vector<Vec3> corners;
    bool ends_solid = false;
};

void expect(Scanner& words, std::string_view keyword) {
    words.more();
    const Scanner before = words;
    if (!is_keyword(words.word(), keyword)) before.fail_expecting(fmt::format("\"{}\"", keyword));
}

/// Takes "endloop", or "end loop" as some write it.
bool is_end_of(std::string_view block, std::string_view word, Scanner& words) {
    if (!is_keyword(word.substr(0, 3), "end")) return false;
    if (word.size() > 3) return is_keyword(word.substr(3), block);
    return is_keyword(words.peek_word(), block) && !words.word().empty();
}

void read_facet(Scanner& words, std::vector<Vec3>& corners) {
    // The normal is skipped unread, since it is often missing or no number.
    for (int skipped = 0; words.more() && !is_keyword(words.word(), "outer"); ++skipped) {
        if (skipped == 4) words.fail("expected \"outer loop\" after the facet's normal");
    }
    expect(words, "loop");
    const auto coordinate = [&] {
        words.more();
        return words.finite_number();
    };
    const std::size_t first = corners.size();
    for (std::size_t count = 0;; ++count) {
        words.more();
        const Scanner before = words;
        const std::string_view word = words.word();
        if (count >= 3 && is_end_of("loop", word, words)) break;
        if (!is_keyword(word, "vertex")) before.fail_expecting(count < 3 ? "\"vertex\"" : "\"endloop\"");
        if (count >= 3) corners.insert(corners.end(), {corners[first], corners.back()});
        corners.push_back({coordinate(), coordinate(), coordinate()});
    }
    words.more();
    const Scanner before = words;
    if (!is_end_of("facet", words.word(), words)) before.fail_expecting("\"endfacet\"");
}

/// A solid's name runs to the end of the line, unless the whole file is one line.
void skip_name(Scanner& words) {
    for (Scanner next = words; next.more_on_line(); words = next) {
        if (is_keyword(next.word(), "facet") && is_keyword(next.peek_word(), "normal")) return;
    }
}

TextChunk read_text_chunk(Scanner words) {
    TextChunk chunk;
    while (words.more()) {
        const Scanner before = words;
        const std::string_view word = words.word();
        chunk.ends_solid = is_end_of("solid", word, words) || is_keyword(word.substr(0, 8), "endsolid");
        if (is_keyword(word, "facet")) {
            read_facet(words, chunk.corners);
        } else if (chunk.ends_solid || is_keyword(word.substr(0, 5), "solid") || is_keyword(word, "color")) {
            skip_name(words);
        } else {
            before.fail_expecting("STL's \"solid\", \"facet\" or \"endsolid\"");
        }
    }
    return chunk;
}

MeshData read_text(const Source& source) {
    Text text(source.path().string(), read_file(source.path()));
    const std::vector<std::string_view> parts = text.split_after("endfacet");
    std::vector<TextChunk> chunks(parts.size());
    for_each_chunk(parts.size(), [&](std::size_t i) { chunks[i] = read_text_chunk({text, parts[i]}); });
    if (!chunks.empty() && !chunks.back().ends_solid) {
        Scanner(text, parts.back().substr(parts.back().size())).fail_expecting("\"endsolid\"");
    }
    std::string().swap(text.content);

    Extent extent;
    std::size_t triangles = 0;
    for (const TextChunk& chunk : chunks) {
        for (const Vec3& corner : chunk.corners) extent.add(corner);
        triangles += chunk.corners.size() / 3;
    }
    source.check_triangle_limit(triangles);
    const Vec3 origin = extent.origin();
    MeshData data = weld(triangles, chunks.size(), [&](std::size_t i, std::vector<Vec3f>& corners) {
        corners.clear();
        for (const Vec3& corner : chunks[i].corners) corners.push_back(to_float(corner - origin));
    });
    data.origin = origin;
    return data;
}

/// Two kinds of program keep 5 bits each of red, green and blue in a facet's spare bytes. Materialise's start with red,
/// set the top bit for the object's color, and give that in the header. VisCAM's start with blue, and set the top bit
/// where there is a color.
class FacetColors {
public:
    explicit FacetColors(std::string_view header) {
        const std::size_t at = header.find("COLOR=");
        if (at == std::string_view::npos || at + 9 > header.size()) return;
        const auto channel = [&](std::size_t k) {
            return static_cast<float>(static_cast<std::uint8_t>(header[at + 6 + k])) / 255;
        };
        whole_ = Color{channel(0), channel(1), channel(2)};
    }

    Color of(std::uint16_t spare) const {
        const auto channel = [&](int k) { return static_cast<float>(spare >> 5 * k & 31) / 31; };
        const bool top_bit = spare >= 0x8000;
        if (whole_) return top_bit ? *whole_ : Color{channel(0), channel(1), channel(2)};
        return top_bit ? Color{channel(2), channel(1), channel(0)} : no_color;
    }

    /// Where every facet has the same bytes. All zeros or all ones are from a program that did not think of them.
    Color of_all(std::uint16_t spare) const {
        return spare == 0 || spare == 0xffff ? whole_.value_or(no_color) : of(spare);
    }

private:
    std::optional<Color> whole_;
};

void color_facets(Draft& draft, const FacetColors& colors, const std::vector<std::uint16_t>& spares) {
    Piece& piece = draft.pieces[0];
    if (std::ranges::adjacent_find(spares, std::not_equal_to()) == spares.end()) {
        if (colors.of_all(spares[0]) == no_color) return;
        piece.surface = draft.surfaces.size();
        draft.surfaces.push_back({.color = colors.of_all(spares[0])});
        return;
    }
    if (std::ranges::all_of(spares, [&](std::uint16_t spare) { return colors.of(spare) == no_color; })) return;
    // Corners stay joined for as long as their facets agree.
    MeshData& data = piece.data;
    std::vector<std::uint32_t> latest(data.positions.size());
    std::iota(latest.begin(), latest.end(), 0U);
    data.colors.assign(data.positions.size(), no_color);
    for (std::size_t corner = 0; corner < data.indices.size(); ++corner) {
        const Color own = colors.of(spares[corner / 3]), color = own == no_color ? Color{0.8F, 0.8F, 0.8F} : own;
        std::uint32_t& vertex = latest[data.indices[corner]];
        if (data.colors[vertex] != no_color && data.colors[vertex] != color) {
            data.positions.push_back(data.positions[vertex]);
            data.colors.push_back(color);
            vertex = data.positions.size() - 1;
        }
        data.colors[vertex] = color;
        data.indices[corner] = vertex;
    }
}

}  // namespace

Draft read_stl(Source& source) {
    const InputFile file(source.path());
    const std::string start = read_start(source.path());
    Draft draft{.instances = {Instance{}}, .up = UpAxis::z};
    std::vector<std::uint16_t> spares;
    if (is_text(start, file.size())) {
        draft.pieces.push_back({.data = read_text(source)});
    } else {
        const std::size_t count = facet_count(file, start, source);
        source.check_triangle_limit(count);
        draft.pieces.push_back({.data = read_binary(file, count, source, spares)});
    }
    if (draft.pieces[0].data.indices.empty()) source.fail("the model is empty: it has no triangles");
    if (!spares.empty()) color_facets(draft, FacetColors(std::string_view(start).substr(0, header_size - 4)), spares);
    return draft;
}

}  // namespace pinhole::model
