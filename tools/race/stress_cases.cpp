#include "stress_cases.hpp"

#include <cmath>

#include "geometry/angle.hpp"
#include "geometry/vector.hpp"
#include "models.hpp"
#include "pinhole/explain.hpp"
#include "pinhole/io.hpp"
#include "pinhole/shapes.hpp"
#include "timing.hpp"

namespace pinhole::race {
namespace {

constexpr Vec3 close_up{0, 1.8, 2.7}, overview{0, 1, 5};
const Material smooth_solid{.shading = Shading::gouraud, .cull = Cull::back};

Scene with_pixels(Scene scene, int pixels, double aspect = 16.0 / 9) {
    scene.image.height = static_cast<int>(std::lround(std::sqrt(pixels / aspect)));
    scene.image.width = static_cast<int>(std::lround(scene.image.height * aspect));
    return scene;
}

MeshData ring_of(int triangles) {
    const int rows = static_cast<int>(std::lround(std::sqrt(triangles / 5.0)));
    return ring(triangles / (2 * rows), rows, 0.02);
}

Scene rings(int count, const Material& material) {
    Random random(1);
    return orbited(scatter(random, count, {.mesh = Mesh(ring(24, 12)), .material = material}, 1.6), overview);
}

Scene close_up_of(const Mesh& mesh, const Material& material = smooth_solid) {
    return orbited({{.mesh = mesh, .material = material}}, close_up);
}

std::vector<Vec3f> rippled(std::vector<Vec3f> positions, int frame) {
    const auto height = static_cast<float>(0.2 * sine_cosine(10.0 * frame).sine);
    for (Vec3f& p : positions) p.y += height * p.x * p.z;
    return positions;
}

Job one_triangle(int pixels) {
    const Mesh triangle({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}});
    Scene scene = orbited({{.mesh = triangle, .spin = {0, 0, 90}}}, {0, 0, 4});
    scene.camera.orbit = 0;
    return frames_of(with_pixels(scene, pixels, 1));
}

Job two_that_fill(int pixels) {
    Scene scene = orbited({{.mesh = rectangle({.width = 9, .height = 9}), .spin = {0, 0, 90}}}, {0, 0, 4});
    scene.camera.orbit = 0;
    return frames_of(with_pixels(scene, pixels));
}

Job slivers(int count) {
    Random random(1);
    MeshData mesh;
    for (int i = 0; i < count; ++i) {
        const Vec3 middle = random.vector(-0.7, 0.7), half = unit(random.vector(-1, 1)) * 1.5;
        const Vec3 beside = middle + half + random.vector(-0.003, 0.003);
        mesh.positions.insert(mesh.positions.end(),
                              {to_float(middle - half), to_float(middle + half), to_float(beside)});
    }
    return frames_of(orbited({{.mesh = Mesh(std::move(mesh))}}, overview));
}

Job inside(int triangles) {
    Scene scene =
        orbited({{.mesh = Mesh(ring_of(triangles)), .material = {.shading = Shading::gouraud}}}, {0.7, 0.2, 0.05});
    scene.camera.target = Vec3{0.7, 0.19, 0};
    return frames_of(scene);
}

Job objects(int count) {
    Random random(1);
    const double size = 0.45 * std::cbrt(10'000.0 / count);
    return frames_of(orbited(scatter(random, count, {.mesh = cube(), .scale = {size, size, size}}, 8), {0, 6, 22}));
}

Job first_frame(int triangles) {
    return [data = ring_of(triangles)](Renderer& renderer, int) { renderer.render(close_up_of(Mesh(data))); };
}

Job changing(int triangles) {
    return [mesh = Mesh(ring_of(triangles))](Renderer& renderer, int frame) {
        const Mesh moved = mesh.with_positions(rippled(mesh.data().positions, frame));
        renderer.render(close_up_of(moved));
    };
}

Job points(int count) {
    Random random(1);
    MeshData cloud{.topology = Topology::points};
    for (int i = 0; i < count; ++i) {
        cloud.positions.push_back(to_float(random.vector(-1, 1)));
        cloud.colors.push_back(random.color());
    }
    return frames_of(orbited({{.mesh = Mesh(std::move(cloud))}}, overview));
}

/// A saw blade, half of whose corners are concave, from its outline to its first picture.
Job polygon(int corners) {
    MeshData blade{.topology = Topology::polygons, .face_sizes = {static_cast<std::uint32_t>(corners)}};
    for (int i = 0; i < corners; ++i) {
        const SineCosine turn = sine_cosine(360.0 * i / corners);
        blade.positions.push_back(to_float(Vec3{turn.cosine, turn.sine, 0} * (i % 2 == 0 ? 1.5 : 1.45)));
    }
    return [blade](Renderer& renderer, int) { renderer.render(orbited({{.mesh = Mesh(blade)}}, overview)); };
}

Job doo_sabin(int faces) {
    return [cage = torus({.segments = faces / 4, .rings = 4})](Renderer&, int) { subdivide(cage, 6); };
}

Job shadows(int count) {
    Scene scene = rings(count, smooth_solid);
    for (Object& object : scene.objects) object.shadow = Shadow::projected;
    scene.objects.push_back(
        {.mesh = rectangle({.width = 30, .height = 30}), .position = {0, -2.6, 0}, .rotation = {-90, 0, 0}});
    scene.camera.position = Vec3{0, 4, 9};
    scene.lights = {{.direction = Vec3{1, -2, -1}}};
    return frames_of(scene);
}

Job toon(int count) { return frames_of(rings(count, {.shading = Shading::toon, .cull = Cull::back})); }

Job vertex_shader(int triangles) {
    Material material = smooth_solid;
    material.vertex_shader = [](Vertex& vertex, float time) {
        vertex.position.y += 0.1F * time * vertex.position.x * vertex.position.z;
    };
    return frames_of(close_up_of(Mesh(ring_of(triangles)), material));
}

Job fragment_shader(int count) {
    Material material = smooth_solid;
    material.fragment_shader = [](const Fragment& fragment) {
        return Color{fragment.color.r * fragment.uv.x, fragment.color.g * fragment.uv.y, fragment.color.b};
    };
    return frames_of(rings(count, material));
}

Job plain_room(int count) { return frames_of(room(count)); }

Job room_with_fragment_function(int count) {
    Scene scene = room(count);
    for (Object& object : scene.objects)
        object.material.fragment_shader = [](const Fragment& fragment) { return fragment.color; };
    return frames_of(scene);
}

Job room_with_vertex_function(int count) {
    Scene scene = room(count);
    for (Object& object : scene.objects) {
        object.material.vertex_shader = [](Vertex& vertex, float time) {
            vertex.position.x += 0.01F * time * vertex.position.y;
        };
    }
    return frames_of(scene);
}

Job room_with_placed_vertex_function(int count) {
    Scene scene = room(count);
    for (Object& object : scene.objects) {
        object.material.vertex_shader = [](Vertex& vertex, float time, const Transform& world_from_mesh) {
            vertex.position.x += 0.001F * time * static_cast<float>(world_from_mesh.origin.x) * vertex.position.y;
        };
    }
    return frames_of(scene);
}

Job pick_in_room(int count) {
    return [scene = room(count)](Renderer& renderer, int frame) { renderer.pick(scene, 640, 360, time_of(frame)); };
}

Job new_text(int characters) {
    std::string text;
    for (int i = 0; i < characters; ++i) text += i % 200 == 199 ? '\n' : static_cast<char>(' ' + i % 95);
    return [text](Renderer& renderer, int) {
        renderer.render(orbited({{.mesh = text_mesh(text), .space = Space::screen}}, overview));
    };
}

Job explain(int triangles) {
    return [scene = close_up_of(Mesh(ring_of(triangles)))](Renderer&, int frame) {
        explain_pixel(scene, scene.image.width / 2, scene.image.height * 3 / 4, time_of(frame));
    };
}

Job still(int triangles) { return frames_of(close_up_of(Mesh(ring_of(triangles)))); }

Job png(int pixels) {
    return [image = render(with_pixels(rings(30, smooth_solid), pixels))](Renderer&, int) { encode_png(image); };
}

}  // namespace

Job frames_of(Scene scene) {
    return [scene = std::move(scene)](Renderer& renderer, int frame) { renderer.render(scene, time_of(frame)); };
}

std::vector<StressCase> stress_cases() {
    constexpr int tenth_of_4k = 3840 * 2160 / 10;
    return {{"triangle", "pixels", 64 * 64, one_triangle},
            {"fill", "pixels", tenth_of_4k, two_that_fill},
            {"slivers", "triangles", 1000, slivers},
            {"inside", "triangles", 100'000, inside},
            {"objects", "cubes", 10'000, objects},
            {"still", "triangles", 100'000, still},
            {"explain", "triangles", 100'000, explain},
            {"first-frame", "triangles", 100'000, first_frame},
            {"changing", "triangles", 100'000, changing},
            {"points", "points", 100'000, points},
            {"polygon", "corners", 10'000, polygon},
            {"doo-sabin", "faces, six rounds", 12, doo_sabin},
            {"shadows", "rings", 30, shadows},
            {"toon", "rings", 30, toon},
            {"vertex-shader", "triangles", 100'000, vertex_shader},
            {"fragment-shader", "rings", 30, fragment_shader},
            {"room", "objects", 300, plain_room},
            {"room-fragment", "objects", 300, room_with_fragment_function},
            {"room-vertex", "objects", 300, room_with_vertex_function},
            {"room-placed", "objects", 300, room_with_placed_vertex_function},
            {"room-pick", "objects", 300, pick_in_room},
            {"text", "new characters", 100, new_text},
            {"png", "pixels", tenth_of_4k, png}};
}

Job everything_at_once() {
    Random random(1);
    Scene scene = with_pixels(rings(4, smooth_solid), 160 * 90);
    scene.objects[1].material.opacity = 0.5;
    scene.objects[1].shadow = Shadow::projected;
    scene.objects[2].material.draw = Draw::fill_and_wire;
    scene.objects[3].material.texture = Texture(blotches(random));
    return [scene, still = scene.objects[0].mesh](Renderer& renderer, int frame) mutable {
        scene.objects[0].mesh = still.with_positions(rippled(still.data().positions, frame));
        Image image(scene.image.width, scene.image.height);
        renderer.render(scene, image.view(), time_of(frame));
    };
}

}  // namespace pinhole::race
