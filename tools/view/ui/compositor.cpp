#include "ui/compositor.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "cli/console.hpp"
#include "render/rect.hpp"
#include "ui/pixels.hpp"
#include "ui/style.hpp"

namespace pinhole::view {
namespace {

/// While the scene moves. Figures that changed with every frame could not be read.
constexpr double seconds_between_feet = 0.1;
constexpr Pixel outline_color{255, 150, 40, 255};

}  // namespace

Compositor::Compositor(Viewer& viewer, Texture glyphs, const std::vector<PanelPicture>& pictures, double budget_seconds)
    : viewer_(viewer),
      glyphs_(std::move(glyphs)),
      textures_{glyphs_, pictures},
      panel_renderer_(viewer.flags().renderer),
      mask_renderer_(viewer.flags().renderer),
      pace_(budget_seconds) {}

void Compositor::advance(double seconds) {
    pace_.advance(seconds);
    seconds_to_next_foot_ -= seconds;
}

void Compositor::forget() {
    for (Layer* layer : {&body_, &foot_, &bar_, &sheets_}) layer->forget();
    painted_revision_ = 0;
    seconds_to_next_foot_ = 0;
}

std::vector<Rect> Compositor::paint(const ImDrawData& lists, const Layout& layout, const ImageView& window) {
    std::vector<Rect> painted;
    scene_seconds_ = 0;
    const Rect was_covered = sheets_.covered();
    const bool sheets_changed = sheets_.take(lists, textures_, layout.picture);
    if (sheets_changed) paint_sheets(window.order);
    const bool has_changed = painted_revision_ != viewer_.revision() || outlined_row_ != viewer_.outlined_row();
    if (has_changed || pace_.wants_full_frame()) {
        paint_picture(part_of(window, layout.picture), has_changed);
        painted.push_back(layout.picture);
    } else if (sheets_changed) {
        copy_rows(under_sheets_.view(), part_of(window, was_covered));
        painted.push_back(around(was_covered, sheets_.covered()));
    }
    if (!painted.empty()) {
        if (sheets_changed) under_sheets_ = sheets_image_;
        const ImageView covered = part_of(window, sheets_.covered());
        copy_rows(covered, under_sheets_.view());
        lay_over(sheets_image_, covered);
    }

    const auto paint_part = [&](Layer& layer, const Rect& area, ImU32 background) {
        if (!layer.take(lists, textures_, area) || is_empty(area)) return;
        viewer_.messages.attempt(
            [&] { layer.draw(panel_renderer_, textures_, to_color(background), area, part_of(window, area)); });
        painted.push_back(area);
    };
    paint_part(body_, layout.body, palette::panel);
    paint_part(bar_, layout.bar, palette::well);
    if (scene_seconds_ == 0 || seconds_to_next_foot_ <= 0 || sheets_changed) {
        paint_part(foot_, layout.foot, palette::well);
        seconds_to_next_foot_ = seconds_between_feet;
    }
    return painted;
}

void Compositor::paint_picture(const ImageView& target, bool has_changed) {
    painted_revision_ = viewer_.revision();
    outlined_row_ = viewer_.outlined_row();
    const Draft draft = pace_.start_frame(has_changed);
    if (viewer_.document() != nullptr) {
        try {
            const auto start = std::chrono::steady_clock::now();
            const bool is_cheaper = draw_scene(target, draft);
            scene_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            pace_.finish_frame(scene_seconds_);
            return log_.add(static_cast<float>(scene_seconds_ * 1000), viewer_.document()->renderer().stats(),
                            is_cheaper);
        } catch (const std::exception& failure) {
            viewer_.messages.fail(cli::cause_of(failure));
        }
    }
    panel_renderer_.render({.image = {.width = target.width, .height = target.height}}, target);
}

bool Compositor::draw_scene(const ImageView& target, const Draft& draft) {
    const auto shrunk = [&](int side) { return static_cast<int>(std::ceil(side / draft.shrink)); };
    const Size size{shrunk(target.width), shrunk(target.height)};
    ImageView drawn = target;
    if (draft.shrink > 1) {
        if (size != Size{small_.width(), small_.height()}) small_ = Image(size.width, size.height);
        drawn = {.pixels = small_.view().pixels, .width = size.width, .height = size.height, .order = target.order};
    }
    Document& document = *viewer_.document();
    // Occlusion's depth passes are kept while only the camera moves. Otherwise they cost the same at any size.
    const bool objects_moved =
        std::exchange(painted_time_, viewer_.time()) != viewer_.time() && document.objects_move();
    const Scene& scene = viewer_.displayed(size, {draft.has_one_sample, draft.has_one_sample && objects_moved});
    document.renderer().render(scene, drawn, viewer_.time());
    if (scene.image.background.a < 1) make_opaque(drawn);
    if (outlined_row_) {
        const Image& mask =
            mask_renderer_.render(silhouette_of(scene, document.tree(), *outlined_row_), viewer_.time());
        draw_rim(mask, outline_color, std::max(1, static_cast<int>(points(2) / draft.shrink)), drawn);
    }
    if (draft.shrink > 1) stretch(small_, target);
    return draft.shrink > 1 || scene.image.samples != document.settings().image.samples ||
           scene.occlusion != document.settings().occlusion;
}

void Compositor::paint_sheets(ChannelOrder order) {
    const Rect& area = sheets_.covered();
    sheets_image_ = is_empty(area) ? Image() : Image(area.right - area.left, area.bottom - area.top);
    if (is_empty(area)) return;
    ImageView view = sheets_image_.view();
    view.order = order;
    sheets_.draw(panel_renderer_, textures_, {.a = 0}, area, view);
}

}  // namespace pinhole::view
