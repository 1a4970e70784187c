// Writing a GLB, an array at a time.
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "fixtures.hpp"

namespace pinhole::test {

struct Glb {
    using Json = nlohmann::json;

    /// One node, with a mesh of one primitive that has no attributes yet.
    Json json =
        Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}]})");
    std::string data;

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }

    std::size_t add(const char* list, const Json& item) {
        json[list].push_back(item);
        return json[list].size() - 1;
    }

    std::size_t view(std::string_view bytes) {
        const std::size_t offset = data.size();
        data.append(bytes).resize((offset + bytes.size() + 3) / 4 * 4);
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    template <class Number>
    static std::string_view bytes_of(const std::vector<Number>& numbers) {
        return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
    }

    /// Of no buffer view yet.
    std::size_t empty_accessor(int component, std::size_t width, std::size_t count) {
        const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
        return add("accessors", {{"componentType", component}, {"type", type}, {"count", count}});
    }

    template <class Number = float>
    std::size_t accessor(std::size_t width, const std::vector<Number>& numbers) {
        const int integer = 5120 + 2 * (std::bit_width(sizeof(Number)) - 1) + int{std::is_unsigned_v<Number>};
        const std::size_t number =
            empty_accessor(std::is_integral_v<Number> ? integer : 5126, width, numbers.size() / width);
        json["accessors"][number]["bufferView"] = view(bytes_of(numbers));
        return number;
    }

    Glb& with_triangle() {
        attribute("POSITION") = accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
        attribute("TEXCOORD_0") = accessor(2, {0, 1, 1, 1, 0, 0});
        return *this;
    }

    std::size_t texture(const Image& image) {
        return add("textures", {{"source", add("images", {{"bufferView", view(as_text(encode_png(image)))}})}});
    }

    std::string file() {
        json["buffers"][0]["byteLength"] = data.size();
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto size = [](std::size_t bytes) { return little_endian(static_cast<std::uint32_t>(bytes)); };
        return "glTF" + size(2) + size(28 + text.size() + data.size()) + size(text.size()) + "JSON" + text +
               size(data.size()) + std::string("BIN\0", 4) + data;
    }
};

struct GlbFolder : Folder, Glb {
    Model loaded() { return load("m.glb", file()); }
    std::string fault() { return refusal("m.glb", file()); }
};

}  // namespace pinhole::test
