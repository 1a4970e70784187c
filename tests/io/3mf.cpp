#include <fmt/format.h>
#include <zip.h>

#include <map>
#include <random>

#include "fixtures.hpp"
#include "geometry/vector.hpp"

namespace pinhole::test {
namespace {

using Parts = std::map<std::string, std::string>;

struct ThreeMf : Folder {
    static std::string part(const std::string& resources, const std::string& build) {
        return "<model xmlns='http://schemas.microsoft.com/3dmanufacturing/core/2015/02' "
               "xmlns:m='http://schemas.microsoft.com/3dmanufacturing/material/2015/02' "
               "xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' "
               "xmlns:b='http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02' "
               "xmlns:v='urn:vendor'>\n<resources>" +
               resources + "</resources><build>" + build + "</build></model>";
    }

    static std::string square(const std::string& object = "", const std::string& lower = "",
                              const std::string& upper = "") {
        return fmt::format(
            "<object id='2' {}><mesh><vertices><vertex x='-1' y='-1' z='0'/><vertex x='1' y='-1' z='0'/>"
            "<vertex x='1' y='1' z='0'/><vertex x='-1' y='1' z='0'/></vertices><triangles>\n"
            "<triangle v1='0' v2='1' v3='2' {}/><triangle v1='0' v2='2' v3='3' {}/></triangles></mesh></object>",
            object, lower, upper);
    }

    std::string archive(const std::string& resources, const std::string& build = "<item objectid='2'/>",
                        Parts parts = {}) {
        parts["_rels/.rels"] =
            "<Relationships><Relationship Target='/3D/main.model' Type='x/3dmodel'/></Relationships>";
        parts["3D/main.model"] = part(resources, build);
        return zipped(parts);
    }

    std::string zipped(const Parts& parts, int method = ZIP_CM_DEFLATE) {
        zip_t* zip = zip_open((*this / "made.zip").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : parts) {
            const auto entry =
                zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
            zip_set_file_compression(zip, entry, method, 1);
        }
        REQUIRE(zip_close(zip) == 0);
        return read("made.zip");
    }

    Model of_part(const std::string& xml) { return load("m.3mf", zipped({{"3D/3dmodel.model", xml}})); }
};

const std::string item = "<item objectid='2'/>", whole_square = "-1 -1 0, 1 -1 0, 1 1 0; -1 -1 0, 1 1 0, -1 1 0";

}  // namespace

TEST_CASE_FIXTURE(ThreeMf, "3MF components share a mesh, which may lie in a part of its own") {
    const Model model =
        load("m.3mf", archive("<object id='3'><components><component p:path='/3D/Objects/A%201.model' objectid='2' "
                              "transform='0 1 0 -1 0 0 0 0 1 0 0 7'/></components></object>",
                              "<item objectid='3'/><item objectid='3' transform='2 0 0 0 1 0 0 0 1 10 0 0'/>",
                              {{"3D/Objects/a 1.model", part(square(), "")}}));
    CHECK(corners_of(model) ==
          "1 -1 7, 1 1 7, -1 1 7; 1 -1 7, -1 1 7, -1 -1 7; 12 -1 7, 12 1 7, 8 1 7; 12 -1 7, 8 1 7, 8 -1 7");
    CHECK(model.parts[0].mesh == model.parts[1].mesh);
    CHECK(model.up == UpAxis::z);
    CHECK(!model.has_colors);
}

TEST_CASE_FIXTURE(ThreeMf, "3MF colors and textures") {
    const std::string bases =
        "<basematerials id='1'><base displaycolor='#FF0000'/><base displaycolor='#0000ffff'/></basematerials>"
        "<m:colorgroup id='4'><m:color color='#00FF00'/></m:colorgroup>";
    CHECK(load("m.3mf", archive(bases + square("pid='1' pindex='1'"))).parts[0].material.color == Color{0, 0, 1});
    const Image painted = front_of(load("m.3mf", archive(bases + square("pid='1' pindex='0'", "", "pid='4' p1='0'"))));
    CHECK(painted.at(6, 6) == red);
    CHECK(painted.at(1, 1) == green);

    const std::string texture =
        "<m:texture2d id='5' path='/a.png'/><m:texture2dgroup id='6' texid='5'><m:tex2coord u='0' v='0'/>"
        "<m:tex2coord u='1' v='0'/><m:tex2coord u='1' v='1'/><m:tex2coord u='0' v='1'/></m:texture2dgroup>";
    CHECK(front_of(load("m.3mf", archive(texture + square("pid='6'", "p1='0' p2='1' p3='2'", "p1='0' p2='2' p3='3'"),
                                         "<item objectid='2'/>", {{"a.png", as_text(encode_png(four_colors()))}})),
                   2) == four_colors());
}

TEST_CASE_FIXTURE(ThreeMf, "a bad 3MF is refused") {
    CHECK_SAYS(refusal("m.3mf", archive(replaced(square(), "v3='3'", "v3='4'"))), "main.model:3: index 4");
    CHECK_SAYS(refusal("m.3mf", archive(replaced(square(), "x='1'", "x='nan'"))), "not a finite number");
    CHECK_SAYS(refusal("m.3mf", archive(square(), "<item objectid='9'/>")), "no object 9");
    CHECK_SAYS(refusal("m.3mf", archive("<object id='2'><components><component objectid='2'/></components></object>")),
               "circle");
    CHECK_SAYS(refusal("m.3mf", archive("<object id='2'>")), "XML");
    const std::string whole = archive(square());
    CHECK_SAYS(refusal("m.3mf", whole.substr(0, whole.size() / 2)), "cut short");
    const auto size = static_cast<std::uint32_t>(part(square(), "<item objectid='2'/>").size());
    CHECK_SAYS(refusal("m.3mf", replaced(whole, little_endian(size), little_endian(2'000'000'000))),
               "limit of 200 times");
}

TEST_CASE_FIXTURE(ThreeMf, "a 3MF's rows mean what XML says, however they are written") {
    const std::string plain = part(square(), item), row = "<vertex x='1' y='1' z='0'/>";
    for (const char* other : {"<vertex z = '0'\n y=\"1\" x=' 1 '></vertex>", "<vertex x='&#49;' y='1' z='0' v:x='7'/>",
                              "<!-- > <vertex x='5' y='5' z='5'/> --><vertex x='+1' y='1e0' z='0'/>",
                              "<v:vertex x='5' y='5' z='5'/><vertex x='1' y='1' z='0' />",
                              "<v:a><vertex x='5' y='5' z='5'/></v:a><vertex x='1' y='1' z='0'/>",
                              "<vertex xmlns='urn:other' x='5' y='5' z='5'/><vertex x='1' y='1' z='0'/>"}) {
        CHECK(corners_of(of_part(replaced(plain, row, other))) == whole_square);
    }
    CHECK(corners_of(of_part(as_utf16(plain))) == whole_square);
    CHECK(corners_of(load("m.3mf", zipped({{"3D/3dmodel.model", plain}}, ZIP_CM_STORE))) == whole_square);
    CHECK(corners_of(of_part(part(square() + "<v:list><v:item/><v:object/></v:list>", item))) == whole_square);
}

TEST_CASE_FIXTURE(ThreeMf, "a 3MF of many blocks keeps every row, and an error's line") {
    std::mt19937 random(5);
    std::string vertices, triangles;
    std::vector<std::uint32_t> indices;
    constexpr int count = 9000;
    for (int i = 0; i < count; ++i) {
        vertices += fmt::format("{:{}}<vertex x='{}' y='0' z='.5'/>\n", "", random() % 99, i);
        for (int corner = 0; corner < 3; ++corner) indices.push_back(random() % count);
        triangles += fmt::format("<triangle v1='{}' v2='{}' v3='{}'{}\n", indices[3 * i], indices[3 * i + 1],
                                 indices[3 * i + 2], random() % 50 == 0 ? "></triangle>" : "/>");
    }
    const std::string start = "<object id='2'><mesh><vertices>" + vertices + "</vertices><triangles>" + triangles;
    const MeshData data = load("m.3mf", archive(start + "</triangles></mesh></object>")).parts.at(0).mesh.data();
    CHECK((data.indices == indices));
    CHECK(data.positions.at(count - 1).x == count - 1);
    CHECK_SAYS(refusal("m.3mf", archive(start + "<triangle v1='x'/>")), "main.model:18002: v1");
}

TEST_CASE_FIXTURE(ThreeMf, "3MF properties follow the specification") {
    const std::string groups =
        "<basematerials id='1'><base displaycolor='#FF0000'/><base displaycolor='#0000FF'/></basematerials>"
        "<m:colorgroup id='3'><m:color color='#00FF0000'/><m:color color='#00FF00'/><m:color "
        "color='#FFFF00'/></m:colorgroup>"
        "<m:texture2d id='5' path='/a.png'/><m:texture2dgroup id='6' texid='5'><m:tex2coord u='.5' "
        "v='.5'/></m:texture2dgroup>"
        "<m:compositematerials id='7' matid='1' matindices='1 0'><m:composite values='.2 .8'/></m:compositematerials>"
        "<m:multiproperties id='8' pids='1 3'><m:multi pindices='1'/><m:multi pindices='0 1'/></m:multiproperties>"
        "<m:multiproperties id='9' pids='1 3' blendmethods='multiply'><m:multi pindices='0 2'/></m:multiproperties>"
        "<m:multiproperties id='10' pids='1 6'><m:multi pindices='1 0'/></m:multiproperties>";
    const auto seen = [&](const std::string& object, const std::string& triangle = "") {
        const Parts picture{{"a.png", as_text(encode_png(Image(1, 1, {255, 0, 0, 51})))}};
        return front_of(load("m.3mf", archive(groups + square(object, triangle), item, picture))).at(6, 6);
    };
    CHECK(seen("pid='3' pindex='0'") == green);
    CHECK(seen("pid='1' pindex='1'", "pid='3'") == blue);
    CHECK(seen("pid='1' pindex='1'", "p1='0' p2='1' p3='1'") == red);
    CHECK(seen("pid='6' pindex='0'") == red);
    CHECK(seen("pid='7' pindex='0'") == Pixel{204, 0, 51, 255});
    CHECK(seen("pid='8' pindex='0'") == blue);
    CHECK(seen("pid='8' pindex='1'") == green);
    CHECK(seen("pid='9' pindex='0'") == red);
    CHECK(seen("pid='10' pindex='0'") == Pixel{51, 0, 204, 255});
}

TEST_CASE_FIXTURE(ThreeMf, "a 3MF that requires an unknown extension is refused by its name") {
    const auto needing = [&](const std::string& prefixes) {
        const std::string xml =
            replaced(part(square(), item), "<model", "<model requiredextensions='" + prefixes + "'");
        return refusal("m.3mf", zipped({{"3D/3dmodel.model", xml}}));
    };
    CHECK(needing("p m b") == "loaded");
    CHECK_SAYS(needing("p v"), "extension urn:vendor");
}

TEST_CASE_FIXTURE(ThreeMf, "a lattice's beams are rods") {
    const Image rod = front_of(load(
        "m.3mf",
        archive("<object id='2'><mesh><vertices><vertex x='-.5' y='0' z='0'/><vertex x='.5' y='0' z='0'/></vertices>"
                "<b:beamlattice radius='.5' cap='butt'><b:beams><b:beam v1='0' v2='1' "
                "cap2='sphere'/></b:beams></b:beamlattice>"
                "</mesh></object>")));
    std::string shape;
    for (int y = 1; y < 4; ++y) {
        for (int x = 0; x < 8; ++x) shape += rod.at(x, y).a > 0 ? '#' : '.';
    }
    CHECK(shape ==
          "........"
          "..#####."
          "..######");
}

TEST_CASE_FIXTURE(ThreeMf, "a slicer's project shows what is printed, in its filaments") {
    const std::string prusa =
        "<config><object id='2'><metadata type='object' key='extruder' value='1'/>"
        "<volume firstid='0' lastid='0'><metadata type='volume' key='extruder' value='2'/></volume><volume firstid='1' "
        "lastid='1'><metadata type='volume' key='volume_type' value='NegativeVolume'/></volume></object></config>";
    const Model cut =
        load("m.3mf", archive(square(), item,
                              {{"Metadata/Slic3r_PE_model.config", prusa},
                               {"Metadata/Slic3r_PE.config",
                                "; extruder_colour = #FF0000;\"\"\n; filament_colour = #FFFFFF;#0000FF\n"}}));
    CHECK(corners_of(cut) == "-1 -1 0, 1 -1 0, 1 1 0");
    CHECK(front_of(cut).at(6, 6) == blue);

    const std::string bambu =
        "<config><object id='3'><metadata key='extruder' value='1'/><part id='2' subtype='support_blocker'/>"
        "<part id='2' subtype='normal_part'><metadata key='extruder' value='2'/></part></object></config>";
    const auto painted = [&](const std::string& paint) {
        return archive(
            square("", "paint_color='" + paint + "'") +
                "<object id='3'><components><component objectid='2' transform='2 0 0 0 2 0 0 0 1 0 0 1'/>"
                "<component objectid='2'/></components></object>",
            "<item objectid='3'/>",
            {{"Metadata/model_settings.config", bambu},
             {"Metadata/project_settings.config", R"({"filament_colour": ["#FF0000", "#0000FF", "#00FF00FF"]})"}});
    };
    // The side opposite the second corner is halved: the half at the third corner is filament 1, and the other is 3.
    const Image picture = front_of(load("m.3mf", painted("40C5")));
    CHECK(picture.at(1, 1) == blue);
    CHECK(picture.at(7, 4) == red);
    CHECK(picture.at(4, 7) == green);
    CHECK_SAYS(refusal("m.3mf", painted("45")), "paint is damaged");
}

TEST_CASE_FIXTURE(ThreeMf, "a small 3MF cannot place triangles without end") {
    std::string triangles, objects;
    for (int i = 0; i < 2000; ++i) triangles += "<triangle v1='0' v2='1' v3='2'/>";
    for (int id = 3; id < 18; ++id) {
        objects += fmt::format(
            "<object id='{0}'><components><component objectid='{1}'/><component objectid='{1}'/>"
            "</components></object>",
            id, id - 1);
    }
    options.max_triangles = 20000;
    const std::string file =
        archive(replaced(square(), "</triangles>", triangles + "</triangles>") + objects, "<item objectid='17'/>");
    CHECK_SAYS(refusal("m.3mf", file), "with every instance counted");
    options.max_triangles = 100;
    CHECK_SAYS(refusal("m.3mf", file), "limit of 100;");
}

}  // namespace pinhole::test
