// What a surface is made of, and how it is drawn.
#pragma once

#include <optional>
#include <string>

#include "pinhole/basics.hpp"
#include "pinhole/image.hpp"
#include "pinhole/shader.hpp"

namespace pinhole {

enum class Shading { unlit, flat, gouraud, phong, toon, physical };
enum class Filter { trilinear, nearest };
enum class Draw { fill, wire, fill_and_wire, points };
/// `automatic` culls the back faces of a closed mesh, and nothing of any other.
enum class Cull { automatic, none, back, front };
enum class Winding { counter_clockwise, clockwise };

struct Material {
    Color color{};
    float opacity = 1;  ///< Multiplies the color's alpha.
    Texture texture{};
    Filter filter = Filter::trilinear;
    /// When set, alpha below it becomes 0 and the rest 1. So 0 makes a face opaque whatever its texture holds.
    std::optional<float> alpha_cutoff{};
    Shading shading = Shading::flat;
    float specular = 0;
    float shininess = 32;
    int bands = 3;
    Draw draw = Draw::fill;
    std::optional<Color> wire_color{};  ///< Left out: `color` for wire, black for fill and wire.
    float line_width = 1;               ///< Pixels.
    float point_size = 1;               ///< Pixels; a point is a square.
    Cull cull = Cull::automatic;
    Winding front = Winding::counter_clockwise;
    VertexShader vertex_shader{};
    FragmentShader fragment_shader{};

    // Each texture from here on multiplies the value before it. Colors and their textures are sRGB; the rest is data.

    Color emission{0, 0, 0};  ///< It is added after lighting.
    Texture emission_texture{};
    float emission_strength = 1;
    Texture normal_texture{};  ///< In tangent space: red along +u, green up the picture. Under phong and toon too.
    float normal_scale = 1;

    // The rest is for physical shading, and means what it does in glTF 2.0 and its extensions.

    float metallic = 0;
    float roughness = 0.5F;
    Texture metallic_roughness_texture{};  ///< Blue and green.
    float occlusion_strength = 1;
    Texture occlusion_texture{};  ///< Red.

    float ior = 1.5F;               ///< 0 stands for infinity, which leaves the reflection to `reflectance_color`.
    float reflectance = 1;          ///< glTF's specularFactor.
    Texture reflectance_texture{};  ///< Alpha.
    Color reflectance_color{};      ///< glTF's specularColorFactor. It may exceed 1.
    Texture reflectance_color_texture{};

    float clearcoat = 0;
    Texture clearcoat_texture{};  ///< Red.
    float clearcoat_roughness = 0;
    Texture clearcoat_roughness_texture{};  ///< Green.
    Texture clearcoat_normal_texture{};
    float clearcoat_normal_scale = 1;

    float sheen = 0;
    Color sheen_color{};
    Texture sheen_color_texture{};
    float sheen_roughness = 0;
    Texture sheen_roughness_texture{};  ///< Alpha.

    float transmission = 0;
    Texture transmission_texture{};               ///< Red.
    float thickness = 0;                          ///< In the mesh's own units.
    Texture thickness_texture{};                  ///< Green.
    Color attenuation_color{};                    ///< What white turns into over `attenuation_distance`.
    std::optional<float> attenuation_distance{};  ///< In the world's units. Left out: the volume is clear.

    std::string name{};  ///< As its model's file has it.
};

}  // namespace pinhole
