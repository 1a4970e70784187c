#include "inspect/samples.hpp"

#include <algorithm>

#include "inspect/notes.hpp"
#include "pipeline/scanline.hpp"

namespace pinhole {
namespace {

Color without_alpha_in_it(std::span<const double> premultiplied) {
    const Color color = to_color(premultiplied);
    return color.a > 0 ? Color{color.r / color.a, color.g / color.a, color.b / color.a, color.a} : color;
}

class SampleReader {
public:
    SampleReader(const Probe& probe, const std::vector<std::size_t>& face_of_cover, Explanation& told)
        : probe_(probe), face_of_cover_(face_of_cover), told_(told) {}

    void read(const Step& step) {
        if (step.value.empty()) return read_heading(step.name);
        if (step.name == "opaque_bytes") told_.samples.back().opaque_color = to_pixel(step.value);
        if (step.name == "sample_bytes") told_.samples.back().color = to_pixel(step.value);
        if (step.file == "blend.hpp" && is_blending_) read_blend(step);
        if (step.file == "order.hpp" && face_ && !operand_of(step, "nearness").empty())
            add_steps(told_.sections, "Depth test", under_heading(label_of(*face_) + on_sample(), {step}));
    }

    void start_sample(int sample) {
        const SampleGrid& grid = probe_.frame.grid;
        const VisibilityBuffer& opaque = probe_.tile->opaque;
        const Subpixel scanline = scanline_start(probe_.y * grid.samples + sample, grid);
        SampleStory& story = told_.samples.emplace_back();
        story.position = in_pixels({probe_.x * subpixels + scanline.x, scanline.y});
        story.opaque_face = story_face(opaque.is_blank() ? 0 : opaque.face[sample * VisibilityBuffer::stride]);
        if (story.opaque_face) set_fate(*story.opaque_face, Fate::visible);
    }

private:
    /// Of one of the tile's faces. The background and a projected shadow's are none of the story's.
    std::optional<std::size_t> story_face(int face) const {
        if (face == 0) return std::nullopt;
        const std::size_t index = face_of_cover_[probe_.tile->faces.call[face]];
        return index < told_.faces.size() ? std::optional(index) : std::nullopt;
    }

    std::string label_of(std::size_t index) const {
        const FaceStory& face = told_.faces[index];
        const bool has_face_number = face.primitive == Primitive::face || face.is_edge;
        const char* kind = has_face_number ? ", face " : face.primitive == Primitive::line ? ", line " : ", point ";
        return "object " + std::to_string(face.object) + kind + std::to_string(face.face);
    }

    std::string on_sample() const {
        return probe_.frame.grid.samples > 1 ? " on sample " + std::to_string(sample_) : "";
    }

    void set_fate(std::size_t index, Fate fate) {
        told_.faces[index].fate = fate, told_.faces[index].cause = Cause::none;
    }

    void read_heading(const std::string& title) {
        const auto number = [&] { return std::stoi(title.substr(title.rfind(' '))); };
        if (title.starts_with("scanline ") || title.starts_with("sample "))
            sample_ = number() % probe_.frame.grid.samples;
        if (title.starts_with("sample ")) start_sample(sample_);
        if (title.starts_with("face ")) face_ = story_face(number());
        if (!title.starts_with("blend ")) return;
        is_blending_ = number() != 0;
        face_ = title.starts_with("blend face ") ? story_face(number()) : std::nullopt;
    }

    void read_blend(const Step& step) {
        const Color color = without_alpha_in_it(operand_of(step, "face"));
        if (face_ && color.a == 0) {
            if (told_.faces[*face_].fate == Fate::hidden) told_.faces[*face_].cause = Cause::transparent;
            return;
        }
        if (face_) set_fate(*face_, color.a < 1 ? Fate::blended : Fate::visible);
        for (FaceStory& shadow : told_.shadows) {
            if (!face_) shadow.fate = Fate::blended, shadow.cause = Cause::none;
        }
        told_.samples.back().blends.push_back({face_, color, without_alpha_in_it(step.value)});
        add_steps(told_.sections, "Blend",
                  under_heading((face_ ? label_of(*face_) : "a shadow") + on_sample(), {step}));
    }

    const Probe& probe_;
    const std::vector<std::size_t>& face_of_cover_;
    Explanation& told_;
    std::optional<std::size_t> face_;  ///< Of the last heading.
    int sample_ = 0;
    bool is_blending_ = false;
};

/// A face that was blended with an alpha of 1 hides what lies under it as an opaque one does.
void hide_what_is_overpainted(Explanation& told) {
    std::vector<bool> shows(told.faces.size());
    for (const SampleStory& sample : told.samples) {
        auto step = sample.blends.rbegin();
        for (; step != sample.blends.rend(); ++step) {
            if (step->face) shows[*step->face] = true;
            if (step->color.a == 1) break;
        }
        if (step == sample.blends.rend() && sample.opaque_face) shows[*sample.opaque_face] = true;
    }
    for (std::size_t i = 0; i < shows.size(); ++i) {
        FaceStory& face = told.faces[i];
        if (!shows[i] && face.cause == Cause::none) face.fate = Fate::hidden, face.cause = Cause::covered;
    }
}

}  // namespace

void tell_samples(Probe& probe, const std::vector<std::size_t>& face_of_cover, Explanation& told) {
    trace::Recording recording;
    paint_pixel(probe);
    told.color = probe.color;
    SampleReader reader(probe, face_of_cover, told);
    for (const Step& step : recording.take()) reader.read(step);
    // A row with nothing on it is copied from the background, and has no steps.
    for (int sample = static_cast<int>(told.samples.size()); sample < probe.frame.grid.samples; ++sample) {
        reader.start_sample(sample);
        told.samples.back().opaque_color = told.samples.back().color = told.color;
    }
    hide_what_is_overpainted(told);
}

std::optional<Marks> marks_of(const Explanation& told, const Lens& lens) {
    const auto face = std::ranges::find(told.faces, Cause::none, &FaceStory::cause);
    if (face == told.faces.end() || face->fills.empty()) return std::nullopt;
    const FillStory& fill = face->fills[0];
    const SpanStory& span = fill.spans[0];
    const float y = told.samples.at(span.sample).position.y;
    Marks marks{.face = static_cast<std::size_t>(face - told.faces.begin()),
                .point = {static_cast<float>(told.x) + 0.5F, static_cast<float>(told.y) + 0.5F},
                .span_start = {static_cast<float>(span.left), y},
                .span_end = {static_cast<float>(span.right), y}};
    const auto on_screen = [&](const Vec3f& in_camera) { return to_screen(project(in_camera, lens), lens); };
    if (face->clipped.empty() || face->space == Space::screen) {
        for (const CornerStory& corner : face->corners) marks.outline.push_back(corner.screen);
    } else {
        for (const Vec3f& corner : face->clipped) marks.outline.push_back(on_screen(corner));
    }

    const std::optional<LightingStory>& lighting = fill.lighting ? fill.lighting : face->lighting;
    if (!lighting || face->space == Space::screen) return marks;
    // An arrow that lies across the view is a sixth of the picture's height long.
    const Vec3f point = unproject(marks.point, face->depth, lens);
    const float reach =
        min(pixel_size_at(face->depth, lens) * lens.middle.y / 3, lens.perspective ? face->depth / 2 : 1e30F);
    marks.normal = on_screen(point + lighting->normal * reach);
    for (const LightStory& light : lighting->lights) marks.lights.push_back(on_screen(point + light.toward * reach));
    return marks;
}

}  // namespace pinhole
