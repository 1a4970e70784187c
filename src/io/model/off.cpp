// Geomview's OFF. assimp takes a truncated file or an index out of range without a word, and drops face colors.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

struct Header {
    bool has_uvs = false, has_colors = false, has_normals = false;
    std::size_t vertices = 0, faces = 0;
};

/// `[ST][C][N]OFF`, which may be left out, and then the counts, which some put directly after it.
Header read_header(Scanner& words) {
    Header header;
    words.more();
    if (!parse_number(words.peek_word())) {
        const Scanner start = words;
        header.has_uvs = words.take('S') && words.take('T');
        header.has_colors = words.take('C');
        header.has_normals = words.take('N');
        header.has_colors |= words.take('C');
        if (!words.take('O') || !words.take('F') || !words.take('F')) start.fail_expecting("OFF, COFF, NOFF or STOFF");
        if (words.peek_word() == "BINARY") words.fail("binary OFF is not read; save it as text");
    }
    words.more();
    header.vertices = words.count();
    words.more();
    header.faces = words.count();
    words.next_line();
    return header;
}

/// The three or four numbers that may come next on the line, before the last `others`.
Color read_color(Scanner& words, std::size_t others) {
    std::size_t count = 0;
    for (Scanner ahead = words; !ahead.word().empty();) ++count;
    std::array<float, 4> channels{1, 1, 1, 1};
    for (std::size_t i = 0; i < channels.size() && i + others < count; ++i) {
        channels[i] = static_cast<float>(words.finite_number());
    }
    // One number would be an index into a color map.
    return count >= 3 + others ? Color{channels[0], channels[1], channels[2], channels[3]} : no_color;
}

Vertices read_vertices(Scanner& words, const Header& header) {
    const auto value = [&] { return static_cast<float>(words.number()); };
    Vertices vertices;
    for (std::size_t i = 0; i < header.vertices; ++i, words.next_line()) {
        if (!words.more()) words.fail(fmt::format("the file is cut short after {} of {} vertices", i, header.vertices));
        vertices.positions.push_back({words.finite_number(), words.finite_number(), words.finite_number()});
        if (header.has_normals) vertices.normals.push_back({value(), value(), value()});
        if (header.has_colors) vertices.colors.push_back(read_color(words, header.has_uvs ? 2 : 0));
        if (header.has_uvs) vertices.uvs.push_back({value(), value()});
    }
    settle_color_range(vertices.colors);
    return vertices;
}

}  // namespace

Draft read_off(Source& source) {
    const Text text(source.path().string(), read_file(source.path()));
    Scanner words(text);
    const Header header = read_header(words);
    source.check_triangle_limit(header.faces);
    Vertices vertices = read_vertices(words, header);

    std::vector<Piece> pieces(1);
    MeshData& faces = pieces[0].data;
    faces.topology = Topology::polygons;
    std::vector<Color> face_colors;
    for (std::size_t i = 0; i < header.faces; ++i, words.next_line()) {
        if (!words.more()) words.fail(fmt::format("the file is cut short after {} of {} faces", i, header.faces));
        const std::size_t size = words.count();
        if (size == 0) words.fail("a face has no corners");
        for (std::size_t corner = 0; corner < size; ++corner) {
            const std::size_t index = words.count();
            if (index >= header.vertices) words.fail(index_out_of_range(static_cast<double>(index), header.vertices));
            if (size >= 3) faces.indices.push_back(index);
        }
        if (size < 3) continue;
        faces.face_sizes.push_back(size);
        if (const Color color = read_color(words, 0); color != no_color) {
            face_colors.resize(faces.face_sizes.size(), no_color);
            face_colors.back() = color;
        }
    }
    if (!face_colors.empty()) {
        face_colors.resize(faces.face_sizes.size(), no_color);
        settle_color_range(face_colors);
        paint_faces(vertices, faces, face_colors);
    }
    Draft draft;
    place_once(draft, add_pieces(draft, std::move(vertices), std::move(pieces)));
    return draft;
}

}  // namespace pinhole::model
