// Every number that leads to a pixel, as plain data. It comes from the code that draws, so it agrees with the picture.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pinhole/scene.hpp"
#include "pinhole/step.hpp"

namespace pinhole {

struct LightStory {
    Vec3f toward{};  ///< l, the unit vector toward the light, in camera space.
    Vec3f color{};
    float n_dot_l = 0;  ///< Before clamping.
    float lambert = 0;  ///< max(0, n . l), in bands for toon shading.
    Vec3f half_way{};   ///< The unit sum of l and the direction to the eye.
    float n_dot_half = 0;
    float highlight = 0;  ///< specular * (n . half)^shininess
};

/// The light on one point of a surface.
struct LightingStory {
    Vec3f normal{};  ///< n, in camera space, on the side that the eye sees.
    Vec3f to_eye{};
    std::vector<LightStory> lights{};
    Vec3f light{};      ///< ambient + the sum of color * lambert
    Vec3f highlight{};  ///< The sum of color * highlight.
};

/// One vertex on its way to the screen.
struct CornerStory {
    std::size_t vertex = 0;  ///< Counted through the object's mesh and then its parts.
    Vec3 model{}, world{};
    Vec3f camera{};
    float shrink = 0;  ///< s / z
    float h = 0, v = 0;
    Vec2f screen{};                           ///< Before snapping.
    std::optional<Vec2f> snapped{};           ///< In pixels. None where the corner is clipped away.
    std::optional<LightingStory> lighting{};  ///< For Gouraud shading, at the corners of a triangle over the pixel.
};

/// Where one of the pixel's scanlines crosses a triangle.
struct SpanStory {
    int sample = 0;
    int left = 0, right = 0;  ///< The pixels with left <= x < right are covered, this one among them.
    float depth = 0;          ///< Camera z at the sample.
};

/// A triangle that covers the pixel: the face itself, or a piece of a polygon, a clipped face or a widened line.
struct FillStory {
    std::array<Vec2f, 3> corners{};  ///< Snapped, in pixels.
    std::array<float, 3> shares{};   ///< Of each corner's values at the pixel's centre, in perspective.
    std::vector<SpanStory> spans{};
    std::optional<Vec2f> uv{};
    std::optional<float> mip_level{};
    std::optional<Color> texel{};
    /// The object's color times the vertex color, before the texel. With Gouraud shading the light is in it too.
    Color base{};
    std::optional<LightingStory> lighting{};  ///< For shading by pixel.
    Color color{};                            ///< After all shading, a fragment function too, and before clamping.
    Pixel bytes{};                            ///< That color, before any blending.
    std::optional<Vec3f> position{};          ///< In camera space, where shadows were looked up.
    std::vector<float> unshadowed{};          ///< Then for each light, the share of it that no face has taken.
};

/// The face that stands between a light and the point that a pixel shows.
struct Blocker {
    std::size_t light = 0;
    float unshadowed = 0;  ///< Above 0 at the shadow's edge.
    std::size_t object = 0;
    std::string name{};  ///< The object's.
    std::size_t face = 0;
    float distance = 0;  ///< From the point.
};

enum class Primitive { face, line, point };
enum class Fate { visible, blended, hidden, culled, missed };

/// Why a face does not show.
enum class Cause {
    none,
    faces_away,         ///< Culled: the eye sees its back.
    faces_eye,          ///< Culled: the eye sees its front, and fronts are culled.
    turned_over,        ///< Culled: it is a sliver that snapping has turned over.
    covered,            ///< Hidden by the face that is visible.
    not_yet_painted,    ///< Hidden: its turn comes after Scene::stop_after.
    transparent,        ///< Hidden: its alpha is 0 here, or a fragment function discarded it.
    outside_clip,       ///< Hidden: the pixel is outside its clip rectangle.
    before_near_plane,  ///< Missed: it is on the pixel's line of sight, but nearer than the near plane.
    behind_eye,         ///< Missed: it is behind the camera.
    beside,             ///< Missed: it covers no sample of the pixel.
};

struct FaceStory {
    std::size_t object = 0;
    std::string name{};  ///< The object's.
    /// Counted through the object's mesh and then its parts. An edge has the number of a face that it belongs to, and
    /// any other line or point its own.
    std::size_t face = 0;
    Primitive primitive = Primitive::face;
    bool is_edge = false;  ///< For a line: whether it outlines a face.
    Space space = Space::world;
    Shading shading = Shading::flat;
    Material material{};
    Fate fate = Fate::missed;
    Cause cause = Cause::none;
    float depth = 0;        ///< Camera z at the pixel; for one that is beside it, the mean of its corners.
    float pixels_away = 0;  ///< For one that is beside the pixel.

    std::size_t corner_count = 0;
    /// Of a polygon with more than 64, only those of the triangle concerned.
    std::vector<CornerStory> corners{};
    std::vector<Vec3f> clipped{};  ///< If clipping cut it, the corners that are left, in camera space.

    /// These are for faces only. The first two are in world space, or in camera space for an object given in it.
    Vec3 cross_product{};  ///< (b - a) x (c - a), summed for a polygon.
    Vec3 to_eye{};         ///< eye - a; for an orthographic camera, against its view.
    bool flipped = false;  ///< Whether winding, mirroring or left-handed axes put the front against the cross product.
    Vec3 normal{};         ///< The front's unit normal in world space.
    bool sees_front = true;
    Cull cull = Cull::none;
    std::optional<LightingStory> lighting{};  ///< By the face's own normal: what flat shading uses.
    std::vector<float> lambert{};             ///< n . l for each light, as its shading finds it at this pixel.

    float key = 0;                       ///< The mean camera z of its corners.
    std::optional<std::size_t> place{};  ///< How many faces come before it in the painter's order. None if culled.
    std::vector<FillStory> fills{};
    std::vector<Blocker> blockers{};  ///< Of a face that shows, unless 12 translucent ones are in front of it.
    std::vector<Section> sections{};  ///< Each formula that it went through, stage by stage.
};

/// One translucent face, or a shadow, laid over what was there.
struct BlendStory {
    std::optional<std::size_t> face{};  ///< An index into Explanation::faces. None for the shadow, a film of black.
    Color color{};                      ///< Clamped, and darkened if it lies in a shadow.
    Color result{};
};

struct SampleStory {
    Vec2f position{};
    std::optional<std::size_t> opaque_face{};  ///< An index into Explanation::faces. None for the background.
    Pixel opaque_color{};
    std::vector<BlendStory> blends{};
    Pixel color{};
};

/// Where on the picture to point at what the story tells of the face that shows, in pixels.
struct Marks {
    std::size_t face = 0;          ///< An index into Explanation::faces.
    std::vector<Vec2f> outline{};  ///< Its corners, or what clipping leaves of them.
    Vec2f point{};                 ///< The pixel's centre, from which the next two point.
    std::optional<Vec2f> normal{};
    std::vector<Vec2f> lights{};
    Vec2f span_start{}, span_end{};
};

struct Explanation {
    int x = 0, y = 0;
    double time = 0;
    ImageSettings image{};
    Visibility visibility = Visibility::exact;
    float ambient = 0;
    Camera camera{};                       ///< Settled.
    Vec3 eye{}, right{}, up{}, forward{};  ///< At this time.
    std::size_t faces_painted = 0;         ///< In the whole scene: those that are not culled.

    std::vector<FaceStory> faces{};    ///< All that cover a sample of the pixel, nearest first.
    std::vector<FaceStory> shadows{};  ///< Flattened faces of shadows that do.
    /// Faces that the near plane has taken from this pixel. If nothing covers it, also the one that comes nearest.
    std::vector<FaceStory> misses{};
    std::vector<SampleStory> samples{};
    Pixel color{};
    std::vector<Section> sections{};  ///< How the faces met: the depth tests and the blends.
    std::optional<Marks> marks{};
};

/// Throws Error for a pixel outside the picture.
Explanation explain_pixel(const Scene& scene, int x, int y, double time = 0);

/// The story for people: lines of ASCII, but for the objects' names, and at most 76 columns wide. However many faces
/// there are, it tells the nearest few. This one needs the library pinhole::io.
std::string to_text(const Explanation& told);

/// A part of that text. The first is the answer.
struct Chapter {
    std::string title{}, text{};
    int level = 0;  ///< 1 for a stage of the face whose chapter comes before it.
};

/// With no line wider than `columns`. This one too needs pinhole::io.
std::vector<Chapter> to_chapters(const Explanation& told, std::size_t columns = 76);

/// Calls `visit(object, corner)` for each vertex of each object, in order.
void explain_vertices(const Scene& scene, double time,
                      const std::function<void(std::size_t, const CornerStory&)>& visit);

/// Each switches on one more part of the pipeline.
enum class Stage {
    points,    ///< The vertices, projected.
    wire,      ///< Joined by their edges.
    unsorted,  ///< Faces filled and outlined, in the order given.
    sorted,    ///< In the painter's order.
    culled,    ///< Without those that face away.
    lit,       ///< With their own shading and shadows.
};

/// The scene with the pipeline switched on only so far.
Scene at_stage(Scene scene, Stage stage);

/// How many faces the painter's order has: where Scene::stop_after stops making a difference.
std::size_t faces_to_paint(const Scene& scene, double time = 0);

/// For a debugger: takes the face that the pixel shows (or else the one that comes nearest to showing) through the
/// pipeline once more, and then paints the pixel, on this thread and on plain floats. Break on
/// `pinhole::debug_pixel_face` and step from there. Gives nothing if the scene has no geometry.
std::optional<FaceStory> debug_pixel(const Scene& scene, int x, int y, double time = 0);

}  // namespace pinhole
