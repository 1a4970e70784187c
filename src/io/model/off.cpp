// Geomview's OFF. assimp takes a truncated file or an index out of range without a word, and drops face colors.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/mend.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace off {
namespace {

/// The format lets lines break anywhere, but nearly every file has a row for each vertex and face, and many put more
/// on a row than their header says. So a file is read in the first of these ways that fits it.
enum class Layout { rows, free_but_for_face_colors, free };

struct Header {
    bool has_uvs = false, has_colors = false, has_normals = false, has_weights = false;
    std::size_t dimensions = 3, vertices = 0, faces = 0;
};

/// Colors written as whole numbers run to 255 and the others to 1, unless their values say otherwise.
class Colors {
public:
    void add(const Color& color, bool whole_numbers) {
        lists_[whole_numbers ? 1 : 0].push_back(color);
        kinds_.push_back(whole_numbers);
        any_ |= color != no_color;
    }

    std::vector<Color> settled() {
        if (!any_) return {};
        for (std::vector<Color>& list : lists_) settle_color_range(list);
        std::vector<Color> colors;
        colors.reserve(kinds_.size());
        std::array<std::size_t, 2> taken{};
        for (const bool kind : kinds_) colors.push_back(lists_[kind ? 1 : 0][taken[kind ? 1 : 0]++]);
        return colors;
    }

private:
    std::array<std::vector<Color>, 2> lists_;
    std::vector<bool> kinds_;
    bool any_ = false;
};

class Reader {
public:
    Reader(const Text& text, Layout layout) : words_(text), layout_(layout) {}

    Draft read(const Source& source) {
        read_header();
        source.check_triangle_limit(header_.faces);
        for (std::size_t i = 0; i < header_.vertices; ++i, end_row()) read_vertex(i);
        for (std::size_t i = 0; i < header_.faces; ++i, end_row()) read_face(i);
        if (layout_ != Layout::rows && words_.more()) words_.fail_expecting("the file to end");

        vertices_.colors = vertex_colors_.settled();
        if (const std::vector<Color> colors = face_colors_.settled(); !colors.empty()) {
            paint_faces(vertices_, faces_, colors);
        }
        Draft draft;
        std::vector<Piece> pieces(1);
        pieces[0].data = std::move(faces_);
        place_once(draft, add_pieces(draft, std::move(vertices_), std::move(pieces)));
        mend_sides(draft);
        return draft;
    }

private:
    /// Moves to the next value of a vertex or face.
    Scanner& next() {
        if (layout_ != Layout::rows) words_.more();
        return words_;
    }

    void end_row() {
        if (layout_ == Layout::rows) words_.next_line();
    }

    std::size_t count_on_any_line() {
        words_.more();
        return words_.count();
    }

    /// `[ST][C][N][4][n]OFF`, which may be left out, and then the counts, which some put directly after it.
    void read_header() {
        words_.more();
        if (!parse_number(words_.peek_word())) {
            const Scanner start = words_;
            header_.has_uvs = words_.take('S') && words_.take('T');
            header_.has_colors = words_.take('C');
            header_.has_normals = words_.take('N');
            header_.has_colors |= words_.take('C');
            header_.has_weights = words_.take('4');
            const bool has_dimensions = words_.take('n');
            if (!words_.take('O') || !words_.take('F') || !words_.take('F')) {
                start.fail_expecting("OFF, COFF, NOFF or STOFF");
            }
            if (words_.peek_word() == "BINARY") words_.fail("binary OFF is not read; save it as text");
            if (has_dimensions) header_.dimensions = count_on_any_line();
            if (header_.dimensions == 0) words_.fail("a vertex needs at least one coordinate");
        }
        header_.vertices = count_on_any_line();
        header_.faces = count_on_any_line();
        if (layout_ != Layout::rows) count_on_any_line();  // The edges, which are not listed.
        end_row();
    }

    std::size_t words_on_line() const {
        std::size_t count = 0;
        for (Scanner ahead = words_; !ahead.word().empty();) ++count;
        return count;
    }

    /// One number would be an index into a color map.
    void read_color(std::size_t numbers, Colors& colors) {
        std::array<float, 4> channels{1, 1, 1, no_alpha};
        bool whole_numbers = true;
        for (std::size_t i = 0; i < std::min(numbers, channels.size()); ++i) {
            whole_numbers &= i == 3 || next().peek_word().find('.') == std::string_view::npos;
            channels[i] = static_cast<float>(next().finite_number());
        }
        colors.add(numbers >= 3 ? Color{channels[0], channels[1], channels[2], channels[3]} : no_color, whole_numbers);
    }

    Vec3 read_position() {
        std::array<double, 3> p{};
        for (std::size_t axis = 0; axis < header_.dimensions; ++axis) {
            const double coordinate = next().finite_number();
            if (axis < p.size()) p[axis] = coordinate;
        }
        if (!header_.has_weights) return {p[0], p[1], p[2]};
        const double weight = next().finite_number();
        for (double& coordinate : p) {
            coordinate /= weight;
            if (!(std::abs(coordinate) <= Scanner::largest)) words_.fail("the vertex is infinitely far away");
        }
        return {p[0], p[1], p[2]};
    }

    void read_vertex(std::size_t number) {
        if (!words_.more()) {
            words_.fail(fmt::format("the file is cut short after {} of {} vertices", number, header_.vertices));
        }
        const auto value = [&] { return static_cast<float>(next().number()); };
        vertices_.positions.push_back(read_position());
        if (header_.has_normals) vertices_.normals.push_back({value(), value(), value()});
        if (header_.has_colors) {
            const std::size_t uvs = header_.has_uvs ? 2 : 0;
            read_color(layout_ == Layout::rows ? std::max(words_on_line(), uvs) - uvs : 4, vertex_colors_);
        }
        if (header_.has_uvs) vertices_.uvs.push_back({value(), value()});
    }

    void read_face(std::size_t number) {
        if (!words_.more())
            words_.fail(fmt::format("the file is cut short after {} of {} faces", number, header_.faces));
        const std::size_t size = words_.count();
        if (size == 0) words_.fail("a face has no corners");
        for (std::size_t corner = 0; corner < size; ++corner) {
            const std::size_t index = next().count();
            if (index >= header_.vertices)
                words_.fail(index_out_of_range(static_cast<double>(index), header_.vertices));
            if (size >= 3) faces_.indices.push_back(index);
        }
        if (size >= 3) faces_.face_sizes.push_back(size);
        if (size >= 3 && layout_ != Layout::free) read_color(words_on_line(), face_colors_);
        if (layout_ == Layout::free_but_for_face_colors) words_.next_line();
    }

    Scanner words_;
    Layout layout_;
    Header header_;
    Vertices vertices_;
    MeshData faces_{.topology = Topology::polygons};
    Colors vertex_colors_, face_colors_;
};

}  // namespace
}  // namespace off

Draft read_off(Source& source) {
    const Text text(source.path().string(), read_file(source.path()));
    std::exception_ptr first_failure;
    for (const off::Layout layout : {off::Layout::rows, off::Layout::free_but_for_face_colors, off::Layout::free}) {
        try {
            return off::Reader(text, layout).read(source);
        } catch (const Error&) {
            if (!first_failure) first_failure = std::current_exception();
        }
    }
    std::rethrow_exception(first_failure);
}

}  // namespace pinhole::model
