#include "pinhole/shapes.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <string>

#include "geometry/angle.hpp"
#include "geometry/faces.hpp"
#include "shapes/triangle_limit.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

using Index = std::uint32_t;

/// Every size has a value here, also those that the shape does not read.
struct Measures {
    double width, height, size, radius, tube;
    Index segments, rings;
};

/// `steps` + 1 directions through `degrees`. Whole quarter turns are exact, so a seam closes to the last bit.
std::vector<SineCosine> sweep(double start_degrees, double degrees, Index steps) {
    std::vector<SineCosine> directions(steps + 1);
    for (Index i = 0; i <= steps; ++i) directions[i] = sine_cosine(start_degrees + degrees * i / steps);
    return directions;
}

/// Round the y axis from the back, so that the middle of a texture faces +z.
std::vector<SineCosine> sweep_round(Index segments) { return sweep(-180, 360, segments); }

/// Adding 0 turns -0 into 0.
Vec3f stored(const Vec3& p) { return to_float(p + Vec3{}); }
Vec2f stored(double u, double v) { return {static_cast<float>(u), static_cast<float>(v)}; }

struct SurfacePoint {
    Vec3 position, normal;
};

/// Quads between the points `point_at(column, row)`. Seen from the front, columns run right and rows up.
template <class PointAt>
MeshData sheet(Index columns, Index rows, const PointAt& point_at) {
    MeshData mesh{.topology = Topology::polygons};
    const std::size_t vertices = std::size_t{columns + 1} * (rows + 1);
    mesh.positions.reserve(vertices);
    mesh.normals.reserve(vertices);
    mesh.uvs.reserve(vertices);
    mesh.face_sizes.assign(std::size_t{columns} * rows, 4);
    mesh.indices.reserve(4 * mesh.face_sizes.size());
    for (Index row = 0, here = 0; row <= rows; ++row) {
        for (Index column = 0; column <= columns; ++column, ++here) {
            const SurfacePoint point = point_at(column, row);
            mesh.positions.push_back(stored(point.position));
            mesh.normals.push_back(stored(point.normal));
            mesh.uvs.push_back(stored(1.0 * column / columns, 1.0 * row / rows));
            if (row == rows || column == columns) continue;
            const Index above = here + columns + 1;
            for (const Index corner : {here, here + 1, above + 1, above}) mesh.indices.push_back(corner);
        }
    }
    return mesh;
}

MeshData make_grid(const Measures& m) {
    return sheet(m.segments, m.rings, [&](Index column, Index row) {
        return SurfacePoint{{m.width * (1.0 * column / m.segments - 0.5), m.height * (1.0 * row / m.rings - 0.5), 0},
                            {0, 0, 1}};
    });
}

/// An arc of a circle whose centre lies `offset` from the y axis, swept round that axis.
MeshData revolved_arc(const std::vector<SineCosine>& arc, double radius, double offset, Index segments) {
    const std::vector<SineCosine> round = sweep_round(segments);
    return sheet(segments, static_cast<Index>(arc.size() - 1), [&](Index column, Index row) {
        const Vec3 outward{round[column].sine, 0, round[column].cosine};
        const Vec3 normal = outward * arc[row].cosine + Vec3{0, arc[row].sine, 0};
        return SurfacePoint{outward * offset + normal * radius, normal};
    });
}

MeshData make_circle(const Measures& m) {
    MeshData mesh{.topology = Topology::polygons, .face_sizes = {m.segments}};
    for (const auto [sine, cosine] : sweep(0, 360, m.segments)) {
        if (mesh.positions.size() == m.segments) break;
        mesh.positions.push_back(stored(Vec3{cosine, sine, 0} * m.radius));
        mesh.normals.push_back({0, 0, 1});
        mesh.uvs.push_back(stored(0.5 + cosine / 2, 0.5 + sine / 2));
    }
    return mesh;
}

/// A solid with sharp edges shares its positions, but not its normals and uvs.
void add_corner(MeshData& mesh, Index position, const Vec3& normal, Vec2f uv) {
    mesh.indices.push_back(position);
    mesh.normal_indices.push_back(static_cast<Index>(mesh.normals.size()));
    mesh.normals.push_back(stored(normal));
    mesh.uv_indices.push_back(static_cast<Index>(mesh.uvs.size()));
    mesh.uvs.push_back(uv);
}

/// Flat faces that all have the same `uvs`.
MeshData polyhedron(std::vector<Vec3f> unit_positions, double scale, std::vector<Index> corners,
                    std::vector<Vec2f> uvs) {
    const auto sides = static_cast<Index>(uvs.size());
    MeshData mesh{.positions = std::move(unit_positions),
                  .uvs = std::move(uvs),
                  .topology = Topology::polygons,
                  .indices = std::move(corners)};
    for (Index corner = 0; corner < mesh.indices.size(); ++corner) {
        if (corner % sides == 0) {
            const auto polygon = std::span(mesh.indices).subspan(corner, sides);
            mesh.normals.push_back(stored(unit(cross_product_of(mesh.positions.data(), polygon))));
            mesh.face_sizes.push_back(sides);
        }
        mesh.normal_indices.push_back(corner / sides);
        mesh.uv_indices.push_back(corner % sides);
    }
    for (Vec3f& position : mesh.positions) position = stored(to_double(position) * scale);
    return mesh;
}

MeshData make_cube(const Measures& m) {
    // Front, right, back, left, top and bottom, each from the bottom left of its texture.
    return polyhedron(
        {{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}, {-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}},
        m.size / 2, {0, 1, 2, 3, 1, 5, 6, 2, 5, 4, 7, 6, 4, 0, 3, 7, 3, 2, 6, 7, 4, 5, 1, 0},
        {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
}

MeshData make_tetrahedron(const Measures& m) {
    const float x = std::sqrt(6.0F);
    const float z = std::sqrt(2.0F);
    return polyhedron({{-x, -1, z}, {x, -1, z}, {0, -1, -2 * z}, {0, 3, 0}}, m.radius / 3,
                      {0, 1, 3, 1, 2, 3, 2, 0, 3, 1, 0, 2}, {{0, 0}, {1, 0}, {0.5F, 1}});
}

/// Adds a ring of positions at the top (`side` 1) or the bottom (-1), and the flat face that closes it.
void add_cap(MeshData& mesh, const Measures& m, const std::vector<SineCosine>& round, double side) {
    const auto first = static_cast<Index>(mesh.positions.size());
    for (Index i = 0; i < m.segments; ++i) {
        mesh.positions.push_back(stored({m.radius * round[i].sine, side * m.height / 2, m.radius * round[i].cosine}));
        const Index k = side > 0 ? i : m.segments - 1 - i;
        add_corner(mesh, first + k, {0, side, 0}, stored(0.5 + round[k].sine / 2, 0.5 - side * round[k].cosine / 2));
    }
    mesh.face_sizes.push_back(m.segments);
}

MeshData make_cylinder(const Measures& m) {
    const std::vector<SineCosine> round = sweep_round(m.segments);
    MeshData mesh{.topology = Topology::polygons};
    add_cap(mesh, m, round, -1);
    add_cap(mesh, m, round, 1);
    const auto add = [&](Index column, Index row) {
        add_corner(mesh, row * m.segments + column % m.segments, {round[column].sine, 0, round[column].cosine},
                   stored(1.0 * column / m.segments, row));
    };
    for (Index i = 0; i < m.segments; ++i) {
        add(i, 0), add(i + 1, 0), add(i + 1, 1), add(i, 1);
        mesh.face_sizes.push_back(4);
    }
    return mesh;
}

MeshData make_cone(const Measures& m) {
    const std::vector<SineCosine> round = sweep_round(m.segments);
    MeshData mesh{.topology = Topology::polygons};
    add_cap(mesh, m, round, -1);
    mesh.positions.push_back(stored({0, m.height / 2, 0}));
    const auto normal = [&](Index i) { return unit({m.height * round[i].sine, m.radius, m.height * round[i].cosine}); };
    for (Index i = 0; i < m.segments; ++i) {
        for (const Index k : {i, i + 1}) add_corner(mesh, k % m.segments, normal(k), stored(1.0 * k / m.segments, 0));
        add_corner(mesh, m.segments, unit(normal(i) + normal(i + 1)), stored((i + 0.5) / m.segments, 1));
        mesh.face_sizes.push_back(3);
    }
    return mesh;
}

Measures checked_measures(Shape shape, const ShapeSizes& given) {
    const ShapeSizes defaults = default_sizes(shape);
    const auto extent = [&](std::optional<double> ShapeSizes::*size, const std::string& name) {
        const double value = defaults.*size ? (given.*size).value_or(*(defaults.*size)) : 1;
        if (value > 0 && value <= std::numeric_limits<float>::max()) return value;
        throw Error("a shape's " + name + " must be above 0 and below 3.4e38");
    };
    const auto steps = [&](std::optional<int> ShapeSizes::*size, const std::string& name, int fewest) {
        if (!(defaults.*size)) return Index{1};
        const int value = (given.*size).value_or(*(defaults.*size));
        if (value < fewest) throw Error("this shape needs " + std::to_string(fewest) + " or more " + name);
        return static_cast<Index>(value);
    };
    const int fewest_segments = shape == Shape::grid ? 1 : 3;
    return {extent(&ShapeSizes::width, "width"),
            extent(&ShapeSizes::height, "height"),
            extent(&ShapeSizes::size, "size"),
            extent(&ShapeSizes::radius, "radius"),
            extent(&ShapeSizes::tube, "tube"),
            steps(&ShapeSizes::segments, "segments", fewest_segments),
            steps(&ShapeSizes::rings, "rings", shape == Shape::sphere ? 2 : fewest_segments)};
}

double triangles_of(Shape shape, const Measures& m) {
    switch (shape) {
        case Shape::cube: return 12;
        case Shape::tetrahedron: return 4;
        case Shape::circle: return m.segments - 2.0;
        case Shape::cylinder: return 4.0 * m.segments - 4;
        case Shape::cone: return 2.0 * m.segments - 2;
        default: return 2.0 * m.segments * m.rings;
    }
}

MeshData data_of(Shape shape, const Measures& m) {
    switch (shape) {
        case Shape::circle: return make_circle(m);
        case Shape::cube: return make_cube(m);
        case Shape::sphere: return revolved_arc(sweep(-90, 180, m.rings), m.radius, 0, m.segments);
        case Shape::tetrahedron: return make_tetrahedron(m);
        case Shape::cylinder: return make_cylinder(m);
        case Shape::cone: return make_cone(m);
        case Shape::torus: return revolved_arc(sweep(-180, 360, m.rings), m.tube, m.radius, m.segments);
        default: return make_grid(m);
    }
}

/// A fully saturated color, one of 6 * 256 round the color wheel.
Color hue(std::uint32_t random) {
    const float rising = static_cast<float>(random % 256) / 256;
    const std::array<float, 6> wave{1, 1 - rising, 0, 0, rising, 1};
    const std::uint32_t sector = random / 256 % 6;
    return {wave[sector], wave[(sector + 4) % 6], wave[(sector + 2) % 6]};
}

}  // namespace

ShapeSizes default_sizes(Shape shape) {
    switch (shape) {
        case Shape::rectangle: return {.width = 1, .height = 1};
        case Shape::circle: return {.radius = 1, .segments = 32};
        case Shape::cube: return {.size = 1};
        case Shape::sphere: return {.radius = 1, .segments = 16, .rings = 16};
        case Shape::tetrahedron: return {.radius = 1};
        case Shape::cylinder:
        case Shape::cone: return {.height = 1, .radius = 0.5, .segments = 32};
        case Shape::torus: return {.radius = 0.7, .tube = 0.3, .segments = 32, .rings = 16};
        case Shape::grid: return {.width = 1, .height = 1, .segments = 8, .rings = 8};
    }
    throw Error("there is no such shape");
}

double shape_triangles(Shape shape, const ShapeSizes& sizes) {
    return triangles_of(shape, checked_measures(shape, sizes));
}

Mesh make_shape(Shape shape, const ShapeSizes& sizes, std::size_t max_triangles) {
    const StandardFloatMode mode;
    const Measures measures = checked_measures(shape, sizes);
    check_triangle_limit("the shape", triangles_of(shape, measures), max_triangles);
    MeshData data = data_of(shape, measures);
    data.closed = shape != Shape::rectangle && shape != Shape::circle && shape != Shape::grid;
    return Mesh(std::move(data));
}

Mesh with_random_colors(const Mesh& mesh, std::uint32_t seed) {
    if (!mesh) return mesh;
    const StandardFloatMode mode;
    MeshData data = mesh.data();
    std::mt19937 random(seed);
    data.colors.clear();
    // Vertices at one place get one color, so that no seam shows.
    for (const std::uint32_t first : first_at_same_place(data.positions)) {
        data.colors.push_back(first == data.colors.size() ? hue(random()) : data.colors[first]);
    }
    return Mesh(std::move(data));
}

}  // namespace pinhole
