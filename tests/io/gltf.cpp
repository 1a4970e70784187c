// glTF, held to its specification.
#include <fmt/format.h>

#include <cmath>

#include "fixtures.hpp"

namespace pinhole::test {

namespace {

/// A square that fills -1..1, with uvs as floats and as 16-bit fractions, and a color at each corner.
const std::string buffer = little_endian(-1.F, -1.F, 0.F, 1.F, -1.F, 0.F, 1.F, 1.F, 0.F, -1.F, 1.F, 0.F) +
                           little_endian(0.F, 1.F, 1.F, 1.F, 1.F, 0.F, 0.F, 0.F) + little_endian(0, 1, 2, 0, 2, 3) +
                           little_endian(0x80000000U, 0x8000ffffU, 0x0000ffffU, 0U) +
                           little_endian(0x80ff3700U, 0x80ff3700U, 0x80ff3700U, 0x80ff3700U);

const std::string square = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 3}, "indices": 2, "material": 0}]}],
"materials": [{}], "textures": [{"source": 0, "sampler": 0}], "samplers": [{}], "images": [{"uri": "a%20b.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"bufferView": 0, "byteOffset": 80, "componentType": 5125, "count": 6, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 104, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC2"},
  {"bufferView": 0, "byteOffset": 120, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}],
"bufferViews": [{"buffer": 0, "byteLength": 136}], "buffers": [{"uri": "my%20data.bin", "byteLength": 136}]})";

std::string with_material(const std::string& members) {
    return replaced(
        square, R"("materials": [{}])",
        R"("extensionsUsed": ["KHR_texture_transform", "KHR_materials_unlit"], "materials": [{)" + members + "}]");
}

std::string with_texture(const std::string& members = "") {
    return with_material(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0)" + members + "}}");
}

std::string with_nodes(const std::string& nodes) { return replaced(square, R"({"mesh": 0})", nodes); }

std::string chain_of(int nodes) {
    std::string text;
    for (int i = 1; i < nodes; ++i) text += fmt::format(R"({{"children": [{}]}}, )", i);
    return with_nodes(text + R"({"mesh": 0})");
}

std::string glb_with_its_picture() {
    const std::string png = as_text(encode_png(four_colors()));
    std::string data = buffer + png, json = with_texture();
    json = replaced(json, R"("uri": "a%20b.png")", R"("bufferView": 1, "mimeType": "image/png")");
    json = replaced(
        json, R"(136}], "buffers": [{"uri": "my%20data.bin", "byteLength": 136)",
        fmt::format(R"(136}}, {{"buffer": 0, "byteOffset": 136, "byteLength": {}}}], "buffers": [{{"byteLength": {})",
                    png.size(), data.size()));
    json.resize((json.size() + 3) / 4 * 4, ' ');
    data.resize((data.size() + 3) / 4 * 4);
    const auto size = [](std::size_t bytes) { return little_endian(static_cast<std::uint32_t>(bytes)); };
    return "glTF" + size(2) + size(28 + json.size() + data.size()) + size(json.size()) + "JSON" + json +
           size(data.size()) + std::string("BIN\0", 4) + data;
}

struct Gltf : Folder {
    Gltf() {
        write("in/my data.bin", buffer);
        save_png(four_colors(), *this / "in/a b.png");
    }

    Model model(const std::string& json) { return load("in/m.gltf", json); }
    Part part(const std::string& json) { return model(json).parts.at(0); }
    std::string fault(const std::string& json) { return refusal("in/m.gltf", json); }
};

}  // namespace

TEST_CASE_FIXTURE(Gltf, "glTF textures stand upright, from a file or embedded") {
    CHECK(front_of(model("\xef\xbb\xbf" + with_texture()), 2) == four_colors());
    CHECK(report.files.size() == 3);
    CHECK(front_of(load("m.GLB", glb_with_its_picture()), 2) == four_colors());
    CHECK(!model(replaced(square, R"(, "material": 0)", "")).has_colors);
}

TEST_CASE_FIXTURE(Gltf, "glTF nodes place one shared mesh") {
    const Model placed =
        model(with_nodes(R"({"translation": [10, 0, 0], "children": [1, 2]}, {"mesh": 0, "scale": [2, 3, 1]},
                                             {"mesh": 0, "rotation": [0, 0.70710678, 0, 0.70710678]})"));
    CHECK(corners_of(placed) ==
          "8 -3 0, 12 -3 0, 12 3 0; 8 -3 0, 12 3 0, 8 3 0; 10 -1 1, 10 -1 -1, 10 1 -1; 10 -1 1, 10 1 -1, 10 1 1");
    CHECK(placed.parts[0].mesh == placed.parts[1].mesh);
    CHECK(placed.up == UpAxis::y);
}

TEST_CASE_FIXTURE(Gltf, "glTF nodes in map coordinates keep their places") {
    const std::string nodes = R"({"mesh": 0, "translation": [5000000.1, 0, 0]}, {"children": [2]},
                                 {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5000000.2, 0, 0, 1]})";
    const Model placed = model(replaced(with_nodes(nodes), R"("nodes": [0])", R"("nodes": [1, 0])"));
    CHECK(placed.parts.at(0).transform.origin.x == 5000000.2);
    CHECK(placed.parts.at(1).transform.origin.x == 5000000.1);
}

TEST_CASE_FIXTURE(Gltf, "a glTF mesh rests as its morph weights and joints say") {
    const std::string doubled =
        replaced(square, R"("material": 0}])", R"("targets": [{"POSITION": 0}]}], "weights": [1])");
    CHECK(corners_of(model(doubled)) == "-2 -2 0, 2 -2 0, 2 2 0; -2 -2 0, 2 2 0, -2 2 0");

    std::string skin(16, '\0');
    for (int vertex = 0; vertex < 4; ++vertex) skin += little_endian(1.F, 0.F, 0.F, 0.F);
    for (int i = 0; i < 16; ++i) skin += little_endian(i % 5 == 0 ? 1.F : 0.F);
    write("in/my data.bin", buffer + skin);
    std::string json =
        replaced(with_nodes(R"({"name": "a", "mesh": 0, "skin": 0, "translation": [9, 9, 9], "children": [1]},
                                              {"name": "a", "translation": [-9, -9, -4]})"),
                 "136", "280");
    json = replaced(json, R"("POSITION": 0)", R"("POSITION": 0, "JOINTS_0": 5, "WEIGHTS_0": 6)");
    json = replaced(json, R"("VEC4"}],)", R"("VEC4"},
        {"bufferView": 0, "byteOffset": 136, "componentType": 5121, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 152, "componentType": 5126, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 216, "componentType": 5126, "count": 1, "type": "MAT4"}],
        "skins": [{"joints": [1], "inverseBindMatrices": 7}],)");
    CHECK(corners_of(model(json)) == "-1 -1 5, 1 -1 5, 1 1 5; -1 -1 5, 1 1 5, -1 1 5");
}

TEST_CASE_FIXTURE(Gltf, "glTF's linear colors become sRGB") {
    for (const double linear : {0.0, 0.002, 0.0032, 0.05, 0.2, 0.5, 0.99, 1.0}) {
        const Color color =
            part(with_material(fmt::format(R"("pbrMetallicRoughness": {{"baseColorFactor": [{}, 0, 1, 1]}})", linear)))
                .material.color;
        CHECK(color.r ==
              doctest::Approx(linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055));
    }
    CHECK(front_of(model(replaced(square, R"("POSITION": 0)", R"("POSITION": 0, "COLOR_0": 4)"))).at(1, 1) ==
          Pixel{0, 128, 255, 255});
}

TEST_CASE_FIXTURE(Gltf, "glTF alpha modes, sides and unlit materials") {
    const auto alpha = [&](const std::string& mode) {
        return front_of(model(with_material(R"("pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]})" + mode)))
            .at(1, 1)
            .a;
    };
    CHECK(alpha("") == 255);
    CHECK(alpha(R"(, "alphaMode": "BLEND")") == 102);
    CHECK(alpha(R"(, "alphaMode": "MASK")") == 0);
    CHECK(alpha(R"(, "alphaMode": "MASK", "alphaCutoff": 0.3)") == 255);
    CHECK(part(square).material.cull == Cull::back);
    const Material glowing =
        part(with_material(R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [0, 1, 0])"))
            .material;
    CHECK((glowing.color == Color{0, 0, 0} && glowing.emission == Color{0, 1, 0}));
    CHECK(part(with_material(R"("doubleSided": true)")).material.cull == Cull::none);
    const Material unlit =
        part(with_material(R"("emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_unlit": {}})")).material;
    CHECK((unlit.shading == Shading::unlit && unlit.emission == Color{0, 0, 0}));
}

TEST_CASE_FIXTURE(Gltf, "glTF texture transforms, channels and samplers") {
    const auto transformed = [](const std::string& members) {
        return with_texture(R"(, "extensions": {"KHR_texture_transform": {)" + members + "}}");
    };
    // In glTF's own terms (u, v) goes to (0.25 + 3v, 0.5 - 2u), and its v is 1 less ours.
    CHECK(uvs_of(part(transformed(R"("offset": [0.25, 0.5], "rotation": 1.57079633, "scale": [2, 3])"))) ==
          "3.25 0.5, 3.25 2.5, 0.25 2.5, 3.25 0.5, 0.25 2.5, 0.25 0.5");
    const std::string second_channel = "0 0.5, 1 0.5, 1 1, 0 0.5, 1 1, 0 1";
    CHECK(uvs_of(part(with_texture(R"(, "texCoord": 1)"))) == second_channel);

    const auto top_row = [&](const std::string& sampler) {
        const Image picture = front_of(
            model(replaced(transformed(R"("scale": [2, 1])"), R"("samplers": [{)", R"("samplers": [{)" + sampler)), 4);
        return std::vector<Pixel>{picture.at(2, 0), picture.at(3, 0)};
    };
    CHECK(top_row("") == std::vector{red, green});
    CHECK(top_row(R"("wrapS": 33071)") == std::vector{green, green});
    CHECK(top_row(R"("wrapS": 33648)") == std::vector{green, red});
    CHECK(part(replaced(with_texture(), R"("samplers": [{)", R"("samplers": [{"magFilter": 9728)")).material.filter ==
          Filter::nearest);
}

TEST_CASE_FIXTURE(Gltf, "a glTF reads nothing from outside its folder") {
    write("private.bin", buffer);
    save_png(four_colors(), *this / "private.png");
    const std::string outside_buffer = replaced(square, "my%20data", "../private");
    CHECK_SAYS(fault(outside_buffer), "--asset-root");
    CHECK(!part(replaced(with_texture(), "a%20b", "../private")).material.texture);
    CHECK_SAYS(report.warnings.at(0), "private.png");
    options.asset_root = *this / "";
    CHECK(fault(outside_buffer) == "loaded");
}

TEST_CASE_FIXTURE(Gltf, "a bad glTF is refused") {
    CHECK(fault(chain_of(256)) == "loaded");
    CHECK_SAYS(fault(chain_of(257)), "limit of 256");
    CHECK_SAYS(fault(with_nodes(R"({"children": [1]}, {"children": [0], "mesh": 0})")), "circle");
    CHECK_SAYS(fault(with_nodes(R"({"children": [1, 1]}, {"mesh": 0})")), "two parents");
    CHECK_SAYS(fault(square.substr(0, 100)), "m.gltf:3:");
    CHECK_SAYS(fault(replaced(square, R"("count": 4)", R"("count": 3)")), "out of range");
    CHECK_SAYS(fault(replaced(square, R"("count": 6)", R"("count": 5)")), "middle of a triangle");
    CHECK_SAYS(fault(replaced(square, R"("count": 4)", R"("count": 2000000000)")), "m.gltf");
    CHECK_SAYS(fault(replaced(square, "136", "140")), "cut short");
    CHECK_SAYS(fault(replaced(square, R"("scene": 0)", R"("extensionsRequired": ["ACME_mesh_packing"])")),
               "ACME_mesh_packing");
    const std::string glb = glb_with_its_picture();
    for (const std::size_t size : {std::size_t{7}, glb.size() / 2, glb.size() - 1})
        CHECK_SAYS(refusal("m.glb", glb.substr(0, size)), "cut short");
}

#if !PINHOLE_ASSIMP
TEST_CASE_FIXTURE(Folder, "a build without assimp says so") {
    for (const char* name : {"m.dae", "m.fbx"}) CHECK_SAYS(refusal(name, "anything"), "PINHOLE_ASSIMP");
}
#endif

}  // namespace pinhole::test
