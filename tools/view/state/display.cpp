#include "state/display.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace pinhole::view {
namespace {

constexpr Color grid_color{0.5F, 0.5F, 0.52F, 0.55F}, box_color{0.25F, 0.55F, 1};
constexpr Color without_map{0.35F, 0.2F, 0.35F};

double longest_side(const WorldBox& box) {
    const Vec3 sides = box.high - box.low;
    return std::max({sides.x, sides.y, sides.z});
}

/// Under the box, fading toward its rim.
Object grid_under(const WorldBox& box) {
    const double step = grid_step(box);
    const int reach = static_cast<int>(std::ceil(1.25 * longest_side(box) / step));
    const Vec3 middle = (box.low + box.high) * 0.5;
    // Lines are drawn a little nearer than they lie, and would show through what lies flat on the ground.
    const double height = box.low.y - longest_side(box) / 150;
    MeshData data{.topology = Topology::lines};
    const auto add = [&](int x, int z) {
        data.positions.push_back({static_cast<float>(x), 0, static_cast<float>(z)});
        Color& color = data.colors.emplace_back(grid_color);
        color.a *= static_cast<float>(std::clamp(2 * (1 - std::hypot(x, z) / reach), 0.0, 1.0));
    };
    for (int across = -reach; across <= reach; ++across) {
        for (int along = -reach; along < reach; ++along) {
            if (std::hypot(across, along + 0.5) > reach) continue;
            add(along, across), add(along + 1, across);
            add(across, along), add(across, along + 1);
        }
    }
    return {.name = "the viewer's grid",
            .mesh = Mesh(std::move(data)),
            .material = {.shading = Shading::unlit},
            .position = {step * std::round(middle.x / step), height, step * std::round(middle.z / step)},
            .scale = {step, step, step}};
}

Object edges_of(const WorldBox& box) {
    MeshData data{.topology = Topology::lines, .origin = box.low};
    const Vec3f sides = to_float(box.high - box.low);
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const auto along = [&](std::uint32_t axis, float side) { return (corner & axis) != 0 ? side : 0; };
        data.positions.push_back({along(1, sides.x), along(2, sides.y), along(4, sides.z)});
        for (const std::uint32_t axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0) data.indices.insert(data.indices.end(), {corner, corner | axis});
        }
    }
    return {.name = "the viewer's box",
            .mesh = Mesh(std::move(data)),
            .material = {.color = box_color, .shading = Shading::unlit}};
}

void show_only(const MapView& view, std::vector<Object>& objects) {
    for (Object& object : objects) {
        restyle(object, [&](Material& material) {
            Material shown = material_showing(material.*view.map, view.channel);
            shown.filter = material.filter;
            shown.cull = material.cull;
            shown.front = material.front;
            material = shown;
        });
    }
}

}  // namespace

Material material_showing(const Texture& map, MapView::Channel channel) {
    if (!map) return {.color = without_map, .shading = Shading::unlit};
    Material material{.texture = map, .shading = Shading::unlit};
    if (channel != MapView::Channel::alpha) material.alpha_cutoff = 0;
    if (channel == MapView::Channel::rgb) return material;
    material.fragment_shader = [number = static_cast<std::size_t>(channel) - 1](const Fragment& fragment) {
        const Color& color = fragment.color;
        const float value = std::array{color.r, color.g, color.b, color.a}[number];
        return Color{value, value, value};
    };
    return material;
}

double grid_step(const WorldBox& box) {
    const double most = longest_side(box) / 4;
    if (most <= 0) return 1;
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

const Scene& Display::scene(Document& document, Size size, Savings savings, const Aids& aids) {
    const Scene& plain = document.scene(size, savings);
    // Guides would take turns in the painter's order.
    const bool has_guides = (aids.grid || aids.dimensions) && !plain.stop_after;
    const Aids wanted{.grid = has_guides && aids.grid, .dimensions = has_guides && aids.dimensions, .map = aids.map};
    if (wanted == Aids{}) {
        if (aids_ != wanted) *this = {};
        return plain;
    }
    if (aids_ == wanted && objects_revision_ == document.objects_revision()) {
        std::vector<Object> kept = std::move(scene_.objects);
        document.copy_settings_to(scene_);
        scene_.objects = std::move(kept);
        return scene_;
    }
    aids_ = wanted;
    objects_revision_ = document.objects_revision();
    scene_ = plain;
    if (wanted.map) show_only(*wanted.map, scene_.objects);
    if (const std::optional<WorldBox> box = has_guides ? bounds_of(plain) : std::nullopt;
        box && longest_side(*box) > 0) {
        if (wanted.grid) scene_.objects.push_back(grid_under(*box));
        if (wanted.dimensions) scene_.objects.push_back(edges_of(*box));
    }
    return scene_;
}

Scene silhouette_of(const Scene& scene, const Tree& tree, std::size_t row) {
    const std::vector<Tree::Row>& rows = tree.rows();
    Scene alone{.image = {.width = scene.image.width, .height = scene.image.height, .background = {0, 0, 0, 0}},
                .camera = scene.camera};
    // The row's own object comes first, and then those that place it, each a child of the next.
    for (std::optional<std::size_t> at = rows[row].object; at; at = scene.objects[*at].parent) {
        Object& object = alone.objects.emplace_back(scene.objects[*at]);
        object.shadow = Shadow::none;
        object.lights.clear();
        if (object.parent) object.parent = alone.objects.size();
        if (alone.objects.size() > 1) object.mesh = {}, object.parts.clear();
    }
    Object& own = alone.objects[0];
    if (!rows[row].is_object) {
        std::vector<Part> parts;
        for (const std::size_t part : tree.parts_of(row)) parts.push_back(std::move(own.parts[part]));
        own.parts = std::move(parts);
    }
    restyle(own, [](Material& material) {
        material = {.shading = Shading::unlit,
                    .line_width = material.line_width,
                    .point_size = material.point_size,
                    .cull = material.cull,
                    .front = material.front};
    });
    return alone;
}

}  // namespace pinhole::view
