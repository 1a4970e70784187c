#include "models.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/angle.hpp"
#include "geometry/normals.hpp"
#include "geometry/vector.hpp"
#include "pinhole/io.hpp"
#include "pinhole/shapes.hpp"

namespace pinhole::race {
namespace {

MeshData smooth(MeshData mesh) {
    mesh.normals = average_normals(mesh, mesh.indices, mesh.positions.size());
    return mesh;
}

/// Lays a grid over `surface(u, v)`, for u and v from 0 to 1.
template <class Surface>
MeshData draped(int columns, int rows, double repeats, const Surface& surface) {
    MeshData mesh;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const double u = 1.0 * column / columns, v = 1.0 * row / rows;
            const auto here = static_cast<std::uint32_t>(mesh.positions.size()), above = here + columns + 1;
            mesh.positions.push_back(to_float(surface(u, v)));
            mesh.uvs.push_back({static_cast<float>(u * repeats), static_cast<float>(v * repeats)});
            if (row == rows || column == columns) continue;
            mesh.indices.insert(mesh.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
        }
    }
    return smooth(std::move(mesh));
}

/// Adds a part's faces to a mesh of triangles, each polygon as a fan.
void add_fans(MeshData& mesh, const Part& part) {
    const MeshData& faces = part.mesh.data();
    if (faces.topology != Topology::triangles && faces.topology != Topology::polygons) return;
    const auto base = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec3f& position : faces.positions) {
        mesh.positions.push_back(to_float(transform_point(part.transform, to_double(position) + faces.origin)));
    }
    for (std::size_t face = 0, first = 0; first < faces.indices.size(); ++face) {
        const std::size_t corners = faces.face_sizes.empty() ? 3 : faces.face_sizes[face];
        for (std::size_t k = first + 2; k < first + corners; ++k) {
            for (const std::size_t corner : {first, k - 1, k}) mesh.indices.push_back(base + faces.indices[corner]);
        }
        first += corners;
    }
}

}  // namespace

Color Random::color() {
    const Vec3f channels = to_float(vector(0.3, 1));
    return {channels.x, channels.y, channels.z};
}

MeshData ring(int columns, int rows, double ripple) {
    return draped(columns, rows, 1, [&](double u, double v) {
        const SineCosine around = sine_cosine(360 * u), across = sine_cosine(360 * v);
        const double tube = 0.3 + ripple * sine_cosine(23 * 360 * u).sine * sine_cosine(9 * 360 * v).sine;
        const double from_axis = 0.7 + tube * across.cosine;
        return Vec3{from_axis * around.cosine, tube * across.sine, -from_axis * around.sine};
    });
}

MeshData hills(double phase) {
    return draped(128, 128, 12, [&](double u, double v) {
        return Vec3{80 * u - 40, 1.2 * std::sin(31 * u + phase) * std::cos(27 * v) - 2, 40 - 80 * v};
    });
}

MeshData box() {
    MeshData mesh;
    add_fans(mesh, {.mesh = cube()});
    return mesh;
}

MeshData figure(const std::filesystem::path& file) {
    MeshData mesh;
    for (const Part& part : load_model(file).parts) add_fans(mesh, part);
    if (mesh.indices.empty()) throw Error(file.string() + ": the figure has no faces");
    Vec3f low = mesh.positions[0], high = low;
    for (const Vec3f& p : mesh.positions) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    const Vec3f middle = (low + high) * 0.5F, size = high - low;
    for (Vec3f& p : mesh.positions) p = (p - middle) * (2 / std::max({size.x, size.y, size.z}));
    return smooth(std::move(mesh));
}

Image blotches(Random& random, int side, const Vec3& low, const Vec3& high) {
    constexpr int patch = 16;
    const int patches = side / patch;
    std::vector<Vec3> corners(static_cast<std::size_t>(patches) * patches);
    for (Vec3& corner : corners) corner = random.vector(low, high);
    const auto corner = [&](int x, int y) { return corners[y / patch % patches * patches + x / patch % patches]; };
    const auto eased = [](const Vec3& from, const Vec3& to, int texel) {
        const double t = (texel % patch + 0.5) / patch;
        return from + (to - from) * (t * t * (3 - 2 * t));
    };
    const auto byte = [](double level) { return static_cast<std::uint8_t>(level); };
    Image image(patches * patch, patches * patch);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Vec3 color = eased(eased(corner(x, y), corner(x + patch, y), x),
                                     eased(corner(x, y + patch), corner(x + patch, y + patch), x), y);
            image.at(x, y) = {byte(color.x), byte(color.y), byte(color.z), 255};
        }
    }
    return image;
}

Material mapped_paint(Random& random) {
    return {.texture = Texture(blotches(random)),
            .shading = Shading::physical,
            .cull = Cull::back,
            .normal_texture = Texture(blotches(random, 512, {90, 90, 235}, {166, 166, 255})),
            .metallic = 1,
            .roughness = 1,
            .metallic_roughness_texture = Texture(blotches(random, 512, {0, 110, 0}, {0, 230, 255}))};
}

std::vector<Light> lamps_ahead(Random& random, int count) {
    std::vector<Light> lamps(count, {.space = Space::camera, .strength = 1.2F});
    for (Light& lamp : lamps) {
        lamp.position = random.vector({-3, -2, 0.5}, {3, 2, 2});
        lamp.color = random.color();
    }
    return lamps;
}

std::vector<Object> scatter(Random& random, int count, const Object& model, double spread) {
    std::vector<Object> objects(count, model);
    for (Object& object : objects) {
        object.position = random.vector(-spread, spread);
        object.rotation = random.vector(0, 360);
        object.material.color = random.color();
    }
    return objects;
}

Scene orbited(std::vector<Object> objects, const Vec3& eye) {
    return {.image = {.width = 1920, .height = 1080},
            .camera = {.position = eye, .target = Vec3{}, .near = 0.1, .orbit = 90},
            .lights = {{.direction = Vec3{0.4, -0.5, 0.75}, .space = Space::camera}},
            .objects = std::move(objects)};
}

Scene room(int objects) {
    Random random(1);
    const std::array meshes{cube(), sphere({.radius = 0.6}), torus()};
    const std::array textures{Texture(blotches(random)), Texture(blotches(random)), Texture(blotches(random))};
    const double size = std::cbrt(300.0 / objects);
    Scene scene = orbited(scatter(random, objects, {.scale = {size, size, size}}, 9), {0, 1, 11});
    scene.image = {.width = 1280, .height = 720};
    scene.camera.fov = 60;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        scene.objects[i].mesh = meshes[i % 3];
        scene.objects[i].material = {.texture = textures[i / 3 % 3], .shading = Shading::gouraud};
    }
    scene.objects.push_back({.mesh = cube({.size = 24}), .material = {.texture = textures[0], .cull = Cull::front}});
    return scene;
}

}  // namespace pinhole::race
