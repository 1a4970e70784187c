// Each formula exists once: an edit to its line reaches every picture and every story. ../run.py makes the edits.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <pinhole/explain.hpp>
#include <span>

#include "render/stage.hpp"

int exercise = -1;  // The edit that is switched on.

namespace test {
namespace {

struct Edit {
    std::string name, old_formula, new_formula;
};

const std::vector<Edit> edits{
#include "edits.inc"
};

/// A tilted sheet in front of a solid. The fill has one way for faces under 120 pixels, and another for the rest.
Scene scene_for(const Edit& edit, bool large_faces, Shading shading, int samples, Visibility visibility) {
    const int cells = large_faces ? 1 : 14;
    const float opacity = edit.name == "blended" ? 0.5F : 1;
    Scene scene =
        stage({{.mesh = grid({.width = 4, .height = 4, .segments = cells, .rings = cells}),
                .material = {.color = {0.9F, 0.5F, 0.2F}, .opacity = opacity, .shading = shading, .cull = Cull::back},
                .position = {-0.4, 0, 0},
                .rotation = {0, 15, 10}},
               {.mesh = large_faces ? cube({.size = 6}) : sphere({.radius = 3}),
                .material = {.color = {0.2F, 0.4F, 0.8F}, .shading = shading},
                .position = {1, 0, -6},
                .rotation = {10, 10, 0}}},
              144, 12);
    scene.camera.scale = 4;
    scene.image.samples = samples;
    scene.visibility = visibility;
    scene.lights = {{.direction = Vec3{3, -1, -1}}};
    scene.environment_strength = 0;
    return scene;
}

std::vector<Step> steps_of(const Explanation& told) {
    std::vector<Step> steps;
    const auto add = [&](const std::vector<Section>& sections) {
        for (const Section& section : sections) steps.insert(steps.end(), section.steps.begin(), section.steps.end());
    };
    add(told.sections);
    for (const auto* faces : {&told.faces, &told.misses}) {
        for (const FaceStory& face : *faces) add(face.sections);
    }
    return steps;
}

/// Returns whether the story has the new formula.
bool check_story(const Edit& edit, const Scene& scene, const Image& picture, int x, int y) {
    INFO("pixel ", x, ",", y);
    const Explanation told = explain_pixel(scene, x, y);
    CHECK(told.color == picture.at(x, y));
    for (const FaceStory& face : told.faces) {
        for (const FillStory& fill : face.fills) {
            for (const SpanStory& span : fill.spans) CHECK((span.left <= x && x < span.right));
        }
        if (face.cause == Cause::none && face.cull == Cull::back) CHECK(face.sees_front);
        if (face.cause == Cause::faces_away) CHECK_FALSE(face.sees_front);
        CHECK(face.cause != Cause::turned_over);
    }
    const std::vector<Step> steps = steps_of(told);
    CHECK(std::ranges::count(steps, edit.old_formula, &Step::formula) == 0);
    return std::ranges::count(steps, edit.new_formula, &Step::formula) > 0;
}

void check_edit(int number, const Scene& scene, std::vector<Renderer>& renderers) {
    exercise = -1;
    const Image before = renderers[0].render(scene);
    exercise = number;
    const Image after = renderers[0].render(scene);
    for (Renderer& renderer : std::span(renderers).subspan(1)) {
        INFO(renderer.isa());
        CHECK(mismatch(after, renderer.render(scene)) == "");
    }
    std::vector<Vector2<int>> changed;
    for (int y = 0; y < after.height(); ++y) {
        for (int x = 0; x < after.width(); ++x) {
            if (after.at(x, y) != before.at(x, y)) changed.push_back({x, y});
        }
    }
    REQUIRE(changed.size() >= static_cast<std::size_t>(after.height()));
    bool is_told = check_story(edits[number], scene, after, after.width() / 2, after.height() / 2);
    for (std::size_t i = 0; i < changed.size(); i += changed.size() / 3) {
        const auto [x, y] = changed[i];
        is_told = check_story(edits[number], scene, after, x, y) || is_told;
    }
    CHECK(is_told);
}

TEST_CASE("each edit changes small and large faces, under every shading and instruction set, and explain follows") {
    REQUIRE(edits.size() == 6);
    std::vector<Renderer> renderers;
    for (const std::string& isa : instruction_sets()) renderers.emplace_back(RendererOptions{.threads = 1, .isa = isa});
    MESSAGE("instruction sets: ", renderers.size());
    for (int number = 0; number < 6; ++number) {
        const Edit& edit = edits[number];
        for (const Shading shading :
             {Shading::unlit, Shading::flat, Shading::gouraud, Shading::phong, Shading::toon, Shading::physical}) {
            if (edit.name == "cosine" && shading == Shading::unlit) continue;
            for (const Visibility visibility : {Visibility::exact, Visibility::painter}) {
                if (edit.name == "key" && visibility == Visibility::exact) continue;
                for (const bool large_faces : {false, true}) {
                    const int samples = (static_cast<int>(shading) + static_cast<int>(visibility)) % 2 == 0 ? 1 : 4;
                    INFO(edit.name, " = ", edit.new_formula, ": shading ", shading, ", visibility ", visibility,
                         ", large faces ", large_faces, ", samples ", samples);
                    check_edit(number, scene_for(edit, large_faces, shading, samples, visibility), renderers);
                }
            }
        }
    }
}

}  // namespace
}  // namespace test
