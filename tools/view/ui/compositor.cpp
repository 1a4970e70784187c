#include "ui/compositor.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "cli/console.hpp"
#include "render/rect.hpp"
#include "ui/style.hpp"

namespace pinhole::view {
namespace {

/// While the scene moves. Figures that changed with every frame could not be read.
constexpr double seconds_between_feet = 0.1;
/// What shows through a transparent background.
constexpr Color backdrop{0.25F, 0.26F, 0.3F};

std::ptrdiff_t bytes_per_row(const ImageView& view) {
    return view.bytes_per_row != 0 ? view.bytes_per_row : std::ptrdiff_t{4} * view.width;
}

Pixel* row_of(const ImageView& view, int y) {
    return reinterpret_cast<Pixel*>(static_cast<char*>(view.pixels) + y * bytes_per_row(view));
}

ImageView part_of(const ImageView& whole, const Rect& area) {
    return {.pixels = row_of(whole, area.top) + area.left,
            .width = area.right - area.left,
            .height = area.bottom - area.top,
            .bytes_per_row = bytes_per_row(whole),
            .order = whole.order};
}

void copy_rows(const ImageView& from, const ImageView& to) {
    for (int y = 0; y < to.height; ++y) std::copy_n(row_of(from, y), to.width, row_of(to, y));
}

Pixel over(const Pixel& front, const Pixel& behind) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * front.a + b * (255 - front.a) + 127) / 255);
    };
    return {mix(front.r, behind.r), mix(front.g, behind.g), mix(front.b, behind.b), 255};
}

/// Both have the same size and the same order of channels.
void lay_over(const Image& front, const ImageView& behind) {
    for (int y = 0; y < behind.height; ++y) {
        const Pixel* from = &front.at(0, y);
        Pixel* to = row_of(behind, y);
        for (int x = 0; x < behind.width; ++x) {
            if (from[x].a != 0) to[x] = from[x].a == 255 ? from[x] : over(from[x], to[x]);
        }
    }
}

/// A window has no alpha, so a picture that has some is laid on the backdrop.
void make_opaque(const ImageView& picture) {
    const auto byte = [](float channel) { return static_cast<std::uint8_t>(255 * channel); };
    Pixel behind{byte(backdrop.r), byte(backdrop.g), byte(backdrop.b), 255};
    if (picture.order == ChannelOrder::bgra) std::swap(behind.r, behind.b);
    for (int y = 0; y < picture.height; ++y) {
        for (Pixel& pixel : std::span(row_of(picture, y), picture.width)) {
            if (pixel.a != 255) pixel = pixel.a == 0 ? behind : over(pixel, behind);
        }
    }
}

}  // namespace

Compositor::Compositor(Viewer& viewer, Texture glyphs, double budget_seconds)
    : viewer_(viewer),
      glyphs_(std::move(glyphs)),
      renderer_(viewer.flags().renderer),
      panel_renderer_(viewer.flags().renderer),
      pace_(budget_seconds) {}

void Compositor::advance(double seconds) {
    pace_.advance(seconds);
    seconds_to_next_foot_ -= seconds;
}

void Compositor::forget() {
    for (Layer* layer : {&body_, &foot_, &sheets_}) layer->forget();
    painted_revision_ = 0;
    seconds_to_next_foot_ = 0;
}

std::vector<Rect> Compositor::paint(const ImDrawData& lists, const Layout& layout, const ImageView& window) {
    std::vector<Rect> painted;
    scene_seconds_ = 0;
    const Rect was_covered = sheets_.covered();
    const bool sheets_changed = sheets_.take(lists, layout.picture);
    if (sheets_changed) paint_sheets(window.order);
    if (painted_revision_ != viewer_.revision() || pace_.wants_full_frame()) {
        paint_picture(part_of(window, layout.picture));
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
        if (!layer.take(lists, area) || is_empty(area)) return;
        layer.draw(panel_renderer_, glyphs_, to_color(background), area, part_of(window, area));
        painted.push_back(area);
    };
    paint_part(body_, layout.body, palette::panel);
    if (scene_seconds_ == 0 || seconds_to_next_foot_ <= 0 || sheets_changed) {
        paint_part(foot_, layout.foot, palette::well);
        seconds_to_next_foot_ = seconds_between_feet;
    }
    return painted;
}

void Compositor::paint_picture(const ImageView& target) {
    painted_revision_ = viewer_.revision();
    const bool as_draft = pace_.start_frame();
    if (viewer_.document() != nullptr) {
        try {
            const Scene& scene = viewer_.picture(as_draft);
            const auto start = std::chrono::steady_clock::now();
            renderer_.render(scene, target, viewer_.time());
            scene_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            if (scene.image.background.a < 1) make_opaque(target);

            pace_.finish_frame(scene_seconds_);
            const bool has_fewer_samples = scene.image.samples != viewer_.document()->settings().image.samples;
            return log_.add(static_cast<float>(scene_seconds_ * 1000), renderer_.stats(), has_fewer_samples);
        } catch (const std::exception& failure) {
            viewer_.fail(cli::cause_of(failure));
        }
    }
    panel_renderer_.render({.image = {.width = target.width, .height = target.height}}, target);
}

void Compositor::paint_sheets(ChannelOrder order) {
    const Rect& area = sheets_.covered();
    sheets_image_ = is_empty(area) ? Image() : Image(area.right - area.left, area.bottom - area.top);
    if (is_empty(area)) return;
    ImageView view = sheets_image_.view();
    view.order = order;
    sheets_.draw(panel_renderer_, glyphs_, {.a = 0}, area, view);
}

}  // namespace pinhole::view
