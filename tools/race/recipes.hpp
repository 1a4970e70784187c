// The shaders with which llvmpipe draws each look.
#pragma once

#include <string>
#include <vector>

#include "pinhole/scene.hpp"

namespace pinhole::race {

/// The pieces of GLSL that differ between looks. Each passes on only what it needs.
struct Recipe {
    const char* passed;  ///< PASSED stands for `out` or `in`.
    const char* per_vertex;
    const char* per_pixel;  ///< Sets `rgb`.
    bool face_normals = false;
};

/// The usual ways to draw the scene, of which the first is the most exact.
std::vector<Recipe> recipes_for(const Scene& scene);

std::string vertex_source(const Recipe& recipe);
/// The number of lamps, which are the lights with a position, is a constant in it, so that their loop is unrolled.
std::string fragment_source(const Recipe& recipe, int lamps);

/// For a depth map.
constexpr Recipe depth_recipe{"", "", "rgb = vec3(0.0);"};

}  // namespace pinhole::race
