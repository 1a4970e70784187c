#include "pipeline/material_keys.hpp"

#include <set>

#include "io/scene/keys.hpp"
#include "portable/fields.hpp"
#include "scene/scene_text.hpp"
#include "scratch.hpp"

using namespace pinhole;
using namespace pinhole::test;

namespace {

/// A value of the key that is not its default, as TOML.
template <class Field>
std::string other_value(Field Material::*member) {
    using Value = Given<Field>;
    if constexpr (std::is_enum_v<Value>) {
        return '"' + std::string(scene_file::words_for(Value{})[Material{}.*member == Value{} ? 1 : 0]) + '"';
    } else if constexpr (std::is_same_v<Value, Color>) {
        return "[0.25, 0.5, 0.75]";
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return std::is_integral_v<Value> ? "7" : "0.375";
    } else {
        return "\"map.png\"";
    }
}

}  // namespace

TEST_CASE("every field of Material but its name and the two shaders has a row of its own") {
    CHECK(portable::field_count<Material>() == material_keys.size() + 3);
    const Material material;
    std::set<const void*> fields;
    std::set<std::string_view> names;
    for_each_material_key([&](const MaterialKey& key, auto member) {
        fields.insert(&(material.*member));
        names.insert(key.name);
    });
    CHECK(fields.size() == material_keys.size());
    CHECK(names.size() == material_keys.size());
}

TEST_CASE("each material key is read into its field alone, told apart, written back and documented") {
    const Scratch work;
    save_png(Image(2, 2), work / "map.png");
    const std::string manual = read_file(PINHOLE_SOURCE_DIR "/docs/scene-file.md");
    for_each_material_key([&](const MaterialKey& key, auto member) {
        const std::string name(key.name);
        const std::string text =
            "format = 1\n\n[[light]]\n\n[[object]]\nshape = \"cube\"\n" + name + " = " + other_value(member) + "\n";
        CAPTURE(text);
        const SceneDescription description = parse_description(text, work / "s.toml");
        CHECK(format_description(description, work / "") == text);
        Material material = SceneLoader().build(description).objects.at(0).material;
        CHECK(!same_material(material, {}));
        CHECK(same_material(material, {}, Compare::all_but_color_and_opacity) ==
              (name == "color" || name == "opacity"));
        material.*member = Material{}.*member;
        CHECK(same_material(material, {}));
        CHECK(manual.find('`' + name + '`') != std::string::npos);
    });
}

TEST_CASE("a shader equals only its own copies") {
    const Material shaded{.fragment_shader = [](const Fragment& fragment) { return fragment.color; }};
    CHECK(same_material(shaded, shaded));
    CHECK(!same_material(shaded, {}));
}

TEST_CASE("a material key keeps to its range, and each texture's mistake has its own line") {
    CHECK(mistake_in("[[object]]\nmetallic = 2") == "s.toml:2: \"metallic\" needs a number from 0 to 1, not 2");
    CHECK(mistake_in("[[object]]\nemission = [2, 0, 0]").find("from 0 to 1, not 2") != std::string::npos);
    CHECK(scene_of("[[object]]\nreflectance_color = [2, 0, 0]").objects[0].material.reflectance_color.r == 2);
    CHECK(mistake_in("[[object]]\nshape = 'cube'\n\nsheen_color_texture = 'no.png'").starts_with("s.toml:4: no.png"));
}
