// OBJ, its materials, and the files that a model may refer to.
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "fixtures.hpp"

namespace pinhole::test {
namespace {

const std::string points = "v 0 0 0\nv 1 0 0\nv 1 1.5 0\nv 0 1 2\n";
const std::string clean = points + "f 1 2 3 4\nf 1 3 4\n";
const std::string clean_corners = "0 0 0, 1 0 0, 1 1.5 0, 0 1 2; 0 0 0, 1 1.5 0, 0 1 2";
const std::string panel =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";

struct Panel : Folder {
    Model with_material(const std::string& statements) {
        write("model/m.mtl", "newmtl paint\n" + statements + "\n");
        return load("model/m.obj", "mtllib m.mtl\n" + panel);
    }

    bool shows(const std::string& reference) {
        return front_of(with_material("map_Kd " + reference), 2) == four_colors();
    }
};

}  // namespace

TEST_CASE_FIXTURE(Folder, "an OBJ is the same however it was saved") {
    for (const std::string& file :
         {clean, clean.substr(0, clean.size() - 1), "\xef\xbb\xbf" + clean, as_utf16(clean),
          clean + std::string(9, '\0'), replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", "\r\r\n"), replaced(clean, " ", " \t "), replaced(clean, "\n", " # caf\xe9\n\n  "),
          replaced(clean, "3 4", "3 \\\r\n 4"), "# from C:\\models\\\n" + clean, replaced(clean, "1.5", "+15E-1"),
          replaced(clean, "1.5", "1,5"), replaced(clean, "1.5", "0.15D+01"),
          replaced(clean, "v 0 0 0", "V -0. 1e-999 .0 1"),
          replaced(clean, "f 1 3 4", "g a b\ns off\no \xc3\xa9\nf -4 -2/ -1//"), "f 1 2 3 4\nf 1 3 4\n" + points}) {
        CAPTURE(file);
        const Model model = load("M.OBJ", file);
        CHECK(corners_of(model) == clean_corners);
        CHECK(model.parts[0].material.cull == Cull::none);
        CHECK(!model.has_colors);
        CHECK(report.warnings.empty());
    }
}

TEST_CASE_FIXTURE(Folder, "a bad OBJ is refused with its line") {
    const std::pair<const char*, const char*> faults[] = {
        {"f 1 2 5", "m.obj:5: index 5 is out of range: there are 4 vertices"},
        {"f 0 1 2", "m.obj:5: index 0"},
        {"f -5 1 2", "m.obj:5: index -5"},
        {"f 1 2 4294967297", "m.obj:5: index 4294967297"},
        {"f 1 2 18446744073709551617", "m.obj:5: expected a whole number"},
        {"vn 0 0 1\nf 1//1 2//1 3//2", "m.obj:6: index 2 is out of range: there are 1 normals"},
        {"f 1 2 \\\n3\rf 1 2", "m.obj:7: a face needs 3 corners"},
        {"f 1 2 3.5", "m.obj:5: expected a space"},
        {"v 1 2", "m.obj:5: expected a number, but the file is cut short"},
        {"v 1, 2, 3", "m.obj:5: expected a number, but found \"1,\""},
        {"v 1 nan 3", "m.obj:5: expected a finite number"},
        {"v 1 1e39 3", "m.obj:5: expected a finite number"},
        {"v 1 \x1b[2J 3", "found \"[2J\""},
        {"v\xc2\xa0"
         "1 2 3",
         "m.obj:5:"},
        {"surf 0 1 0 1 1 2 3 4", "free-form"}};
    for (const auto& [line, message] : faults) CHECK_SAYS(refusal("m.obj", points + line), message);
    CHECK_SAYS(refusal("m.obj", "# nothing\n"), "empty");
}

TEST_CASE_FIXTURE(Folder, "an OBJ read in many chunks keeps indices, colors, materials and line numbers") {
    constexpr int count = 12000;
    write("m.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n");
    std::string file = "mtllib m.mtl\nusemtl a\n", wanted;
    for (int i = 0; i < count; ++i) {
        if (i == count - 10) file += "usemtl b\n";
        file += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1{1}\nf -3 \\\n{2} -1\n", i, i == 9000 ? " 0 255 0" : "",
                            3 * i + 2);
        wanted += fmt::format("{1}{0} 0 0, {0} 1 0, {0} 0 1", i, i > 0 ? "; " : "");
    }
    const Model model = load("m.obj", file);
    CHECK((corners_of(model) == wanted));
    REQUIRE(model.parts.size() == 2);
    CHECK(model.parts[1].mesh.counts().vertices == 30);
    CHECK(model.parts[1].material.color == Color{0, 0, 1});
    CHECK(model.parts[0].mesh.data().colors.at(3 * 9000 + 2) == Color{0, 1, 0});
    CHECK(model.parts[0].mesh.data().colors.at(0) == Color{});
    CHECK_SAYS(refusal("m.obj", replaced(file, "v 7000 1", "v x 1") + "v y\n"), "m.obj:35004:");
}

TEST_CASE_FIXTURE(Folder, "OBJ lines, points and clouds") {
    CHECK(corners_of(load("m.obj", points + "l 1 2 3\np 4\n")) == "0 0 0, 1 0 0; 1 0 0, 1 1.5 0; 0 1 2");
    CHECK(corners_of(load("m.obj", points)) == "0 0 0; 1 0 0; 1 1.5 0; 0 1 2");
}

TEST_CASE_FIXTURE(Folder, "normals make a mesh smooth, and missing ones come from its faces") {
    const Model mixed = load("m.obj", points + "vn 0 1 0\nvn 0 0 0\nvn nan 0 0\nf 1//1 2//2 3//3\nf 1 3 4\n");
    REQUIRE(mixed.parts.size() == 2);
    CHECK(mixed.parts[0].material.shading == Shading::gouraud);
    CHECK(mixed.parts[1].material.shading == Shading::flat);
    const std::vector<Vec3f>& normals = mixed.parts[0].mesh.data().normals;
    CHECK((normals.at(0).y == 1 && normals.at(1).z == 1 && normals.at(2).z == 1));
    CHECK(load("m.obj", points + "vn 0 0 0\nf 1//1 2//1 3//1\n").parts[0].material.shading == Shading::flat);
}

TEST_CASE_FIXTURE(Folder, "a model in map coordinates keeps its millimeters") {
    const std::string rows = "500000.001 5000000.001 7\n500000.002 5000000.001 7\n500000.001 5000000.003 7\n";
    const auto each = [&](const std::string& word) { return replaced("\n" + rows, "\n5", "\n" + word + " 5"); };
    for (const Model& model :
         {load("m.obj", each("v") + "v 0 0 0\nf 1 2 3\n"), load("m.off", "OFF 3 1 0\n" + rows + "3 0 1 2\n"),
          load("m.stl", "solid\nfacet outer loop" + each("vertex") + "endloop endfacet endsolid")}) {
        CHECK(corners_of(model) == "500000.001 5000000.001 7, 500000.002 5000000.001 7, 500000.001 5000000.003 7");
    }
    CHECK(load("m.obj", clean).parts[0].mesh.data().origin.x == 0);
}

TEST_CASE_FIXTURE(Panel, "MTL colors and opacity") {
    const auto material = [&](const char* statements) { return with_material(statements).parts[0].material; };
    CHECK(material("Kd 1 0.2 0").color == Color{1, 0.2F, 0});
    CHECK(material("KD 255 51 0").color == Color{1, 0.2F, 0});
    CHECK(material("Kd 0,5").color == Color{0.5, 0.5, 0.5});
    CHECK(material("Tr 0.25").opacity == 0.75F);
    CHECK(material("d 0.5\nTr 1").opacity == 0.5F);
    CHECK(material("Tr 1\nd -halo 0.5").opacity == 0.5F);
    CHECK_THROWS_WITH_AS(material("Ns 1\nKd red"), doctest::Contains("m.mtl:3:"), Error);
}

TEST_CASE_FIXTURE(Panel, "MTL maps") {
    save_png(four_colors(), *this / "model/a.png");
    CHECK(shows("-bm 1 -s 1 1 1 -o 0 -mm 0 1 -blendu on a.png # oak"));
    CHECK(shows("a.png -bm 0.5 -s 1 1 1"));
    CHECK(shows("a.png\nKd 0 0 0"));
    CHECK(uvs_of(with_material("map_Kd -s 2 3 -o 0.5 0.25 a.png").parts[0]) ==
          "0.5 0.25, 2.5 0.25, 2.5 3.25, 0.5 3.25");
    CHECK(front_of(with_material("map_Kd -s 2 2 a.png"), 4).at(2, 0) == red);
    CHECK(front_of(with_material("map_Kd -s 2 2 -clamp on a.png"), 4).at(2, 0) == green);

    Image mask(2, 1, {255, 255, 255, 255});
    mask.at(1, 0) = {0, 0, 0, 255};
    save_png(mask, *this / "model/mask.png");
    const Image picture = front_of(with_material("map_Kd a.png\nmap_d mask.png"), 2);
    CHECK(picture.at(0, 1) == blue);
    CHECK(picture.at(1, 1).a == 0);
}

TEST_CASE_FIXTURE(Folder, "mtllib takes one name with spaces, or several") {
    write("my box.mtl", "newmtl Paint\nKd 1 0 0\n");
    write("other.mtl", "newmtl unused\nmap_Kd absent.png\n");
    for (const char* names : {"my box.mtl", "\"my box.mtl\"", "other.mtl my box.mtl # both", "D:\\old\\MY BOX.MTL"}) {
        CHECK(load("m.obj", fmt::format("{}mtllib {}\n", panel, names)).parts[0].material.color == Color{1, 0, 0});
        CHECK(report.warnings.empty());
    }
}

TEST_CASE_FIXTURE(Panel, "a texture is found as other computers spell it") {
    for (const char* name : {"model/Maps/red wood.png", "model/textures/b.png", "model/\xc3\x89t\xc3\xa9 #2.png"}) {
        save_png(four_colors(), *this / name);
    }
    for (const char* reference :
         {"Maps/red wood.png", ".\\maps\\\\RED WOOD.PNG", "Maps/red%20wood.png", "B.png", "C:\\Users\\me\\b.png",
          "/home/me/b.png", "../../b.png", "\xc3\xa9T\xc3\x89 #2.png", "\xc9t\xe9 #2.png"}) {
        CAPTURE(reference);
        CHECK(shows(reference));
        CHECK(report.files.size() == 3);
    }
}

TEST_CASE_FIXTURE(Panel, "a model shows nothing from outside its folder unless the asset root allows it") {
    save_png(four_colors(), *this / "model-private/p.png");
    write("model/m.obj", "");
    std::filesystem::create_symlink("../model-private/p.png", *this / "model/link.png");
    std::filesystem::create_directory_symlink("../model-private", *this / "model/textures");
    for (const std::string& reference :
         {std::string("../model-private/p.png"), std::string("..\\MODEL-private\\P.png"),
          std::string("%2e%2e/model-private/p.png"), (*this / "model-private/p.png").string(), std::string("link.png"),
          std::string("LINK.png"), std::string("p.png")}) {
        CAPTURE(reference);
        options.asset_root.clear();
        CHECK(!shows(reference));
        CHECK_SAYS(report.warnings.at(0), "--asset-root");
        CHECK_SAYS(report.warnings.at(0), reference.c_str());
        options.asset_root = *this / "";
        CHECK(shows(reference));
    }
}

TEST_CASE_FIXTURE(Panel, "what is missing is a warning or, if asked, an error; what is damaged is an error") {
    write("model/cut.png", as_text(encode_png(four_colors())).substr(0, 45));
    write("model/scan.tif", "II*");
    ::mkfifo((*this / "model/pipe.png").c_str(), 0600);
    for (const char* reference : {"absent.png", "pipe.png", "scan.tif"}) {
        CHECK(!with_material(fmt::format("map_Kd {}", reference)).has_colors);
        CHECK_SAYS(report.warnings.at(0), reference);
    }
    CHECK_THROWS_WITH_AS(shows("cut.png"), doctest::Contains("cut.png"), Error);
    CHECK(report.files.size() == 3);

    load("m.obj", "mtllib absent.mtl\n" + panel);
    CHECK(report.warnings.size() == 1);
    options.missing_is_error = true;
    CHECK_SAYS(refusal("m.obj", "mtllib absent.mtl\n" + panel), "absent.mtl");
    CHECK_SAYS(refusal("m.obj", panel), "\"paint\"");
    CHECK(refusal("m.obj", replaced(panel, "paint", "(null)")) == "loaded");
}

}  // namespace pinhole::test
