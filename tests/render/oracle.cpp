#include "oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace test {

using namespace pinhole;

namespace {

Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 operator*(const Vec3& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
double inner(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 outer(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Vec3 normalized(const Vec3& a) { return a * (1 / std::sqrt(inner(a, a))); }
Vec3 in_doubles(const Vec3f& a) { return {a.x, a.y, a.z}; }
Vec3 channels(const Color& color) { return {color.r, color.g, color.b}; }
Vec3 weighted(const std::array<Vec3, 3>& values, const Vec3& weights) {
    return values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
}

/// Rodrigues' formula.
Vec3 turned(const Vec3& p, const Vec3& axis, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return p * std::cos(angle) + outer(axis, p) * std::sin(angle) + axis * (inner(axis, p) * (1 - std::cos(angle)));
}

enum class Placing { point, normal };

Vec3 in_world(const Scene& scene, const Object& object, double time, Vec3 p, Placing placing) {
    const Vec3 &scale = object.scale, angles = object.rotation + object.spin * time;
    p = p * (placing == Placing::point ? scale : Vec3{1 / scale.x, 1 / scale.y, 1 / scale.z});
    p = turned(turned(turned(p, {1, 0, 0}, angles.x), {0, 1, 0}, angles.y), {0, 0, 1}, angles.z);
    if (placing == Placing::point) p = p + object.position;
    return object.parent ? in_world(scene, scene.objects[*object.parent], time, p, placing) : p;
}

}  // namespace

Oracle::Oracle(const Scene& scene, double time)
    : scene_(scene), perspective_(scene.camera.projection == Projection::perspective) {
    const Camera& camera = scene.camera;
    eye_ = *camera.target + turned(*camera.position - *camera.target, normalized(camera.up), camera.orbit * time);
    forward_ = normalized(*camera.target - eye_);
    right_ = normalized(outer(forward_, camera.up));
    up_ = outer(right_, forward_);
    for (const Object& object : scene.objects) add(object, time);
    if (scene.visibility == Visibility::painter) {
        std::stable_sort(triangles_.begin(), triangles_.end(), [](auto& a, auto& b) { return a.key > b.key; });
    }
}

void Oracle::add(const Object& object, double time) {
    const MeshData& mesh = object.mesh.data();
    const Material& material = object.material;
    const auto normal_in_world = [&](const Vec3& normal) {
        return normalized(in_world(scene_, object, time, normal, Placing::normal));
    };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Triangle triangle{};
        triangle.material = &material;
        std::array<Vec3, 3> model{};
        for (int i = 0; i < 3; ++i) {
            const std::size_t vertex = mesh.indices[first + i];
            model[i] = in_doubles(mesh.positions[vertex]);
            triangle.corners[i] = in_world(scene_, object, time, model[i], Placing::point);
            triangle.normals[i] = normal_in_world(in_doubles(mesh.normals[vertex]));
            triangle.colors[i] =
                channels(material.color) * channels(mesh.colors.empty() ? Color{} : mesh.colors[vertex]);
            triangle.key += inner(triangle.corners[i] - eye_, forward_) / 3;
        }
        const double winding = material.front == Winding::clockwise ? -1 : 1;
        triangle.normal = normal_in_world(outer(model[1] - model[0], model[2] - model[0]) * winding);
        const bool front = inner(triangle.normal, perspective_ ? triangle.corners[0] - eye_ : forward_) < 0;
        if (material.cull == (front ? Cull::front : Cull::back)) continue;
        if (!front) {
            triangle.normal = triangle.normal * -1;
            for (Vec3& normal : triangle.normals) normal = normal * -1;
        }
        triangles_.push_back(triangle);
    }
}

Vec3 Oracle::lit(const Material& material, const Vec3& base, const Vec3& normal, const Vec3& place) const {
    Vec3 light{scene_.ambient, scene_.ambient, scene_.ambient}, shine{};
    for (const Light& lamp : scene_.lights) {
        const Vec3 travel = *lamp.direction;
        const Vec3 to_light =
            normalized(lamp.space == Space::camera ? weighted({right_, up_, forward_}, travel) : travel) * -1;
        double lambert = inner(normal, to_light);
        if (lambert <= 0) continue;
        if (material.shading == Shading::toon) lambert = std::ceil(lambert * material.bands) / material.bands;
        light = light + channels(lamp.color) * lambert;
        const Vec3 half = normalized(to_light + (perspective_ ? normalized(eye_ - place) : forward_ * -1));
        const double gloss = std::pow(std::max(0.0, inner(normal, half)), material.shininess);
        shine = shine + channels(lamp.color) * (material.specular * gloss);
    }
    const Vec3 color = base * light + shine;
    return {std::min(color.x, 1.0), std::min(color.y, 1.0), std::min(color.z, 1.0)};
}

Vec3 Oracle::shade(const Triangle& triangle, const Vec3& weights) const {
    const Material& material = *triangle.material;
    const Vec3 base = weighted(triangle.colors, weights), place = weighted(triangle.corners, weights);
    const auto corner = [&](int i) {
        return lit(material, triangle.colors[i], triangle.normals[i], triangle.corners[i]);
    };
    switch (material.shading) {
        case Shading::unlit: return base;
        case Shading::flat: return lit(material, base, triangle.normal, place);
        case Shading::gouraud: return weighted({corner(0), corner(1), corner(2)}, weights);
        default: return lit(material, base, normalized(weighted(triangle.normals, weights)), place);
    }
}

Vec3 Oracle::color_at(double x, double y) const {
    const Camera& camera = scene_.camera;
    const double pixels = camera.focal * *camera.scale;
    const Vec3 aside = (right_ * (x - scene_.image.width / 2.0) + up_ * (scene_.image.height / 2.0 - y)) * (1 / pixels);
    const Vec3 from = perspective_ ? eye_ : eye_ + aside * inner(*camera.target - eye_, forward_);
    const Vec3 along = perspective_ ? forward_ + aside : forward_;

    struct Hit {
        double depth, alpha;
        Vec3 color;
    };
    std::vector<Hit> hits;
    for (const Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        const double depth = inner(a - from, triangle.normal) / inner(along, triangle.normal);
        if (!(depth >= *camera.near)) continue;
        const Vec3 p = from + along * depth, &n = triangle.normal;
        const Vec3 areas{inner(outer(b - p, c - p), n), inner(outer(c - p, a - p), n), inner(outer(a - p, b - p), n)};
        const Vec3 weights = areas * (1 / (areas.x + areas.y + areas.z));
        if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
        hits.push_back({depth, triangle.material->opacity, shade(triangle, weights)});
    }
    if (scene_.visibility == Visibility::exact) {
        std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.depth > b.depth; });
    }
    Vec3 color = channels(scene_.image.background);
    for (const Hit& hit : hits) color = hit.color * hit.alpha + color * (1 - hit.alpha);
    return color * 255;
}

bool Oracle::allows(int x, int y, const Pixel& pixel, double levels) const {
    Vec3 low{255, 255, 255}, high{};
    const auto within = [&](double value, double from, double to) {
        return value >= from - levels && value <= to + levels;
    };
    for (const double dy : {0.0, -0.02, 0.02}) {
        for (const double dx : {0.0, -0.02, 0.02}) {
            const Vec3 color = color_at(x + 0.5 + dx, y + 0.5 + dy);
            low = {std::min(low.x, color.x), std::min(low.y, color.y), std::min(low.z, color.z)};
            high = {std::max(high.x, color.x), std::max(high.y, color.y), std::max(high.z, color.z)};
            if (within(pixel.r, low.x, high.x) && within(pixel.g, low.y, high.y) && within(pixel.b, low.z, high.z)) {
                return pixel.a == 255;
            }
        }
    }
    return false;
}

}  // namespace test
