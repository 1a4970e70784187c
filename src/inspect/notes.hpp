// The book-keeping of a replay: looking a face's numbers up, and writing its story down. It is kept apart from the
// math in replay.cpp so that a debugger can step over it.
#pragma once

#include <span>

#include "inspect/probe.hpp"
#include "pipeline/face.hpp"
#include "render/kernel/pixels.hpp"

namespace pinhole {

/// The face in hand: a triangle, line or point, and the polygon that it is a piece of.
struct Subject {
    Subject(const Probe& of_pixel, const ElementRef& element, const std::vector<const Cover*>& over_pixel);

    /// A vertex that Gouraud shading lights.
    struct LitCorner {
        std::size_t corner;  ///< In `vertices`.
        Vec3f normal, to_eye;
    };

    const Probe& probe;
    const Drawing& drawing;
    const MeshData& mesh;
    const Lens& lens;
    const std::vector<const Cover*>& covers;

    std::span<const std::uint32_t> outline;  ///< For a face.
    std::vector<std::uint32_t> vertices;     ///< Those that the story tells.
    std::size_t first_vertex = 0;            ///< The number of the mesh's first, among the object's.
    std::vector<std::size_t> own_corners;    ///< Which of `vertices` are the element's.
    std::vector<LitCorner> lit_corners;
    FacePlane plane{};
    Vec3f to_eye{};  ///< From its middle, for a highlight.
    FaceStory heading;
};

/// A shadow's placement is flattened, and only its drawing has that.
Placement placement_of_shadow(const Subject& face);

/// The element's corners in camera space if it must be clipped, or else none.
std::vector<Vec3f> corners_to_clip(const Subject& face, const FaceStory& story);

/// A piece's corner on the screen: 0, 1 or 2.
Corner corner_over_pixel(const Subject& face, const Cover& cover, int k);

/// The pixel, ready for `shade_pixels`.
std::unique_ptr<PixelBatch> batch_of_one(const Subject& face, const Cover& cover);

void note_clipped(const Clipped& left, FaceStory& story);
LightingStory note_lighting(const Subject& face, const Vec3f& normal, const Vec3f& to_eye, const Illumination& sum);
/// The steps on the way to the color that `shade_pixels` has left in the batch.
void note_shading(const Subject& face, const Cover& cover, PixelBatch& batch, FillStory& story);
/// The depth, and the Lambert terms nearest to the pixel.
void note_summary(FaceStory& story);

Color to_color(const Rgba& color);
Illumination to_illumination(const LightingStory& lighting);

}  // namespace pinhole
