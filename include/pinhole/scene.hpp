// A scene is plain data. World space is right-handed with y up, and angles are degrees.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "pinhole/animation.hpp"
#include "pinhole/basics.hpp"
#include "pinhole/environment.hpp"
#include "pinhole/material.hpp"
#include "pinhole/mesh.hpp"

namespace pinhole {

enum class Shadow { none, projected, blob };
enum class Projection { perspective, orthographic };

enum class Space {
    world,
    camera,  ///< The eye is at the origin, x runs right, y up and z forward.
    screen,  ///< x and y are pixels. Unlit, two-sided, and painted last in the order given.
};

enum class Visibility {
    exact,     ///< Right at every pixel, also where faces cross.
    painter,   ///< Far faces first, by the mean depth of their corners.
    unsorted,  ///< In the order given: the picture before the painter's sort.
};

/// The side from which a camera without a position looks at the scene. `front` looks along -z.
enum class View { three_quarter, front, back, left, right, top, bottom, iso };

/// A spot light's angles from its axis, in degrees. It fades from full at `inner` to nothing at `outer`.
struct Cone {
    double inner = 0, outer = 45;
};

/// A sun; with a `position`, a point light; and with a `cone` too, a spot.
struct Light {
    std::optional<Vec3> direction{};  ///< The way it travels, any length. Left out: (0.4, -0.5, 0.75) in camera space.
    Color color{0.8F, 0.8F, 0.8F};
    Space space = Space::world;      ///< World or camera.
    float strength = 1;              ///< Multiplies `color`.
    std::optional<Vec3> position{};  ///< From here it gives color * strength / d^2 at distance d.
    std::optional<double> range{};   ///< The distance by which it has faded to nothing.
    std::optional<Cone> cone{};
    bool shadows = false;       ///< Whether what is hidden from it gets none of it.
    bool lambert_only = false;  ///< Whether it leaves physical surfaces to their environment.
    /// Of a model's own: while an animation plays, it stands at this node and shines along its -z.
    std::optional<std::size_t> node{};
};

/// One piece of a model that has several materials or nodes.
struct Part {
    Mesh mesh{};
    Material material{};
    Transform transform{};  ///< From the mesh's space to the object's.
    bool visible = true;

    // `mesh` and `transform` are the part at rest. While its object plays an animation, these take their place.

    std::optional<std::size_t> node{};  ///< An index into the rig's nodes. Left out: the part holds still.
    Transform node_from_mesh{};
    Deformer deformer{};                ///< Where it has morph targets, which its node weighs, or a skin.
    std::optional<std::size_t> skin{};  ///< An index into the rig's skins, whose joints place it in place of its node.
};

/// Placed by `matrix`, `scale`, `orientation`, turning about x, then y, then z, and adding `position`; then the same
/// for each parent.
struct Object {
    std::string name{};
    Mesh mesh{};  ///< May be empty, where the object only groups others or holds `parts`.
    Material material{};
    Vec3 position{};
    Vec3 rotation{};
    Vec3 spin{};  ///< Degrees a second, added to `rotation`.
    Vec3 scale{1, 1, 1};
    Quaternion orientation{};  ///< Of any length but 0.
    std::optional<Transform> matrix{};
    bool visible = true;                  ///< Otherwise it and its children show, shine, cast and fit nothing.
    std::optional<std::size_t> parent{};  ///< An index into Scene::objects.
    Space space = Space::world;           ///< A child of an object in camera or screen space is in that space too.
    Shadow shadow = Shadow::none;
    std::optional<Rect> clip{};   ///< In screen space, only these pixels are painted.
    std::vector<Part> parts{};    ///< Drawn after `mesh`, each with its own material.
    std::vector<Light> lights{};  ///< A model's own, in the object's space. They shine if it is shaded physically.
    Rig rig{};                    ///< The nodes that `parts` and `lights` hang from.
    /// An index into the rig's animations. It plays by the scene's time, and loops.
    std::optional<std::size_t> animation{};
};

/// Calls `change(Material&)` for all that the object is drawn with: its own material, and that of each part.
template <class Change>
void restyle(Object& object, Change change) {
    change(object.material);
    for (Part& part : object.parts) change(part.material);
}

/// In pixels. A point in camera space lands at (cx + fx * x / z, cy - fy * y / z); the first centre is (0.5, 0.5).
struct Intrinsics {
    double fx = 1, fy = 1, cx = 0, cy = 0;
};

struct Camera {
    std::optional<Vec3> position{};  ///< Left out: `view` of the objects, from as near as they all fit.
    std::optional<Vec3> target{};    ///< Left out: the origin, or the middle of the objects when fitting.
    Vec3 up{0, 1, 0};
    double focal = 50;              ///< The s of h = x * (s / z).
    std::optional<double> scale{};  ///< Pixels for each unit of film. Left out: 14.25 * height / 480.
    std::optional<double> near{};   ///< Left out: chosen to suit the scene's size.
    Projection projection = Projection::perspective;
    double orbit = 0;  ///< Degrees a second, counter-clockwise about `up` through the target.
    View view = View::three_quarter;
    std::optional<Vec2> view_angles{};  ///< In place of `view`: round from +z toward +x, and above the horizon.
    double margin = 0.04;               ///< The share of the picture that fitting leaves free at each edge, below 0.5.
    std::optional<double> fov{};        ///< In place of `scale`: the angle from the picture's top to its bottom.
    std::optional<Intrinsics> intrinsics{};  ///< In place of `scale` and `fov`.
    /// In place of `position` and `up`: where the camera stands in the world, looking along its -z with its y up, as in
    /// glTF and OpenGL. `target` then gives only the distance to what it looks at, which is otherwise 1.
    std::optional<Transform> pose{};
};

struct ImageSettings {
    int width = 640, height = 480;
    Color background{0.1F, 0.1F, 0.15F};
    int samples = 1;     ///< 1 or 4.
    float exposure = 1;  ///< Multiplies the light of physical surfaces, before the tone map.
};

/// Mixes shaded colors into the background's, evenly with camera z from none at `start` to all at `end`.
struct Fog {
    double start = 0, end = 1;
};

struct Scene {
    ImageSettings image{};
    Camera camera{};
    Visibility visibility = Visibility::exact;
    float ambient = 0.2F;
    std::optional<double> ground{};  ///< The height at which shadows fall. Left out: the scene's lowest point.
    std::vector<Light> lights{Light{}};
    std::vector<Object> objects{};
    /// Paints only this many faces, the first of the painter's order among those that are not culled.
    std::optional<std::size_t> stop_after{};
    std::optional<Fog> fog{};
    Environment environment{};  ///< The light from all around, for physical surfaces.
    float environment_strength = 1;
    bool occlusion = false;  ///< Whether the scene's own geometry blocks that light.
};

/// Vertices, faces and triangles, summed over the objects.
MeshCounts count(const Scene& scene);

struct WorldBox {
    Vec3 low, high;
};

/// The box around the objects in world space as they stand at time 0, if there are any.
std::optional<WorldBox> bounds_of(const Scene& scene);

/// The scene's camera with position, target, up, scale and near worked out. None of them depends on time.
/// A `pose` is turned into the first three, and cleared.
/// A frame does this itself; keep the result in the scene to spare later frames the fitting.
Camera settle_camera(const Scene& scene);

/// Where a point of the world lands on the screen, in the picture or not. Nothing if it is behind the near plane.
std::optional<Vec2> pixel_of(const Scene& scene, const Vec3& point, double time = 0);

}  // namespace pinhole
