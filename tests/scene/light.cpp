// The keys of light, Radiance panoramas, and the look of a model by itself.
#include <pinhole/render.hpp>
#include <random>

#include "scene_text.hpp"
#include "scratch.hpp"

namespace pinhole::test {
namespace {

using namespace std::string_literals;

constexpr int width = 16, height = 8;
using Rgbe = std::array<char, 4>;

std::string hdr_header(const char* size = "-Y 8 +X 16") {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"s + size + "\n";
}

/// Each row has one color on its left half, and noise on its right.
std::vector<Rgbe> any_panorama() {
    std::mt19937 random(1);
    std::vector<Rgbe> pixels;
    for (int i = 0; i < width * height; ++i) {
        const auto byte = [&] { return static_cast<char>(8 + random() % 240); };
        const bool repeats = i % width > 0 && i % width < 8;
        pixels.push_back(repeats ? pixels.back() : Rgbe{byte(), byte(), byte(), '\x80'});
    }
    return pixels;
}

std::string plain_rows(const std::vector<Rgbe>& pixels) { return {pixels[0].data(), 4 * pixels.size()}; }

std::string rows_in_runs(const std::vector<Rgbe>& pixels) {
    std::string bytes;
    for (std::size_t row = 0; row < pixels.size(); row += width) {
        bytes += "\2\2\0\x10"s;
        for (int channel = 0; channel < 4; ++channel) {
            bytes += {'\x88', pixels[row][channel], '\x08'};
            for (int x = 8; x < width; ++x) bytes += pixels[row + x][channel];
        }
    }
    return bytes;
}

Image mirror_ball_in(const Environment& environment) {
    Scene scene = scene_of(
        "light = []\n[image]\nsize = [24, 24]\n[[object]]\nshape = 'sphere'\nshading = 'physical'\nmetallic = 1");
    scene.environment = environment;
    return render(scene);
}

}  // namespace

TEST_CASE("a panorama reads the same in runs, plain, upside down and with Windows' line ends") {
    const Scratch folder;
    std::vector<Rgbe> pixels = any_panorama();
    std::vector<Vec3f> radiance;
    for (const Rgbe& p : pixels) {
        const auto part = [](char byte) { return static_cast<float>(static_cast<unsigned char>(byte)) / 256; };
        radiance.push_back({part(p[0]), part(p[1]), part(p[2])});
    }
    const Image expected = mirror_ball_in(Environment(radiance, width, height));
    CHECK(expected != mirror_ball_in(Environment::none()));
    const auto reads_so = [&](const std::string& bytes) {
        folder.write("a.hdr", bytes);
        return mirror_ball_in(load_environment(folder / "a.hdr")) == expected;
    };
    CHECK(reads_so(hdr_header() + plain_rows(pixels)));
    CHECK(reads_so(hdr_header() + rows_in_runs(pixels)));
    CHECK(reads_so("#?RGBE\r\n# made by hand\r\n\r\n-Y 8 +X 16\r\n" + rows_in_runs(pixels)));
    std::ranges::reverse(pixels);
    CHECK(reads_so(hdr_header("+Y 8 -X 16") + plain_rows(pixels)));
}

TEST_CASE("a damaged panorama is refused with its name, its key's line and the cause") {
    const Scratch folder;
    const auto mistake_with = [&](const std::string& bytes) {
        folder.write("sky.hdr", bytes);
        return mistake_in("[render]\nenvironment = '" + (folder / "sky.hdr").string() + "'");
    };
    const std::string whole = hdr_header() + rows_in_runs(any_panorama());
    for (std::size_t size = 2; size < whole.size(); size += 7) {
        const std::string message = mistake_with(whole.substr(0, size));
        CHECK((message.starts_with("s.toml:2: ") && message.ends_with("sky.hdr: the file is cut short")));
    }
    const auto says = [&](const std::string& bytes, const char* words) {
        return mistake_with(bytes).find(words) != std::string::npos;
    };
    CHECK(says("\x89PNG", "not a Radiance"));
    CHECK(says(hdr_header() + "\2\2\0\x10\xff\1"s, "does not fit"));
    CHECK(says(hdr_header() + "\2\2\0\x10\0"s, "does not fit"));
    CHECK(says(hdr_header("-Y 99999 +X 99999"), "limit"));
    CHECK(says(hdr_header("8 16"), "should give its size"));
}

TEST_CASE("the keys of light are read, written back, and refused where they make no sense") {
    const std::string text =
        "format = 1\n\n[image]\nexposure = 2\n\n[render]\nfog = [1, 8]\nenvironment = \"#336699\"\n"
        "environment_strength = 0.5\nocclusion = true\n\n[[light]]\nlambert_only = true\n";
    CHECK(format_description(parse_description(text, "s.toml"), ".") == text);
    CHECK(scene_of(text).fog.value_or(Fog{}).end == 8);
    CHECK(mistake_in("[render]\nfog = [8, 1]") == "s.toml:2: \"fog\" is [start, end], and the start must be less");
    CHECK(mistake_in("[render]\nenvironment = 'studoi'").find("\"studio\", \"none\", a color") != std::string::npos);
}

TEST_CASE("from any side, a bare box's faces stand out from the background and from each other") {
    const Scratch folder;
    folder.write(
        "box.obj",
        "mtllib box.mtl\nusemtl m\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
        "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n");
    for (const std::string gray : {"0", "0.8", "1"}) {
        folder.write("box.mtl", "newmtl m\nKd " + gray + " " + gray + " " + gray + "\n");
        for (const Shading shading : {Shading::flat, Shading::physical}) {
            Scene scene = load_scene(folder / "box.obj");
            scene.objects[0].material.shading = shading;
            scene.image.width = scene.image.height = 5;
            Renderer renderer;
            std::vector<int> sides;
            for (const View view : {View::left, View::right, View::front, View::back, View::top, View::bottom}) {
                scene.camera.view = view;
                sides.push_back(renderer.render(scene).at(2, 2).g);
            }
            INFO("gray ", gray, shading == Shading::flat ? ", flat" : ", physical");
            CHECK(std::ranges::max(sides) <= 255 * scene.image.background.g - 15);
            if (gray == "0") continue;
            CHECK(std::ranges::min(sides) >= 90);
            for (int a = 0; a < 6; ++a) {
                for (int b = a / 2 * 2 + 2; b < 6; ++b) CHECK(std::abs(sides[a] - sides[b]) >= 8);
            }
        }
    }
}

}  // namespace pinhole::test
