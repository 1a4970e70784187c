// Settles how a draw call is shaded: its layer, and what its vertices, faces and pixels have to work out.
#pragma once

#include "render/frame.hpp"

namespace pinhole {

/// A face casts a shadow where its alpha is a half or more.
inline constexpr DepthPass pass_for_light{.hole_alpha = 0.499F, .is_for_light = true};

/// Throws Error, which names the object, for a material that cannot be drawn.
void check_material(const Material& material, const Scene& scene, std::size_t object);

/// Gives false if the frame is a depth pass that goes through all of it.
bool plan_shading(DrawCall& call, Form form, bool on_screen, const Frame& frame);

/// Whether it is glass, which casts no shadow. A map may make only some of it so.
bool lets_light_through(const Material& material);

/// Whether its faces cast their whole shadow, with no holes.
bool blocks_all_light(const MeshStore& mesh, const Material& material);

/// For a draw call of which only the coverage counts.
void plan_coverage(DrawCall& call, Layer layer);

/// The textures that its pixels read, beside `call.texture`.
std::vector<const Texture*> maps_of(const DrawCall& call);

}  // namespace pinhole
