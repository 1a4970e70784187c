#include "fixtures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "geometry/vector.hpp"

namespace pinhole::test {
namespace {

double rounded(double x, double steps) { return std::round(x * steps) / steps + 0.0; }

}  // namespace

Model Folder::load(const std::string& name) {
    report = {};
    return load_model(*this / name, options, &report);
}

Model Folder::load(const std::string& name, std::string_view bytes) {
    write(name, bytes);
    return load(name);
}

std::string Folder::refusal(const std::string& name, std::string_view bytes) {
    try {
        load(name, bytes);
    } catch (const Error& error) {
        return error.what();
    }
    return "loaded";
}

std::string corners_of(const Model& model) {
    std::string text;
    for (const Part& part : model.parts) {
        const MeshData& data = part.mesh.data();
        const std::size_t usual = data.topology == Topology::points ? 1 : data.topology == Topology::lines ? 2 : 3;
        for (std::size_t corner = 0, face = 0; corner < data.indices.size(); ++face) {
            const std::size_t size = data.face_sizes.empty() ? usual : data.face_sizes[face];
            for (std::size_t k = 0; k < size; ++k) {
                const Vec3 p =
                    transform_point(part.transform, to_double(data.positions[data.indices[corner++]]) + data.origin);
                text += fmt::format("{}{} {} {}",
                                    k > 0          ? ", "
                                    : text.empty() ? ""
                                                   : "; ",
                                    rounded(p.x, 1e5), rounded(p.y, 1e5), rounded(p.z, 1e5));
            }
        }
    }
    return text;
}

std::string uvs_of(const Part& part) {
    const MeshData& data = part.mesh.data();
    std::string text;
    for (const std::uint32_t index : data.uv_indices.empty() ? data.indices : data.uv_indices) {
        const Vec2f uv = data.uvs.at(index);
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", rounded(uv.x, 1e3), rounded(uv.y, 1e3));
    }
    return text;
}

Image front_of(const Model& model, int side) {
    Scene scene{.image = {.width = side, .height = side, .background = {0, 0, 0, 0}},
                .camera = {.position = Vec3{0, 0, 50}, .scale = side / 2.0}};
    scene.objects.push_back({.parts = model.parts});
    for (Part& part : scene.objects[0].parts) {
        part.material.shading = Shading::unlit;
        part.material.filter = Filter::nearest;
    }
    return render(scene);
}

Image four_colors() {
    Image image(2, 2, red);
    image.at(1, 0) = green;
    image.at(0, 1) = blue;
    image.at(1, 1) = yellow;
    return image;
}

std::string as_text(const std::vector<std::uint8_t>& bytes) { return {bytes.begin(), bytes.end()}; }

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
    REQUIRE(text.find(old_text) != std::string::npos);
    for (auto at = text.find(old_text); at != std::string::npos; at = text.find(old_text, at + new_text.size())) {
        text.replace(at, old_text.size(), new_text);
    }
    return text;
}

std::string as_utf16(std::string_view ascii) {
    std::string wide = "\xff\xfe";
    for (const char c : ascii) wide += {c, '\0'};
    return wide;
}

}  // namespace pinhole::test
