// STL, PLY and OFF.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "fixtures.hpp"

namespace pinhole::test {
namespace {

const std::string two_triangles = "0 0 0, 1 0 0, 1 1.5 0; 0 0 0, 1 1.5 0, 0 1 2";
const std::vector<Vec3f> two_facets{{0, 0, 0}, {1, 0, 0}, {1, 1.5, 0}, {-0.0F, 0, 0}, {1, 1.5, 0}, {0, 1, 2}};

std::string binary_stl(const std::vector<Vec3f>& corners, std::string header = "") {
    header.resize(80, ' ');
    header += little_endian(static_cast<std::uint32_t>(corners.size() / 3));
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        header += little_endian(NAN, NAN, NAN, corners[i], corners[i + 1], corners[i + 2], std::uint16_t{0x1234});
    }
    return header;
}

std::string text_stl(const std::vector<Vec3f>& corners) {
    std::string text = "solid a part\n";
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (i % 3 == 0) text += "facet normal 0 0 1\nouter loop\n";
        text += fmt::format("vertex {} {} {}\n", corners[i].x, corners[i].y, corners[i].z);
        if (i % 3 == 2) text += "endloop\nendfacet\n";
    }
    return text + "endsolid a part\n";
}

const std::string ply_elements =
    "element vertex 4\nproperty float x\nproperty double y\nproperty short z\n"
    "element face 2\nproperty list uchar int vertex_indices\nend_header\n";
const std::string text_ply =
    "ply\nformat ascii 1.0\n" + ply_elements + "0 0 0\n1 0 0\n1 1.5 0\n0 1 2\n3 0 1 2\n3 0 2 3\n";

std::string binary_ply(bool big, const char* line_end = "\n") {
    std::string file = replaced(
        fmt::format("ply\nformat binary_{}_endian 1.0\n{}", big ? "big" : "little", ply_elements), "\n", line_end);
    const auto put = [&](auto number) {
        std::string bytes = little_endian(number);
        if (big) std::ranges::reverse(bytes);
        file += bytes;
    };
    // The first byte is that of a line feed, and the number next to nothing.
    for (const Vec3f& p :
         {Vec3f{std::bit_cast<float>(big ? 0x0a000000 : 0x0a), 0, 0}, two_facets[1], two_facets[2], two_facets[5]}) {
        put(p.x);
        put(double{p.y});
        put(static_cast<std::int16_t>(p.z));
    }
    for (const int second : {1, 2}) {
        put(std::uint8_t{3});
        for (const int index : {0, second, second + 1}) put(index);
    }
    return file;
}

std::string ply_of(std::string_view elements, std::string_view rows) {
    return fmt::format("ply\nformat ascii 1.0\n{}end_header\n{}",
                       replaced(std::string(elements), "xyz", "property float x\nproperty float y\nproperty float z"),
                       rows);
}

}  // namespace

TEST_CASE_FIXTURE(Folder, "an STL is the same however it was saved") {
    const std::string text = text_stl(two_facets), binary = binary_stl(two_facets);
    std::string capitals = text;
    std::ranges::transform(capitals, capitals.begin(), [](char c) { return c >= 'a' ? c - 32 : c; });
    for (const std::string& file :
         {binary, binary_stl(two_facets, "solid part\nfacet normal"), binary + "\r\n", binary + std::string(100, '\0'),
          binary.substr(0, 80) + little_endian(0) + binary.substr(84), text, capitals,
          "\xef\xbb\xbf\n " + text + "\x1a", as_utf16(text), replaced(text, "\n", "\r"), replaced(text, "\n", " "),
          replaced(text, "1.5", "1,5"), replaced(text, "0 0 1", "-1.#IND nan ?"), replaced(text, " normal 0 0 1", ""),
          replaced(text, "endloop", "end loop"),
          replaced(text, "endfacet\nfacet", "endfacet\nendsolid\nsolid\nendsolid\nsolid caf\xe9\nfacet")}) {
        CAPTURE(file);
        const Model model = load("part.STL", file);
        CHECK(corners_of(model) == two_triangles);
        CHECK(model.parts[0].mesh.counts().vertices == 4);
        CHECK(model.parts[0].material.shading == Shading::flat);
        CHECK(model.up == UpAxis::z);
        CHECK(!model.has_colors);
    }
}

TEST_CASE_FIXTURE(Folder, "welding numbers each place once, in the order of first use") {
    std::mt19937 random(1);
    std::vector<Vec3f> corners(3 * 17000);
    std::vector<std::uint32_t> wanted;
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (Vec3f& corner : corners) {
        const std::uint32_t place = random() % 32768;
        corner = {static_cast<float>(place % 32), static_cast<float>(place / 32 % 32), static_cast<float>(place >> 10)};
        wanted.push_back(numbers.try_emplace(place, numbers.size()).first->second);
    }
    for (const std::string& file : {binary_stl(corners), text_stl(corners)}) {
        const Mesh mesh = load("m.stl", file).parts[0].mesh;
        REQUIRE(mesh.data().indices == wanted);
        CHECK(std::ranges::equal(wanted, corners, [&](std::uint32_t index, const Vec3f& corner) {
            const Vec3f& p = mesh.data().positions[index];
            return p.x == corner.x && p.y == corner.y && p.z == corner.z;
        }));
    }
}

TEST_CASE_FIXTURE(Folder, "a bad STL is refused with its place") {
    const std::string binary = binary_stl(two_facets);
    CHECK_SAYS(refusal("m.stl", binary.substr(0, 80) + little_endian(-1) + binary.substr(84)), "declares 4294967295");
    CHECK_SAYS(refusal("m.stl", binary.substr(0, 80) + little_endian(1) + binary.substr(84)), "holds 2");
    CHECK_SAYS(refusal("m.stl", binary.substr(0, 150) + little_endian(INFINITY) + binary.substr(154)),
               "triangle 1, at byte 134");
    CHECK_SAYS(refusal("m.stl", binary_stl({})), "empty");
    CHECK_SAYS(refusal("m.stl", "solid\nendsolid\n"), "empty");
    CHECK_SAYS(refusal("m.stl", "nonsense"), "m.stl:1:");
    CHECK_SAYS(refusal("m.stl", replaced(text_stl(two_facets), "1 0 0", "1 nan 0")),
               "m.stl:5: expected a finite number");
    CHECK_SAYS(refusal("m.stl", replaced(text_stl(two_facets), "vertex 1 0 0\n", "")), "m.stl:6: expected \"vertex\"");
}

TEST_CASE_FIXTURE(Folder, "a PLY is the same however it was saved") {
    for (const std::string& file :
         {text_ply, binary_ply(false), binary_ply(true), binary_ply(false, "\r\n"), binary_ply(true, "\r"),
          as_utf16(text_ply), "\xef\xbb\xbf" + replaced(text_ply, "\n", " \t\r\n\r\n"),
          replaced(text_ply, "indices", "index"),
          replaced(text_ply, "1.0\n", "1.0\ncomment not the end_header\nMade by some tool\nobj_info caf\xe9\n"),
          replaced(text_ply, "end_header\n", "element camera 1\nproperty list int float k\nend_header\n") +
              "2 0.5 7\n"}) {
        CAPTURE(file);
        CHECK(corners_of(load("m.ply", file)) == two_triangles);
    }
}

TEST_CASE_FIXTURE(Folder, "PLY strips, edges and points") {
    const std::string rows = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n";
    CHECK(corners_of(
              load("m.ply", ply_of("element vertex 4\nxyz\nelement tristrips 1\nproperty list int int vertex_indices\n",
                                   rows + "8 0 1 2 3 -1 3 1 0\n"))) ==
          "0 0 0, 1 0 0, 0 1 0; 0 1 0, 1 0 0, 1 1 0; 1 1 0, 1 0 0, 0 0 0");
    CHECK(corners_of(load("m.ply",
                          ply_of("element vertex 4\nxyz\nelement edge 1\nproperty int vertex1\nproperty int vertex2\n",
                                 rows + "1 3\n"))) == "1 0 0, 1 1 0");
    CHECK(corners_of(load("m.ply", ply_of("element vertex 3\nxyz\nelement face 0\n", "1 2 3\nnan nan nan\n4 5 6\n"))) ==
          "1 2 3; 4 5 6");
}

TEST_CASE_FIXTURE(Folder, "PLY colors of every type") {
    const auto color_of = [&](const char* type, const char* values) {
        const std::string header = fmt::format(
            "element vertex 1\nxyz\nproperty {0} red\nproperty {0} green\nproperty {0} blue\nproperty {0} alpha\n",
            type);
        return load("m.ply", ply_of(header, fmt::format("0 0 0 {}\n", values))).parts[0].mesh.data().colors.at(0);
    };
    const Color wanted{1, 0.2F, 0, 1};
    CHECK(color_of("uchar", "255 51 0 255") == wanted);
    CHECK(color_of("uchar", "255 51 0 0") == wanted);
    CHECK(color_of("ushort", "65535 13107 0 65535") == wanted);
    CHECK(color_of("float", "1 0.2 0 1") == wanted);
    CHECK(color_of("float", "255 51 0 255") == wanted);
    CHECK(color_of("uchar", "0 0 0 51").a == 0.2F);
}

TEST_CASE_FIXTURE(Folder, "PLY and OFF faces keep their own colors and textures") {
    const std::string square = "-1 -1 0\n1 -1 0\n1 1 0\n-1 1 0\n", faces = "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n";
    const std::string header = "element vertex 4\nxyz\nelement face 2\nproperty list uchar int vertex_indices\n";
    save_png(Image(1, 1, red), *this / "a.png");
    save_png(four_colors(), *this / "b c.png");
    for (const Model& model :
         {load("m.ply",
               ply_of(header + "property uchar red\nproperty uchar green\nproperty uchar blue\n", square + faces)),
          load("m.ply", ply_of("comment TextureFile a.png\ncomment TextureFile b c.png\n" + header +
                                   "property list uchar float texcoord\nproperty int texnumber\n",
                               square + "3 0 1 2 6 0 0 1 0 1 1 0\n3 0 2 3 6 0 0 .4 .4 0 .4 1\n")),
          load("m.off", fmt::format("OFF\n4 2 0\n{}{}", square, faces))}) {
        CHECK(model.has_colors);
        CHECK(front_of(model).at(6, 6) == red);
        CHECK(front_of(model).at(1, 1) == blue);
    }
}

TEST_CASE_FIXTURE(Folder, "a bad PLY is refused with its place") {
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "2 3\n", "2 4\n")), "m.ply:15: index 4 is out of range");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "2 3\n", "2 -1\n")), "index -1");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "1.5", "inf")), "m.ply:12: vertex 2");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "1.5", "1.5 7")), "m.ply:12: expected the row to end");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "face 2", "face 1")), "more rows");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "3 0 2", "4000000000 0 2")), "length of 4000000000");
    CHECK_SAYS(refusal("m.ply", replaced(text_ply, "double", "real")), "m.ply:5: expected a type");
    CHECK_SAYS(refusal("m.ply", replaced(binary_ply(false), "vertex 4", "vertex 2000000000")), "declares 2000000000");
}

TEST_CASE_FIXTURE(Folder, "OFF with and without extras") {
    const std::string rows = "0 0 0\n1 0 0\n1 1.5 0\n0 1 2\n", faces = "3 0 1 2\n3 0 2 3\n";
    for (const char* header : {"OFF\n# A comment\n\n4 2 0\n", "OFF 4 2 0\n", "OFF4 2 0\n", "4 2\n"}) {
        CHECK(corners_of(load("m.off", fmt::format("{}{}{}", header, rows, faces))) == two_triangles);
    }
    const Part part =
        load("m.off", "STCNOFF\n4 2 0\n" + replaced(rows, "\n", " 0 0 1 255 51 0 255 .5 1\n") + faces).parts[0];
    CHECK(part.mesh.data().colors.at(3) == Color{1, 0.2F, 0, 1});
    CHECK(part.mesh.data().uvs.at(3).x == 0.5F);
    CHECK(part.material.shading == Shading::gouraud);
    CHECK_SAYS(refusal("m.off", "OFF\n4 1 0\n" + rows + "3 0 1 4\n"), "m.off:7: index 4");
    CHECK_SAYS(refusal("m.off", "OFF\n99999999999 1 0\n" + rows), "cut short");
}

TEST_CASE_FIXTURE(Folder, "a file cut anywhere is refused, and so is one past the triangle limit") {
    const std::pair<std::string, std::string> files[] = {
        {"m.stl", binary_stl(two_facets, "solid")},
        {"m.stl", replaced(text_stl(two_facets), "endsolid a part\n", "endsolid")},
        {"m.ply", binary_ply(false)},
        {"m.ply", text_ply.substr(0, text_ply.size() - 1)},
        {"m.off", "OFF\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3"}};
    for (const auto& [name, file] : files) {
        for (std::size_t size = 0; size < file.size(); ++size)
            CHECK_SAYS(refusal(name, file.substr(0, size)), name.c_str());
        options.max_triangles = 1;
        CHECK_SAYS(refusal(name, file), "limit of 1; --max-triangles");
        options.max_triangles = 2;
        CHECK(refusal(name, file) == "loaded");
    }
}

TEST_CASE_FIXTURE(Folder, "a file of another name is told by its start") {
    CHECK(corners_of(load("upload", text_ply)) == two_triangles);
    CHECK_SAYS(refusal("m.blend", "BLENDER"), ".obj .stl .ply");
    CHECK_SAYS(refusal("m.glb", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS");
}

}  // namespace pinhole::test
