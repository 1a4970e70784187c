// A pixel's story as a whole: first the answer, then the camera, each face, and how they add up.
#include <algorithm>

#include "geometry/vector.hpp"
#include "io/story/page.hpp"
#include "io/story/words.hpp"

namespace pinhole::story {
namespace {

constexpr std::size_t most_listed = 12;
constexpr std::size_t most_in_full = 4;
constexpr std::size_t most_meetings_shown = 8;

bool shows(const FaceStory& face) { return face.fate == Fate::visible || face.fate == Fate::blended; }

/// The last face to be painted over all that was there.
const FaceStory* face_on_top(const Explanation& told, const FaceStory& under) {
    const int sample = under.fills.empty() ? 0 : under.fills[0].spans.at(0).sample;
    const SampleStory& story = told.samples.at(sample);
    std::optional<std::size_t> top = story.opaque_face;
    for (const BlendStory& step : story.blends) top = step.face && step.color.a == 1 ? step.face : top;
    return top ? &told.faces.at(*top) : nullptr;
}

std::string why_covered(const Explanation& told, const FaceStory& face) {
    const FaceStory* top = face_on_top(told, face);
    if (top == nullptr) return "It is painted over.";
    const std::string by = fmt::format("It is covered by {}", label_of(*top));
    if (top->space == Space::screen) return by + ", which is in screen space and painted later.";
    if (top->depth < face.depth) return fmt::format("{}, which is nearer: z = {}.", by, number(top->depth));
    if (top->primitive != Primitive::face) return by + ": a line or a point shows over the face on which it lies.";
    if (told.visibility == Visibility::exact || top->depth == face.depth) {
        return by +
               ", which is just as near and comes later. To have this one show, move it a little nearer or give "
               "it later.";
    }
    const std::string because = told.visibility == Visibility::unsorted
                                    ? "it is given later"
                                    : fmt::format("its key is {}, against {}", number(top->key), number(face.key));
    return fmt::format(
        "{}, which is farther here, at z = {}, but is painted later because {}. Set visibility = "
        "\"exact\" to go by the depth at each pixel.",
        by, number(top->depth), because);
}

std::string why_facing_away(const Explanation& told, const FaceStory& face) {
    const auto same_object = [&](const FaceStory& other) { return other.object == face.object && other.sees_front; };
    const auto front = std::ranges::find_if(told.faces, same_object);
    if (front != told.faces.end() && front->depth <= face.depth) return "The eye sees its back: it is on the far side.";
    const bool clockwise = face.material.front == Winding::clockwise;
    return fmt::format(
        "The eye sees its back, and backs are culled. If it should show, its corners run the wrong way "
        "round, or the eye is on the wrong side of it: list them in reverse, set front = \"{}\" if all "
        "faces are so, or set cull = \"none\".",
        clockwise ? "ccw" : "cw");
}

std::string why_beside(const Explanation& told, const FaceStory& face) {
    const auto all_corners = [&](auto&& holds) {
        return std::ranges::all_of(face.corners, [&](const CornerStory& c) { return c.snapped && holds(c.screen); });
    };
    const auto width = static_cast<float>(told.image.width), height = static_cast<float>(told.image.height);
    const char* side = all_corners([&](const Vec2f& at) { return at.x < 0; })        ? "left of"
                       : all_corners([&](const Vec2f& at) { return at.x > width; })  ? "right of"
                       : all_corners([&](const Vec2f& at) { return at.y < 0; })      ? "above"
                       : all_corners([&](const Vec2f& at) { return at.y > height; }) ? "below"
                                                                                     : nullptr;
    std::string distance = fmt::format("It passes {} pixels from this one's centre.", number(face.pixels_away, 4));
    if (side != nullptr) {
        return fmt::format(
            "{} It lies {} the picture: aim the camera's target at it, or leave the camera's position "
            "out to fit all objects.",
            distance, side);
    }
    if (face.primitive != Primitive::face || face.space == Space::screen) return distance;
    const double area = length(face.cross_product);
    if (area == 0) return distance + " It has no area: its corners lie on a line, or a scale is 0.";
    if (std::abs(dot(face.cross_product, face.to_eye)) < 1e-4 * area * length(face.to_eye))
        return distance + " The eye sees it edge on, so it covers nothing: turn it, or move the camera.";
    return distance + (face.pixels_away < 1 ? " A face has to cover a sample, not merely touch the pixel." : "");
}

/// Why it does not show, and what would make it.
std::string reason_for(const Explanation& told, const FaceStory& face) {
    switch (face.cause) {
        case Cause::none: return "";
        case Cause::faces_away: return why_facing_away(told, face);
        case Cause::faces_eye: return R"(The eye sees its front, which cull = "front" drops. Use "back" or "none".)";
        case Cause::turned_over: return "It is a sliver that snapping has turned over, so the cull drops it.";
        case Cause::covered: return why_covered(told, face);
        case Cause::not_yet_painted: return "Painting stops before its turn. Raise stop_after, or leave it out.";
        case Cause::transparent:
            return "Its alpha is 0 here. Look at its opacity, the alpha of its colors and texture, its alpha_cutoff "
                   "and any fragment function.";
        case Cause::outside_clip: return "The pixel is outside the object's clip rectangle.";
        case Cause::before_near_plane:
            return fmt::format(
                "It is nearer than the near plane, z = {}, and so is cut away. Make the camera's near "
                "smaller, or move the camera back.",
                number(told.camera.near.value_or(0)));
        case Cause::behind_eye:
            return face.space == Space::camera
                       ? "It is behind the eye. In camera space z runs forward: give the object a position with a "
                         "greater z."
                       : "It is behind the eye. Aim the camera's target at it, or move the camera back.";
        case Cause::beside: return why_beside(told, face);
    }
    return "";
}

std::string fate_of(const FaceStory& face) { return fmt::format("{}: {}", label_of(face), word_for(face.fate)); }

/// The nearest few, and the face that shows behind them, however many they are.
std::vector<const FaceStory*> faces_worth_telling(const Explanation& told) {
    std::vector<const FaceStory*> faces;
    for (const FaceStory& face : told.faces) {
        if (faces.size() < most_listed || (face.fate == Fate::visible && faces.size() < most_listed + 4))
            faces.push_back(&face);
    }
    return faces;
}

void tell_answer(Page& page, const Explanation& told, const std::vector<const FaceStory*>& faces) {
    page.heading("the answer");
    page.say("Pixel {},{} of {}x{}{} is RGBA {}.", told.x, told.y, told.image.width, told.image.height,
             told.time != 0 ? fmt::format(" at {} seconds", number(told.time)) : "", shown(told.color));
    const auto list = [&](const FaceStory& face) {
        page.say("  {}{}", fate_of(face), face.space == Space::screen ? "" : ", z = " + number(face.depth));
        if (face.cause != Cause::none) page.say("    {}", reason_for(told, face));
        for (const Blocker& blocker : face.blockers) {
            page.say("    It is {} the shadow of {}, which is {} away and takes {} of light {}.",
                     blocker.unshadowed > 0 ? "at the edge of" : "in", label_of(blocker), number(blocker.distance, 3),
                     blocker.unshadowed > 0 ? number(100 * (1 - blocker.unshadowed), 3) + "%" : "all", blocker.light);
        }
    };
    if (std::ranges::none_of(told.faces, shows))
        page.say("No face shows here, only the background{}.", told.shadows.empty() ? "" : " and a shadow");
    if (!faces.empty()) page.say("\nOver it, nearest first:");
    for (const FaceStory* face : faces) list(*face);
    if (told.faces.size() > faces.size())
        page.say("  and {} more, which --json lists", told.faces.size() - faces.size());
    if (!told.misses.empty()) page.say("\n{}:", faces.empty() ? "What comes nearest" : "Not over it");
    for (const FaceStory& face : told.misses) list(face);
    if (faces.empty() && told.misses.empty()) page.say("The scene has nothing to draw.");
}

void tell_camera(Page& page, const Explanation& told) {
    const Camera& camera = told.camera;
    page.heading("the camera");
    const auto is_in_world = [](const FaceStory& face) { return face.space == Space::world; };
    if (std::ranges::any_of(told.faces, is_in_world) || std::ranges::any_of(told.misses, is_in_world)) {
        page.say("  eye = {}", shown(told.eye, 9));
        page.say("  right = {}", shown(told.right));
        page.say("  up = {}", shown(told.up));
        page.say("  forward = {}", shown(told.forward));
    } else {
        page.say("  In camera space the eye is at (0, 0, 0), x runs right, y up and z forward.");
    }
    page.say("  focal length s = {}, near = {}", number(camera.focal), number(camera.near.value_or(0)));
    if (camera.projection == Projection::orthographic)
        page.say("  It is orthographic: it divides by its distance to the target in place of z.");
    page.say("  Each formula below is the source's own. Light is in camera space.");
}

void tell_faces(Page& page, const Explanation& told, const std::vector<const FaceStory*>& faces) {
    // With nothing to see, the story is that of the face which should have been there.
    const bool any_shows = std::ranges::any_of(told.faces, shows);
    std::size_t in_full = 0;
    const auto tell = [&](const FaceStory& face) {
        page.heading(fate_of(face));
        const bool fully =
            any_shows ? face.fate == Fate::visible || (shows(face) && in_full < most_in_full) : in_full == 0;
        in_full += fully ? 1 : 0;
        (fully ? tell_in_full : tell_briefly)(page, told, face);
    };
    for (const FaceStory* face : faces) tell(*face);
    for (const FaceStory& face : told.misses) tell(face);
    if (told.shadows.empty()) return;
    const FaceStory& shadow = told.shadows[0];
    page.heading("the shadow of " + label_of(shadow));
    page.say("  Its corners slide along the first light to the ground, y = {}. {}",
             number(shadow.corners.at(0).world.y),
             shadow.fate == Fate::blended ? "It halves the brightness, once however many shadows overlap."
                                          : "What shows here is in front of it.");
    for (const CornerStory& corner :
         std::span(shadow.corners).first(std::min(shadow.corners.size(), most_corners_shown))) {
        page.say("  vertex {}: world {} -> {}", corner.vertex, shown(corner.world),
                 corner.snapped ? "screen " + shown(corner.screen) : "clipped");
    }
}

void tell_bytes(Page& page, const Explanation& told) {
    for (const Section& section : told.sections) {
        page.heading(section.title == "Blend" ? "the blends, far to near" : "the depth tests");
        if (section.title != "Blend")
            page.say("  Each face meets the nearest before it. At first there is none: -inf.");
        const std::size_t skipped = section.steps.size() - std::min(section.steps.size(), most_meetings_shown * 2);
        if (skipped > 0) page.say("  After {} more, which --json lists:", skipped / 2);
        tell_steps(page, std::span(section.steps).subspan(skipped), section.steps.size());
    }
    page.heading("the pixel's bytes");
    for (std::size_t i = 0; i < told.samples.size(); ++i) {
        const SampleStory& sample = told.samples[i];
        page.say(
            "  {}{}: {}{}", told.samples.size() > 1 ? fmt::format("sample {} at {}, ", i, shown(sample.position)) : "",
            sample.opaque_face ? label_of(told.faces.at(*sample.opaque_face)) : "the background",
            shown(sample.opaque_color), sample.blends.empty() ? "" : ", and after the blends " + shown(sample.color));
    }
    if (told.samples.size() > 1) page.say("  the samples' mean: {}", shown(told.color));
}

}  // namespace
}  // namespace pinhole::story

namespace pinhole {

std::vector<Chapter> to_chapters(const Explanation& told, std::size_t columns) {
    story::Page page(columns);
    const std::vector<const FaceStory*> faces = story::faces_worth_telling(told);
    story::tell_answer(page, told, faces);
    story::tell_camera(page, told);
    story::tell_faces(page, told, faces);
    story::tell_bytes(page, told);
    return std::move(page.chapters);
}

std::string to_text(const Explanation& told) {
    constexpr std::size_t columns = 76;
    std::string text;
    for (const Chapter& chapter : to_chapters(told, columns)) {
        if (!text.empty() && chapter.level == 0)
            text += fmt::format("\n{}\n{:-<{}}\n", chapter.title, "", std::min(chapter.title.size(), columns));
        if (chapter.level > 0) text += chapter.title + '\n';
        text += chapter.text;
    }
    return text;
}

}  // namespace pinhole
