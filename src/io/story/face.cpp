// One face's way from its corners to the pixel's scanline.
#include <algorithm>
#include <cmath>

#include "geometry/vector.hpp"
#include "io/scene/keys.hpp"
#include "io/story/page.hpp"

namespace pinhole::story {
namespace {

class FaceTeller {
public:
    FaceTeller(Page& page, const Explanation& told, const FaceStory& face)
        : page_(page), told_(told), face_(face), corners_(std::min(face.corners.size(), most_corners_shown)) {}

    void in_full() {
        page_.say("Corners");
        for (std::size_t k = 0; k < corners_; ++k) corner_in_full(k);
        other_corners();
        clipping();
        if (has_sides()) page_.say("Cull"), sides(true);
        if (face_.fate == Fate::culled || face_.fate == Fate::missed) return;
        page_.say("Order");
        order();
        for (const FillStory& fill : face_.fills) {
            page_.say("Fill");
            spans(fill);
            tell_shading(page_, told_, face_, fill);
        }
    }

    void briefly() {
        for (std::size_t k = 0; k < corners_; ++k) corner_briefly(k);
        other_corners();
        if (has_sides()) sides(false);
        if (face_.fate == Fate::hidden) order();
    }

private:
    bool has_sides() const { return face_.primitive == Primitive::face && face_.space != Space::screen; }
    bool in_perspective() const { return told_.camera.projection == Projection::perspective; }

    /// Far from the origin, a place needs more digits for its distance from the eye to come out right.
    static std::string place(const Vec3& point, const CornerStory& corner) {
        const double ratio = length(point) / std::max(length(to_double(corner.camera)), 1e-30);
        return shown(point, usual_digits + static_cast<int>(std::clamp(std::log10(ratio), 0.0, 10.0)));
    }

    void corner_in_full(std::size_t k) {
        const CornerStory& corner = face_.corners[k];
        page_.say("  {}, vertex {}: {} in the model", letter_of(k), corner.vertex, place(corner.model, corner));
        if (face_.space == Space::screen) {
            page_.say("    scaled, turned and moved: {} in pixels", shown(corner.screen));
            return;
        }
        if (face_.space == Space::world) {
            page_.say("    scaled, turned and moved: {} in the world", place(corner.world, corner));
            page_.say("    d = world - eye = {}", shown(corner.world - told_.eye));
            page_.say("    (x, y, z) = (d . right, d . up, d . forward) = {}", shown(corner.camera));
        } else {
            page_.say("    scaled, turned and moved: (x, y, z) = {} in camera space", shown(corner.camera));
        }
        if (corner.camera.z < told_.camera.near.value_or(0)) {
            page_.say("    z is less than near = {}, so it is not projected.", number(told_.camera.near.value_or(0)));
            return;
        }
        projection(corner);
    }

    void projection(const CornerStory& corner) {
        const Camera& camera = told_.camera;
        const double z = in_perspective() ? corner.camera.z : length(camera.target.value_or(Vec3{}) - told_.eye);
        const std::string shrink = fmt::format("({} / {})", number(camera.focal), number(z));
        const char* divisor = in_perspective() ? "z" : "distance";
        page_.say("    h = x * (s / {}) = {} * {} = {}", divisor, number(corner.camera.x), shrink, number(corner.h));
        page_.say("    v = y * (s / {}) = {} * {} = {}", divisor, number(corner.camera.y), shrink, number(corner.v));
        const std::string scale = number(camera.scale.value_or(0), 7);
        page_.say("    screen x = {} + {} * {} = {}", told_.image.width / 2.0, scale, term(corner.h),
                  pixels(corner.screen.x));
        page_.say("    screen y = {} - {} * {} = {}", told_.image.height / 2.0, scale, term(corner.v),
                  pixels(corner.screen.y));
        if (corner.snapped) page_.say("    snapped to 1/256 pixel: {}", shown(*corner.snapped));
    }

    void corner_briefly(std::size_t k) {
        const CornerStory& corner = face_.corners[k];
        std::string way = fmt::format("model {}", place(corner.model, corner));
        if (face_.space == Space::world) way += fmt::format(" -> world {}", place(corner.world, corner));
        if (face_.space != Space::screen) way += fmt::format(" -> camera {}", shown(corner.camera));
        page_.say("  {}: {} -> {}", letter_of(k), way, corner.snapped ? "screen " + shown(corner.screen) : "clipped");
    }

    void other_corners() {
        if (face_.corners.size() > corners_) page_.say("  and {} more corners", face_.corners.size() - corners_);
    }

    void clipping() {
        if (face_.clipped.empty()) return;
        page_.say("Clip");
        page_.say(
            "  It reaches past the near plane, z = {}, or far outside the picture. That part is cut off, which "
            "leaves these corners{} in camera space:",
            number(told_.camera.near.value_or(0)), face_.corner_count > 3 ? " of one of its triangles," : "");
        for (const Vec3f& corner : face_.clipped) page_.say("    {}", shown(corner));
    }

    void cross_product() {
        const auto at = [&](std::size_t k) {
            return face_.space == Space::world ? face_.corners[k].world : to_double(face_.corners[k].camera);
        };
        const std::string product = fmt::format("{} x {}", shown(at(1) - at(0)), shown(at(2) - at(0)));
        if (face_.corner_count == 3) {
            page_.say("  n = (b - a) x (c - a) = {} = {}", product, shown(face_.cross_product));
            return;
        }
        page_.say("  (b - a) x (c - a) = {} = {}", product, shown(cross(at(1) - at(0), at(2) - at(0))));
        page_.say("  n = the sum of that over the polygon's {} triangles = {}", face_.corner_count - 2,
                  shown(face_.cross_product));
    }

    void sides(bool with_steps) {
        if (with_steps) cross_product();
        const double facing = dot(face_.cross_product, face_.to_eye);
        page_.say("  n . {} = {} . {} = {}", in_perspective() ? "(eye - a)" : "-forward", shown(face_.cross_product),
                  shown(face_.to_eye), number(facing));
        const char* why_flipped = face_.space == Space::camera                 ? "Camera space is left-handed, so here"
                                  : face_.material.front == Winding::clockwise ? "With front = \"cw\","
                                                                               : "The object is mirrored, so";
        if (face_.flipped) page_.say("  {} n points out of the face's back.", why_flipped);
        page_.say("  That is {}, so {} its {}. With cull = \"{}\" it is {}.",
                  facing == 0                         ? "0, edge on"
                  : face_.sees_front != face_.flipped ? "positive"
                                                      : "negative",
                  facing == 0 ? "it counts as" : "the eye sees", face_.sees_front ? "front" : "back",
                  scene_file::word_for(face_.cull),
                  face_.cause == Cause::turned_over                             ? "dropped as a sliver"
                  : face_.cull == (face_.sees_front ? Cull::front : Cull::back) ? "culled"
                                                                                : "kept");
    }

    void order() {
        if (face_.space == Space::screen) {
            page_.say("  Screen space is painted last, in the order given.");
            return;
        }
        std::string sum;
        for (std::size_t k = 0; k < corners_; ++k) sum += (k > 0 ? " + " : "") + term(face_.corners[k].camera.z);
        const std::string steps = corners_ == face_.corner_count ? fmt::format("({}) / {} = ", sum, corners_) : "";
        page_.say("  key = mean z = {}{}", steps, number(face_.key));
        if (!face_.place) return;
        page_.say("  In {} it is number {} of {} faces.",
                  told_.visibility == Visibility::unsorted ? "the order given" : "the painter's order, far to near,",
                  *face_.place + 1, told_.faces_painted);
    }

    void spans(const FillStory& fill) {
        const bool is_point = face_.primitive == Primitive::point;
        if (face_.primitive != Primitive::face) {
            page_.say("  The {} is widened to {} = {} and filled as two triangles.", is_point ? "point" : "line",
                      is_point ? "point_size" : "line_width",
                      number(is_point ? face_.material.point_size : face_.material.line_width));
        }
        page_.say("  the triangle over this pixel: {} {} {}", shown(fill.corners[0]), shown(fill.corners[1]),
                  shown(fill.corners[2]));
        for (const SpanStory& span : fill.spans) {
            page_.say("  {}scanline y = {} covers pixels {} to {}{}",
                      told_.samples.size() > 1 ? fmt::format("sample {}: ", span.sample) : "",
                      pixels(told_.samples.at(span.sample).position.y), span.left, span.right - 1,
                      face_.space == Space::screen ? "" : "; here z = " + number(span.depth));
        }
        page_.say("  each corner's share of this pixel, in perspective: {}",
                  shown(Vec3f{fill.shares[0], fill.shares[1], fill.shares[2]}));
    }

    Page& page_;
    const Explanation& told_;
    const FaceStory& face_;
    std::size_t corners_;
};

}  // namespace

void tell_in_full(Page& page, const Explanation& told, const FaceStory& face) {
    FaceTeller(page, told, face).in_full();
}

void tell_briefly(Page& page, const Explanation& told, const FaceStory& face) {
    FaceTeller(page, told, face).briefly();
}

}  // namespace pinhole::story
