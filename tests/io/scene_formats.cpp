// Collada, FBX and 3DS, and the process that assimp runs in.
#if PINHOLE_ASSIMP

#include <fmt/core.h>

#include <csignal>

#include "fixtures.hpp"
#include "io/model/assimp/child.hpp"

namespace pinhole::test {
namespace {

const std::string collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color> 1 0.5 0 1 </color></diffuse>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="s"><float_array id="a" count="12">0 0 0 1 0 0 1 0 2 0 0 2</float_array>
<technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><vcount>4</vcount><p>0 1 2 3</p></polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n"><translate>0 5 0</translate><instance_geometry url="#g"><bind_material>
<technique_common><instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

const std::string fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
 }
}
Objects: {
 Geometry: 1, "Geometry::g", "Mesh" {
  Vertices: *12 {
   a: 0,0,0,1,0,0,1,0,2,0,0,2
  }
  PolygonVertexIndex: *4 {
   a: 0,1,2,-4
  }
 }
 Model: 2, "Model::m", "Mesh" {
  Version: 232
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",0,5,0
  }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
}
)";

const std::string placed_quad = "0 5 0, 1 5 0, 1 5 2, 0 5 2";

std::string three_ds(std::uint16_t last_corner) {
    const auto chunk = [](std::uint16_t id, const std::string& body) {
        return little_endian(id, static_cast<std::uint32_t>(body.size() + 6)) + body;
    };
    const std::string vertices = little_endian(std::uint16_t{3}, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 0.F, 2.F);
    const std::string faces =
        little_endian(std::uint16_t{1}, std::uint16_t{0}, std::uint16_t{1}, last_corner, std::uint16_t{0});
    return chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, std::string("a\0", 2) + chunk(0x4100, chunk(0x4110, vertices) +
                                                                                               chunk(0x4120, faces)))));
}

}  // namespace

TEST_CASE_FIXTURE(Folder, "Collada, FBX and 3DS keep their coordinates and polygons, and say which way is up") {
    for (const std::string& file : {collada, as_utf16(collada)}) {
        const Model model = load("m.dae", file);
        CHECK(corners_of(model) == placed_quad);
        CHECK(model.up == UpAxis::z);
        CHECK(model.parts[0].material.color == Color{1, 0.5, 0});
    }
    CHECK(load("m.dae", replaced(collada, "Z_UP", "Y_UP")).up == UpAxis::y);
    const std::string inverted =
        "</diffuse><transparent><color>1 1 1 1</color></transparent><transparency><float>0</float></transparency>";
    CHECK(load("m.dae", replaced(collada, "</diffuse>", inverted)).parts[0].material.opacity == 1);
    CHECK(corners_of(load("m.fbx", fbx)) == placed_quad);
    CHECK(load("m.fbx").up == UpAxis::z);
    CHECK(load("m.fbx", replaced(fbx, "\"\",2", "\"\",1")).up == UpAxis::y);
    CHECK(corners_of(load("m.3ds", three_ds(2))) == "0 0 0, 1 0 0, 1 0 2");
    CHECK(load("m.3ds").up == UpAxis::z);
}

TEST_CASE_FIXTURE(Folder, "bad Collada, FBX and 3DS files are refused") {
    CHECK_SAYS(refusal("m.dae", collada.substr(0, collada.size() - 20)), "m.dae");
    CHECK_SAYS(refusal("m.dae", replaced(collada, "2 3</p>", "2 4</p>")), "m.dae");
    CHECK_SAYS(refusal("m.dae", replaced(collada, "<translate>", "<instance_node url=\"#n\"/><translate>")), "m.dae");
    CHECK_SAYS(refusal("m.fbx", replaced(fbx, "2,-4", "2,-5")), "m.fbx");
    CHECK_SAYS(refusal("m.fbx", fbx.substr(0, fbx.size() / 2)), "m.fbx");
    CHECK_SAYS(refusal("m.3ds", three_ds(3)), "out of range");
    CHECK_SAYS(refusal("m.3ds", three_ds(2).substr(0, 70)), "m.3ds");
    CHECK_SAYS(refusal("m.fbx", "nonsense"), "m.fbx");
}

TEST_CASE("a child that dies ends only itself") {
    const model::Allowance allowance{.cpu_seconds = 10, .bytes = 1 << 30};
    std::string text;
    const auto receive = [&](model::Channel& channel) { channel.pass(text); };
    CHECK(run_in_child(
              allowance, [](model::Channel&) { std::raise(SIGKILL); }, receive) == model::Ending::crashed);
    CHECK(run_in_child(
              allowance, [](model::Channel&) { std::raise(SIGALRM); }, receive) == model::Ending::out_of_time);
    std::string long_text(200'000, 'x');
    CHECK(run_in_child(
              allowance, [&](model::Channel& channel) { channel.pass(long_text); }, receive) == model::Ending::done);
    CHECK((text == long_text));
}

}  // namespace pinhole::test

#endif
