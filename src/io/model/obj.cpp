// Wavefront OBJ. A first pass counts each chunk's vertices, so that the second can read all chunks side by side and
// still resolve and check every index on its own line.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "geometry/big_arrays.hpp"
#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/mend.hpp"
#include "io/model/mtl.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

enum class Statement { position, uv, normal, face, line, points, use_material, library, free_form, garbled, other };

Statement any_statement_of(Scanner& line) {
    const Scanner before = line;
    const std::string_view keyword = line.word();
    if (is_keyword(keyword, "v")) return Statement::position;
    if (is_keyword(keyword, "f") || is_keyword(keyword, "fo")) return Statement::face;
    if (is_keyword(keyword, "vt")) return Statement::uv;
    if (is_keyword(keyword, "vn")) return Statement::normal;
    if (is_keyword(keyword, "l")) return Statement::line;
    if (is_keyword(keyword, "p")) return Statement::points;
    if (is_keyword(keyword, "usemtl")) return Statement::use_material;
    if (is_keyword(keyword, "mtllib")) return Statement::library;
    if (is_keyword(keyword, "surf") || is_keyword(keyword, "curv")) return Statement::free_form;
    // Unknown statements are skipped, but this could be a vertex behind a no-break space.
    if (std::ranges::none_of(keyword, [](char c) { return (c & 0x80) != 0; })) return Statement::other;
    line = before;
    return Statement::garbled;
}

/// Nearly every line of a large file starts in one of two ways.
inline Statement statement_of(Scanner& line) {
    if (line.rest().starts_with("f ") && line.take('f')) return Statement::face;
    if (line.rest().starts_with("v ") && line.take('v')) return Statement::position;
    return any_statement_of(line);
}

struct Counts {
    std::size_t positions = 0, uvs = 0, normals = 0, faces = 0;
};

Counts count_statements(Scanner lines, std::vector<std::string_view>& libraries) {
    Counts counts;
    for (; lines.more(); lines.next_line()) {
        const Statement statement = statement_of(lines);
        counts.positions += statement == Statement::position;
        counts.uvs += statement == Statement::uv;
        counts.normals += statement == Statement::normal;
        counts.faces += statement == Statement::face;
        if (statement == Statement::library) libraries.push_back(lines.rest_of_line());
    }
    return counts;
}

/// Elements that can share a mesh have one kind and one material.
struct Kind {
    Topology topology = Topology::polygons;
    bool has_uvs = false, has_normals = false;

    auto operator<=>(const Kind&) const = default;
};

struct Run {
    std::optional<std::string_view> material;  ///< None where an earlier chunk names it.
    Kind kind;
    std::vector<std::uint32_t> indices{}, uv_indices{}, normal_indices{}, face_sizes{};
};

struct Chunk {
    Counts before;  ///< In all earlier chunks.
    std::vector<Run> runs;
    std::vector<Color> colors;  ///< Of its vertices, up to the last that has one.
    std::vector<std::string_view> libraries;
    std::optional<std::string_view> last_material;
    bool has_free_form = false;
};

class ChunkReader {
public:
    ChunkReader(Scanner lines, Chunk& chunk, Vertices& vertices)
        : line_(lines), chunk_(chunk), vertices_(vertices), seen_(chunk.before) {}

    void read() {
        for (; line_.more(); line_.next_line()) {
            switch (statement_of(line_)) {
                case Statement::position: read_position(); break;
                case Statement::uv:
                    vertices_.listed_uvs[seen_.uvs++] = {value(), line_.more_on_line() ? value() : 0};
                    break;
                case Statement::normal: vertices_.listed_normals[seen_.normals++] = {value(), value(), value()}; break;
                case Statement::face: read_face(); break;
                case Statement::line: read_line(); break;
                case Statement::points: read_points(); break;
                case Statement::use_material: use_material(line_.rest_of_line()); break;
                case Statement::free_form: chunk_.has_free_form = true; break;
                case Statement::garbled:
                    line_.fail(fmt::format("\"{}\" is not an OBJ statement: it has a character outside ASCII",
                                           printable(line_.peek_word(), 40)));
                case Statement::library:
                case Statement::other: break;
            }
        }
    }

private:
    struct Corner {
        std::uint32_t position = 0, uv = 0, normal = 0;
    };

    float value() { return static_cast<float>(line_.number()); }

    void read_position() {
        vertices_.positions[seen_.positions++] = {line_.finite_number(), line_.finite_number(), line_.finite_number()};
        std::array<float, 4> extra{1, 1, 1, no_alpha};
        std::size_t count = 0;
        while (count < extra.size() && line_.more_on_line()) extra[count++] = static_cast<float>(line_.finite_number());
        if (count < 3) return;  // A fourth number is a weight, for curves.
        chunk_.colors.resize(seen_.positions - chunk_.before.positions, no_color);
        chunk_.colors.back() = {extra[0], extra[1], extra[2], extra[3]};
    }

    std::uint32_t index_of(std::int64_t written, std::size_t seen, std::size_t total, std::string_view what) const {
        const std::size_t index = written < 0 ? seen + written : written - 1;
        if (index >= total) fail_index(written, written < 0 ? seen : total, what);
        return index;
    }

    /// Exporters write 0, or a number where the file has no such list, for a uv or normal that is not there.
    bool read_optional_index(std::uint32_t& index, std::size_t seen, std::size_t total, std::string_view what) {
        const std::int64_t written = line_.leading_integer();
        if (written == 0 || total == 0) return false;
        index = index_of(written, seen, total, what);
        return true;
    }

    [[noreturn]] void fail_index(std::int64_t written, std::size_t count, std::string_view what) const {
        line_.fail(fmt::format("index {} is out of range: there are {} {}{}", written, count, what,
                               written < 0 ? " before this line" : ", counted from 1"));
    }

    /// Reads v, v/vt, v//vn or v/vt/vn to the end of the line, and returns what all the corners have.
    Kind read_corners() {
        Kind kind{.has_uvs = true, .has_normals = true};
        corners_.clear();
        while (line_.more_on_line()) {
            Corner& corner = corners_.emplace_back();
            corner.position =
                index_of(line_.leading_integer(), seen_.positions, vertices_.positions.size(), "vertices");
            const bool has_uv =
                line_.take('/') && !line_.at_word_end() && !line_.rest().starts_with('/') &&
                read_optional_index(corner.uv, seen_.uvs, vertices_.listed_uvs.size(), "texture coordinates (vt)");
            const bool has_normal =
                line_.take('/') && !line_.at_word_end() &&
                read_optional_index(corner.normal, seen_.normals, vertices_.listed_normals.size(), "normals (vn)");
            if (!line_.at_word_end()) line_.fail_expecting("a space after the corner's indices");
            kind.has_uvs &= has_uv;
            kind.has_normals &= has_normal;
        }
        return kind;
    }

    void read_face() {
        const Kind kind = read_corners();
        if (corners_.size() < 3) line_.fail(fmt::format("a face needs 3 corners or more, not {}", corners_.size()));
        Run& run = run_of(kind);
        run.face_sizes.push_back(corners_.size());
        for (const Corner& corner : corners_) {
            run.indices.push_back(corner.position);
            if (kind.has_uvs) run.uv_indices.push_back(corner.uv);
            if (kind.has_normals) run.normal_indices.push_back(corner.normal);
        }
    }

    void read_line() {
        read_corners();
        if (corners_.size() < 2) line_.fail(fmt::format("a line needs 2 points or more, not {}", corners_.size()));
        Run& run = run_of({.topology = Topology::lines});
        for (std::size_t i = 1; i < corners_.size(); ++i) {
            run.indices.push_back(corners_[i - 1].position);
            run.indices.push_back(corners_[i].position);
        }
    }

    void read_points() {
        read_corners();
        Run& run = run_of({.topology = Topology::points});
        for (const Corner& corner : corners_) run.indices.push_back(corner.position);
    }

    void use_material(std::string_view name) {
        if (chunk_.last_material != name) run_ = nullptr;
        chunk_.last_material = name;
    }

    Run& run_of(const Kind& kind) {
        if (run_ == nullptr || run_->kind != kind) run_ = &chunk_.runs.emplace_back(Run{chunk_.last_material, kind});
        return *run_;
    }

    Scanner line_;
    Chunk& chunk_;
    Vertices& vertices_;
    Counts seen_;
    std::vector<Corner> corners_;
    Run* run_ = nullptr;
};

/// Sets where each chunk begins, and returns the totals.
Counts count_all(const Text& text, const std::vector<std::string_view>& parts, std::vector<Chunk>& chunks) {
    for_each_chunk(parts.size(), [&](std::size_t i) {
        chunks[i].before = count_statements({text, parts[i]}, chunks[i].libraries);
    });
    Counts total;
    for (Chunk& chunk : chunks) {
        const Counts own = std::exchange(chunk.before, total);
        total = {total.positions + own.positions, total.uvs + own.uvs, total.normals + own.normals,
                 total.faces + own.faces};
    }
    return total;
}

std::vector<Color> join_colors(const std::vector<Chunk>& chunks, std::size_t vertex_count) {
    std::vector<Color> colors;
    for (const Chunk& chunk : chunks) {
        if (chunk.colors.empty()) continue;
        colors.resize(vertex_count, no_color);
        std::ranges::copy(chunk.colors, &colors[chunk.before.positions]);
    }
    settle_color_range(colors);
    return colors;
}

std::vector<std::uint32_t> join(const std::vector<Run*>& runs, std::vector<std::uint32_t> Run::*list) {
    std::size_t size = 0;
    for (const Run* run : runs) size += (run->*list).size();
    std::vector<std::uint32_t> joined;
    reserve_big(joined, size);
    for (Run* run : runs) {
        const std::vector<std::uint32_t> own = std::move(run->*list);
        joined.insert(joined.end(), own.begin(), own.end());
    }
    return joined;
}

/// A piece for each material and kind, in the order of their first use.
std::vector<Piece> join_runs(std::vector<Chunk>& chunks, MaterialLibraries& materials) {
    std::vector<Piece> pieces;
    std::vector<std::vector<Run*>> runs_of;
    std::map<std::pair<std::size_t, Kind>, std::size_t> numbers;
    std::optional<std::string_view> inherited;
    for (Chunk& chunk : chunks) {
        for (Run& run : chunk.runs) {
            const auto material = run.material ? run.material : inherited;
            const std::size_t surface = material ? materials.surface_named(*material) : 0;
            const auto [number, is_new] = numbers.try_emplace({surface, run.kind}, pieces.size());
            if (is_new) {
                pieces.push_back({.data = {.topology = run.kind.topology}, .surface = surface});
                runs_of.emplace_back();
            }
            runs_of[number->second].push_back(&run);
        }
        if (chunk.last_material) inherited = chunk.last_material;
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].data.indices = join(runs_of[i], &Run::indices);
        pieces[i].data.uv_indices = join(runs_of[i], &Run::uv_indices);
        pieces[i].data.normal_indices = join(runs_of[i], &Run::normal_indices);
        pieces[i].data.face_sizes = join(runs_of[i], &Run::face_sizes);
    }
    return pieces;
}

}  // namespace

Draft read_obj(Source& source) {
    Text text(source.path().string(), read_file(source.path()));
    text.join_continued_lines();
    const std::vector<std::string_view> parts = text.split_after("\n");
    std::vector<Chunk> chunks(parts.size());
    const Counts total = count_all(text, parts, chunks);
    Draft draft;
    MaterialLibraries materials(source, draft);
    for (const Chunk& chunk : chunks) {
        for (const std::string_view names : chunk.libraries) materials.open(names);
    }
    materials.open_namesake();
    source.check_triangle_limit(total.faces);

    Vertices vertices;
    resize_big(vertices.positions, total.positions);
    resize_big(vertices.listed_uvs, total.uvs);
    resize_big(vertices.listed_normals, total.normals);
    for_each_chunk(parts.size(), [&](std::size_t i) { ChunkReader({text, parts[i]}, chunks[i], vertices).read(); });
    vertices.colors = join_colors(chunks, total.positions);

    materials.read();
    std::vector<Piece> pieces = join_runs(chunks, materials);
    if (std::ranges::any_of(chunks, &Chunk::has_free_form)) {
        constexpr std::string_view cause = "free-form geometry (curv, surf) is not read; export it as polygons";
        pieces.empty() ? source.fail(cause) : source.go_without(cause);
    }
    std::string().swap(text.content);
    place_once(draft, add_pieces(draft, std::move(vertices), std::move(pieces)));
    mend_opacity(draft, true);
    mend_sides(draft);
    return draft;
}

}  // namespace pinhole::model
