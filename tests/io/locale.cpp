#include <clocale>
#include <cstdlib>
#include <locale>

#include "fixtures.hpp"

namespace pinhole::test {

TEST_CASE_FIXTURE(Folder, "a program whose locale has a decimal comma reads the same numbers") {
    write("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    // It warns of the categories left out, and writes the locale all the same.
    const std::string command =
        "localedef -c -i " + (*this / "comma.txt").string() + " " + (*this / "comma").string() + " 2>/dev/null";
    REQUIRE(std::system(command.c_str()) != -1);
    ::setenv("LOCPATH", (*this / "").c_str(), 1);
    struct Restore {
        ~Restore() {
            std::locale::global(std::locale::classic());
            std::setlocale(LC_ALL, "C");
            ::unsetenv("LOCPATH");
        }
    } restore;
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    std::locale::global(std::locale(std::locale::classic(), new Comma));
    REQUIRE_MESSAGE(std::setlocale(LC_NUMERIC, "comma") != nullptr, "localedef needs the package `locales`");
    REQUIRE(std::strtod("1.5", nullptr) == 1);

    const std::string rows = "0.5 0 0\n1 1.25 0\n0 0 1.125\n", wanted = "0.5 0 0, 1 1.25 0, 0 0 1.125";
    write("m.mtl", "newmtl a\nKd 0.5 0.25 1\n");
    const Model model = load("m.obj", "mtllib m.mtl\nusemtl a\nv 0.5 0 0\nv 1 1.25 0\nv 0 0 +1.125\nf 1 2 3\n");
    CHECK(corners_of(model) == wanted);
    CHECK(model.parts[0].material.color == Color{0.5, 0.25, 1});
    CHECK(corners_of(load("m.off", "OFF 3 1 0\n" + rows + "3 0 1 2\n")) == wanted);
    CHECK(corners_of(load("m.stl", "solid\nfacet outer loop vertex " + replaced(replaced(rows, "0\n", "0 vertex "),
                                                                                "\n", " endloop endfacet endsolid"))) ==
          wanted);
    CHECK(corners_of(load("m.ply",
                          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float "
                          "z\nend_header\n" +
                              rows)) == replaced(wanted, ",", ";"));
    write("s.toml", "[[object]]\npath = 'M0.5 0 L1 1.25'\nposition = [1.5, 0, 0]\n");
    const Object object = load_scene(*this / "s.toml").objects.at(0);
    CHECK(object.position.x == 1.5);
    CHECK(object.mesh.data().positions.at(0).x == 0.5F);
    CHECK(as_text(encode_pfm(std::vector<float>(1000), 1000, 1)).starts_with("Pf\n1000 1\n-1.0\n"));
#if PINHOLE_ASSIMP
    write("m.bin", little_endian(0.F, 0.F, 0.F));
    CHECK(corners_of(load("m.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [1.5, 0, 0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 12}], "buffers": [{"uri": "m.bin", "byteLength": 12}]})")) ==
          "1.5 0 0");
#endif
}

}  // namespace pinhole::test
