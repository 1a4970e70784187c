#include "ui/layer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

#include "render/rect.hpp"
#include "ui/style.hpp"

namespace pinhole::view {
namespace {

/// A triangle of one color with more pixels than this is worth an object of its own, which fills much faster.
constexpr float pixels_of_a_large_triangle = 2000;

template <class Item>
std::size_t fingerprint_of(const Item* items, int count) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(items), sizeof(Item) * count});
}

Rect pixels_within(const ImVec4& box) {
    return {static_cast<int>(std::floor(box.x)), static_cast<int>(std::floor(box.y)),
            static_cast<int>(std::ceil(box.z)), static_cast<int>(std::ceil(box.w))};
}

Rect reach_of(const ImDrawList& list) {
    constexpr float far = 1e6;
    ImVec4 box{far, far, -far, -far};
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        const ImVec2 at{std::clamp(vertex.pos.x, -far, far), std::clamp(vertex.pos.y, -far, far)};
        box = {std::min(box.x, at.x), std::min(box.y, at.y), std::max(box.z, at.x), std::max(box.w, at.y)};
    }
    Rect clipped_to;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.ElemCount > 0) clipped_to = around(clipped_to, pixels_within(command.ClipRect));
    }
    return overlap(pixels_within(box), clipped_to);
}

/// None for glyphs and plain colors.
PanelPicture picture_of(const ImDrawCmd& command, const PanelTextures& textures) {
    const auto number = std::bit_cast<std::size_t>(command.GetTexID()) - glyphs_id;
    return number == 0 ? PanelPicture{} : textures.pictures.at(number - 1);
}

/// Turns one draw command into objects, in order: runs of large plain triangles, and runs of all the others.
class ObjectMaker {
public:
    ObjectMaker(const PanelTextures& textures, const Rect& area, std::vector<Object>& objects)
        : textures_(textures), area_(area), objects_(objects) {}

    void add(const ImDrawList& list, const ImDrawCmd& command) {
        const Rect clip = overlap(pixels_within(command.ClipRect), area_);
        if (is_empty(clip)) return;
        clip_ = {clip.left - area_.left, clip.top - area_.top, clip.right - area_.left, clip.bottom - area_.top};
        picture_ = picture_of(command, textures_);
        const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
        const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            add_triangle(vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]);
        }
        end_run();
    }

private:
    void add_triangle(const ImDrawVert& a, const ImDrawVert& b, const ImDrawVert& c) {
        // Whatever is not a glyph has one white texel at every corner.
        const bool one_color = a.col == b.col && a.col == c.col && a.uv.x == c.uv.x && a.uv.y == c.uv.y;
        const float cross = (b.pos.x - a.pos.x) * (c.pos.y - a.pos.y) - (b.pos.y - a.pos.y) * (c.pos.x - a.pos.x);
        const bool plain = one_color && (plain_color_ == a.col || std::abs(cross) > 2 * pixels_of_a_large_triangle);
        const std::optional<ImU32> color = plain ? std::optional(a.col) : std::nullopt;
        if (color != plain_color_) end_run();
        plain_color_ = color;
        for (const ImDrawVert* corner : {&a, &b, &c}) {
            run_.positions.push_back({corner->pos.x - area_.left, corner->pos.y - area_.top, 0});
            if (plain) continue;
            run_.colors.push_back(to_color(corner->col));
            run_.uvs.push_back({corner->uv.x, 1 - corner->uv.y});
        }
    }

    void end_run() {
        if (run_.positions.empty()) return;
        const Material material = plain_color_   ? Material{.color = to_color(*plain_color_)}
                                  : picture_.map ? material_showing(picture_.map, picture_.channel)
                                                 : Material{.texture = textures_.glyphs, .filter = Filter::nearest};
        objects_.push_back(
            {.mesh = Mesh(std::exchange(run_, {})), .material = material, .space = Space::screen, .clip = clip_});
    }

    const PanelTextures& textures_;
    PanelPicture picture_;
    Rect area_, clip_;
    std::vector<Object>& objects_;
    MeshData run_;
    std::optional<ImU32> plain_color_;
};

}  // namespace

bool Layer::take(const ImDrawData& data, const PanelTextures& textures, const Rect& area) {
    lists_.clear();
    covered_ = {};
    std::size_t fingerprint = fingerprint_of(&area, 1);
    const auto mix = [&](std::size_t more) { fingerprint = fingerprint * 31 + more; };
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        const Rect reach = overlap(reach_of(list), area);
        if (is_empty(reach)) continue;
        lists_.push_back(&list);
        covered_ = around(covered_, reach);
        mix(fingerprint_of(list.VtxBuffer.Data, list.VtxBuffer.Size));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            mix(fingerprint_of(&command.ClipRect, 1));
            const PanelPicture picture = picture_of(command, textures);
            mix(std::hash<const void*>()(picture.map.store().get()) + static_cast<std::size_t>(picture.channel));
        }
    }
    return std::exchange(fingerprint_, fingerprint) != fingerprint;
}

void Layer::draw(Renderer& renderer, const PanelTextures& textures, Color background, const Rect& area,
                 const ImageView& target) const {
    Scene scene{.image = {.width = target.width, .height = target.height, .background = background}};
    ObjectMaker maker(textures, area, scene.objects);
    for (const ImDrawList* list : lists_) {
        for (const ImDrawCmd& command : list->CmdBuffer) maker.add(*list, command);
    }
    renderer.render(scene, target);
}

}  // namespace pinhole::view
