#include "scene/scene_text.hpp"

using namespace pinhole;
using namespace pinhole::test;
using doctest::Contains;

namespace {

bool is(const Vec3& v, double x, double y, double z) { return v.x == x && v.y == y && v.z == z; }

std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

void check_refused(const std::string& text, int line, const char* words) {
    CAPTURE(text.substr(0, 200));
    const doctest::String message = mistake_in(text).c_str();
    CHECK(message == Contains(("s.toml:" + std::to_string(line) + ": ").c_str()));
    CHECK(message == Contains(words));
}

}  // namespace

TEST_CASE("an empty file is the default scene") {
    const Scene scene = scene_of("");
    CHECK(scene.image.width == 640);
    CHECK(scene.camera.focal == 50);
    CHECK(!scene.camera.position);
    CHECK(scene.lights.size() == 1);
    CHECK(scene.objects.empty());
    CHECK(scene_of("light = []").lights.empty());
}

TEST_CASE("each setting lands in its place") {
    const Scene scene = scene_of(R"(format = 1
        image = {size = [30, 20.0], background = "transparent", samples = 4}
        render = {visibility = "painter", ambient = 1, ground = -2, stop_after = 7}
        light = [{direction = [1, 2, 3], color = "#FF0033", space = "camera"}, {}]
        [camera]
        position = [1, 2, 3]
        target = [4, 5, 6]
        view = "top"
        up = [0, 0, 1]
        focal = 20
        scale = 2.5
        near = 0.5
        projection = "orthographic"
        orbit = -10)");
    CHECK((scene.image.width == 30 && scene.image.height == 20 && scene.image.samples == 4));
    CHECK(scene.image.background == Color{0, 0, 0, 0});
    CHECK(
        (scene.visibility == Visibility::painter && scene.ambient == 1 && scene.ground == -2 && scene.stop_after == 7));
    REQUIRE(scene.lights.size() == 2);
    CHECK((is(scene.lights[0].direction.value(), 1, 2, 3) && scene.lights[0].space == Space::camera));
    CHECK(scene.lights[0].color == Color{1, 0, 0.2F});
    CHECK(scene.lights[1].color == Light{}.color);
    const Camera& camera = scene.camera;
    CHECK((is(camera.position.value(), 1, 2, 3) && is(camera.target.value(), 4, 5, 6) && is(camera.up, 0, 0, 1)));
    CHECK((camera.focal == 20 && camera.scale == 2.5 && camera.near == 0.5 && camera.orbit == -10));
    CHECK((camera.projection == Projection::orthographic && camera.view == View::top));
}

TEST_CASE("each key of an object lands in its place") {
    const Scene scene = scene_of(R"([[object]]
        parent = "root"
        shape = "cube"
        size = 4
        subdivide = 1
        random_colors = 3
        position = [1, 2, 3]
        rotation = [4, 5, 6]
        spin = [7, 8, 9]
        scale = 2
        color = [0, 0.5, 1, 0.25]
        opacity = 0.5
        filter = "nearest"
        alpha_cutoff = 0.125
        shading = "toon"
        specular = 2
        shininess = 8
        bands = 5
        draw = "fill+wire"
        wire_color = "#00ff0000"
        line_width = 3
        point_size = 6
        cull = "front"
        front = "cw"
        shadow = "blob"
        clip = [1, 2, 3, 4]
        [[object]]
        name = "root"
        space = "screen")");
    const Object& object = scene.objects.at(0);
    CHECK((object.parent == 1 && object.shadow == Shadow::blob && object.clip.value().right == 3));
    CHECK((is(object.position, 1, 2, 3) && is(object.rotation, 4, 5, 6) && is(object.spin, 7, 8, 9) &&
           is(object.scale, 2, 2, 2)));
    CHECK(object.mesh.data().colors.size() == 24);
    CHECK(object.mesh.data().positions[0].z == 2);
    const Material& m = object.material;
    CHECK((m.color == Color{0, 0.5, 1, 0.25} && m.wire_color == Color{0, 1, 0, 0}));
    CHECK((m.opacity == 0.5 && m.alpha_cutoff == 0.125 && m.specular == 2 && m.shininess == 8 && m.bands == 5));
    CHECK((m.filter == Filter::nearest && m.shading == Shading::toon && m.draw == Draw::fill_and_wire));
    CHECK((m.line_width == 3 && m.point_size == 6 && m.cull == Cull::front && m.front == Winding::clockwise));
    CHECK((scene.objects[1].name == "root" && scene.objects[1].space == Space::screen && !scene.objects[1].mesh));
}

TEST_CASE("each topology joins its vertices") {
    const auto corners = [](const std::string& keys) {
        return scene_of("[[object]]\nvertices = [[0,0,0], [1,0,0], [1,1,0], [0,1,0]]\n" + keys)
            .objects[0]
            .mesh.data()
            .indices;
    };
    using Indices = std::vector<std::uint32_t>;
    CHECK(corners("faces = [[3, 2, 1, 0], [0, 1, 2]]") == Indices{3, 2, 1, 0, 0, 1, 2});
    CHECK(corners("topology = 'line-strip'") == Indices{0, 1, 1, 2, 2, 3});
    CHECK(corners("topology = 'line-loop'\nindices = [1, 2, 3]") == Indices{1, 2, 2, 3, 3, 1});
    CHECK(corners("topology = 'strip'") == Indices{0, 1, 2, 2, 1, 3});
    CHECK(corners("topology = 'fan'") == Indices{0, 1, 2, 0, 2, 3});
    CHECK(corners("topology = 'bezier'\nindices = [0, 1, 2, 3, 2, 1, 0]") == Indices{0, 1, 2, 3, 3, 2, 1, 0});
}

TEST_CASE("typed vertices keep their detail far from the origin") {
    const Scene scene = scene_of("[[object]]\nvertices = [[5e6, 0, 0], [5000000.001, 0, 0]]\ntopology = 'lines'");
    const MeshData& data = scene.objects[0].mesh.data();
    CHECK((data.origin.x - 5e6 + data.positions[1].x) * 1000 == doctest::Approx(1));
}

TEST_CASE("a byte-order mark and CRLF change nothing") {
    CHECK(scene_of("\xEF\xBB\xBF[[object]]\r\nname = \"caf\xC3\xA9\"\r\n").objects.at(0).name == "caf\xC3\xA9");
    check_refused("\xEF\xBB\xBF[[object]]\r\n\r\nbands = 0\r\n", 3, "bands");
}

TEST_CASE("a mistake in the settings is named with its line") {
    check_refused("\n[camra]", 2, R"(unknown key "camra"; did you mean "camera"?)");
    check_refused("[image]\nambient = 1", 2, "under [render]");
    check_refused("hologram = true\nformat = 99", 2, "99");
    check_refused("[object]", 1, "[[object]]");
    check_refused("[[camera]]", 1, "[camera]");
    check_refused("[image]\nsize = [1, 16385]", 2, "limit of 16384");
    check_refused("[image]\nsamples = 2", 2, "1 or 4");
    check_refused("[image]\nsize = \n", 2, "");
    check_refused("[camera]\nposition = [0, 0, 0]", 2, "target");
    check_refused("[camera]\nfocal = 0", 2, "above 0");
    check_refused("[camera]\norbit = -inf", 2, "finite");
    check_refused("[[light]]\ndirection = [0, 0, 0]", 2, "direction");
    check_refused("[[light]]\nspace = 'screen'", 2, "screen");
}

TEST_CASE("a light's keys land in their places, and must go together") {
    const Light spot = scene_of(R"([[light]]
        strength = 4
        position = [1, 2, 3]
        direction = [0, -1, 0]
        range = 9
        cone = [15, 35]
        shadows = true)")
                           .lights.at(0);
    CHECK((spot.strength == 4 && is(spot.position.value(), 1, 2, 3) && spot.range == 9 && spot.shadows));
    CHECK((spot.cone.value().inner == 15 && spot.cone.value().outer == 35));
    check_refused("[[light]]\nrange = 2", 2, R"(needs a "position")");
    check_refused("[[light]]\nposition = [0, 1, 0]\ncone = [10, 20]", 3, R"(a "direction")");
    check_refused("[[light]]\ndirection = [0, 1, 0]\ncone = [10, 20]", 3, R"(a "position")");
    check_refused("[[light]]\nposition = [0, 1, 0]\ndirection = [0, 1, 0]\ncone = [20, 10]", 4, "inner angle");
    check_refused("[[light]]\ncone = 30", 2, "[inner, outer]");
    check_refused("[[light]]\nstrength = -1", 2, "at least 0");
    check_refused("[[light]]\nshadows = 1", 2, "true or false");
}

TEST_CASE("a mistake in an object is named with its line") {
    const auto refused = [](const std::string& keys, const char* words) {
        check_refused("[[object]]\n" + keys, 3, words);
    };
    const std::string cube = "shape = 'cube'\n";
    refused(cube + "colour = [1, 0, 0]\naaa = 1", R"(unknown key "colour"; did you mean "color"?)");
    refused(cube + "color = [255, 0, 0]", "from 0 to 1, not 255");
    refused(cube + "color = '#12345g'", "#12345g");
    refused(cube + "position = [nan, 0, 0]", "nan");
    refused(cube + "position = [1, 2]", "[x, y, z]");
    refused(cube + "shading = 'smooth'", R"("toon" or "physical", not "smooth")");
    refused(cube + "bands = 2.5", "whole number");
    refused(cube + "line_width = 1e-60", "above 0");
    refused(cube + "radius = 2", R"("radius" is no size of a cube; use "size")");
    refused(cube + "path = 'M0 0'", "one geometry");
    refused(cube + "faces = [[0, 1, 2]]", R"(needs "vertices")");
    refused(cube + "clip = [0, 0, 5, 5]", "screen");
    refused(cube + "texture = 'absent.png'", "absent.png");
    refused(cube + "subdivide = 30", "limit of 100000000");
    refused("\nfile = 'absent.obj'", "absent.obj");
    refused("\npath = 'M 0 0 L x'", "character 9");
    refused("path = 'M0 0H1'\nsubdivide = 1", "faces");
    const std::string corners = "vertices = [[0,0,0], [1,0,0], [0,1,0]]\n";
    refused(corners + "faces = [[0, 1, 3]]", "from 0 to 2, not 3");
    refused(corners + "faces = [[0, 1]]", "3 or more");
    refused(corners + "faces = []", "faces");
    refused(corners + "uvs = [[0, 0]]", "1 rows for 3 vertices");
    refused("\n" + corners, "topology");
    refused("\n" + corners + "topology = 'bezier'", "3n + 1");
}

TEST_CASE("parents must lead to a root") {
    check_refused("[[object]]\nname = 'body'\n[[object]]\nparent = 'bdoy'", 4, R"(did you mean "body"?)");
    check_refused("object = [{name = 'a'}, {name = 'a'},\n{parent = 'a'}]", 2, "several");
    check_refused("object = [{name = 'a', parent = 'a'}]", 1, "circle");
    check_refused("object = [{parent = 'a'}, {name = 'a', parent = 'b'},\n{name = 'b', parent = 'a'}]", 2, "circle");
    const auto chain = [](int parents) {
        std::string text = "object = [";
        for (int i = parents; i > 0; --i)
            text += "{name='" + std::to_string(i) + "',parent='" + std::to_string(i - 1) + "'},";
        return text + "{name='0'}]";
    };
    CHECK(scene_of(chain(256)).objects.size() == 257);
    check_refused(chain(257), 1, "limit of 256");
}

TEST_CASE("deep nesting is refused, but dots and brackets in text are not") {
    check_refused("\n" + repeated("a.", 100'000) + "a = 1", 2, "limit of 256");
    check_refused("[" + repeated("'a'.", 1000) + "a]", 1, "limit of 256");
    check_refused("a = " + repeated("[", 1000), 1, "limit of 256");
    check_refused("a = " + repeated("{" + repeated("a.", 100) + "a = ", 200), 1, "limit of 256");
    check_refused("a = \"\"\"x\"\"\"\"\nb = '\\'\n" + repeated("a.", 1000) + "a = 1", 3, "limit of 256");
    const std::string noise = repeated(".[{", 300);
    CHECK(scene_of("# " + noise + "\n[[object]]\nname = \"\\\"" + noise + "\"").objects.size() == 1);
}

TEST_CASE("equal shapes share a mesh, which counts once toward the limit") {
    const std::string text = "object = [{shape = 'cube'}, {shape = 'cube', size = 1},\n{shape = 'cube', size = 2}]";
    const Scene scene = scene_of(text, {.max_triangles = 24});
    CHECK(scene.objects[0].mesh == scene.objects[1].mesh);
    CHECK(scene.objects[0].mesh != scene.objects[2].mesh);
    CHECK(mistake_in(text, {.max_triangles = 23}) == "s.toml:2: the scene would pass the limit of 23 triangles");
}

TEST_CASE("a large file means the same as a small one") {
    const std::string filler = "[[object]]\n# " + std::string(1000, '-') + "\n";
    const std::string many = repeated(filler, 200);
    const Scene scene = scene_of("[camera]\nfocal = 7\n[[object]]\nparent = 'last'\n" + many + "name = 'last'");
    CHECK(scene.camera.focal == 7);
    CHECK(scene.objects.at(0).parent == 200);
    CHECK(scene_of(many + "[camera]\nfocal = 7").camera.focal == 7);
    CHECK(scene_of("[[object]]\nname = '''\n" + many + "'''").objects.size() == 1);
    check_refused(many + "parent = 'nobody'", 401, "nobody");
    check_refused(many + "colour = 1", 401, "colour");
    check_refused("[image]\n" + many + "[image]", 402, "image");
}
