// Stanford PLY: meshes and point clouds, as text or in either byte order.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/big_arrays.hpp"
#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/mend.hpp"
#include "io/model/ply_values.hpp"

namespace pinhole::model {
namespace ply {
namespace {

/// One vertex, face or other entry, by role.
struct Row {
    std::array<double, static_cast<std::size_t>(Role::none) + 1> scalars{};
    std::vector<double> corners, corner_uvs, other_list;

    double& operator[](Role role) { return scalars[static_cast<std::size_t>(role)]; }
    float as_float(Role role) { return static_cast<float>((*this)[role]); }
    std::vector<double>& list(Role role) {
        return role == Role::corners ? corners : role == Role::corner_uvs ? corner_uvs : other_list;
    }
};

struct Contents {
    Vertices vertices;
    MeshData faces{.topology = Topology::polygons}, edges{.topology = Topology::lines};
    std::vector<Color> face_colors;
    std::vector<std::uint32_t> face_textures;
};

bool has(const Element& element, std::initializer_list<Role> roles) {
    return std::ranges::all_of(roles, [&](Role role) { return element.find(role) != nullptr; });
}

bool has_colors(const Element& element) { return has(element, {Role::red, Role::green, Role::blue}); }

/// Turns an element's channels, of whatever type, into colors.
class ColorScale {
public:
    explicit ColorScale(const Element& element)
        : white_(full(element.find(Role::red))),
          opaque_(full(element.find(Role::alpha))),
          has_alpha_(has(element, {Role::alpha})) {}

    Color operator()(Row& row) const {
        return {row.as_float(Role::red) / white_, row.as_float(Role::green) / white_, row.as_float(Role::blue) / white_,
                has_alpha_ ? row.as_float(Role::alpha) / opaque_ : 1};
    }

private:
    static float full(const Property* channel) {
        if (channel == nullptr || channel->type == Type::float32 || channel->type == Type::float64) return 1;
        return channel->type == Type::uint16 ? 65535 : 255;
    }

    float white_, opaque_;
    bool has_alpha_;
};

/// A Gaussian splat's color is in spherical harmonics. The first, which is 1 / (2 sqrt(pi)), gives its mean.
Color splat_color(Row& row) {
    const auto channel = [&](Role role) {
        const double value = 0.5 + 0.28209479177387814 * row[role];
        return static_cast<float>(value > 0 ? std::min(value, 1.0) : 0);
    };
    return {channel(Role::splat_red), channel(Role::splat_green), channel(Role::splat_blue)};
}

bool is_usable(const Vec3& p) {
    return std::abs(p.x) <= Scanner::largest && std::abs(p.y) <= Scanner::largest && std::abs(p.z) <= Scanner::largest;
}

template <class Values>
class DataReader {
public:
    DataReader(Values values, const Header& header, const Source& source)
        : values_(values), header_(header), source_(source) {}

    Contents read() {
        const auto vertices = std::ranges::find(header_.elements, "vertex", &Element::name);
        if (vertices == header_.elements.end() || !has(*vertices, {Role::x, Role::y})) {
            source_.fail("the header has no element \"vertex\" with the properties x, y and z");
        }
        vertex_count_ = vertices->count;
        is_cloud_ = std::ranges::none_of(header_.elements, [](const Element& element) {
            return element.count > 0 &&
                   (element.name == "face" || element.name == "tristrips" || element.name == "edge");
        });
        for (const Element& element : header_.elements) {
            if (element.count == 0 || element.properties.empty()) continue;
            check_room(element);
            if (&element == &*vertices) {
                read_vertices(element);
            } else if (element.name == "face") {
                read_faces(element);
            } else if (element.name == "tristrips") {
                read_strips(element);
            } else {
                read_others(element);
            }
        }
        values_.end_file();
        return std::move(contents_);
    }

private:
    /// Nothing is allocated for more rows than the file has room for.
    void check_room(const Element& element) const {
        std::size_t row_size = 0;
        for (const Property& p : element.properties) row_size += Values::least_size(p.count_type.value_or(p.type));
        if (element.count > values_.room() / row_size) {
            values_.fail(
                fmt::format("the file is cut short: the header declares {} of \"{}\", but only {} bytes are left",
                            element.count, printable(element.name), values_.room()));
        }
    }

    void read_row(const Element& element) {
        for (const Property& property : element.properties) {
            if (!property.count_type) {
                row_[property.role] = values_.next(property.type);
                continue;
            }
            const double size = values_.next(*property.count_type);
            if (!(size >= 0 && size <= static_cast<double>(values_.room()))) {
                values_.fail(fmt::format("the file is cut short, or a list's length of {} is wrong", size));
            }
            std::vector<double>& list = row_.list(property.role);
            list.clear();
            for (auto left = static_cast<std::size_t>(size); left > 0; --left)
                list.push_back(values_.next(property.type));
        }
        values_.end_row();
    }

    void read_vertices(const Element& element) {
        Vertices& vertices = contents_.vertices;
        const bool normals = !is_cloud_ && has(element, {Role::nx, Role::ny, Role::nz});
        const bool uvs = has(element, {Role::u, Role::v}), colors = has_colors(element);
        const bool splats = !colors && has(element, {Role::splat_red, Role::splat_green, Role::splat_blue});
        reserve_big(vertices.positions, element.count);
        reserve_big(vertices.normals, normals ? element.count : 0);
        reserve_big(vertices.uvs, uvs ? element.count : 0);
        reserve_big(vertices.colors, colors || splats ? element.count : 0);
        const ColorScale color_of(element);
        row_ = {};
        for (std::size_t i = 0; i < element.count; ++i) {
            read_row(element);
            const Vec3 position{row_[Role::x], row_[Role::y], row_[Role::z]};
            if (!is_usable(position)) {
                if (is_cloud_) continue;  // A scanner writes NaN where it saw nothing.
                values_.fail(fmt::format("vertex {} has a coordinate that is not a finite number", i));
            }
            vertices.positions.push_back(position);
            if (normals)
                vertices.normals.push_back({row_.as_float(Role::nx), row_.as_float(Role::ny), row_.as_float(Role::nz)});
            if (uvs) vertices.uvs.push_back({row_.as_float(Role::u), row_.as_float(Role::v)});
            if (colors) vertices.colors.push_back(color_of(row_));
            if (splats) vertices.colors.push_back(splat_color(row_));
        }
    }

    std::uint32_t checked(double index) const {
        const auto count = static_cast<double>(std::min<std::size_t>(vertex_count_, UINT32_MAX));
        if (!(index >= 0 && index < count) || static_cast<std::uint32_t>(index) != index) {
            values_.fail(index_out_of_range(index, vertex_count_));
        }
        return static_cast<std::uint32_t>(index);
    }

    void start_faces(const Element& element) {
        if (!has(element, {Role::corners}))
            source_.fail(fmt::format("the element \"{}\" has no list vertex_indices", element.name));
        if (!contents_.faces.indices.empty()) source_.fail("the header declares faces twice");
        source_.check_triangle_limit(element.count);
        row_ = {};
    }

    void read_faces(const Element& element) {
        start_faces(element);
        MeshData& faces = contents_.faces;
        reserve_big(faces.indices, 3 * element.count);
        reserve_big(faces.face_sizes, element.count);
        const bool colors = has_colors(element), uvs = has(element, {Role::corner_uvs});
        const ColorScale color_of(element);
        for (std::size_t i = 0; i < element.count; ++i) {
            read_row(element);
            for (const double index : row_.corners) faces.indices.push_back(checked(index));
            if (row_.corners.size() < 3) {
                faces.indices.resize(faces.indices.size() - row_.corners.size());
                continue;
            }
            faces.face_sizes.push_back(row_.corners.size());
            if (colors) contents_.face_colors.push_back(color_of(row_));
            if (uvs) add_corner_uvs();
            if (header_.textures.size() > 1) add_texture_number();
        }
    }

    void add_corner_uvs() {
        row_.corner_uvs.resize(2 * row_.corners.size());
        for (std::size_t i = 0; i < row_.corner_uvs.size(); i += 2) {
            contents_.faces.uv_indices.push_back(contents_.vertices.listed_uvs.size());
            contents_.vertices.listed_uvs.push_back(
                {static_cast<float>(row_.corner_uvs[i]), static_cast<float>(row_.corner_uvs[i + 1])});
        }
    }

    /// Counted from 1; 0 is none.
    void add_texture_number() {
        const double number = row_[Role::texture];
        const bool known = number >= 0 && number < static_cast<double>(header_.textures.size());
        contents_.face_textures.push_back(known ? static_cast<std::uint32_t>(number) + 1 : 0);
    }

    /// An index of -1 starts a new strip.
    void read_strips(const Element& element) {
        start_faces(element);
        for (std::size_t i = 0; i < element.count; ++i) {
            read_row(element);
            const std::vector<double>& strip = row_.corners;
            for (std::size_t k = 0, length = 0; k < strip.size(); ++k) {
                length = strip[k] == -1 ? 0 : length + 1;
                if (length < 3) continue;
                const std::size_t turn = length % 2 == 0;
                for (const std::size_t at : {k - 2 + turn, k - 1 - turn, k})
                    contents_.faces.indices.push_back(checked(strip[at]));
                contents_.faces.face_sizes.push_back(3);
            }
        }
    }

    void read_others(const Element& element) {
        const bool edges = element.name == "edge" && has(element, {Role::from, Role::to});
        for (std::size_t i = 0; i < element.count; ++i) {
            read_row(element);
            if (!edges) continue;
            for (const Role end : {Role::from, Role::to}) contents_.edges.indices.push_back(checked(row_[end]));
        }
    }

    Values values_;
    const Header& header_;
    const Source& source_;
    std::size_t vertex_count_ = 0;
    bool is_cloud_ = false;
    Row row_;
    Contents contents_;
};

Draft draft_of(Contents contents, const Header& header) {
    Draft draft;
    for (const std::string& name : header.textures) {
        draft.surfaces.push_back({.picture = draft.pictures.size()});
        draft.pictures.push_back({.name = name});
    }
    if (contents.vertices.colors.empty() && !contents.face_colors.empty()) {
        paint_faces(contents.vertices, contents.faces, contents.face_colors);
    }
    settle_color_range(contents.vertices.colors);
    std::vector<Piece> pieces;
    if (contents.faces.indices.empty()) {
        pieces.push_back({.data = std::move(contents.edges)});
    } else if (contents.face_textures.empty()) {
        pieces.push_back({.data = std::move(contents.faces), .surface = header.textures.empty() ? 0U : 1U});
    } else {
        pieces = split_by_surface(contents.faces, contents.face_textures);
    }
    place_once(draft, add_pieces(draft, std::move(contents.vertices), std::move(pieces)));
    mend_sides(draft);
    return draft;
}

Contents read_contents(Header& header, Source& source) {
    const std::string name = source.path().string();
    std::string file = read_file(source.path());
    if (!is_utf16(file)) {
        const std::size_t size = header_size(file, source);
        const Text text(name, file.substr(0, size));
        Scanner lines(text);
        header = read_header(lines, source);
        if (header.encoding != Encoding::text) {
            return DataReader(BinaryValues(file, size, header.encoding, source), header, source).read();
        }
    }
    const Text text(name, std::move(file));
    Scanner lines(text);
    header = read_header(lines, source);
    return DataReader(TextValues(lines), header, source).read();
}

}  // namespace
}  // namespace ply

Draft read_ply(Source& source) {
    ply::Header header;
    ply::Contents contents = ply::read_contents(header, source);
    return ply::draft_of(std::move(contents), header);
}

}  // namespace pinhole::model
