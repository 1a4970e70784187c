// One face's way from its corners to the pixel: its recorded steps, and a few words on what they come to.
#include <algorithm>

#include "io/scene/keys.hpp"
#include "io/story/page.hpp"

namespace pinhole::story {
namespace {

constexpr std::size_t most_steps = 200;

void tell_sides(Page& page, const FaceStory& face) {
    const char* why_flipped = face.space == Space::camera                 ? "As camera space is left-handed,"
                              : face.material.front == Winding::clockwise ? "With front = \"cw\","
                                                                          : "As the object is mirrored,";
    if (face.flipped)
        page.say("  {} the cross product points out of the face's back, so both numbers of the eye are negated.",
                 why_flipped);
    page.say("  It counts as seen from the {}. With cull = \"{}\" it is {}.", face.sees_front ? "front" : "back",
             scene_file::word_for(face.cull),
             face.cause == Cause::turned_over                            ? "dropped as a sliver"
             : face.cull == (face.sees_front ? Cull::front : Cull::back) ? "culled"
                                                                         : "kept");
}

void tell_place(Page& page, const Explanation& told, const FaceStory& face) {
    if (face.space == Space::screen) page.say("  Screen space is painted last, in the order given.");
    if (!face.place) return;
    page.say("  In {} it is number {} of {} faces.",
             told.visibility == Visibility::unsorted ? "the order given" : "the painter's order", *face.place + 1,
             told.faces_painted);
}

void tell_triangles(Page& page, const FaceStory& face) {
    const bool is_point = face.primitive == Primitive::point;
    if (face.primitive != Primitive::face) {
        page.say("  The {} is widened to {} = {} and filled as two triangles.", is_point ? "point" : "line",
                 is_point ? "point_size" : "line_width",
                 number(is_point ? face.material.point_size : face.material.line_width));
    }
    for (const FillStory& fill : face.fills) {
        page.say("  triangle {}, {}, {}", shown(fill.corners[0]), shown(fill.corners[1]), shown(fill.corners[2]));
    }
}

void tell_spans(Page& page, const Explanation& told, const FaceStory& face) {
    for (const FillStory& fill : face.fills) {
        for (const SpanStory& span : fill.spans) {
            page.say("  {}scanline y = {} covers pixels {} to {}{}",
                     told.samples.size() > 1 ? fmt::format("sample {}: ", span.sample) : "",
                     pixels(told.samples.at(span.sample).position.y), span.left, span.right - 1,
                     face.space == Space::screen ? "" : "; here z = " + number(span.depth));
        }
    }
}

void tell_corners_briefly(Page& page, const FaceStory& face) {
    const std::size_t count = std::min(face.corners.size(), most_corners_shown);
    for (const CornerStory& corner : std::span(face.corners).first(count)) {
        const std::string way =
            face.space == Space::screen ? "model " + shown(corner.model) : "camera " + shown(corner.camera);
        page.say("  vertex {}: {} -> {}", corner.vertex, way,
                 corner.snapped ? "screen " + shown(corner.screen) : "clipped");
    }
    if (face.corners.size() > count) page.say("  and {} more corners", face.corners.size() - count);
}

/// A polygon has a cross product for each of its triangles, of which the last few will do.
std::span<const Step> last_few(const Section& section, std::size_t count) {
    return std::span(section.steps).last(std::min(section.steps.size(), count));
}

}  // namespace

void tell_in_full(Page& page, const Explanation& told, const FaceStory& face) {
    const bool is_painted = face.fate != Fate::culled && face.fate != Fate::missed;
    const bool on_screen = face.space == Space::screen;
    for (const Section& section : face.sections) {
        const std::string& title = section.title;
        if ((title == "Cull" && on_screen) || (title != "Corners" && title != "Clip" && title != "Cull" && !is_painted))
            continue;
        if (title == "Bytes" && face.fate == Fate::blended) continue;  // its color is blended first
        page.stage(title == "Shade" ? fmt::format("Shade: {}", scene_file::word_for(face.shading)) : title);
        if (title == "Clip")
            page.say("  It reaches past the near plane, or far outside the picture. That part is cut off.");
        std::vector<Step> steps = section.steps;
        if (title == "Corners" && face.space != Space::world)
            std::erase_if(steps, [](const Step& step) { return step.name == "in_world"; });
        if (title == "Fill") {
            // The other samples' scanlines take the same steps.
            tell_triangles(page, face);
            const auto is_heading = [](const Step& step) { return step.value.empty(); };
            steps.erase(std::find_if(steps.begin() + 1, steps.end(), is_heading), steps.end());
        }
        if (on_screen && title == "Corners") {
            tell_corners_briefly(page, face);
        } else if (!on_screen || title != "Order") {
            tell_steps(page, title == "Cull" ? last_few(section, 14) : steps, most_steps);
        }
        if (title == "Cull") tell_sides(page, face);
        if (title == "Order") tell_place(page, told, face);
        if (title == "Fill") tell_spans(page, told, face);
    }
}

void tell_briefly(Page& page, const Explanation& told, const FaceStory& face) {
    tell_corners_briefly(page, face);
    for (const Section& section : face.sections) {
        if (face.space == Space::screen) break;
        if (section.title == "Cull") tell_steps(page, last_few(section, 2), most_steps), tell_sides(page, face);
        if (section.title == "Order" && face.fate == Fate::hidden) tell_steps(page, last_few(section, 1), most_steps);
    }
    if (face.fate == Fate::hidden) tell_place(page, told, face);
}

}  // namespace pinhole::story
