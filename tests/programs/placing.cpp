// What a game or a robot needs: its own cameras and placements, hiding, picking and vectors.
#include <pinhole/vectors.hpp>

#include "render/any_scene.hpp"

using namespace test;

namespace {

/// Any turn, as the columns of its matrix.
Transform any_turn(Dice& dice) {
    const Vec3 z = unit(dice.place(1)), x = unit(cross(dice.place(1), z));
    return {x, cross(z, x), z};
}

/// Whether the point's own pixel, and no other, shows a dot that is put there.
bool dot_lands_at(Scene scene, const Vec3& point, const Vec2& wanted) {
    scene.objects = {{.mesh = mesh_of({{0, 0, 0}}, Topology::points), .material = unlit(white), .position = point}};
    const Image image = render(scene);
    return count_of(image, white_pixel) == 1 &&
           image.at(static_cast<int>(wanted.x), static_cast<int>(wanted.y)) == white_pixel &&
           length(pixel_of(scene, point).value() - wanted) < 1e-3;
}

}  // namespace

TEST_CASE("a point lands where OpenCV's projectPoints puts it, and half a pixel") {
    Dice dice(first_seed());
    for (int round = 0; round < 10; ++round) {
        // OpenCV has camera = R * world + t, with y down and z forward. These are the rows of R.
        const auto [r0, r1, r2, unused] = any_turn(dice);
        const Vec3 t = dice.place(5);
        const double fx = dice.between(30, 90), fy = dice.between(30, 90), cx = dice.between(-20, 80),
                     cy = dice.between(0, 40);
        const Vec3 eye = -(r0 * t.x + r1 * t.y + r2 * t.z);
        Scene scene = stage({}, 60, 40);
        scene.camera = {.intrinsics = Intrinsics{fx, fy, cx + 0.5, cy + 0.5}, .pose = Transform{r0, -r1, -r2, eye}};

        const double u = dice.below(60), v = dice.below(40), z = dice.between(1, 9);
        const Vec3 point = eye + r0 * ((u - cx) / fx * z) + r1 * ((v - cy) / fy * z) + r2 * z;
        CHECK(cx + fx * (dot(r0, point) + t.x) / (dot(r2, point) + t.z) == doctest::Approx(u));
        CHECK(dot_lands_at(scene, point, {u + 0.5, v + 0.5}));
        CHECK(!pixel_of(scene, eye - r2));
    }
}

TEST_CASE("a point lands where glm's perspective and lookAt put it") {
    // From (10, 2, 0) along -x, so that the picture's right is -z. A fov of 90 gives ndc.y = y / z.
    Scene scene = stage({}, 80, 40);
    scene.camera = {.fov = 90, .pose = Transform{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {10, 2, 0}}};
    const Vec3 point{6, 4.1, -3.1};
    const Vec2 ndc{3.1 / 4 / 2, 2.1 / 4}, wanted{(1 + ndc.x) * 40, (1 - ndc.y) * 20};
    CHECK(dot_lands_at(scene, point, wanted));
    scene.camera = settle_camera(scene);
    CHECK(dot_lands_at(scene, point, wanted));
    scene.camera = {.position = Vec3{10, 2, 0}, .target = Vec3{0, 2, 0}, .focal = 7, .fov = 90};
    CHECK(dot_lands_at(scene, point, wanted));
}

TEST_CASE("moving the principal point moves the picture, lighting, shadows and all") {
    Scene scene =
        stage({{.mesh = torus(), .material = {.shading = Shading::phong, .specular = 1}, .shadow = Shadow::projected}});
    scene.objects.push_back({.mesh = cube({.size = 9}), .position = {0, -5.5, 0}});
    scene.camera = {.position = Vec3{1, 2, 3}, .intrinsics = Intrinsics{70, 50, 20, 20}};
    scene.ground = -1;
    scene.fog = Fog{2, 9};
    const Image centred = render(scene);
    scene.image.width = 100, scene.camera.intrinsics->cx = 80;
    const Image wide = render(scene);
    Image part(40, 40);
    for (int i = 0; i < 1600; ++i) part.at(i % 40, i / 40) = wide.at(60 + i % 40, i / 40);
    CHECK(mismatch(centred, part, {.levels = 1, .pixels = 4}) == "");
}

TEST_CASE("a fitted camera holds what spins under any matrix, whatever its lens") {
    Dice dice(first_seed());
    for (int round = 0; round < 8; ++round) {
        const Transform sheared{Vec3{3, 0, 0} + dice.place(1), Vec3{0, 2, 0} + dice.place(1),
                                Vec3{0, 0, 4} + dice.place(1), dice.place(2)};
        Scene scene = stage({{.spin = {20, 50, 0}, .matrix = sheared}, {.mesh = cube(), .parent = 0}}, 90, 60);
        scene.camera =
            round % 2 == 0 ? Camera{.fov = dice.between(10, 120)} : Camera{.intrinsics = Intrinsics{80, 40, 25, 40}};
        const Rect seen = painted_bounds(render(scene, dice.between(0, 9)));
        INFO(round, ": ", seen.left, " ", seen.top, " ", seen.right, " ", seen.bottom);
        CHECK((seen.left > 0 && seen.top > 0 && seen.right < 90 && seen.bottom < 60 && seen.left < seen.right));
    }
}

TEST_CASE("an object is placed by its matrix, scale, orientation, rotation and position in turn") {
    const Scene scene = stage({{.mesh = mesh_of({{1, 0, 0}}, Topology::points),
                                .position = {0, 0, 1},
                                .rotation = {90, 0, 0},
                                .scale = {2, 3, 1},
                                .orientation = {0, 0, 5, 5},
                                .matrix = Transform{.origin = {1, 1, 0}}}});
    // (2, 1, 0), then (4, 3, 0), then (-3, 4, 0), then (-3, 0, 4).
    CHECK(length(bounds_of(scene).value().low - Vec3{-3, 0, 5}) < 1e-12);
}

TEST_CASE("a lens or a placement that makes no sense is refused") {
    const auto with = [](const Camera& camera, const Object& object = {}) {
        return [=] { render({.image = {.width = 8, .height = 8}, .camera = camera, .objects = {object}}); };
    };
    CHECK(complains("fov", with({.fov = 180})));
    CHECK(complains("fx", with({.intrinsics = Intrinsics{0, 1, 4, 4}})));
    CHECK(complains("give it a position", with({.intrinsics = Intrinsics{9, 9, -1, 4}})));
    CHECK(complains("right-handed", with({.pose = Transform{.z = {0, 0, -1}}})));
    CHECK(complains("orientation", with({}, {.orientation = {0, 0, 0, 0}})));
    CHECK(complains("matrix", with({}, {.matrix = Transform{.x = {NAN, 0, 0}}})));
}

TEST_CASE("a hidden object and its children leave no trace") {
    const Material physical{.shading = Shading::physical};
    Scene scene = stage({{.mesh = torus(), .material = physical, .shadow = Shadow::projected}});
    scene.camera = {};
    scene.environment_strength = 0;
    scene.lights = {{.direction = Vec3{0, -1, 0}, .shadows = true}};
    const Scene without = scene;
    scene.objects.push_back({.mesh = cube({.size = 50}), .position = {0, -40, 0}, .visible = false});
    scene.objects.push_back({.mesh = cube(),
                             .material = physical,
                             .position = {0, 42, 0},
                             .parent = 1,
                             .shadow = Shadow::projected,
                             .lights = {{.direction = Vec3{0, 0, -1}}}});
    CHECK(mismatch(render(without), render(scene)) == "");
    CHECK(count(scene).triangles == count(without).triangles);
    CHECK(settle_camera(scene).near == settle_camera(without).near);
    scene.objects[0].visible = false;
    CHECK(why_nothing_shows(scene).find("hidden") != std::string::npos);
    scene.objects[0].visible = scene.objects[1].visible = true;
    CHECK(render(without) != render(scene));
}

TEST_CASE("a pick names the object, the part, the node, the face and the point") {
    const Mesh pair = mesh_of({{-2, -2, 0}, {0, -2, 0}, {0, 2, 0}, {0, -2, 0}, {2, -2, 0}, {0, 2, 0}});
    Object model{.mesh = cube(),
                 .position = {0, 0, -5},
                 .parts = {{.mesh = pair, .transform = {.origin = {0, 0, 5}}, .node = 1}}};
    model.rig = Rig({.nodes = {{}, {}}});
    Object clear = card(red, 4, {0, 0, 1});
    clear.material.opacity = 0;
    const Scene scene = stage({clear, model, {.mesh = rectangle({.width = 99, .height = 99}), .space = Space::screen}});
    Renderer renderer;
    const Pick pick = renderer.pick(scene, 24, 29).value();
    CHECK((pick.object == 1 && pick.part == 0U && pick.node == 1U && pick.face == 7));
    CHECK(length(pick.point - Vec3{0.45, -0.95, 0}) < 1e-4);
    CHECK(length(pick.normal - Vec3{0, 0, 1}) < 1e-4);
    CHECK(pick.depth == doctest::Approx(5));
    CHECK(!renderer.pick(scene, 1, 1));
    CHECK(!renderer.pick(scene, 40, 29));
}

TEST_CASE("a pick agrees with a survey in any scene") {
    Renderer renderer;
    for (unsigned seed = first_seed(); seed < first_seed() + 20; ++seed) {
        CAPTURE(seed);
        const Scene scene = any_scene(seed);
        const Survey survey = renderer.survey(scene, 0.5);
        Dice dice(seed);
        for (int round = 0; round < 6; ++round) {
            const int x = dice.below(survey.width), y = dice.below(survey.height);
            const std::optional<Pick> pick = renderer.pick(scene, x, y, 0.5);
            CHECK((pick ? pick->object + 1 : 0) == survey.objects[y * survey.width + x]);
            if (pick) CHECK(pick->depth == survey.depth[y * survey.width + x]);
        }
    }
}

TEST_CASE("restyle reaches an object's own mesh and its parts") {
    Object model = card(red, 1, {-1, 0, 0});
    model.parts = {{.mesh = rectangle(), .material = unlit(blue), .transform = {.origin = {2, 0, 0}}}};
    restyle(model, [](Material& material) { material.color = green; });
    CHECK(count_of(render(stage({model})), green_pixel) == 200);
}

TEST_CASE("vectors add, scale and multiply") {
    static_assert(Vec3{1, 2, 3} + 2 * Vec3{1, 0, 1} - Vec3{2, 2, 2} / 2 == Vec3{2, 1, 4});
    static_assert(-Vec2f{1, 2} * 0.5 == Vec2f{-0.5F, -1});
    static_assert(cross(Vec3f{1, 0, 0}, {0, 1, 0}) == Vec3f{0, 0, 1} && dot(Vec2{1, 2}, {3, 4}) == 11);
    static_assert(transform_point({.x = {0, 2, 0}, .origin = {5, 0, 0}}, Vec3f{1, 1, 1}) == Vec3{5, 3, 1});
    Vec3 v{4, 5, 1};
    v -= {1, 1, 1};
    CHECK(length(v) == 5);
    CHECK(unit(v) == Vec3{0.6, 0.8, 0});
    CHECK(unit(Vec3{}) == Vec3{});
}
