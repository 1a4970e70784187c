// What every reader makes of a file: plain arrays and names. `finish` turns it into meshes and textures.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/model/source.hpp"
#include "pinhole/io.hpp"

namespace pinhole::model {

/// (u, v) goes to `u_axis * u + v_axis * v + offset`.
struct UvTransform {
    Vec2 u_axis{1, 0}, v_axis{0, 1}, offset{0, 0};
};

/// What a material's further pictures are for. Each is as in Material, but for the last five, which `finish` turns
/// into one of the others.
enum class Slot {
    emission,
    normal,
    metallic_roughness,
    occlusion,
    reflectance,
    reflectance_color,
    clearcoat,
    clearcoat_roughness,
    clearcoat_normal,
    sheen_color,
    sheen_roughness,
    transmission,
    thickness,
    metallic,    ///< Gray.
    roughness,   ///< Gray.
    glossiness,  ///< Alpha. The roughness is 1 less the product of this and `1 - Factors::roughness`.
    smoothness,  ///< Gray: the opposite of roughness.
    bump,        ///< Heights if it is gray, and otherwise normals. Exporters put either there.
};
inline constexpr std::size_t slot_count = static_cast<std::size_t>(Slot::bump) + 1;

/// A picture, and how it is laid on.
struct Map {
    std::size_t picture = 0;  ///< An index into Draft::pictures.
    UvTransform uv_transform{};
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool uses_second_uvs = false;
};

/// The numbers of Material that go with the maps, by the same names.
struct Factors {
    Color emission{0, 0, 0};
    float emission_strength = 1, normal_scale = 1, metallic = 0, roughness = 0.5F, occlusion_strength = 1;
    float ior = 1.5F, reflectance = 1;
    Color reflectance_color{};
    float clearcoat = 0, clearcoat_roughness = 0, clearcoat_normal_scale = 1, sheen = 0;
    Color sheen_color{};
    float sheen_roughness = 0, transmission = 0, thickness = 0;
    Color attenuation_color{};
    std::optional<float> attenuation_distance{};
};

/// A material as a file describes it. It can be copied as bytes, so its name is in Draft::surface_names.
struct Surface {
    std::optional<Color> color{};
    float opacity = 1;
    std::optional<std::size_t> picture{}, alpha_picture{};  ///< Indices into Draft::pictures.
    UvTransform uv_transform{};
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    Filter filter = Filter::trilinear;
    std::optional<float> alpha_cutoff{};
    bool one_sided = false, unlit = false, is_physical = false;
    bool picture_replaces_color = false;  ///< Otherwise they multiply.
    Factors factors{};
    std::array<std::optional<Map>, slot_count> maps{};

    std::optional<Map>& map(Slot slot) { return maps[static_cast<std::size_t>(slot)]; }
    const std::optional<Map>& map(Slot slot) const { return maps[static_cast<std::size_t>(slot)]; }
};

/// A texture's file, which is looked for only if a face shows it.
struct Picture {
    std::string name{};    ///< As the model spells it.
    std::string folder{};  ///< Where that name starts from, if not from the model's folder.
    std::string bytes{};   ///< The file itself, where the model embeds it.
};

struct Piece {
    MeshData data{};
    std::size_t surface = 0;
    DeformerData deformer{};  ///< With any, `data` is the mesh before it is posed. `finish` poses it at rest.
};

struct Instance {
    std::size_t piece = 0;
    Transform transform{};              ///< From the piece to its node or, with none, to the model.
    std::optional<std::size_t> node{};  ///< An index into the rig's nodes.
    std::optional<std::size_t> skin{};  ///< Needs a node. Its joints alone place the piece.
    bool visible = true;
};

struct Draft {
    std::vector<Piece> pieces{};
    std::vector<Instance> instances{};
    std::vector<Surface> surfaces{Surface{}};  ///< The first is for faces that have no material.
    std::vector<Picture> pictures{};
    UpAxis up = UpAxis::y;
    std::vector<std::string> surface_names{};  ///< By the surfaces' numbers. It may stop short.
    RigData rig{};
    std::vector<Light> lights{};  ///< One with a `node` takes its position and direction from that.
};

Draft read_obj(Source& source);
Draft read_stl(Source& source);
Draft read_ply(Source& source);
Draft read_off(Source& source);
/// None for a file of glTF 1, which is assimp's to read.
std::optional<Draft> read_gltf(Source& source);
Draft read_3mf(Source& source);
/// `extension` names the format, as ".glb" does.
Draft read_with_assimp(Source& source, const std::string& extension);

Model finish(Draft draft, Source& source);

/// Refuses a model whose instances, each counted, come to more parts or triangles than their limits.
void check_placed(const Source& source, double parts, double triangles);

/// For formats whose colors are linear. Pinhole's are as a screen shows them.
Color srgb_from_linear(const Color& linear, float brightest = 1);

/// The vertices that all the faces of a file share.
struct Vertices {
    std::vector<Vec3> positions{};
    std::vector<Color> colors{};  ///< None, or one for each position; likewise the next two.
    std::vector<Vec3f> normals{};
    std::vector<Vec2f> uvs{};
    std::vector<Vec3f> listed_normals{};  ///< For pieces with `normal_indices`.
    std::vector<Vec2f> listed_uvs{};      ///< For pieces with `uv_indices`.
    std::vector<Vec2f> second_uvs{};      ///< None, or one for each position; likewise the next.
    std::vector<Tangent> tangents{};
    DeformerData deformer{};
};

/// Adds pieces that hold only indices so far, giving each the vertices that it uses; with none, adds a point cloud.
/// Returns their numbers.
std::vector<std::size_t> add_pieces(Draft& draft, Vertices vertices, std::vector<Piece> pieces);
/// For a format without nodes: shows each of the pieces once, where it is.
void place_once(Draft& draft, const std::vector<std::size_t>& pieces);

/// A piece for each surface that one of the polygons has.
std::vector<Piece> split_by_surface(const MeshData& polygons, std::span<const std::uint32_t> surface_of_face);

/// The cause to give, for a format with nodes.
std::string nested_too_deep();
/// The cause to give, for a format that counts from 0.
std::string index_out_of_range(double index, std::size_t vertex_count);

/// Gives each corner of the polygons a vertex of its own, with no color.
void split_corners(Vertices& vertices, MeshData& polygons);
/// The same, in its face's color.
void paint_faces(Vertices& vertices, MeshData& polygons, std::span<const Color> face_colors);

/// For a vertex or face that has none among others that do. `settle_color_range` makes it white.
inline constexpr float no_alpha = -1;
inline constexpr Color no_color{-1, -1, -1, no_alpha};

/// Text formats do not say whether colors run to 1 or to 255, nor whether an alpha of 0 throughout is meant.
void settle_color_range(std::vector<Color>& colors);

/// The box around some points, which decides the origin from which they are stored as floats.
class Extent {
public:
    void add(const Vec3& point);
    /// Zero, unless the box is so far away for its size that floats would lose its detail.
    Vec3 origin() const;

private:
    static constexpr double far = 1e300;
    Vec3 low_{far, far, far}, high_{-far, -far, -far};
};

}  // namespace pinhole::model
