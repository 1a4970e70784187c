#include "io/model/3mf/shape.hpp"

#include <algorithm>
#include <utility>

#include "geometry/vector.hpp"
#include "io/model/3mf/beams.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::three_mf {

Shape::Shape(const Tag& object, const Properties& properties)
    : group_(object.index_or("pid", SIZE_MAX)), usual_(properties.at(group_, object.index_or("pindex", 0))) {}

std::uint32_t Shape::vertex_at(const Tag& tag, std::string_view attribute) const {
    const std::size_t index = tag.index(attribute);
    if (index >= positions_.size()) throw Error(index_out_of_range(static_cast<double>(index), positions_.size()));
    return index;
}

/// For the last triangle.
void Shape::set_corners(const Property& a, const Property& b, const Property& c) {
    const auto is_usual = [&](const Property& p) { return p.surface == 0 && p.color == usual_.color; };
    if (is_usual(a) && is_usual(b) && is_usual(c) && usual_.surface == 0) return;
    corners_.resize(indices_.size() - 3, usual_);
    for (const Property& corner : {a, b, c}) corners_.push_back(corner);
}

std::size_t Shape::add_triangle(const Tag& tag, const Properties& properties) {
    for (const char* corner : {"v1", "v2", "v3"}) indices_.push_back(vertex_at(tag, corner));
    if (tag.attribute_count() == 3) return 1;

    // Without p1 it takes the object's property, whatever group it names.
    if (tag.find("p1")) {
        const std::size_t group = tag.index_or("pid", group_);
        const bool varies = tag.find("p2") && tag.find("p3") && !properties.is_material(group);
        const auto at = [&](const char* corner) { return properties.at(group, tag.index(varies ? corner : "p1")); };
        set_corners(at("p1"), at("p2"), at("p3"));
    }
    auto paint = tag.find("paint_color");
    if (!paint) paint = tag.find_in("slic3r", "mmu_segmentation");
    if (!paint || paint->empty()) return 1;
    paints_.push_back({triangles() - 1, std::string(*paint)});
    return paint->size();
}

bool Shape::visit_lattice(const Tag& tag, const Properties& properties) {
    if (tag.name() == "beamlattice") {
        const auto of_balls = [&](std::string_view name) {
            return tag.find(name) ? tag.find(name) : tag.find_in("balls", name);
        };
        lattice_ = {.radius = tag.number("radius"),
                    .least_length = tag.number_or("minlength", 0),
                    .ball_radius = parse_number(of_balls("ballradius").value_or("0")).value_or(0),
                    .rounded = tag.find("cap") != "butt",
                    .balls_everywhere = of_balls("ballmode") == "all",
                    .group = tag.index_or("pid", SIZE_MAX),
                    .index = tag.index_or("pindex", 0)};
    } else if (tag.name() == "beam") {
        add_strut(tag, properties, vertex_at(tag, "v1"), vertex_at(tag, "v2"));
    } else if (tag.name() == "ball") {
        add_strut(tag, properties, vertex_at(tag, "vindex"), vertex_at(tag, "vindex"));
    }
    return tag.name() == "beamlattice" || tag.name() == "beams" || tag.name() == "balls";
}

void Shape::add_strut(const Tag& tag, const Properties& properties, std::uint32_t from, std::uint32_t to) {
    const Vec3 start = positions_[from], end = positions_[to];
    const std::size_t first_corner = indices_.size();
    const auto add_ball = [&](const Vec3& centre, double radius) {
        if (radius > 0) add_beam({centre, radius, true}, {centre, radius, true}, positions_, indices_);
    };
    if (tag.name() == "ball") {
        add_ball(start, tag.number_or("r", lattice_.ball_radius));
    } else if (length(end - start) >= lattice_.least_length) {
        const auto rounded = [&](std::string_view cap) {
            return tag.find(cap) ? tag.find(cap) != "butt" : lattice_.rounded;
        };
        const double radius = tag.number_or("r1", lattice_.radius);
        add_beam({start, radius, rounded("cap1")}, {end, tag.number_or("r2", radius), rounded("cap2")}, positions_,
                 indices_);
        for (const Vec3& centre : {start, end}) add_ball(centre, lattice_.balls_everywhere ? lattice_.ball_radius : 0);
    }
    const std::size_t group = tag.index_or("pid", lattice_.group == SIZE_MAX ? group_ : lattice_.group);
    if (lattice_.group == SIZE_MAX && !tag.find("p1") && !tag.find("p")) return;
    corners_.resize(first_corner, usual_);
    corners_.resize(indices_.size(), properties.at(group, tag.index_or("p1", tag.index_or("p", lattice_.index))));
}

void Shape::dress(const std::vector<Volume>& ranges, std::size_t filament, const std::vector<Color>& filaments) {
    const auto property_of = [&](std::size_t number, const Property& otherwise) {
        const bool known = number - 1 < filaments.size() && filaments[number - 1] != no_color;
        return known ? Property{.color = filaments[number - 1]} : otherwise;
    };
    // A slicer shows a filament that the project lacks as the first.
    const Property whole = property_of(filament, property_of(1, usual_));
    if (ranges.empty() && (paints_.empty() || filaments.empty())) {
        if (usual_.color == no_color && usual_.surface == 0) usual_ = whole;
        return;
    }
    is_dressed_ = true;
    std::vector<const Volume*> volumes;
    volumes.reserve(ranges.size());
    for (const Volume& range : ranges) volumes.push_back(&range);
    std::ranges::stable_sort(volumes, {}, &Volume::first_triangle);

    const std::vector<std::uint32_t> indices = std::exchange(indices_, {});
    const std::vector<Property> corners = std::exchange(corners_, {});
    const Property usual = std::exchange(usual_, whole);
    auto volume = volumes.begin();
    auto paint = paints_.begin();
    for (std::size_t triangle = 0; 3 * triangle < indices.size(); ++triangle) {
        while (volume != volumes.end() && (*volume)->last_triangle < triangle) ++volume;
        while (paint != paints_.end() && paint->triangle < triangle) ++paint;
        const Volume own = volume != volumes.end() && (*volume)->first_triangle <= triangle ? **volume : Volume{};
        if (!own.printed) continue;
        const Property plain = property_of(own.filament, whole);
        const std::uint32_t* at = &indices[3 * triangle];
        if (paint == paints_.end() || paint->triangle != triangle) {
            const auto corner = [&](std::size_t k) {
                const Property& given = 3 * triangle + k < corners.size() ? corners[3 * triangle + k] : usual;
                return given.color == no_color && given.surface == 0 ? plain : given;
            };
            indices_.insert(indices_.end(), at, at + 3);
            set_corners(corner(0), corner(1), corner(2));
            continue;
        }
        const auto add_painted = [&](const Corners& points, std::size_t number) {
            for (std::size_t k = 0; k < 3; ++k) {
                indices_.push_back(paint->digits.size() == 1 ? at[k] : positions_.size());
                if (paint->digits.size() > 1) positions_.push_back(points[k]);
            }
            const Property painted = property_of(number, plain);
            set_corners(painted, painted, painted);
        };
        for_each_painted({positions_[at[0]], positions_[at[1]], positions_[at[2]]}, paint->digits, add_painted);
    }
}

/// A piece for each color, which keeps the vertices shared. Gives none where there are many, or a face has several.
std::vector<Piece> Shape::pieces_by_face(Surfaces& surfaces) {
    constexpr std::size_t most_colors = 32;
    std::vector<Color> colors;
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i < indices_.size(); ++i) {
        const Property& corner = corners_[i];
        if (corner.surface != 0 || corner.color != corners_[i - i % 3].color) return {};
        const std::size_t number = std::ranges::find(colors, corner.color) - colors.begin();
        if (number == most_colors) return {};
        if (number == colors.size()) {
            colors.push_back(corner.color);
            pieces.emplace_back();
        }
        pieces[number].data.indices.push_back(indices_[i]);
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i].surface = surfaces.of_color(colors[i]);
    return pieces;
}

std::vector<Piece> Shape::pieces_by_corner(Vertices& vertices) {
    MeshData faces{.topology = Topology::polygons, .indices = std::move(indices_)};
    faces.face_sizes.assign(faces.indices.size() / 3, 3);
    split_corners(vertices, faces);
    std::vector<std::uint32_t> surfaces;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        vertices.colors.push_back(corners_[i].color == no_color ? Color{} : corners_[i].color);
        vertices.uvs.push_back(corners_[i].uv);
        if (i % 3 == 0) surfaces.push_back(corners_[i].surface);
    }
    return split_by_surface(faces, surfaces);
}

std::vector<std::size_t> Shape::move_to(Draft& draft, Surfaces& surfaces) {
    if (indices_.empty()) return {};
    Vertices vertices{.positions = std::move(positions_)};
    std::vector<Piece> pieces;
    if (corners_.empty() && usual_.surface == 0) {
        pieces.push_back({.data = {.indices = std::move(indices_)}, .surface = surfaces.of_color(usual_.color)});
    } else {
        corners_.resize(indices_.size(), usual_);
        if (is_dressed_) pieces = pieces_by_face(surfaces);
        if (pieces.empty()) pieces = pieces_by_corner(vertices);
    }
    *this = {};
    return add_pieces(draft, std::move(vertices), std::move(pieces));
}

}  // namespace pinhole::model::three_mf
