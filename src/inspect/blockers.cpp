#include "inspect/blockers.hpp"

#include <algorithm>

#include "light/shadow.hpp"
#include "render/survey.hpp"
#include "render/tile_painter.hpp"

namespace pinhole {
namespace {

/// A shadow's edge is a few texels wide, so a bundle of this many rays a side is cast, a texel apart.
constexpr int rays_a_side = 9;
constexpr std::size_t most_blended_asked = 12;

/// The way from a point of a surface to a light, in the world.
struct LightPath {
    Vec3 start, normal, toward;
    double length, texel_size;
};

LightPath path_to(const PlacedLight& lamp, const Vec3f& position, const Vec3f& normal, const Frame& frame) {
    const Vec3 to_lamp = lamp.has_position ? to_double(lamp.position) - to_double(position) : to_double(lamp.toward);
    const DepthMaps& maps = frame.lighting.shadows[lamp.shadow];
    const auto holds_it = [&](const DepthMap& map) { return on_map(position, map).is_on_map; };
    const auto map = std::ranges::find_if(maps, holds_it);
    const Transform in_world = world_from_camera(frame.view.from);
    return {.start = transform_point(in_world, to_double(position)),
            .normal = transform_direction(in_world, to_double(normal)),
            .toward = transform_direction(in_world, unit(to_lamp)),
            .length = lamp.has_position ? length(to_lamp) : 1e30,
            .texel_size = maps.empty() ? 0 : pixel_size_at(length(to_lamp), (map == maps.end() ? maps[0] : *map).lens)};
}

/// The rays are the pixels of a tiny depth pass along the light. So they go through the same holes, and pass the same
/// culled faces, as the light's own map does. Of those that meet a face above the surface, the middlemost counts.
std::optional<Blocker> cast_rays(const LightPath& path, std::span<const PlacedMesh> casters, const Probe& probe) {
    constexpr float middle = rays_a_side / 2.0F;
    const auto scale = static_cast<float>(1 / path.texel_size);
    Frame frame{};
    frame.view = {viewpoint_along(path.start, -path.toward, {0, 1, 0}),
                  {.focal = 1,
                   .scale = {scale, scale},
                   .centre = {middle, middle},
                   .middle = {middle, middle},
                   .near = static_cast<float>(-path.length),
                   .perspective = false}};
    frame.time = probe.frame.time;
    const Kernel kernel = usable_kernels().front();
    prepare_casters(casters, {0, 0, rays_a_side, rays_a_side}, 1, kernel, frame);

    std::optional<Blocker> blocker;
    double least_aside = 1e30;
    TilePainter().paint(frame, kernel, 1, [&](const Tile& tile) {
        const Rect area = overlap(tile.opaque.touched(), {0, 0, rays_a_side, rays_a_side});
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                const int sample = y * VisibilityBuffer::stride + x;
                const int face = tile.opaque.face[sample];
                if (face == 0) continue;
                const double z = camera_z_of(tile.opaque.nearness[sample], frame.view.lens);
                const Vec3 met = unproject(Vec2{x + 0.5, y + 0.5}, z, frame.view.lens);
                const double aside = length({met.x, met.y, 0});
                const double height = dot(met, look_along(frame.view.from, path.normal));
                if (z >= 0 || height < path.texel_size / 4 || aside >= least_aside) continue;
                least_aside = aside;
                const DrawCall& call = frame.calls[tile.faces.call[face]];
                const Object& object = probe.setting.scene.objects[call.object];
                blocker = Blocker{.object = call.object,
                                  .name = object.name,
                                  .face = face_number(call, tile.faces.element[face], object),
                                  .distance = static_cast<float>(length(met))};
            }
        }
    });
    return blocker;
}

}  // namespace

void find_blockers(const Probe& probe, std::vector<FaceStory>& faces) {
    std::vector<PlacedMesh> casters;
    for (const ThreadList& list : probe.frame.calls.threads)
        casters.insert(casters.end(), list.casters.begin(), list.casters.end());
    std::size_t blended = 0;
    for (FaceStory& face : faces) {
        if (face.cause != Cause::none || face.fills.empty() || !face.lighting) continue;
        if (face.fate == Fate::blended && ++blended > most_blended_asked) continue;
        const FillStory& fill = face.fills[0];
        for (std::size_t i = 0; fill.position && i < fill.unshadowed.size(); ++i) {
            // A surface that is turned from a light needs nothing in its way.
            if (fill.unshadowed[i] > 0.999F || face.lambert.at(i) <= 0) continue;
            const LightPath path =
                path_to(probe.frame.lighting.lights[i], *fill.position, face.lighting->normal, probe.frame);
            std::optional<Blocker> blocker = path.texel_size > 0 ? cast_rays(path, casters, probe) : std::nullopt;
            if (!blocker) continue;
            blocker->light = i;
            blocker->unshadowed = fill.unshadowed[i] < 0.001F ? 0 : fill.unshadowed[i];
            face.blockers.push_back(std::move(*blocker));
        }
    }
}

}  // namespace pinhole
