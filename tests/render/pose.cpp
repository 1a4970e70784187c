// Keys, skins and morph targets, held to glTF's formulas.
#include <cstring>
#include <pinhole/explain.hpp>

#include "geometry/quaternion.hpp"
#include "geometry/vector.hpp"
#include "pipeline/face.hpp"
#include "pose/posed_part.hpp"
#include "render/kernel/kernel.hpp"
#include "stage.hpp"

namespace test {
namespace {

Rig rig_of(Track track) { return Rig({.nodes = {{}}, .animations = {{.name = "move", .tracks = {std::move(track)}}}}); }

Quaternion any_turn(Dice& dice) {
    const Vec3 axis = dice.place(1);
    return unit_quaternion({axis.x, axis.y, axis.z, dice.between(-1, 1)});
}

/// A ball of an uneven number of vertices, which random joints and two morph targets pull about. An even seed gives
/// triangles, and an odd one polygons.
struct Figure {
    explicit Figure(unsigned seed, int segments = 13) {
        Dice dice(seed);
        const MeshData ball = sphere({.segments = segments, .rings = segments / 2}).data();
        mesh = {.positions = ball.positions,
                .normals = ball.positions,
                .topology = ball.topology,
                .indices = ball.indices,
                .face_sizes = ball.face_sizes};
        if (seed % 2 == 0) {
            const Elements triangles = own_elements(ball);
            mesh.topology = Topology::triangles, mesh.face_sizes.clear(), mesh.indices.clear();
            for (std::size_t i = 0; i < 3 * triangles.count; ++i)
                mesh.indices.push_back(ball.indices[triangles.corner(i / 3, static_cast<int>(i % 3))]);
        }
        for (const Vec3f& p : mesh.positions) mesh.tangents.push_back({{p.y, -p.x, 1}, dice.among({-1.0F, 1.0F})});

        RigData rig{.nodes = {{.weights = {0.5F, 0}}}, .skins = {{}}, .animations = {{}}};
        for (std::size_t node = 1; node <= joints; ++node) {
            rig.nodes.push_back({.parent = dice.below(static_cast<int>(node)), .translation = dice.place(0.3F)});
            rig.skins[0].joints.push_back({node, {.origin = dice.place(0.2F)}});
            Track& track = rig.animations[0].tracks.emplace_back(
                Track{node, Property::rotation, Interpolation::linear, {0, 0.4F, 1}});
            for (int key = 0; key < 3; ++key) {
                const Vec3f lean = dice.point(0.3F);
                track.values.insert(track.values.end(), {lean.x, lean.y, lean.z, 1});
            }
        }
        rig.animations[0].tracks.push_back({0, Property::weights, Interpolation::linear, {0, 1}, {0, 1, 1, -0.5F}});
        deformer.targets.resize(2);
        for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            for (int k = dice.below(7); k >= 0; --k)
                deformer.influences.push_back(
                    {vertex, static_cast<std::uint32_t>(dice.below(joints)), dice.between(0.1F, 2)});
            for (MorphTarget& target : deformer.targets) target.positions.push_back(dice.point(0.2F));
        }
        std::ranges::reverse(deformer.influences);
        const Mesh unposed(mesh);
        const Part part{.mesh = unposed,
                        .material = {.shading = Shading::gouraud},
                        .node = 0,
                        .deformer = Deformer(unposed, deformer),
                        .skin = 0};
        object = {.parts = {part}, .rig = Rig(rig), .animation = 0};
    }

    /// As the specification has it, in doubles.
    Vec3 expected_position(std::uint32_t vertex, const Pose& posed) const {
        Vec3 morphed = to_double(mesh.positions[vertex]), sum{};
        for (int k = 0; k < 2; ++k)
            morphed = morphed + to_double(deformer.targets[k].positions[vertex]) * posed.weights[0][k];
        double total = 0;
        for (const Influence& influence : deformer.influences) {
            if (influence.vertex != vertex) continue;
            const Joint& joint = object.rig.data().skins[0].joints[influence.joint];
            sum = sum + transform_point(posed.transforms[joint.node], transform_point(joint.node_from_mesh, morphed)) *
                            influence.weight;
            total += influence.weight;
        }
        return sum * (1 / total);
    }

    static constexpr int joints = 9;
    MeshData mesh;
    DeformerData deformer;
    Object object;
};

template <class Item>
bool same_bits(std::span<const Item> a, std::span<const Item> b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

Object with_root(Object object, const Vec3& translation, const Vec3& scale) {
    RigData rig = object.rig.data();
    rig.nodes[0].translation = translation;
    rig.nodes[0].scale = scale;
    object.rig = Rig(rig);
    return object;
}

}  // namespace

TEST_CASE("step, linear and cubic keys, which hold still past their ends and loop") {
    const auto x_at = [](const Rig& rig, double time) { return pose(rig, 0, time).transforms[0].origin.x; };
    Track track{0, Property::translation, Interpolation::linear, {1, 2, 4}, {10, 0, 0, 20, 0, 0, 0, 0, 0}};
    const Rig linear = rig_of(track);
    CHECK(linear.data().animations[0].seconds() == 4);
    for (const auto& [time, x] :
         {std::pair{0.5, 10.0}, {1.25, 12.5}, {2, 20}, {3.5, 5}, {4, 10}, {5.25, 12.5}, {-0.5, 5}})
        CHECK(x_at(linear, time) == x);
    CHECK(pose(linear).transforms[0].origin.x == 0);
    track.interpolation = Interpolation::step;
    CHECK(x_at(rig_of(track), 1.999) == 10);
    CHECK(x_at(rig_of(track), 2) == 20);

    // A cubic is met exactly: x = t^3, with its slopes at 1 and 3.
    const Rig cubic = rig_of({0,
                              Property::translation,
                              Interpolation::cubic,
                              {1, 3},
                              {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}});
    for (const double time : {1.0, 1.3, 2.0, 2.9}) CHECK(x_at(cubic, time) == doctest::Approx(time * time * time));
}

TEST_CASE("a turn goes the shorter way at an even speed, and survives the trip through a matrix") {
    Dice dice(first_seed());
    const auto cosine = [](const Quaternion& a, const Quaternion& b) {
        return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    };
    CHECK(slerp({0, 0, 0, -1}, {0, 0, 0, 0}, 0.3) == Quaternion{0, 0, 0, -1});
    for (int i = 0; i < 200; ++i) {
        const Quaternion from = any_turn(dice), to = any_turn(dice);
        const double share = dice.between(0, 1), angle = std::acos(std::abs(cosine(from, to)));
        const Quaternion between = slerp(from, to, share);
        CHECK(std::abs(cosine(from, between) - std::cos(angle * share)) < 1e-7);
        CHECK(std::abs(std::abs(cosine(to, between)) - std::cos(angle * (1 - share))) < 1e-7);
        CHECK(std::abs(cosine(from, quaternion_of(turn_of(from.x, from.y, from.z, from.w)))) ==
              doctest::Approx(1).epsilon(1e-12));
    }
}

TEST_CASE("every instruction set poses a vertex to the same bits, where the specification puts it") {
    for (unsigned seed = first_seed(); seed < first_seed() + 5; ++seed) {
        const Figure figure(seed);
        const Pose posed = pose(figure.object.rig, 0, 0.17 * seed);
        const Part& part = figure.object.parts[0];
        const PosedPart first = pose_part(part, figure.object.rig, posed, fastest_mesh_kernel());
        const VertexArrays& vertices = first.mesh->vertices();
        double worst = 0;
        for (std::uint32_t i = 0; i < vertices.positions.size(); ++i) {
            const Vec3 position = transform_point(first.transform, to_double(vertices.positions[i]));
            worst = std::max({worst, length(position - figure.expected_position(i, posed)),
                              std::abs(length(to_double(vertices.normals[i])) - 1)});
            CHECK(vertices.tangents[i].handedness == figure.mesh.tangents[i].handedness);
        }
        CHECK(worst < 1e-5);
        for (const Kernel& kernel : usable_kernels()) {
            const PosedPart other = pose_part(part, figure.object.rig, posed, *kernel.mesh);
            CHECK(same_bits(vertices.positions, other.mesh->vertices().positions));
            CHECK(same_bits(vertices.normals, other.mesh->vertices().normals));
            CHECK(same_bits(vertices.tangents, other.mesh->vertices().tangents));
        }
    }
}

TEST_CASE("every instruction set fills clusters with the planes and attributes of their triangles") {
    Dice dice(first_seed());
    MeshData data;
    for (int i = 0; i < 3 * 301; ++i) {
        data.positions.push_back(dice.point(5));
        data.second_uvs.push_back({data.positions[i].y, 2});
        data.tangents.push_back({data.positions[i], -1});
    }
    const Mesh mesh = Mesh(data).with_positions(data.positions);
    for (const Kernel& kernel : usable_kernels()) {
        MovedVertices moved = mesh.store()->start_moving();
        moved.kernel = kernel.mesh;
        const MeshStore store(*mesh.store(), std::move(moved));
        const Clusters& clusters = store.clusters(Form::as_given);
        int wrong = 0;
        for (const Cluster& cluster : clusters.layout->clusters) {
            const Arrays faces = clusters.elements_of(cluster), vertices = clusters.vertices_of(cluster);
            for (int i = 0; i < cluster.element_count; ++i) {
                const std::uint32_t first = 3 * clusters.layout->given[cluster.first_element + i];
                const auto [normal, offset, middle] =
                    plane_of(data.positions.data(), std::array{first, first + 1, first + 2});
                int array = 0;
                for (const float value : {middle.x, middle.y, middle.z, normal.x, normal.y, normal.z, offset})
                    wrong += faces[array++][i] != value;
            }
            for (int i = 0; i < cluster.vertex_count; ++i) {
                wrong += vertices[clusters.second_uv][i] != vertices[1][i] ||
                         vertices[clusters.tangent + 2][i] != vertices[2][i] || vertices[clusters.tangent + 3][i] != -1;
            }
        }
        CHECK(wrong == 0);
    }
    data.tangents.pop_back();
    CHECK(complains("tangents", [&] { Mesh{data}; }));
}

TEST_CASE("an animated figure is drawn as its posed mesh is, on every path and frame after frame") {
    std::vector<Renderer> renderers = renderers_of_every_path();
    const std::array figures{Figure(2 * first_seed(), 40), Figure(2 * first_seed() + 1, 40),
                             Figure(2 * first_seed(), 4)};
    for (int frame = 0; frame < 6; ++frame) {
        const Figure& figure = figures[frame / 2];
        const double time = 0.15 * frame;
        Object still = figure.object;
        still.animation.reset();
        settle_part(still.parts[0], still.rig, pose(still.rig, 0, time));
        const Image expected = render(stage({still}));
        CHECK(count_of(expected, black_pixel) < 1580);
        for (Renderer& renderer : renderers)
            CHECK(mismatch(expected, renderer.render(stage({figure.object}), time)) == "");
    }
    Object hidden = figures[0].object;
    hidden.parts[0].visible = false;
    CHECK(count_of(render(stage({hidden})), black_pixel) == 1600);
}

TEST_CASE("a skinned figure stays sharp far away, and keeps its outside when its root is mirrored") {
    Object object = Figure(first_seed()).object;
    object.parts[0].material.cull = Cull::back;
    const Image expected = render(stage({object}), 0.5);
    Object far = with_root(object, {3e7, 0, 0}, {1, 1, 1}), mirrored = with_root(object, {}, {-1, 1, 1});
    far.position.x = -3e7;
    mirrored.scale.x = -1;
    for (const Object& same : {far, mirrored})
        CHECK(mismatch(expected, render(stage({same}), 0.5), {.levels = 2, .pixels = 2}) == "");
}

TEST_CASE("a fitted camera holds the whole of an animation, closely") {
    Object slide{.parts = {{.mesh = cube(), .node = 0}}, .animation = 0};
    slide.rig = rig_of({0,
                        Property::translation,
                        Interpolation::linear,
                        {0, 0.501F, 0.502F, 0.503F, 1},
                        {0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 4, 0}});
    for (const Object& object : {slide, Figure(first_seed()).object, Figure(first_seed(), 96).object}) {
        Scene scene = stage({object}, 60, 60);
        scene.camera = {.margin = 0.1};
        scene.camera = settle_camera(scene);
        int nearest_to_edge = 30;
        for (const double time : {0.0, 0.2, 0.4, 0.502, 0.75, 0.999}) {
            const Rect painted = painted_bounds(render(scene, time));
            nearest_to_edge =
                std::min({nearest_to_edge, painted.left, painted.top, 60 - painted.right, 60 - painted.bottom});
        }
        CHECK(nearest_to_edge >= 5);
        CHECK(nearest_to_edge <= 9);
    }
}

TEST_CASE("explain follows a vertex through its pose, to where it is drawn") {
    const Figure figure(2 * first_seed());
    const Explanation told = explain_pixel(stage({figure.object}), 20, 20, 1.3);
    const FaceStory& face = told.faces.at(0);
    const Section& section = face.sections.at(0);
    REQUIRE(section.title == "Pose");
    std::size_t corner = 0;
    double weights = 0;
    for (const Step& step : section.steps) {
        if (step.name == "seconds_into_it") CHECK(step.value.at(0) == doctest::Approx(0.3));
        if (step.name == "weight") weights += step.value.at(0);
        if (step.name != "posed") continue;
        const Vec3 drawn = face.corners.at(corner++).model;
        CHECK(step.value == std::vector{drawn.x, drawn.y, drawn.z});
    }
    CHECK(corner == 3);
    CHECK(weights == doctest::Approx(3));
}

TEST_CASE("a blob shadow goes along with the pose") {
    Object slide{.shadow = Shadow::blob, .parts = {{.mesh = cube(), .node = 0}}, .animation = 0};
    slide.rig = rig_of({0, Property::translation, Interpolation::linear, {0, 2}, {0, 0, 0, 2, 0, 0}});
    Scene scene = stage({slide});
    scene.image.background = white;
    scene.ground = -1;
    scene.lights = {{.direction = Vec3{0, -1, 0}}};
    const Image posed = render(scene, 1);
    scene.objects = {{.mesh = cube(), .position = {1, 0, 0}, .shadow = Shadow::blob}};
    CHECK(mismatch(render(scene), posed) == "");
}

TEST_CASE("a model's light goes along with its node") {
    const Object lamp{.lights = {{.position = Vec3{}, .node = 0}},
                      .rig = rig_of({0, Property::translation, Interpolation::linear, {0, 2}, {0, 0, 0, 0, 8, 0}}),
                      .animation = 0};
    CHECK(lights_at(lamp, 0.5)[0].position.value_or(Vec3{}).y == 2);
}

TEST_CASE("a rig or a deformer that does not fit together is refused") {
    CHECK(complains("earlier node", [] { Rig({.nodes = {{.parent = 0}}}); }));
    CHECK(complains("out of range", [] { Rig({.nodes = {{}}, .skins = {{{{.node = 1}}}}}); }));
    CHECK(complains("out of order", [] { rig_of({.times = {2, 1}, .values = std::vector<float>(6)}); }));
    CHECK(complains("too few", [] { rig_of({.times = {1, 2}, .values = std::vector<float>(5)}); }));
    const Rig rig = rig_of({.times = {1}, .values = {0, 0, 0}});
    CHECK(rig.find_animation("move") + rig.find_animation("0") == 0);
    CHECK(complains("the model has 0 \"move\"", [&] { rig.find_animation("1"); }));

    const Mesh triangle = mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(complains("out of range", [&] { Deformer(triangle, {.influences = {{3, 0, 1}}}); }));
    CHECK(complains("moves 1 vertices", [&] { Deformer(triangle, {.targets = {{.positions = {{}}}}}); }));
    Object object{.parts = {{.mesh = triangle, .node = 1}}, .rig = rig, .animation = 0};
    CHECK(complains("node 1 is out of range", [&] { render(stage({object})); }));
    object.animation = 1;
    CHECK(complains("no animation 1", [&] { render(stage({object})); }));
    const Object huge = with_root(Figure(1).object, {}, {3e38, 3e38, 3e38});
    CHECK(complains("not a finite number", [&] { render(stage({huge})); }));
}

}  // namespace test
