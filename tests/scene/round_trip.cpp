#include <bit>
#include <cmath>
#include <random>

#include "io/scene/keys.hpp"
#include "scene/scene_text.hpp"

using namespace pinhole;
using namespace pinhole::scene_file;

namespace {

/// Calls `leaf` on each number, word and text of a key's value.
template <class Leaf, class T>
void for_each_leaf(Leaf& leaf, T& value, Rule rule) {
    const auto each = [&](auto&... parts) { (for_each_leaf(leaf, parts, rule), ...); };
    if constexpr (requires { value.has_value(); }) {
        if (leaf.is_given(value)) each(*value);
    } else if constexpr (std::is_same_v<T, Color>) {
        rule = fraction;
        each(value.r, value.g, value.b, value.a);
    } else if constexpr (std::is_same_v<T, Cone>) {
        each(value.inner, value.outer);
    } else if constexpr (std::is_same_v<T, Quaternion>) {
        each(value.x, value.y, value.z, value.w);
    } else if constexpr (std::is_same_v<T, Transform>) {
        each(value.x, value.y, value.z, value.origin);
    } else if constexpr (std::is_same_v<T, Intrinsics>) {
        each(value.cx, value.cy);
        rule = positive;
        each(value.fx, value.fy);
    } else if constexpr (requires { value.z; }) {
        each(value.x, value.y, value.z);
    } else if constexpr (std::is_same_v<T, std::tuple<int&, int&>>) {
        std::apply(each, value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>) {
        leaf(value, rule);
    }
}

template <class Leaf>
void for_each_leaf(Leaf& leaf, SceneDescription& description) {
    auto key = [&](std::string_view /*name*/, auto& value, Rule rule = {}) { for_each_leaf(leaf, value, rule); };
    image_keys(key, description.settings);
    camera_keys(key, description.settings);
    render_keys(key, description);
    for (Light& light : description.settings.lights) light_keys(key, light);
    for (ObjectDescription& object : description.objects) object_keys(key, object);
}

struct Scrambler {
    std::mt19937_64 random;

    template <class T>
    bool is_given(std::optional<T>& value) {
        if (random() % 2 == 0) value = T{};
        return value.has_value();
    }

    template <class T>
    void operator()(T& value, Rule rule) {
        if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(random() % words_for(value).size());
        } else if constexpr (std::is_same_v<T, bool>) {
            value = random() % 2 == 0;
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(1 + random() % 1000);
        } else if constexpr (std::is_floating_point_v<T>) {
            do {
                const double digits = static_cast<double>(static_cast<std::int64_t>(random())) / 0x1p63;
                value = static_cast<T>(std::ldexp(digits, static_cast<int>(random() % 160) - 80));
            } while (value <= rule.low || value > rule.high);
        } else {
            constexpr auto pieces =
                list_of("\"", "'", "\\", "\n", "\r", "\x7f", "\xC3\xA9", "#", "[[object]]", "\\u0041");
            for (int i = 0; i < 5; ++i) value += pieces.at(random() % pieces.size());
        }
    }
};

struct Recorder {
    std::string record;

    template <class T>
    bool is_given(const std::optional<T>& value) {
        record += value ? '+' : '-';
        return value.has_value();
    }

    template <class T>
    void operator()(const T& value, Rule /*rule*/) {
        if constexpr (std::is_same_v<T, std::string>) {
            record += value;
        } else {
            record += std::to_string(std::bit_cast<std::uint64_t>(static_cast<double>(value))) + ' ';
        }
    }
};

std::string record_of(SceneDescription description) {
    Recorder recorder;
    for_each_leaf(recorder, description);
    return recorder.record;
}

SceneDescription random_description(std::uint64_t seed) {
    SceneDescription description;
    description.settings.lights.resize(seed % 3);
    description.objects.resize(2);
    Scrambler scrambler{std::mt19937_64(seed)};
    for_each_leaf(scrambler, description);
    // What the rules of single keys cannot say.
    description.settings.image.samples = seed % 2 == 0 ? 1 : 4;
    if (std::optional<Transform>& pose = description.settings.camera.pose)
        pose = {.x = {1, pose->x.y, pose->x.z}, .y = {0, 1, pose->y.z}, .origin = pose->origin};
    for (Light& light : description.settings.lights) {
        light.space = seed % 2 == 0 ? Space::world : Space::camera;
        if (!light.position) light.range.reset();
        if (!light.position || !light.direction) light.cone.reset();
        if (light.cone && light.cone->inner > light.cone->outer) std::swap(light.cone->inner, light.cone->outer);
    }
    for (ObjectDescription& object : description.objects) {
        Geometry& geometry = object.geometry;
        if (geometry.shape || geometry.path) geometry.text.reset();
        if (geometry.text) object.space = Space::screen;
        if (!geometry.text) geometry.align = Align::left;
        geometry.sizes = sizes_that_apply(geometry);
        geometry.typed = {};
        geometry.file.reset();
        std::erase_if(object.material.entries, [](const auto& entry) { return entry.file() != nullptr; });
        if (geometry.shape) geometry.path.reset();
    }
    return description;
}

}  // namespace

TEST_CASE("a description reads back to the last bit, whatever its numbers and names") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const SceneDescription description = random_description(seed);
        const std::string text = format_description(description, "");
        CAPTURE(text);
        CHECK(record_of(parse_description(text, "s.toml")) == record_of(description));
    }
}

TEST_CASE("saving from or into a folder that cannot be followed is an error that names it") {
    const std::string too_long(300, 'k');
    const std::string cause = too_long + ": cannot follow this path";
    const SceneDescription description = parse_description("[[object]]\nfile = '" + too_long + "/a.obj'", "s.toml");
    CHECK_THROWS_WITH_AS(format_description(description, ""), doctest::Contains(cause.c_str()), Error);
    CHECK_THROWS_WITH_AS(format_description({}, too_long), doctest::Contains(cause.c_str()), Error);
}

TEST_CASE("what is written reads as it was typed") {
    const std::string text = R"(format = 1
light = []

[image]
background = "#081820"

[[object]]
vertices = [[0, -0.0, 1e+20], [1, 0, 0.1], [0, 1, 0]]
colors = ["#ff000080", [0.5, 0, 0], [0.1, 0.2, 0.3, 0.4]]
normals = [[0, 0, 1], [0, 0.6, 0.8], [0, 0, 1]]
uvs = [[0, 0], [1, 0], [0, 2.5]]
faces = [[0, 1, 2], [2, 1, 0, 1]]
texture = "textures/wood.png"
shading = "flat"

[[object]]
vertices = [[0, 0, 0], [1, 0, 0]]
topology = "line-strip"
indices = [1, 0]
space = "screen"
clip = [-1, 2, 3, 4]
)";
    CHECK(format_description(parse_description(text, "folder/s.toml"), "folder") == text);
}
