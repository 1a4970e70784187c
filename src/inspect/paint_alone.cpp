// A face's way from its corners to its color at the pixel, recorded as the kernel takes it there.
#include <algorithm>

#include "inspect/replay.hpp"
#include "inspect/tidy_steps.hpp"
#include "render/kernel/fill.hpp"
#include "render/kernel/pixels.hpp"

namespace pinhole {
namespace {

/// The steps from the heading "corner k" up to the next such.
std::span<const Step> steps_of_corner(std::span<const Step> steps, int k) {
    const auto start = std::ranges::find(steps, "corner " + std::to_string(k), &Step::name);
    return {start, std::ranges::find(start, steps.end(), "corner " + std::to_string(k + 1), &Step::name)};
}

/// What flat shading would make of the face, whatever its own shading is.
LightingStory lighting_by_face(const Subject& face) {
    Material material = face.story.material;
    material.shading = Shading::flat;
    DrawCall call = face.call;
    call.material = &material;
    Frame frame{face.probe.frame, {}};
    for (PlacedLight& lamp : frame.lighting.lights) lamp.shadow = -1;
    const ClusterSide side{frame, call, {}, face.story.sees_front ? front_side : back_side};
    const Point normal = load_point(call.clusters->elements_of(face.probe.cluster_of(face.ref)), Clusters::first_plane,
                                    face.ref.element);
    trace::Recording recording;
    shade_at(side, face.middle, seen_normal(call, normal, side.side_sign()), gray(1));
    return lighting_in(recording.take(), frame.lighting);
}

class CoverPainter {
public:
    CoverPainter(Subject& face, const Cover& cover)
        : face_(face),
          cover_(cover),
          probe_(face.probe),
          tile_(*face.probe.tile),
          lighting_(face.probe.frame.lighting) {}

    void paint() {
        set_up_alone(probe_, cover_, false);
        set_up_steps_ = recording_.take();
        drop_what_is_told_elsewhere(set_up_steps_);
        for (int triangle = 1; triangle < tile_.faces.count; ++triangle) {
            FillStory fill;
            if (!fill_triangle(triangle, fill)) continue;
            shade_triangle(triangle, fill);
            face_.story.fills.push_back(std::move(fill));
        }
    }

private:
    /// Whether it covers a sample.
    bool fill_triangle(int triangle, FillStory& fill) {
        const SampleGrid& grid = probe_.frame.grid;
        const auto corners = load_record<FaceCorners>(tile_.faces.corners.data(), triangle);
        const Corner a = load_corner(tile_.vertices, corners.a), b = load_corner(tile_.vertices, corners.b),
                     c = load_corner(tile_.vertices, corners.c);
        fill.corners = {in_pixels(a.at), in_pixels(b.at), in_pixels(c.at)};
        const std::array<std::vector<Span>, 4> spans = spans_of(probe_, triangle);
        const std::vector<Step> steps = recording_.take();
        for (int sample = 0; sample < grid.samples; ++sample) {
            if (spans[sample].empty()) continue;
            const Span& span = spans[sample][0];
            const auto& depth = tile_.faces.depth[triangle];
            const Columns columns =
                span_of(outline_of(from_the_top(a, b, c)), scanline_start(probe_.y * grid.samples + sample, grid));
            const float nearness = nearness_along(span.below_top, depth.per_x, span.right_of_top, depth.nearest);
            fill.spans.push_back(
                {sample, round_small(columns.left), round_small(columns.right), camera_z_of(nearness, face_.lens)});
        }
        const Vec2f centre{static_cast<float>(probe_.x) + 0.5F, static_cast<float>(probe_.y) + 0.5F};
        const Barycentric at = weights_at(centre, weight_planes_of(a, b, c), grid.samples > 1).at;
        fill.shares = {1 - at.b - at.c, at.b, at.c};
        recording_.take();
        for (const SpanStory& span : fill.spans) {
            const int row = probe_.y * grid.samples + span.sample;
            add_steps(face_.story.sections, "Fill",
                      under_heading(
                          grid.samples > 1 ? "the scanline of sample " + std::to_string(span.sample) : "its scanline",
                          steps_of_scanline(steps, row)));
        }
        return !fill.spans.empty();
    }

    void shade_triangle(int triangle, FillStory& fill) {
        std::vector<Step> steps = set_up_steps_;
        fill.base = face_.call.color;
        if (face_.call.is_plain) {
            fill.color = to_color(find_step(steps, "color")->value);
        } else {
            shade_pixel(triangle, fill, steps);
        }
        if (face_.call.shading == Shading::gouraud) note_corners(steps, triangle, fill);
        end_with_color(steps, fill.color);
        add_steps(face_.story.sections, "Shade", std::move(steps));
        recording_.take();
        fill.bytes = std::bit_cast<Pixel>(to_bytes(to_rgba(fill.color)));
        add_steps(face_.story.sections, "Bytes", side_by_side(recording_.take()));
    }

    void shade_pixel(int triangle, FillStory& fill, std::vector<Step>& steps) {
        const auto batch = std::make_unique<PixelBatch>();
        batch->y = probe_.y;
        batch->call = cover_.binned.call;
        Pixels& pixel = batch->add(triangle);
        pixel.centre_x = static_cast<float>(probe_.x) + 0.5F;
        pixel.wanted = true;
        shade_pixels(probe_.alone, tile_, *batch);
        std::vector<Step> own = recording_.take();
        drop_what_is_told_elsewhere(own);

        fill.color = {pixel.color.r, pixel.color.g, pixel.color.b, pixel.color.a};
        if (face_.call.has(uv_attribute)) fill.uv = pixel.uvs[0].uv;
        if (const Step* texel = find_step(own, "texel")) {
            fill.texel = to_color(texel->value);
            if (const Step* level = find_step({own.data(), texel}, "mip_level"))
                fill.mip_level = to_vector(level->value).x;
        }
        if (face_.call.shading >= Shading::phong) {
            const auto is_light = [](const Step& step) {
                return step.value.empty() &&
                       (step.name == "environment" || step.name == "light 0" || step.name == "tone map");
            };
            const auto normal = own.insert(std::ranges::find_if(own, is_light), {trace::named("normal", pixel.normal)});
            if (face_.call.shading == Shading::physical) own.insert(normal + 1, {trace::named("to_eye", pixel.to_eye)});
            fill.lighting = lighting_in(own, lighting_);
        }
        if (face_.call.shades_pixels && !lighting_.shadows.empty()) {
            fill.position = pixel.position;
            for (const PlacedLight& lamp : lighting_.lights)
                fill.unshadowed.push_back(lamp.shadow < 0 ? 1 : pixel.unshadowed[lamp.shadow]);
        }
        interpolate_colors(face_.call, *batch);
        fill.base = {pixel.color.r, pixel.color.g, pixel.color.b, pixel.color.a};
        if (!steps.empty()) own = under_heading("at this pixel", std::move(own));
        std::ranges::move(own, std::back_inserter(steps));
    }

    /// Gouraud shading lights the corners, and a pixel's n . l is a mix of theirs.
    void note_corners(std::span<Step> steps, int triangle, const FillStory& fill) {
        const Vec3 shares = shares_of_element(triangle, fill);
        std::vector<float> mixed(lighting_.lights.size());
        for (int k = 0; k < 3; ++k) {
            const LightingStory corner = lighting_in(steps_of_corner(steps, k), lighting_);
            face_.story.corners[face_.corner_told(cover_.ref, k)].lighting = corner;
            const auto share = static_cast<float>(std::array{shares.x, shares.y, shares.z}[k]);
            for (std::size_t i = 0; i < mixed.size(); ++i) mixed[i] += share * corner.lights[i].n_dot_l;
        }
        if (face_.story.fills.empty()) face_.story.lambert = mixed;
        for (Step& step : steps) {
            const std::optional<std::size_t> k = number_after(step, "corner ");
            if (!k) continue;
            const bool is_cut = !face_.story.clipped.empty() && face_.call.shades_pixels;
            const std::size_t vertex = face_.story.corners[face_.corner_told(cover_.ref, static_cast<int>(*k))].vertex;
            step.name = is_cut ? "at " + step.name : "at vertex " + std::to_string(vertex);
        }
    }

    /// The triangle may be a piece of what clipping has left of the element. Its vertices then follow the element's.
    Vec3 shares_of_element(int triangle, const FillStory& fill) const {
        const auto corners = tile_.faces.corners[triangle];
        if (corners.a < 3 || face_.call.shades_pixels) return {fill.shares[0], fill.shares[1], fill.shares[2]};
        std::array<Vec3, 3> in_camera{};
        for (int k = 0; k < 3; ++k)
            in_camera[k] = to_double(face_.story.corners[face_.corner_told(cover_.ref, k)].camera);
        const Clipped left = clip(in_camera, face_.lens);
        return left.corners[corners.a - 3].share * fill.shares[0] + left.corners[corners.b - 3].share * fill.shares[1] +
               left.corners[corners.c - 3].share * fill.shares[2];
    }

    Subject& face_;
    const Cover& cover_;
    Probe& probe_;
    Tile& tile_;
    const Lighting& lighting_;
    trace::Recording recording_;
    std::vector<Step> set_up_steps_;
};

}  // namespace

void paint_alone(Subject& face) {
    FaceStory& story = face.story;
    if (story.primitive == Primitive::face) story.lighting = lighting_by_face(face);
    for (const Cover* cover : face.covers) CoverPainter(face, *cover).paint();

    const bool by_pixel = !story.fills.empty() && story.fills[0].lighting;
    const std::optional<LightingStory>& lighting = by_pixel ? story.fills[0].lighting : story.lighting;
    if (story.lambert.empty() && lighting) {
        for (const LightStory& light : lighting->lights) story.lambert.push_back(light.n_dot_l);
    }
    // A back that is culled is never lit, so its terms are those of its front.
    for (float& n_dot_l : story.lambert) n_dot_l *= !story.sees_front && story.cull == Cull::back ? -1 : 1;
    if (!story.fills.empty()) story.depth = story.fills[0].spans[0].depth;
}

}  // namespace pinhole
