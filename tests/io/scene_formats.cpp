// Collada, FBX and 3DS, and the helper that assimp runs in.
#if PINHOLE_ASSIMP

#include <fmt/format.h>

#include <atomic>
#include <cstdlib>
#include <locale>
#include <sstream>
#include <thread>

#include "fixtures.hpp"
#include "io/model/assimp/message.hpp"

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

TEST_CASE_FIXTURE(Folder, "a Collada file's animations play together, and its doubled faces show their own sides") {
    const auto source = [](const std::string& id, const char* name, const char* values) {
        return fmt::format(
            "<source id='{0}'><float_array id='{0}a' count='2'>{2}</float_array><technique_common>"
            "<accessor source='#{0}a' count='2'><param name='{1}' type='float'/></accessor>"
            "</technique_common></source>",
            id, name, values);
    };
    const auto animation = [&](const std::string& node, const char* times) {
        return fmt::format(
            "<animation id='{0}m'>{1}{2}<sampler id='{0}s'><input semantic='INPUT' source='#{0}t'/>"
            "<input semantic='OUTPUT' source='#{0}x'/></sampler><channel source='#{0}s' target='{0}/at.X'/>"
            "</animation>",
            node, source(node + "t", "TIME", times), source(node + "x", "X", "0 8"));
    };
    std::string file = replaced(collada, "<translate>", "<translate sid='at'>");
    file =
        replaced(file, "</visual_scene>", "<node id='o'><translate sid='at'>0 0 0</translate></node></visual_scene>");
    file = replaced(file, "<library_effects>",
                    "<library_animations>" + animation("n", "0 2") + animation("o", "0 4") +
                        "</library_animations><library_effects>");
    file = replaced(file, "</mesh>",
                    "<polylist count='1' material='b'><input semantic='VERTEX' source='#v' offset='0'/>"
                    "<vcount>4</vcount><p>3 2 1 0</p></polylist></mesh>");
    file = replaced(file, "</library_materials>",
                    "<material id='b'><instance_effect url='#e'/></material></library_materials>");
    file = replaced(file, "<instance_material ", "<instance_material symbol='b' target='#b'/><instance_material ");
    const Model model = load("m.dae", file);
    REQUIRE(model.rig.data().animations.size() == 1);
    CHECK(model.rig.data().animations[0].seconds() == 4);
    CHECK(pose(model.rig, 0, 1).transforms.at(model.parts.at(0).node.value()).origin.x == doctest::Approx(4));
    CHECK((model.parts.at(0).material.cull == Cull::back && model.parts.at(1).material.cull == Cull::back));
}

TEST_CASE_FIXTURE(Folder, "a helper that is missing, foreign, slow or crashes gives an error") {
    const auto with_helper = [&](const std::string& script) {
        const std::filesystem::path helper = *this / (script.empty() ? "absent" : "helper");
        if (!script.empty()) {
            write("helper", "#!/bin/sh\n" + script + "\n");
            std::filesystem::permissions(helper, std::filesystem::perms::owner_all);
        }
        ::setenv("PINHOLE_ASSIMP_HELPER", helper.c_str(), 1);
        // More than a socket holds, so that the helper ends while it is being written to.
        std::string message = refusal("m.fbx", fbx + std::string(1 << 20, ' '));
        ::unsetenv("PINHOLE_ASSIMP_HELPER");
        return message;
    };
    const std::string greet = "printf '" + std::string(assimp::greeting) + "'\n";
    CHECK_SAYS(with_helper(""), "pinhole-assimp, which is not found at");
    CHECK_SAYS(with_helper("echo hello"), "another version");
    CHECK_SAYS(with_helper(greet + "kill -SEGV $$"), "m.fbx: assimp could not read it");
    CHECK_SAYS(with_helper(greet + greet + "echo nonsense, or half a reply"), "assimp could not read it");
    CHECK_SAYS(with_helper(greet + "kill -ALRM $$"), "did not finish within the limit of 14 s");
}

TEST_CASE_FIXTURE(Folder, "a model loads while another thread holds the C++ locale's lock") {
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new std::numpunct<char>));
    std::atomic<bool> done = false;
    std::thread formatter([&] {
        while (!done) std::ostringstream() << 1.5;
    });
    for (int i = 0; i < 12; ++i) CHECK(refusal("m.dae", collada) == "loaded");
    done = true;
    formatter.join();
    std::locale::global(before);
}

}  // namespace pinhole::test

#endif
