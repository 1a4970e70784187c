// Meshes that Pinhole makes for you: solids, outlines, and smoothed or colored copies of other meshes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pinhole/mesh.hpp"

namespace pinhole {

enum class Shape { rectangle, circle, cube, sphere, tetrahedron, cylinder, cone, torus, grid };

/// A shape reads the sizes that it has and ignores the rest. One that is left out takes the shape's default.
struct ShapeSizes {
    std::optional<double> width{}, height{}, size{}, radius{}, tube{};
    std::optional<int> segments{}, rings{};

    bool operator==(const ShapeSizes&) const = default;
};

/// Exactly the sizes that the shape has, each at its default.
ShapeSizes default_sizes(Shape shape);

/// Centred on the origin, with normals and uvs. Throws Error for a size that is not positive, for too few segments or
/// rings, and for more than `max_triangles`.
Mesh make_shape(Shape shape, const ShapeSizes& sizes = {}, std::size_t max_triangles = limits::triangles);

/// `width` and `height` 1. Faces +z.
inline Mesh rectangle(const ShapeSizes& sizes = {}) { return make_shape(Shape::rectangle, sizes); }
/// `radius` 1, `segments` 32. Faces +z.
inline Mesh circle(const ShapeSizes& sizes = {}) { return make_shape(Shape::circle, sizes); }
/// `size` 1. Each face shows a whole texture.
inline Mesh cube(const ShapeSizes& sizes = {}) { return make_shape(Shape::cube, sizes); }
/// `radius` 1, `segments` 16 round the y axis, `rings` 16 from pole to pole.
inline Mesh sphere(const ShapeSizes& sizes = {}) { return make_shape(Shape::sphere, sizes); }
/// `radius` 1, from the centre to each corner. Stands on a face.
inline Mesh tetrahedron(const ShapeSizes& sizes = {}) { return make_shape(Shape::tetrahedron, sizes); }
/// `radius` 0.5, `height` 1 along y, `segments` 32.
inline Mesh cylinder(const ShapeSizes& sizes = {}) { return make_shape(Shape::cylinder, sizes); }
/// `radius` 0.5, `height` 1, `segments` 32. Points up.
inline Mesh cone(const ShapeSizes& sizes = {}) { return make_shape(Shape::cone, sizes); }
/// `radius` 0.7 to the middle of a `tube` of radius 0.3, `segments` 32 round the y axis, `rings` 16 round the tube.
inline Mesh torus(const ShapeSizes& sizes = {}) { return make_shape(Shape::torus, sizes); }
/// A rectangle of `width` and `height` 1, in 8 `segments` across and 8 `rings` up. Faces +z.
inline Mesh grid(const ShapeSizes& sizes = {}) { return make_shape(Shape::grid, sizes); }

/// The curves that SVG path data draws, in the xy-plane. An Error names the character at fault, counted from 1.
Mesh svg_path(std::string_view data);

enum class Align { left, centre, right };

struct TextStyle {
    double size = 16;  ///< Pixels from one line to the next, from 6 to 1024. A character is half as wide.
    Align align = Align::left;
};

/// UTF-8 text in Pinhole's own font, for an object in screen space: white, with smooth edges, and with y running down
/// from the top of its first line. A character that the font lacks is a box. Throws Error for a size out of range, and
/// for more than `max_triangles`.
Mesh text_mesh(std::string_view text, const TextStyle& style = {}, std::size_t max_triangles = limits::triangles);

/// The mesh after some rounds of Doo-Sabin, each of which cuts off every corner and edge. Colors and uvs carry over,
/// and an open rim is rounded like a curve. A mesh without faces comes back as it is.
/// Throws Error, before the first round, if the last would give more than `max_triangles`.
Mesh subdivide(const Mesh& mesh, int rounds, std::size_t max_triangles = limits::triangles);

/// The mesh with a bright color for each vertex. A seed gives the same colors everywhere.
Mesh with_random_colors(const Mesh& mesh, std::uint32_t seed);

}  // namespace pinhole
