// The depth passes behind shadows and occlusion: the scene as each light, and each patch of the environment, sees it.
#pragma once

#include <tuple>

#include "render/light_views.hpp"
#include "render/setting.hpp"
#include "render/tile_painter.hpp"

namespace pinhole {

/// A map is kept for as long as its view and the casters stay as they are. It is then what drawing it again would give,
/// so a picture cannot depend on the frames before it.
class LightMaps {
public:
    /// Fills in the frame's `shadows` and `sky`. They last until the next call.
    void draw(const Setting& setting, const Kernel& kernel, Frame& frame);

private:
    struct Map {
        LightView wanted{};
        Buffer<float> nearness{};
        bool is_drawn = false, is_empty = true;
    };

    struct Pass {
        Frame frame{};
        TilePainter painter;
    };

    /// All that a caster's depths depend on. It holds its mesh and texture, so that no other can take their place.
    struct CasterState {
        Mesh mesh;
        Texture texture, transmission_texture;
        std::array<double, 12> transform;
        std::tuple<float, std::optional<float>, Filter, Cull, Winding, Shading, bool> material;

        bool operator==(const CasterState&) const = default;
    };

    bool casters_have_changed(const Scene& scene);
    void use_stand_ins(std::span<LightView> views, std::span<const Grid> grids);
    void draw_maps(std::span<const LightView> views, const Kernel& kernel, float time);
    static void draw_map(Map& map, const Kernel& kernel, int threads, float time, Pass& pass);

    std::vector<PlacedMesh> casters_;
    std::vector<CasterState> states_;
    std::vector<StandIn> stand_ins_;  ///< One for each of a patch's maps.
    std::vector<Map> maps_;
    std::vector<std::unique_ptr<Pass>> passes_;  ///< One for each thread.
};

}  // namespace pinhole
