// OBJ, STL, PLY and OFF as their exporters write them.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "fixtures.hpp"

namespace pinhole::test {
namespace {

const std::string obj_square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";

Model from_behind(Model model) {
    for (Part& part : model.parts) part.transform = {.x = {-1, 0, 0}, .z = {0, 0, -1}};
    return model;
}

Image lit(const Model& model) {
    Scene scene{.image = {.width = 8, .height = 8}, .camera = {.position = Vec3{0, 0, 50}, .scale = 4.0}};
    scene.objects.push_back({.parts = model.parts});
    return render(scene);
}

struct Painted : Folder {
    Material material(const std::string& statements) {
        write("m.mtl", "newmtl a\n" + statements);
        return load("m.obj", "mtllib m.mtl\nusemtl a\nvt 0 0\n" + obj_square + "f 1/1 2/1 3/1 4/1\n")
            .parts.at(0)
            .material;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Folder, "a face that is doubled with another material shows each on its own side") {
    write("m.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
    const std::string front = "usemtl front\nf 1 2 3\nf 1 3 4\n", back = "usemtl back\nf 7 6 5\n";
    for (const std::string& faces : {front + back, back + front}) {
        const Model model = load("m.obj", "mtllib m.mtl\n" + obj_square + obj_square + faces);
        CHECK(front_of(model).at(6, 6) == red);
        CHECK(front_of(from_behind(model)).at(1, 6) == blue);
        CHECK(front_of(from_behind(model)).at(6, 1) == red);
    }
}

TEST_CASE_FIXTURE(Folder, "faces are lit by their normals, however they are wound") {
    const std::string head = obj_square + "vn .3 0 1\nvn 0 .3 1\n";
    const Image right = lit(load("m.obj", head + "f 1//1 2//2 3//1\nf 1//1 3//1 4//2\n"));
    CHECK(right.at(6, 6).r > 100);
    CHECK(lit(load("m.obj", head + "f 1//1 3//1 2//2\nf 1//1 4//2 3//1\n")) == right);
    CHECK(lit(load("m.obj", head + "f 1//1 2//2 3//1\nf 1//1 4//2 3//1\n")) == right);
}

TEST_CASE_FIXTURE(Folder, "an OBJ face does without uvs and normals that the file lacks") {
    for (const char* rest : {"f 1/1/1 2/2/2 3/3/3\n", "vt 0 0\nvn 0 0 1\nf 1/0/0 2/0/0 3/0/0\n"}) {
        CHECK(corners_of(load("m.obj", obj_square + rest)) == "-1 -1 0, 1 -1 0, 1 1 0");
        CHECK(report.warnings.empty());
    }
}

TEST_CASE_FIXTURE(Painted, "MTL opacity and color as exporters mean them") {
    CHECK(material("d 0\n").opacity == 1);
    CHECK(material("Tr 1\n").opacity == 1);
    CHECK(material("Kd 2 .5 1\n").color == Color{1, 0.5F, 1});
    CHECK(material("Kd 255 51 0\n").color == Color{1, 0.2F, 0});
    CHECK(material("Kd xyz .9505 1 1.089\n").color.g == doctest::Approx(1).epsilon(0.01));
    write("m.mtl", "newmtl a\nd 0\nnewmtl b\nd 1\n");
    CHECK(load("m.obj", "mtllib m.mtl\n" + obj_square + "usemtl a\nf 1 2 3 4\nusemtl b\nf 1 2 3\n")
              .parts.at(0)
              .material.opacity == 0);
}

TEST_CASE_FIXTURE(Folder, "an MTL that was renamed with its OBJ is found, as a guess") {
    write("chair.mtl", "newmtl a\nKd 1 0 0\n");
    CHECK(front_of(load("chair.obj", "mtllib old.mtl\nusemtl a\n" + obj_square + "f 1 2 3 4\n")).at(4, 4) == red);
    CHECK(report.warnings.empty());
    CHECK_SAYS(report.guesses.at(0), "chair.mtl");
}

TEST_CASE_FIXTURE(Painted, "MTL's maps and factors feed physical shading") {
    const Material plain = material("Ke 4 2 0\nNs 40\nPm .25\nNi 1.25\nKs .25 .25 .25\nPc .5\nPs what\n");
    CHECK(plain.emission == Color{1, 0.5F, 0});
    CHECK(plain.emission_strength == 4);
    CHECK(plain.roughness == doctest::Approx(0.8));
    CHECK(plain.metallic == 0.25F);
    CHECK(plain.ior == 1.25F);
    CHECK(plain.reflectance == 0.5F);
    CHECK(plain.clearcoat == 0.5F);

    for (const char* name : {"a.png", "b.png", "decal.png"}) save_png(four_colors(), *this / name);
    const Material mapped =
        material("Ke 0 0 0\nmap_Ke a.png\nmap_Bump -bm .5 a.png\nmap_Pm b.png\nmap_ao b.png\ndecal decal.png\n");
    CHECK(mapped.emission == Color{});
    CHECK((mapped.emission_texture && mapped.normal_texture && mapped.metallic_roughness_texture &&
           mapped.occlusion_texture));
    CHECK(mapped.normal_scale == 0.5F);
    CHECK(mapped.metallic == 1);
    CHECK(std::ranges::count(report.files, "decal.png", &std::filesystem::path::filename) == 1);
    CHECK(report.materials == std::vector<std::string>{"a"});
    CHECK(!material("map_Kd a.png\nmap_Ka a.png\n").occlusion_texture);
}

TEST_CASE_FIXTURE(Folder, "STL facets have colors in either convention") {
    const auto seen = [&](std::string header, std::uint16_t lower, std::uint16_t upper) {
        header.resize(80, ' ');
        const Vec3f a{-1, -1, 0}, b{1, -1, 0}, c{1, 1, 0}, d{-1, 1, 0};
        const Model model = load("m.stl", header + little_endian(2, a, a, b, c, lower, a, a, c, d, upper));
        return model.has_colors ? std::vector{front_of(model).at(6, 6), front_of(model).at(1, 1)}
                                : std::vector<Pixel>();
    };
    const std::string magics = "COLOR=" + little_endian(yellow);
    CHECK(seen(magics, 31, 0x8000) == std::vector{red, yellow});
    CHECK(seen(magics, 0, 0) == std::vector{yellow, yellow});
    CHECK(seen("", 0x8000 + 31, 0x8000 + (31 << 5)) == std::vector{blue, green});
    CHECK(seen("", 0x8000 + 31, 0x8000 + 31) == std::vector{blue, blue});
    CHECK(seen("", 1, 2).empty());
    CHECK(seen("", 0xffff, 0xffff).empty());
}

TEST_CASE_FIXTURE(Folder, "a PLY's splats have colors, and its texture may be named after it") {
    const std::string head =
        "ply\nformat ascii 1.0\ncomment TextureFile <this>_color.png\nelement vertex 1\nproperty float x\nproperty "
        "float y\n";
    save_png(four_colors(), *this / "scan_color.png");
    const Model model =
        load("scan.ply",
             head + "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\nend_header\n0 0 9 0 -9\n");
    CHECK(model.parts.at(0).mesh.data().colors.at(0) == Color{1, 0.5F, 0});
    CHECK(report.files.back().filename() == "scan_color.png");
}

TEST_CASE_FIXTURE(Folder, "OFF's lines may break anywhere") {
    const std::string words = "OFF 4 2 0 0 0 0 1 0 0 1 1.5 0 0 1 2 3 0 1 2 3 0 2 3\n";
    std::mt19937 random(3);
    for (int trial = 0; trial < 200; ++trial) {
        std::string file = words;
        std::ranges::replace_if(
            file, [&](char c) { return c == ' ' && random() % 4 == 0; }, '\n');
        CAPTURE(file);
        CHECK(corners_of(load("m.off", file)) == "0 0 0, 1 0 0, 1 1.5 0; 0 0 0, 1 1.5 0, 0 1 2");
    }
    CHECK(corners_of(load("m.off", "4nOFF 2\n1 0 0\n1 3 2\n")) == "0.5 1.5 0");
}

TEST_CASE_FIXTURE(Folder, "OFF's colors may differ in form from face to face") {
    for (const char* faces : {"3 0 1 2 255 0 0\n3 0 2 3 0 0 255 255\n", "3 0 1 2 1.0 0 0 1.0\n3 0 2 3 0 0 255\n"}) {
        const Image picture = front_of(load("m.off", "OFF\n4 2 0\n" + replaced(obj_square, "v ", "") + faces));
        CHECK(picture.at(6, 6) == red);
        CHECK(picture.at(1, 1) == blue);
    }
}

}  // namespace pinhole::test
