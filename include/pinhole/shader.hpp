// Shaders of your own: ordinary callables, which the renderer runs a batch at a time, from many threads at once.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "pinhole/basics.hpp"

namespace pinhole {

/// What a vertex function hands on, and a fragment function gets interpolated.
using ShaderValues = std::array<float, 8>;

/// A vertex in its mesh's own space. A vertex function may change any of it.
struct Vertex {
    Vec3f position{};
    Vec3f normal{};  ///< If positions change and no normal does, the normals follow the moved faces.
    Color color{};
    Vec2f uv{};
    ShaderValues values{};
};

struct Fragment {
    Vec2f pixel{};  ///< The pixel's centre on the screen.
    Color color{};  ///< What the material alone would draw: textured and lit.
    Vec2f uv{};
    ShaderValues values{};
    float time = 0;
    Vec3f position{};  ///< In the world.
    Vec3f normal{};    ///< In the world, of unit length, on the side that the eye sees. Zero for a line or a point.
    float depth = 0;   ///< Camera z.
};

/// For the two classes below. All copies of a function that captures nothing become one shader, so that the renderer
/// can draw their objects together.
template <class Run, class Function, class Loop>
std::shared_ptr<const Run> share_shader(Loop loop) {
    if constexpr (std::is_empty_v<Function>) {
        static const auto only = std::make_shared<const Run>(std::move(loop));
        return only;
    } else {
        return std::make_shared<const Run>(std::move(loop));
    }
}

/// Wraps a `void(Vertex&, float time)`, or a `void(Vertex&, float time, const Transform& world_from_mesh)`.
class VertexShader {
public:
    VertexShader() = default;
    template <class Function>
    requires std::invocable<Function, Vertex&, float> || std::invocable<Function, Vertex&, float, const Transform&>
    VertexShader(Function function)
        : run_(share_shader<Run, Function>(
              [function = std::move(function)](std::span<Vertex> batch, float time, const Transform& world_from_mesh) {
                  for (Vertex& vertex : batch) {
                      if constexpr (std::invocable<Function, Vertex&, float>) {
                          function(vertex, time);
                      } else {
                          function(vertex, time, world_from_mesh);
                      }
                  }
              })),
          reads_placement_(!std::invocable<Function, Vertex&, float>) {}

    explicit operator bool() const { return run_ != nullptr; }
    bool operator==(const VertexShader&) const = default;
    void run(std::span<Vertex> batch, float time, const Transform& world_from_mesh = {}) const {
        (*run_)(batch, time, world_from_mesh);
    }
    /// If not, objects that share a mesh and a copy of this shader share the moved vertices too.
    bool reads_placement() const { return reads_placement_; }

private:
    using Run = std::function<void(std::span<Vertex>, float, const Transform&)>;
    std::shared_ptr<const Run> run_;
    bool reads_placement_ = false;
};

/// Fragments as plain arrays, so that a compiler can vectorise the loop over them. The colors go in and come out.
struct FragmentBatch {
    static constexpr int capacity = 256;
    using Floats = std::array<float, capacity>;

    Floats x, y, r, g, b, a, u, v;
    std::array<Floats, ShaderValues{}.size()> values;
    std::array<Floats, 3> position, normal;
    Floats depth;
    int count;
    float time;
};

/// Wraps a `std::optional<Color>(const Fragment&)`, which returns nothing to discard the fragment.
class FragmentShader {
public:
    FragmentShader() = default;
    template <std::invocable<const Fragment&> Function>
    FragmentShader(Function function)
        : run_(share_shader<Run, Function>([function = std::move(function)](FragmentBatch& batch) {
              for (int i = 0; i < batch.count; ++i) {
                  const std::optional<Color> result = function(fragment_at(batch, i));
                  const Color color = result.value_or(Color{0, 0, 0, 0});
                  batch.r[i] = color.r, batch.g[i] = color.g, batch.b[i] = color.b, batch.a[i] = color.a;
              }
          })) {}

    explicit operator bool() const { return run_ != nullptr; }
    bool operator==(const FragmentShader&) const = default;
    void run(FragmentBatch& batch) const { (*run_)(batch); }

private:
    static Fragment fragment_at(const FragmentBatch& batch, int i) {
        Fragment fragment{.pixel = {batch.x[i], batch.y[i]},
                          .color = {batch.r[i], batch.g[i], batch.b[i], batch.a[i]},
                          .uv = {batch.u[i], batch.v[i]},
                          .time = batch.time,
                          .position = {batch.position[0][i], batch.position[1][i], batch.position[2][i]},
                          .normal = {batch.normal[0][i], batch.normal[1][i], batch.normal[2][i]},
                          .depth = batch.depth[i]};
        for (std::size_t k = 0; k < fragment.values.size(); ++k) fragment.values[k] = batch.values[k][i];
        return fragment;
    }

    using Run = std::function<void(FragmentBatch&)>;
    std::shared_ptr<const Run> run_;
};

}  // namespace pinhole
