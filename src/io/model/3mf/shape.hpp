// One object's mesh, from its tags to the draft's pieces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/model/3mf/properties.hpp"
#include "io/model/3mf/slicer.hpp"

namespace pinhole::model::three_mf {

class Shape {
public:
    Shape() = default;
    Shape(const Tag& object, const Properties& properties);

    void add_vertex(const Tag& tag) { positions_.push_back({tag.number("x"), tag.number("y"), tag.number("z")}); }
    /// Returns into how many triangles, at most, its paint cuts it.
    std::size_t add_triangle(const Tag& tag, const Properties& properties);
    /// For a tag of the beam lattice extension. Returns whether its children are wanted.
    bool visit_lattice(const Tag& tag, const Properties& properties);

    std::size_t triangles() const { return indices_.size() / 3; }

    /// Leaves out what a slicer does not print, and gives the rest its filaments' colors.
    void dress(const std::vector<Volume>& ranges, std::size_t filament, const std::vector<Color>& filaments);

    /// Empties the shape. Returns the numbers of its pieces.
    std::vector<std::size_t> move_to(Draft& draft, Surfaces& surfaces);

private:
    std::uint32_t vertex_at(const Tag& tag, std::string_view attribute) const;
    void set_corners(const Property& a, const Property& b, const Property& c);
    void add_strut(const Tag& tag, const Properties& properties, std::uint32_t from, std::uint32_t to);
    std::vector<Piece> pieces_by_face(Surfaces& surfaces);
    std::vector<Piece> pieces_by_corner(Vertices& vertices);

    std::vector<Vec3> positions_;
    std::vector<std::uint32_t> indices_;

    // Most objects have one color throughout, so `corners_` stays empty until a corner has another.
    std::size_t group_ = SIZE_MAX;
    Property usual_;
    std::vector<Property> corners_;

    struct Paint {
        std::size_t triangle;
        std::string digits;
    };
    std::vector<Paint> paints_;
    bool is_dressed_ = false;

    struct Lattice {
        double radius = 0, least_length = 0, ball_radius = 0;
        bool rounded = true, balls_everywhere = false;
        std::size_t group = SIZE_MAX, index = 0;
    } lattice_;
};

}  // namespace pinhole::model::three_mf
