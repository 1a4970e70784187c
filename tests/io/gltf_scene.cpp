// What a model keeps of a glTF: nodes, animations, materials, lights and textures.
#include <numbers>

#include "glb.hpp"
#include "image/mipmaps.hpp"

namespace pinhole::test {
namespace {

Pixel first_texel(const Texture& texture) {
    const Mipmaps& maps = *texture.mipmaps();
    return maps.texels[maps.levels[0].first].own;
}

Glb::Json& give_material(Glb& glb, const char* json) {
    glb.with_triangle().primitive()["material"] = 0;
    return glb.json["materials"][0] = Glb::Json::parse(json);
}

}  // namespace

TEST_CASE_FIXTURE(GlbFolder, "a glTF keeps the named nodes of its scene, parents first") {
    with_triangle();
    json["nodes"] = Json::parse(R"([{"name": "hand", "mesh": 0}, {"name": "unused", "mesh": 0},
        {"name": "arm", "children": [0, 3]}, {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}])");
    json["scenes"] = {{{"nodes", {2}}}};
    const Model model = loaded();
    const std::vector<Node>& nodes = model.rig.data().nodes;
    REQUIRE((nodes.size() == 3 && model.parts.size() == 2));
    CHECK((nodes[0].name == "arm" && nodes[1].name == "hand" && nodes[1].parent == 0));
    CHECK((model.parts[0].node == 1 && model.parts[0].visible && !model.parts[1].visible));
    json.erase("nodes"), json.erase("scenes");
    CHECK(corners_of(loaded()) == "0 0 0, 1 0 0, 0 1 0");
}

TEST_CASE_FIXTURE(GlbFolder, "each node poses a glTF mesh by its own skin and weights") {
    with_triangle();
    attribute("JOINTS_0") = accessor<std::uint8_t>(4, {0, 0, 0, 0, 0, 1, 0, 0, 1, 9, 9, 9});
    attribute("WEIGHTS_0") = accessor<std::uint8_t>(4, {255, 0, 0, 0, 100, 100, 0, 0, 255, 0, 0, 0});
    primitive()["targets"] = {{{"POSITION", 0}}};
    json["meshes"][0]["weights"] = {1};
    json["nodes"] = Json::parse(
        R"([{"mesh": 0, "skin": 0, "weights": [0]}, {"mesh": 0, "translation": [0, 0, 1]}, {}, {"translation": [0, 0, 4]}])");
    json["skins"] = {{{"joints", {2, 3}}}};
    json["scenes"] = {{{"nodes", {0, 1}}}};
    CHECK(corners_of(loaded()) == "0 0 0, 1 0 2, 0 1 4; 0 0 1, 2 0 1, 0 2 1");
    json["skins"][0]["joints"] = {2};
    CHECK_SAYS(fault(), "nodes[0].skin: its mesh's joint 1 is out of range");
}

TEST_CASE_FIXTURE(GlbFolder, "a glTF's animations play from a scene file, by name or number") {
    with_triangle();
    json["nodes"][0]["matrix"] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    const Json sampler{{"input", accessor(1, {0, 2})}, {"output", accessor(3, {0, 0, 0, 4, 0, 0})}};
    const Json by_pointer = Json::parse(
        R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}}})");
    json["animations"] = {
        {{"name", "Grow"},
         {"samplers", {sampler}},
         {"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "scale"}}}}}}},
        {{"name", "Slide"}, {"samplers", {sampler}}, {"channels", {{{"sampler", 0}, {"target", by_pointer}}}}}};
    const Transform halfway = pose(loaded().rig, 1, 1).transforms[0];
    CHECK(halfway.origin.x == 2);
    CHECK(halfway.x.y == doctest::Approx(2));

    const auto playing = [&](const std::string& keys) {
        write("s.toml", "[[object]]\nfile = 'm.glb'\n" + keys);
        try {
            return std::to_string(load_scene(*this / "s.toml").objects[0].animation.value_or(99));
        } catch (const Error& error) {
            return std::string(error.what());
        }
    };
    CHECK(playing("") == "99");
    CHECK(playing("animation = 'Slide'") == "1");
    CHECK(playing("animation = 0") == "0");
    CHECK_SAYS(playing("animation = 'Run'"),
               R"(s.toml:3: there is no animation "Run"; the model has 0 "Grow", 1 "Slide")");
    CHECK_SAYS(playing("animation = true"), "a name in quotes, or a number");

    json["animations"][1]["samplers"][0]["input"] = accessor(1, {2, 0});
    CHECK(loaded().rig.data().animations.at(0).tracks.size() == 1);
    CHECK_SAYS(report.warnings.at(0), "animations[1].samplers[0].input: needs times that are in order");
}

TEST_CASE_FIXTURE(GlbFolder, "a glTF material keeps its factors and maps") {
    texture(four_colors());
    give_material(*this, R"({"name": "lacquer", "emissiveFactor": [1, 0, 0], "emissiveTexture": {"index": 0},
        "pbrMetallicRoughness": {"metallicFactor": 0.25, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 1.25},
            "KHR_materials_specular": {"specularColorFactor": [4, 1, 0]},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessTexture": {"index": 0}},
            "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0]}, "KHR_materials_transmission": {"transmissionFactor": 1},
            "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 7}}})");
    attribute("NORMAL") = accessor(3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
    attribute("TANGENT") = accessor(4, {1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1});
    const Part part = loaded().parts.at(0);
    const Material& m = part.material;
    CHECK((m.name == "lacquer" && m.metallic == 0.25F && m.roughness == 1 && m.ior == 1.25F && m.clearcoat == 0.75F));
    CHECK((m.emission == Color{1, 0, 0} && m.emission_strength == 8 && m.normal_scale == 2 &&
           m.occlusion_strength == 0.5F));
    CHECK((m.sheen == 1 && m.sheen_color == Color{0, 1, 0} && m.transmission == 1 && m.thickness == 3 &&
           m.attenuation_distance == 7));
    CHECK(m.reflectance_color.r == doctest::Approx(1.8248).epsilon(1e-4));
    for (const Texture& map :
         {m.emission_texture, m.metallic_roughness_texture, m.occlusion_texture, m.clearcoat_roughness_texture})
        CHECK((map && map == m.normal_texture));
    CHECK((!m.texture && !m.sheen_color_texture && part.mesh.data().tangents.at(2).handedness == -1));
}

TEST_CASE_FIXTURE(GlbFolder, "specular and glossiness become a dielectric's reflectance and roughness") {
    texture(Image(1, 1, {10, 20, 30, 200}));
    give_material(*this, R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1],
        "specularFactor": [1, 0, 0], "glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}}})");
    const Material m = loaded().parts.at(0).material;
    CHECK((m.color == Color{0, 1, 0} && m.reflectance_color == Color{1, 0, 0} && m.ior == 0 && m.metallic == 0 &&
           m.roughness == 1));
    CHECK(first_texel(m.metallic_roughness_texture).g == 155);
    CHECK(first_texel(m.reflectance_color_texture).b == 30);
}

TEST_CASE_FIXTURE(GlbFolder, "each of a glTF's maps is laid on by its own uvs and transform") {
    texture(four_colors());
    Json& material = give_material(*this, R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [3, 1]}}},
        "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1}}}})");
    attribute("TEXCOORD_1") = accessor(2, {0, 0, 0.5F, 0.25F, 0, 0});
    for (const double scale : {1.0, -2.0, 0.0}) {
        material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {
            {"scale", {scale, 4}}, {"offset", {1, 0}}};
        const Part part = loaded().parts.at(0);
        const auto read_at_corner = [&](const Texture& map) {
            const auto& [u_axis, v_axis, offset, second] = map.mapping();
            const auto [u, v] = (second ? part.mesh.data().second_uvs : part.mesh.data().uvs).at(1);
            return Vec2f{u_axis.x * u + v_axis.x * v + offset.x, u_axis.y * u + v_axis.y * v + offset.y};
        };
        CHECK(read_at_corner(part.material.texture) == Vec2f{static_cast<float>(1 + scale), -3});
        CHECK(read_at_corner(part.material.normal_texture) == Vec2f{3.5F, -0.25F});
        CHECK(read_at_corner(part.material.occlusion_texture) == Vec2f{0.5F, 0.75F});
    }
}

TEST_CASE_FIXTURE(GlbFolder, "a glTF's lights stand at their nodes") {
    with_triangle();
    json["extensions"]["KHR_lights_punctual"]["lights"] = Json::parse(
        R"([{"type": "spot", "color": [0, 1, 0], "intensity": 10, "range": 5, "spot": {}}, {"type": "directional"}])");
    add("nodes",
        Json::parse(
            R"({"translation": [1, 2, 3], "rotation": [0, 1, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    add("nodes", Json::parse(R"({"extensions": {"KHR_lights_punctual": {"light": 1}}})"));
    write("m.glb", file());
    const std::vector<Light> lights = load_scene(*this / "m.glb").objects.at(0).lights;
    const Light &spot = lights.at(0), &sun = lights.at(1);
    CHECK((spot.position.value_or(Vec3{}).y == 2 && spot.direction.value_or(Vec3{}).z == 1 && spot.range == 5 &&
           spot.color == Color{0, 1, 0}));
    CHECK(spot.strength == doctest::Approx(10 / std::numbers::pi));
    CHECK(spot.cone.value_or(Cone{0, 0}).outer == doctest::Approx(45));
    CHECK((!sun.position && sun.direction.value_or(Vec3{}).z == -1));
}

TEST_CASE_FIXTURE(GlbFolder, "what is not read of a glTF is named in a warning") {
    give_material(*this, R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    json["extensionsUsed"] = {"KHR_xmp_json_ld", "KHR_materials_iridescence", "KHR_texture_basisu"};
    json["extensionsRequired"] = {"KHR_materials_iridescence", "KHR_texture_basisu"};
    json["images"] = {{{"bufferView", view("\xabKTX 20")}}};
    json["textures"][0]["extensions"]["KHR_texture_basisu"]["source"] = 0;
    CHECK(!loaded().parts.at(0).material.texture);
    REQUIRE(report.warnings.size() == 2);
    CHECK_SAYS(report.warnings[0], "KHR_materials_iridescence");
    CHECK_SAYS(report.warnings[1], "KHR_texture_basisu");
    options.missing_is_error = true;
    CHECK_SAYS(fault(), "KHR_texture_basisu");
#if PINHOLE_WEBP
    json["images"] = {{{"bufferView", view(as_text(encode_webp(Image(1, 1, green))))}}};
    json["textures"][0]["extensions"] = {{"EXT_texture_webp", {{"source", 0}}}};
    CHECK(first_texel(loaded().parts.at(0).material.texture) == green);
#endif
}

TEST_CASE_FIXTURE(GlbFolder, "a map is decoded when it is first read, and a color while the model loads") {
    texture(four_colors());
    data[40] = 'x';
    Json& material = give_material(*this, R"({"occlusionTexture": {"index": 0}})");
    const Texture damaged = loaded().parts.at(0).material.occlusion_texture;
    CHECK_THROWS_AS(damaged.mipmaps(), Error);
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    CHECK_SAYS(fault(), "m.glb: the texture \"image 0\"");
}

TEST_CASE_FIXTURE(Folder, "models that show one picture share its texture, until it changes") {
    const std::string panel = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n";
    write("m.mtl", "newmtl a\nmap_Kd a.png\n");
    save_png(Image(1, 1, red), *this / "a.png");
    const auto texture_of = [&](const char* name) { return load(name, panel).parts.at(0).material.texture; };
    const std::weak_ptr first = texture_of("1.obj").store();
    CHECK(texture_of("2.obj").store() == first.lock());
    save_png(Image(1, 1, blue), *this / "a.png");
    CHECK(first_texel(texture_of("1.obj")) == blue);
    CHECK(first.expired());

    // A wide strip under a tall mask.
    save_png(Image(16384, 1, red), *this / "a.png");
    save_png(Image(1, 16384, {9, 9, 9, 255}), *this / "mask.png");
    write("m.mtl", "newmtl a\nmap_Kd a.png\nmap_d mask.png\n");
    const Texture masked = texture_of("1.obj");
    CHECK(masked.mipmaps()->levels[0].width * masked.mipmaps()->levels[0].height <= 1024 * 1024);
    CHECK(first_texel(masked) == Pixel{255, 0, 0, 9});
}

}  // namespace pinhole::test
