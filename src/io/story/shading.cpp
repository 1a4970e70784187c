// From the light on a face to its color at the pixel.
#include <algorithm>

#include "io/scene/keys.hpp"
#include "io/story/page.hpp"

namespace pinhole::story {
namespace {

constexpr std::size_t most_lights_shown = 8;

void tell_highlight(Page& page, const Material& material, const LightStory& light) {
    if (light.n_dot_l <= 0) return;
    page.say("      half = unit(l + e) = {}", shown(light.half_way));
    page.say("      shine = specular * (n . half)^shininess = {} * {}^{} = {}", number(material.specular),
             number(light.n_dot_half), number(material.shininess), number(light.highlight));
}

void tell_lighting(Page& page, const Explanation& told, const FaceStory& face, const LightingStory& lighting) {
    const Material& material = face.material;
    if (material.specular != 0) page.say("    toward the eye, e = {}", shown(lighting.to_eye));
    std::string sum = number(told.ambient);
    for (std::size_t i = 0; i < std::min(lighting.lights.size(), most_lights_shown); ++i) {
        const LightStory& light = lighting.lights[i];
        page.say("    light {}: n . l = {} . {} = {}", i, shown(lighting.normal), shown(light.toward),
                 number(light.n_dot_l));
        if (light.n_dot_l <= 0) page.say("      It is turned away from this light, which so adds 0.");
        if (light.n_dot_l > 0 && face.shading == Shading::toon)
            page.say("      rounded up to a multiple of 1 / {} bands: {}", material.bands, number(light.lambert));
        if (material.specular != 0) tell_highlight(page, material, light);
        sum += fmt::format(" + {} * {}", shown(light.color), number(light.lambert));
    }
    if (lighting.lights.size() > most_lights_shown)
        sum += fmt::format(" + {} more lights", lighting.lights.size() - most_lights_shown);
    page.say("    light = ambient + sum(light's color * max(0, n . l)) = {} = {}", sum, shown(lighting.light));
    if (material.specular != 0) page.say("    highlight = sum(light's color * shine) = {}", shown(lighting.highlight));
}

void tell_light(Page& page, const Explanation& told, const FaceStory& face, const FillStory& fill) {
    if (face.shading == Shading::unlit) return;
    page.say("  In camera space, n is the unit normal on the side that the eye sees, and l points to a light.");
    if (fill.lighting) {
        page.say("  At this pixel, with n mixed from the corners' normals by their shares:");
        tell_lighting(page, told, face, *fill.lighting);
    } else if (face.shading != Shading::gouraud && face.lighting) {
        page.say("  Once for the whole face:");
        tell_lighting(page, told, face, *face.lighting);
    }
    for (const CornerStory& corner : face.corners) {
        if (!corner.lighting) continue;
        page.say("  At vertex {}, on the screen at {}:", corner.vertex, shown(corner.screen));
        tell_lighting(page, told, face, *corner.lighting);
    }
}

void tell_texel(Page& page, const FillStory& fill) {
    if (!fill.texel || !fill.uv) return;
    page.say("  uv = the corners' uvs mixed by their shares = ({}, {})", number(fill.uv->x), number(fill.uv->y));
    if (fill.mip_level) page.say("  mip level = log2(texels a pixel), or 0 if less = {}", number(*fill.mip_level));
    page.say("  texel = {}, alpha {}, {}", shown(*fill.texel), number(fill.texel->a),
             fill.mip_level ? "mixed from those around the uv" : "the one nearest to the uv");
}

}  // namespace

void tell_shading(Page& page, const Explanation& told, const FaceStory& face, const FillStory& fill) {
    page.say("Shade: {}", scene_file::word_for(face.shading));
    tell_light(page, told, face, fill);
    const bool by_corner = face.shading == Shading::gouraud;
    page.say("  base = {} = {}",
             by_corner ? "each corner's color * light, mixed by their shares" : "its color, times any vertex colors",
             shown(fill.base));
    tell_texel(page, fill);

    std::string formula = "base", numbers = shown(fill.base);
    if (fill.texel) formula += " * texel", numbers += " * " + shown(*fill.texel);
    const std::optional<LightingStory>& lighting = fill.lighting ? fill.lighting : face.lighting;
    if (lighting && face.shading != Shading::unlit && !by_corner) {
        formula += " * light", numbers += " * " + shown(lighting->light);
        if (face.material.specular != 0) formula += " + highlight", numbers += " + " + shown(lighting->highlight);
    }
    if (by_corner && face.material.specular != 0) formula += " + the corners' highlights, mixed likewise", numbers = "";
    if (formula != "base" && !numbers.empty()) formula += " = " + numbers;
    if (face.material.fragment_shader) formula = "what its fragment function returns";
    page.say("  color = {} = {}", formula, shown(fill.color));
    if (face.material.alpha_cutoff)
        page.say("  An alpha below alpha_cutoff = {} counts as 0, any other as 1.",
                 number(*face.material.alpha_cutoff));
    if (fill.color.a != 1) page.say("  alpha = {}", number(fill.color.a));
}

}  // namespace pinhole::story
