// The ways in which a glTF may store its numbers, and the ways in which it may lie about them.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <random>

#include "glb.hpp"

namespace pinhole::test {
namespace {

const std::string plain_triangle = "0 0 0, 1 0 0, 0 1 0";

/// Random positions of one type, strided and patched at random. Gives what they stand for.
template <class Number>
std::vector<float> store_positions(Glb& glb, std::mt19937& dice) {
    const std::size_t count = 3 * (1 + dice() % 4), stride = 4 + 4 * (dice() % 3);
    const bool normalized = std::is_integral_v<Number> && dice() % 2 == 0, has_view = dice() % 4 != 0;
    const auto any = [&] {
        return std::is_integral_v<Number> ? static_cast<Number>(dice()) : static_cast<Number>(dice() % 99);
    };
    std::vector<Number> stored(count * stride);
    if (has_view) std::ranges::generate(stored, any);
    const std::size_t number = glb.attribute("POSITION") = glb.accessor<Number>(3, stored);
    glb.json["bufferViews"].back()["byteStride"] = stride * sizeof(Number);
    glb.json["accessors"][number].update(
        {{"count", count}, {"byteOffset", sizeof(Number)}, {"normalized", normalized}});
    if (!has_view) glb.json["accessors"][number].erase("bufferView");
    if (!has_view || dice() % 2 == 0) {
        const std::vector<std::uint16_t> place{static_cast<std::uint16_t>(dice() % count)};
        const std::vector<Number> value{any(), any(), any()};
        std::ranges::copy(value, &stored[place[0] * stride + 1]);
        glb.json["accessors"][number]["sparse"] = {
            {"count", 1},
            {"indices", {{"bufferView", glb.view(Glb::bytes_of(place))}, {"componentType", 5123}}},
            {"values", {{"bufferView", glb.view(Glb::bytes_of(value))}}}};
    }
    std::vector<float> meant;
    for (std::size_t i = 0; i < 3 * count; ++i) {
        const auto value = static_cast<float>(stored[i / 3 * stride + 1 + i % 3]);
        meant.push_back(normalized ? std::max(value / static_cast<float>(std::numeric_limits<Number>::max()), -1.0F)
                                   : value);
    }
    return meant;
}

void pack_with_meshopt(Glb& glb, std::size_t accessor, const std::string& packed, const Glb::Json& how) {
    const std::size_t view = glb.json["accessors"][accessor]["bufferView"] = glb.view(packed);
    Glb::Json extension = glb.json["bufferViews"][view];
    extension.update(how);
    glb.json["bufferViews"][view] = {
        {"buffer", 1}, {"byteLength", 999}, {"extensions", {{"EXT_meshopt_compression", extension}}}};
    glb.json["buffers"][1]["byteLength"] = 999;
    glb.json["extensionsRequired"] = {"EXT_meshopt_compression", "KHR_mesh_quantization"};
}

void add_meshopt_triangle(Glb& glb) {
    constexpr std::uint32_t one = 0xf5000800;  // As the exponential filter has it: 2 to the -11, times 0x800.
    const std::vector<std::uint32_t> positions{0, 0, 0, one, 0, 0, 0, one, 0};
    std::vector<unsigned char> room(4096);
    const auto first = [&](std::size_t size) { return std::string(Glb::bytes_of(room).substr(0, size)); };
    pack_with_meshopt(glb, glb.attribute("POSITION") = glb.empty_accessor(5126, 3, 3),
                      first(meshopt_encodeVertexBuffer(room.data(), room.size(), positions.data(), 3, 12)),
                      {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 3}, {"byteStride", 12}});
    const std::vector<unsigned> indices{0, 1, 2};
    pack_with_meshopt(glb, glb.primitive()["indices"] = glb.empty_accessor(5123, 1, 3),
                      first(meshopt_encodeIndexBuffer(room.data(), room.size(), indices.data(), 3)),
                      {{"mode", "TRIANGLES"}, {"count", 3}, {"byteStride", 2}});
}

void add_draco_triangle(Glb& glb, int index_type, int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const std::array<Vec3f, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(0), &yellow);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer packed;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    glb.attribute("POSITION") = glb.empty_accessor(5126, 3, 3);
    glb.attribute("COLOR_0") = glb.empty_accessor(5121, 3, 3);
    glb.primitive()["indices"] = glb.empty_accessor(index_type, 1, 3);
    glb.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", glb.view({packed.data(), packed.size()})},
        {"attributes", {{"POSITION", positions}, {"COLOR_0", colors}}}};
}

}  // namespace

TEST_CASE_FIXTURE(Folder, "a glTF accessor of any type may be normalized, strided, sparse or without a view") {
    std::mt19937 dice(1);
    for (int round = 0; round < 12; ++round) {
        for (const auto store :
             {store_positions<std::int8_t>, store_positions<std::uint8_t>, store_positions<std::int16_t>,
              store_positions<std::uint16_t>, store_positions<float>}) {
            Glb glb;
            const std::vector<float> meant = store(glb, dice);
            const Model model = load("m.glb", glb.file());
            const MeshData& mesh = model.parts.at(0).mesh.data();
            std::vector<float> read;
            for (const Vec3f& p : mesh.positions) {
                for (const double x : {p.x + mesh.origin.x, p.y + mesh.origin.y, p.z + mesh.origin.z})
                    read.push_back(static_cast<float>(x));
            }
            CHECK(read == meant);
        }
    }
}

TEST_CASE_FIXTURE(GlbFolder, "glTF's modes, and primitives that share their vertices") {
    attribute("POSITION") = accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    const auto corners_in_mode = [&](int mode) { return primitive()["mode"] = mode, corners_of(loaded()); };
    CHECK(corners_in_mode(1) == "0 0 0, 1 0 0; 0 1 0, 1 1 0");
    CHECK(corners_in_mode(2) == "0 0 0, 1 0 0; 1 0 0, 0 1 0; 0 1 0, 1 1 0; 1 1 0, 0 0 0");
    CHECK(corners_in_mode(5) == plain_triangle + "; 0 1 0, 1 0 0, 1 1 0");
    CHECK(corners_in_mode(6) == plain_triangle + "; 0 0 0, 0 1 0, 1 1 0");

    primitive()["indices"] = accessor<std::uint8_t>(1, {3, 2, 1});
    json["meshes"][0]["primitives"].push_back(Json(primitive()));
    primitive()["indices"] = accessor<std::uint16_t>(1, {0, 1, 2});
    const Model shared = loaded();
    CHECK(corners_of(shared) == plain_triangle + "; 1 1 0, 0 1 0, 1 0 0");
    CHECK(shared.parts.at(1).mesh.counts().vertices == 3);
}

TEST_CASE_FIXTURE(GlbFolder, "a glTF buffer may be a data URI") {
    attribute("POSITION") = accessor<std::uint8_t>(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    for (const char* uri : {"data:application/octet-stream;base64,AAAAAQAAAAEA", "data:,%00%00%00%01%00%00%00%01%00"}) {
        json["buffers"] = {{{"uri", uri}, {"byteLength", 9}}};
        CHECK(corners_of(load("m.gltf", json.dump())) == plain_triangle);
    }
}

TEST_CASE_FIXTURE(GlbFolder, "glTF packed by meshoptimizer") {
    add_meshopt_triangle(*this);
    CHECK(corners_of(loaded()) == plain_triangle);
    CHECK(report.warnings.empty());
    data[0] = '\x11';
    CHECK_SAYS(fault(), "bufferViews[0].extensions.EXT_meshopt_compression: the packed data is damaged");
    json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = 2'000'000'000;
    CHECK_SAYS(fault(), "more than its bytes can hold");
}

TEST_CASE_FIXTURE(Folder, "glTF packed by Draco, with any size of index") {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        for (const int index_type : {5121, 5123, 5125}) {
            Glb glb;
            add_draco_triangle(glb, index_type, method);
            const Image picture = front_of(load("m.glb", glb.file()));
            CHECK((picture.at(4, 3) == yellow && picture.at(3, 3).a == 0 && picture.at(7, 0).a == 0));
            glb.data.replace(12, 5, "\xff\xff\xff\xff\x03");
            CHECK_SAYS(refusal("m.glb", glb.file()),
                       "KHR_draco_mesh_compression: unpacked, the model takes more than the limit");
        }
    }
}

TEST_CASE_FIXTURE(GlbFolder, "glTF instances share a mesh, and count toward a limit before they are made") {
    with_triangle();
    json["nodes"][0]["translation"] = {0, 0, 5};
    Json& attributes = json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    attributes = {{"TRANSLATION", accessor(3, {0, 0, 0, 9, 0, 0})},
                  {"ROTATION", accessor(4, {0, 0, 0, 1, 0, 0, 1, 0})},
                  {"SCALE", accessor(3, {1, 1, 1, 2, 3, 1})}};
    const Model model = loaded();
    CHECK(corners_of(model) == "0 0 5, 1 0 5, 0 1 5; 9 0 5, 7 0 5, 9 -3 5");
    CHECK(model.parts.at(0).mesh == model.parts.at(1).mesh);

    attributes = {{"SCALE", empty_accessor(5126, 3, 1'000'001)}};
    CHECK_SAYS(fault(), "limit of 1000000 times");
    attributes = {{"SCALE", empty_accessor(5126, 3, 6000)}};
    primitive()["indices"] = empty_accessor(5125, 1, 30'000);
    options.max_triangles = 20'000;
    CHECK_SAYS(fault(), "60000000 triangles are more than the limit of 50000000");
}

TEST_CASE_FIXTURE(GlbFolder, "a bad glTF is refused with the place of its fault") {
    const Json sound = with_triangle().json;
    const auto with = [&](const char* pointer, const Json& value) {
        json = sound;
        json[Json::json_pointer(pointer)] = value;
        return fault();
    };
    CHECK_SAYS(with("/accessors/0/count", 6), "accessors[0]: its 6 rows end at byte 72");
    CHECK_SAYS(with("/accessors/0/count", nullptr), "accessors[0]: \"count\" is missing");
    CHECK_SAYS(with("/accessors/0/type", "VEC2"), "attributes.POSITION: accessor 0 has the wrong type");
    CHECK_SAYS(with("/accessors/1/count", 2), "TEXCOORD_0: it has 2 rows for 3 vertices");
    CHECK_SAYS(with("/accessors/0", {{"componentType", 5126}, {"type", "VEC3"}, {"count", 90'000'000}}),
               "accessors[0]: its count is more than the limit");
    CHECK_SAYS(with("/bufferViews/0/byteOffset", -4), "bufferViews[0].byteOffset: needs a whole number");
    CHECK_SAYS(with("/bufferViews/0/byteStride", 4), "bufferViews[0].byteStride");
    CHECK_SAYS(with("/nodes/0/mesh", 1), "nodes[0].mesh: index 1 is out of range: there are 1 meshes");
    CHECK_SAYS(with("/nodes/0/scale", {1, 1}), "nodes[0].scale: needs 3 numbers");
    CHECK_SAYS(with("/asset/version", "3.0"), "glTF 3.0 is not read");
    CHECK(with("/nodes/0/mesh", 0.0) == "loaded");
}

TEST_CASE_FIXTURE(Folder, "whatever is done to one value of a glTF, it loads or is refused by its name") {
    Glb sound;
    add_meshopt_triangle(sound);
    sound.attribute("JOINTS_0") = sound.accessor<std::uint8_t>(4, std::vector<std::uint8_t>(12));
    sound.attribute("WEIGHTS_0") = sound.accessor(4, std::vector<float>(12, 0.25F));
    sound.primitive()["targets"] = {{{"POSITION", 0}}};
    sound.json["nodes"][0].update({{"skin", 0}, {"weights", {0.5}}});
    sound.json["skins"] = {{{"joints", {0}}}};
    sound.json["animations"] = {{{"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "scale"}}}}}},
                                 {"samplers", {{{"input", sound.accessor(1, {0, 1, 2})}, {"output", 0}}}}}};
    REQUIRE(refusal("m.glb", sound.file()) == "loaded");
    const Glb::Json leaves = sound.json.flatten();
    for (const auto& leaf : leaves.items()) {
        for (const Glb::Json& value : {Glb::Json(), Glb::Json(3), Glb::Json(1e30), Glb::Json("x")}) {
            Glb changed = sound;
            changed.json[Glb::Json::json_pointer(leaf.key())] = value;
            const std::string outcome = refusal("m.glb", changed.file());
            CHECK((outcome == "loaded" || outcome.find("m.glb: ") != std::string::npos));
        }
    }
}

}  // namespace pinhole::test
