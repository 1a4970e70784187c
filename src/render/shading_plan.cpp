#include "render/shading_plan.hpp"

#include <cmath>

#include "light/lighting.hpp"
#include "pipeline/material_keys.hpp"
#include "render/placement.hpp"

namespace pinhole {
namespace {

bool is_lit_by_pixel(Shading shading) { return shading >= Shading::phong; }

void choose_color(DrawCall& call, Form form) {
    const Material& material = *call.material;
    const Clusters& clusters = *call.clusters;
    const bool over_fill = form == Form::edges && material.draw == Draw::fill_and_wire;
    const bool in_wire_color = over_fill || (material.wire_color && clusters.elements->corners_each == 2);
    call.color = in_wire_color ? material.wire_color.value_or(Color{0, 0, 0}) : material.color;
    call.color.a *= material.opacity;
    call.has_vertex_colors = clusters.color != 0 && !in_wire_color;
    if (in_wire_color || !material.texture) return;
    call.texture = material.texture.mipmaps();
    if (material.alpha_cutoff.value_or(1) <= 0 && !material.fragment_shader)
        call.texture = &without_alpha(material.texture);
}

/// Whether the material, before any fragment function, has one alpha all over.
bool has_one_alpha(const DrawCall& call) {
    return call.material->alpha_cutoff.value_or(1) <= 0 ||
           ((!call.has_vertex_colors || call.clusters->opaque) && (call.texture == nullptr || call.texture->opaque));
}

float alpha_after_cutoff(const DrawCall& call) {
    const std::optional<float>& cutoff = call.material->alpha_cutoff;
    return !cutoff ? call.color.a : call.color.a < *cutoff ? 0.0F : 1.0F;
}

void choose_attributes(DrawCall& call, bool needs_normals) {
    const Material& material = *call.material;
    const Clusters& clusters = *call.clusters;
    const bool is_flat = call.shading == Shading::flat;
    const bool lit_early = !call.shades_pixels && call.shading != Shading::unlit;
    const bool has_maps = call.is_glass || ((call.shades_pixels || call.glows) && !maps_of(call).empty());
    const bool has_vertex_normals = clusters.normal != 0 && !is_flat;
    needs_normals = needs_normals && call.stroke_width == 0;
    call.needs_tangents =
        is_lit_by_pixel(call.shading) && clusters.uv != 0 &&
        (material.normal_texture || (call.shading == Shading::physical && material.clearcoat_normal_texture));

    const auto bit = [](int attribute, bool wanted) { return wanted ? 1 << attribute : 0; };
    const bool has_values = clusters.values != 0 && material.fragment_shader;
    call.of_vertices = static_cast<std::uint8_t>(
        bit(color_attribute, true) | bit(highlight_attribute, lit_early && !is_flat && material.specular != 0) |
        bit(normal_attribute, needs_normals && has_vertex_normals) |
        bit(uv_attribute, clusters.uv != 0 && (call.texture != nullptr || has_maps || material.fragment_shader)) |
        bit(tangent_attribute, call.needs_tangents && clusters.tangent != 0 && has_vertex_normals) |
        bit(values_attribute, has_values) | bit(values_attribute + 1, has_values));
    call.of_faces = static_cast<std::uint8_t>(
        bit(face_light, lit_early && is_flat) | bit(face_highlight, lit_early && is_flat && material.specular != 0) |
        bit(face_normal, needs_normals && !has_vertex_normals) | bit(face_middle, is_flat && call.shades_pixels));
}

/// A depth pass shades only to find holes, and lights only for a fragment function, which may go by its color.
bool plan_depths(DrawCall& call, const DepthPass& pass) {
    const Material& material = *call.material;
    call.is_glass = pass.is_for_light && lets_light_through(material);
    if (call.is_glass && !material.transmission_texture) return false;
    if (!material.fragment_shader && has_one_alpha(call) && !call.is_glass) {
        if (alpha_after_cutoff(call) <= pass.hole_alpha) return false;
        const bool is_flat = call.shading == Shading::flat;
        plan_coverage(call, call.stroke_width > 0 ? Layer::strokes : Layer::opaque);
        if (!pass.with_normals || call.stroke_width > 0) return true;
        is_flat || call.clusters->normal == 0 ? call.of_faces = 1 << face_normal
                                              : call.of_vertices = 1 << normal_attribute;
        return true;
    }
    call.layer = Layer::translucent;
    if (call.shading == Shading::physical || (!material.fragment_shader && call.shading != Shading::flat))
        call.shading = Shading::unlit;
    call.shades_pixels = is_lit_by_pixel(call.shading);
    call.needs_position = !!material.fragment_shader;
    choose_attributes(call, pass.with_normals || material.fragment_shader);
    return true;
}

}  // namespace

void check_material(const Material& material, const Scene& scene, std::size_t object) {
    const auto need = [&](bool holds, std::string_view key, const char* rule) {
        if (!holds) throw Error(object_label(scene, object) + ": " + std::string(key) + rule);
    };
    static_assert(limits::stroke == 1024);
    need(material.line_width > 0 && material.line_width <= limits::stroke && material.point_size > 0 &&
             material.point_size <= limits::stroke,
         "line_width and point_size", " must be greater than 0 and at most the limit of 1024 pixels");
    need(material.bands >= 1, "bands", " must be 1 or more");
    const Color& c = material.color;
    need(std::isfinite(c.r + c.g + c.b + c.a + material.opacity + material.specular + material.shininess),
         "its color, opacity, specular or shininess", " is not a finite number");
    if (material.shading != Shading::physical) return;
    for_each_material_key([&]<class Field>(const MaterialKey& key, Field Material::*member) {
        if constexpr (std::is_same_v<Field, float>) {
            need(key.group == KeyGroup::surface ||
                     (key.range.low <= material.*member && material.*member <= key.range.high),
                 key.name, " is out of its range");
        }
    });
}

bool lets_light_through(const Material& material) {
    return material.shading == Shading::physical && material.transmission * (1 - material.metallic) > 0.5F;
}

bool blocks_all_light(const MeshStore& mesh, const Material& material) {
    const Form form = form_for(mesh, material);
    DrawCall call{};
    call.material = &material;
    call.clusters = &mesh.clusters(form);
    choose_color(call, form);
    return plan_depths(call, pass_for_light) && call.layer == Layer::opaque;
}

void plan_coverage(DrawCall& call, Layer layer) {
    static const Material nothing;
    call.material = &nothing;
    call.layer = layer;
    call.shading = Shading::unlit;
    call.has_vertex_colors = false;
    call.texture = nullptr;
    call.is_plain = true;
}

bool plan_shading(DrawCall& call, Form form, bool on_screen, const Frame& frame) {
    const Material& material = *call.material;
    const Lighting& lighting = frame.lighting;
    const bool is_stroke = call.stroke_width > 0;
    call.shading = is_stroke || on_screen ? Shading::unlit : material.shading;
    choose_color(call, form);
    if (frame.output.depths) return plan_depths(call, *frame.output.depths);

    const bool is_lit = call.shading != Shading::unlit;
    const bool is_physical = call.shading == Shading::physical;
    call.glows = !is_stroke && !on_screen && glows(material);
    call.is_glass = is_physical && material.transmission > 0;
    call.shades_pixels = is_lit_by_pixel(call.shading) || (is_lit && !lighting.shadows.empty());
    const bool is_lit_in_place =
        lighting.has_positions || !lighting.shadows.empty() || (is_physical && lighting.has_occlusion);
    call.needs_position =
        !on_screen && (lighting.fog || material.fragment_shader || (call.shades_pixels && is_lit_in_place));

    const bool is_solid =
        has_one_alpha(call) && !call.is_glass && (call.color.a >= 1 || material.alpha_cutoff.value_or(1) <= 0);
    call.is_plain = call.shading <= Shading::flat && !call.has_vertex_colors && call.texture == nullptr &&
                    !material.fragment_shader && !call.needs_position && !call.glows;
    if (call.is_plain) {
        call.color.a = alpha_after_cutoff(call);
    } else {
        choose_attributes(call, call.shades_pixels || material.fragment_shader);
    }
    const bool is_opaque = (is_solid || (call.is_plain && call.color.a >= 1)) && !material.fragment_shader;
    call.may_be_opaque = is_solid && !is_opaque;
    call.layer = on_screen    ? Layer::overlay
                 : !is_opaque ? Layer::translucent
                 : is_stroke  ? Layer::strokes
                              : Layer::opaque;
    return true;
}

std::vector<const Texture*> maps_of(const DrawCall& call) {
    const Material& material = *call.material;
    std::vector<const Texture*> maps;
    for_each_material_key([&]<class Field>(const MaterialKey& key, Field Material::*member) {
        if constexpr (std::is_same_v<Field, Texture>) {
            const bool is_read = key.group == KeyGroup::emission       ? call.glows
                                 : member == &Material::normal_texture ? is_lit_by_pixel(call.shading)
                                                                       : call.shading == Shading::physical;
            if (is_read && material.*member && member != &Material::texture) maps.push_back(&(material.*member));
        }
    });
    return maps;
}

}  // namespace pinhole
