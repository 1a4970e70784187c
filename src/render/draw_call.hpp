// One form of one mesh of one object, with all that is needed to draw it.
#pragma once

#include <cstdint>

#include "image/mipmaps.hpp"
#include "mesh/mesh_store.hpp"
#include "pipeline/settings.hpp"

namespace pinhole {

/// A tile paints these one after another.
enum class Layer : std::uint8_t {
    opaque,   ///< Faces that hide what is behind them.
    strokes,  ///< Lines and points that do.
    projected_shadows,
    translucent,  ///< All that is blended, or that a fragment function may discard.
    overlay,      ///< Screen space.
};
constexpr int layer_count = 5;

/// A set of the two sides of a face.
enum Sides : std::uint8_t { no_side = 0, front_side = 1, back_side = 2, both_sides = 3 };

/// What a vertex may hand on to be interpolated: up to four numbers each.
enum VertexAttribute {
    color_attribute,      ///< Under Gouraud shading, the light is in it.
    highlight_attribute,  ///< Gouraud's.
    normal_attribute,     ///< And 1 on a front, or -1 on a back.
    uv_attribute,         ///< The first and the second.
    tangent_attribute,    ///< And its handedness.
    values_attribute,     ///< A vertex function's own, in two halves.
    vertex_attributes = values_attribute + 2
};

/// What a face may hand on to all of its pixels.
enum FaceAttribute { face_light, face_highlight, face_normal, face_middle, face_attributes };

struct DrawCall {
    const Clusters* clusters;
    const Lens* lens;
    const Material* material;
    const Mipmaps* texture;
    const Rect* clip;
    /// `placed` before it was rounded to floats. Only a mesh that is huge beside the view has it, to be clipped by.
    const Transform* placed_exactly;

    CameraFromModel placed;
    Axes turns_normals;  ///< From a face's cross product to the normal of its front in camera space, at any length.
    Eye eye;
    float normal_sign;  ///< What brings a vertex normal to the side of the cross product: 1 or -1.
    float winding;      ///< The sign of a front's area on the screen.
    Color color;
    float stroke_width;  ///< In pixels; 0 for faces.
    std::uint32_t object;
    std::uint32_t part;  ///< 0 for the object's own mesh.

    Shading shading;  ///< The material's, or unlit.
    Sides sides;      ///< Those that are not culled.
    Layer layer;
    std::uint8_t of_vertices, of_faces;  ///< A bit for each VertexAttribute and FaceAttribute that it has.
    bool has_vertex_colors;              ///< Whether the mesh's colors count.
    bool is_plain;                       ///< Whether each face has one color all over.
    /// Whether `shade` is called for each pixel. So it is under flat and Gouraud shading too if a light casts shadows,
    /// though still with the face's middle or the corners.
    bool shades_pixels;
    bool needs_position;  ///< At each pixel.
    bool needs_tangents, glows, is_glass;
    bool may_be_opaque;  ///< Translucent only because its fragment function might leave holes.

    bool has(VertexAttribute attribute) const { return (of_vertices >> attribute & 1) != 0; }
    bool has(FaceAttribute attribute) const { return (of_faces >> attribute & 1) != 0; }
    /// Rises in the order given. The wire of a mesh comes after its fill.
    std::uint64_t rank() const { return std::uint64_t{object} << 32 | part << 1 | (stroke_width > 0 ? 1 : 0); }
    /// Whether its faces have a place in the painter's order.
    bool is_sorted() const { return layer != Layer::projected_shadows && layer != Layer::overlay; }
    /// How many pixels a stroke may stray from its true position.
    float reach() const { return stroke_width > 0 ? 0.75F * stroke_width + 0.5F : 0; }
};

/// A mesh where it stands in this frame, on its way to becoming draw calls.
struct PlacedMesh {
    const MeshStore* mesh;
    const Material* material;
    Transform transform;  ///< From the mesh's space to `space`.
    Space space;
    std::uint32_t object, part;
    const Rect* clip = nullptr;
};

}  // namespace pinhole
