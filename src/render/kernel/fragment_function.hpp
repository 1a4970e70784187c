// Hands a batch of shaded pixels to a material's fragment function, all in one call.
#pragma once

#include "render/kernel/batch.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Writes a group of lanes into a FragmentBatch's arrays. A lane that is not wanted lies outside the face, where values
/// overshoot, so it repeats one that is.
class FragmentWriter {
public:
    PINHOLE_INLINE FragmentWriter(Mask wanted, int at) : wanted_(wanted), at_(at), is_whole_(all(wanted)) {}

    PINHOLE_INLINE void put(const Real& values, FragmentBatch::Floats& to) const {
        store(&to[at_], is_whole_ ? values : select(wanted_, values, spread(values, *lanes_of(wanted_))));
    }
    PINHOLE_INLINE void put(const Point& points, std::array<FragmentBatch::Floats, 3>& to) const {
        put(points.x, to[0]), put(points.y, to[1]), put(points.z, to[2]);
    }

private:
    Mask wanted_;
    int at_;
    bool is_whole_;
};

inline void run_fragment_function(const Frame& frame, const DrawCall& call, PixelBatch& batch) {
    const CameraFromModel& world_from_camera = frame.lighting.world_from_camera;
    const bool has_normal = call.has(normal_attribute) || call.has(face_normal);
    const Point nowhere{0.0F, 0.0F, 0.0F};
    const bool has_values = call.has(values_attribute);
    FragmentBatch& fragments = batch.fragments;
    if (!has_values && !batch.fragment_values_are_zero) fragments.values = {};
    batch.fragment_values_are_zero = !has_values;
    fragments.time = frame.time;
    fragments.count = batch.count * lanes;
    for (int group = 0; group < batch.count; ++group) {
        const Pixels& pixels = batch.groups[group];
        const FragmentWriter writer(pixels.wanted, group * lanes);
        writer.put(pixels.centre_x, fragments.x), writer.put(batch.centre_of(pixels).y, fragments.y);
        writer.put(pixels.color.r, fragments.r), writer.put(pixels.color.g, fragments.g);
        writer.put(pixels.color.b, fragments.b), writer.put(pixels.color.a, fragments.a);
        writer.put(pixels.uvs[0].uv.x, fragments.u), writer.put(pixels.uvs[0].uv.y, fragments.v);
        writer.put(call.needs_position ? to_camera(world_from_camera, pixels.position) : nowhere, fragments.position);
        writer.put(has_normal ? along(world_from_camera.axes, pixels.normal) : nowhere, fragments.normal);
        writer.put(call.needs_position ? pixels.position.z : Real(0.0F), fragments.depth);
        for (int i = 0; has_values && i < static_cast<int>(fragments.values.size()); ++i)
            writer.put(batch.of_vertices[values_attribute + i / 4].value_at(pixels, pixels.at, i % 4),
                       fragments.values[i]);
    }
    call.material->fragment_shader.run(fragments);
    for (int group = 0, at = 0; group < batch.count; ++group, at += lanes) {
        const Rgba from_fragment_function{load(&fragments.r[at]), load(&fragments.g[at]), load(&fragments.b[at]),
                                          load(&fragments.a[at])};
        TELL(from_fragment_function);
        batch.groups[group].color = from_fragment_function;
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
