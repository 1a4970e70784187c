// The book-keeping of a story: looking a face's numbers up, and reading what the stages have recorded. It is kept apart
// from the math so that a debugger can step over it.
#pragma once

#include <span>

#include "inspect/probe.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/face.hpp"

namespace pinhole {

/// The face in hand: a triangle, line or point, and the polygon that it is a piece of.
struct Subject {
    Subject(Probe& of_pixel, const ElementRef& element, const std::vector<const Cover*>& over_pixel);

    /// Where an element's corner is among `vertices`. One that is not there yet is added.
    std::size_t corner_told(const ElementRef& element, int k);

    Probe& probe;
    const DrawCall& call;
    const MeshData& mesh;
    const Lens& lens;
    const ElementRef ref;
    const std::vector<const Cover*>& covers;

    std::span<const std::uint32_t> outline;  ///< For a face.
    std::vector<std::uint32_t> vertices;     ///< Those that the story tells.
    std::size_t first_vertex = 0;            ///< The number of the mesh's first, among the object's.
    std::vector<std::size_t> own_corners;    ///< Which of `vertices` are the element's.
    Vec3f middle{};
    FaceStory story;  ///< So far.
};

/// A projected shadow's placement is flattened, and only its draw call has that.
Placement placement_of_shadow(const Subject& face);

/// The element's corners in camera space if it must be clipped, or else none.
std::vector<Vec3> corners_to_clip(const Subject& face);
void note_clipped(const Clipped& left, FaceStory& story);

/// Tells where the eye is in the model's space, which the cull has only as a position and a weight.
void note_eye(const Eye& eye);
/// The members of the story that give the face's sides in the world.
void note_sides(Subject& face, const Placement& placed, const FacePlane& plane);

/// Adds steps to the section with this title, which is started if it is not there yet.
void add_steps(std::vector<Section>& sections, const char* title, std::vector<Step> steps);
/// The steps, one level down from a new heading.
std::vector<Step> under_heading(std::string title, std::vector<Step> steps);
/// Of a heading such as "light 2".
std::optional<std::size_t> number_after(const Step& step, std::string_view title);

/// The last step of this name, if there is one.
const Step* find_step(std::span<const Step> steps, std::string_view name);
/// The value that a name in a step's formula stood for. None if an edit has taken that name out.
std::span<const double> operand_of(const Step& step, std::string_view name);

/// Missing parts are 0.
Vec3f to_vector(std::span<const double> parts);
Color to_color(std::span<const double> parts);
Pixel to_pixel(std::span<const double> parts);

/// Reads the steps of one call of `shade`.
LightingStory lighting_in(std::span<const Step> steps, const Lighting& lighting);

}  // namespace pinhole
