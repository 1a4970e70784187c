#include "ui/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pipeline/place.hpp"
#include "state/navigation.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

constexpr std::array<ImU32, 3> axis_colors{IM_COL32(255, 110, 110, 255), IM_COL32(110, 220, 110, 255), palette::bright};
constexpr std::size_t most_named_corners = 8, most_marked_lights = 8;
constexpr std::array axis_names{"x", "y", "z"};

struct Segment {
    Vec2 from, to;
};

/// In the world.
std::array<Vec3, 3> axes_of(const Document& document) {
    const bool is_z_up = document.objects().size() == 1 && document.up_axis(0) == UpAxis::z;
    return is_z_up ? std::array<Vec3, 3>{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}
                   : std::array<Vec3, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }

/// Bright on a dark casing, so that it shows on any color.
void cased_lines(const std::vector<Segment>& lines, ImU32 color) {
    // Dear ImGui takes a line's ends for pixels, not for points between them.
    const auto end_at = [](const Vec2& at) { return ImVec2(at.x - 0.5, at.y - 0.5); };
    for (const auto& [ink, width] : {std::pair{palette::well, points(4)}, {color, points(2)}}) {
        for (const auto& [from, to] : lines) canvas().AddLine(end_at(from), end_at(to), ink, width);
    }
}

/// Centred on the point.
void tag(const std::string& text, const Vec2& at, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const ImVec2 low(std::round(at.x - size.x / 2), std::round(at.y - size.y / 2));
    const ImVec2 high(low.x + size.x, low.y + size.y);
    canvas().AddRectFilled({low.x - points(3), low.y}, {high.x + points(3), high.y}, palette::well, points(4));
    canvas().AddText(low, color, text.c_str());
    remember_place("Mark " + text, low, high);
}

/// So many points beyond the segment's end.
Vec2 beyond(const Segment& way, float distance, float aside = 0) {
    const double dx = way.to.x - way.from.x, dy = way.to.y - way.from.y;
    const double per_pixel = 1 / std::max(1e-6, std::hypot(dx, dy));
    return {way.to.x + (dx * points(distance) - dy * points(aside)) * per_pixel,
            way.to.y + (dy * points(distance) + dx * points(aside)) * per_pixel};
}

void arrow(const Segment& way, const std::string& name, ImU32 color) {
    cased_lines({way, {way.to, beyond(way, -8, 4)}, {way.to, beyond(way, -8, -4)}}, color);
    tag(name, beyond(way, 12), color);
}

void mark_face(const Marks& marks, const FaceStory& face) {
    const auto wide = [](const Vec2f& at) { return Vec2{at.x, at.y}; };
    const Segment span{wide(marks.span_start), wide(marks.span_end)}, back{span.to, span.from};
    cased_lines({span, {beyond(span, 0, 4), beyond(span, 0, -4)}, {beyond(back, 0, 4), beyond(back, 0, -4)}},
                palette::span);

    std::vector<Segment> edges;
    Vec2 middle{};
    const std::size_t count = marks.outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        edges.push_back({wide(marks.outline[i]), wide(marks.outline[(i + 1) % count])});
        middle = {middle.x + edges[i].from.x / count, middle.y + edges[i].from.y / count};
    }
    cased_lines(edges, palette::marker);
    for (std::size_t i = 0; i < std::min(face.corners.size(), most_named_corners); ++i) {
        if (!face.corners[i].snapped) continue;
        tag(std::string(1, static_cast<char>('a' + i)), beyond({middle, wide(face.corners[i].screen)}, 14),
            palette::marker);
    }

    if (marks.normal) arrow({wide(marks.point), wide(*marks.normal)}, "n", palette::normal);
    for (std::size_t i = 0; i < std::min(marks.lights.size(), most_marked_lights); ++i) {
        const std::string name = marks.lights.size() == 1 ? "l" : fmt::format("l{}", i);
        arrow({wide(marks.point), wide(marks.lights[i])}, name, palette::light);
    }
}

void mark_probe(const Probe& probe) {
    const Explanation& told = probe.explanation;
    if (told.marks) mark_face(*told.marks, told.faces[told.marks->face]);
    for (const auto& [ink, width] : {std::pair{palette::well, points(3)}, {palette::text, points(1.5F)}}) {
        canvas().AddCircle({probe.x + 0.5F, probe.y + 0.5F}, points(5), ink, 16, width);
    }
}

void mark_axes(Viewer& viewer) {
    const Viewpoint from = viewpoint_of(viewer.document()->settings().camera, viewer.time());
    const std::array<Vec3, 3> axes = axes_of(*viewer.document());
    const Vec2 origin{points(54), viewer.size().height - points(54)};
    std::array<std::size_t, 3> far_first{0, 1, 2};
    std::ranges::sort(far_first, {}, [&](std::size_t axis) { return -dot(axes[axis], from.forward); });
    for (const std::size_t axis : far_first) {
        const Vec3 way = look_along(from, axes[axis]) * points(38);
        const Vec2 tip{origin.x + way.x, origin.y - way.y};
        cased_lines({{origin, tip}}, axis_colors[axis]);
        tag(axis_names[axis], tip, axis_colors[axis]);
    }
}

/// Each length stands on the lowest of its four edges on the screen, and an upright one on the leftmost.
void mark_dimensions(Viewer& viewer, const WorldBox& box) {
    const Document& document = *viewer.document();
    const std::array<Vec3, 3> axes = axes_of(document);
    const std::array<double, 3> lengths = dimensions_of(document, box);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t second = (axis + 1) % 3, third = (axis + 2) % 3;
        std::optional<Vec2> best;
        for (const Vec2& side : {Vec2{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}}) {
            const Vec3 middle = (box.low + box.high) * 0.5 + axes[second] * (side.x * lengths[second]) +
                                axes[third] * (side.y * lengths[third]);
            const std::optional<Vec2> at = pixel_of(viewer.picture(), middle, viewer.time());
            if (at && (!best || (axes[axis].y != 0 ? at->x < best->x : at->y > best->y))) best = at;
        }
        if (!best || lengths[axis] == 0) continue;
        const auto within = [](double at, int size, float margin) {
            return std::max<double>(margin, std::min<double>(at, size - margin));
        };
        tag(fmt::format("{} {:.4g}", axis_names[axis], lengths[axis]),
            {within(best->x, viewer.size().width, points(40)), within(best->y, viewer.size().height, points(12))},
            axis_colors[axis]);
    }
}

}  // namespace

std::array<double, 3> dimensions_of(const Document& document, const WorldBox& box) {
    const std::array<Vec3, 3> axes = axes_of(document);
    const auto along = [&](const Vec3& axis) { return std::abs(dot(box.high - box.low, axis)); };
    return {along(axes[0]), along(axes[1]), along(axes[2])};
}

void draw_marks(Viewer& viewer) {
    if (viewer.document() == nullptr) return;
    canvas().PushClipRect({0, 0}, ImVec2(viewer.size().width, viewer.size().height));
    viewer.messages.attempt([&] {
        if (viewer.aids().axes) mark_axes(viewer);
        if (const auto box = viewer.aids().dimensions ? viewer.document()->bounds() : std::nullopt) {
            mark_dimensions(viewer, *box);
        }
    });
    if (const Probe* probe = viewer.shows_panels ? viewer.probe() : nullptr) mark_probe(*probe);
    canvas().PopClipRect();
}

}  // namespace pinhole::view
