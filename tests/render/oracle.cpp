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

/// A texel of a mip level is the mean of the square of the image under it. Rows count from the bottom.
Vec3 texel_of(const KnownTexture& known, int level, int column, int row) {
    const Image& image = known.image;
    const auto wrapped = [&](int i, int count) {
        if (known.wrap == Wrap::clamp) return std::clamp(i, 0, count - 1);
        const int period = known.wrap == Wrap::mirror ? 2 * count : count, within = (i % period + period) % period;
        return within < count ? within : period - 1 - within;
    };
    const int across = std::min(1 << level, image.width()), up = std::min(1 << level, image.height());
    const int left = wrapped(column, image.width() / across) * across, bottom = wrapped(row, image.height() / up) * up;
    Vec3 sum{};
    for (int i = 0; i < across * up; ++i) {
        const Pixel& pixel = image.at(left + i % across, image.height() - 1 - (bottom + i / across));
        sum = sum + Vec3{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b};
    }
    return sum * (1.0 / (255 * across * up));
}

Vec3 bilinear_of(const KnownTexture& known, int level, const Vec3& uv) {
    const double x = uv.x * std::max(known.image.width() >> level, 1) - 0.5;
    const double y = uv.y * std::max(known.image.height() >> level, 1) - 0.5;
    Vec3 sum{};
    for (const double column : {std::floor(x), std::floor(x) + 1}) {
        for (const double row : {std::floor(y), std::floor(y) + 1}) {
            sum = sum + texel_of(known, level, static_cast<int>(column), static_cast<int>(row)) *
                            ((1 - std::abs(x - column)) * (1 - std::abs(y - row)));
        }
    }
    return sum;
}

}  // namespace

Oracle::Oracle(const Scene& scene, double time, const std::vector<KnownTexture>& textures)
    : scene_(scene), perspective_(scene.camera.projection == Projection::perspective) {
    const Camera& camera = scene.camera;
    eye_ = *camera.target + turned(*camera.position - *camera.target, normalized(camera.up), camera.orbit * time);
    forward_ = normalized(*camera.target - eye_);
    right_ = normalized(outer(forward_, camera.up));
    up_ = outer(right_, forward_);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        const auto known = std::ranges::find(textures, object.material.texture, &KnownTexture::texture);
        const Topology topology = object.mesh.data().topology;
        const bool is_stroke = topology == Topology::lines || topology == Topology::points;
        is_stroke ? add_strokes(i, time) : add_triangles(i, time, known == textures.end() ? nullptr : &*known);
    }
    if (scene.visibility == Visibility::painter) {
        std::stable_sort(triangles_.begin(), triangles_.end(), [](auto& a, auto& b) { return a.key > b.key; });
    }
}

void Oracle::add_triangles(std::size_t number, double time, const KnownTexture* texture) {
    const Object& object = scene_.objects[number];
    const MeshData& mesh = object.mesh.data();
    const Material& material = object.material;
    const auto normal_in_world = [&](const Vec3& normal) {
        return normalized(in_world(scene_, object, time, normal, Placing::normal));
    };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Triangle triangle{};
        triangle.object = number, triangle.face = first / 3, triangle.texture = texture;
        std::array<Vec3, 3> model{};
        for (int i = 0; i < 3; ++i) {
            const std::size_t vertex = mesh.indices[first + i];
            model[i] = in_doubles(mesh.positions[vertex]);
            triangle.corners[i] = in_world(scene_, object, time, model[i], Placing::point);
            triangle.normals[i] = normal_in_world(in_doubles(mesh.normals[vertex]));
            triangle.colors[i] =
                channels(material.color) * channels(mesh.colors.empty() ? Color{} : mesh.colors[vertex]);
            if (texture != nullptr) triangle.uvs[i] = {mesh.uvs[vertex].x, mesh.uvs[vertex].y, 0};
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

void Oracle::add_strokes(std::size_t number, double time) {
    const Object& object = scene_.objects[number];
    const MeshData& mesh = object.mesh.data();
    const Camera& camera = scene_.camera;
    const auto on_screen = [&](std::size_t corner) {
        const Vec3 p =
            in_world(scene_, object, time, in_doubles(mesh.positions[mesh.indices[corner]]), Placing::point) - eye_;
        const double pixels = camera.focal * *camera.scale / inner(perspective_ ? p : *camera.target - eye_, forward_);
        return Vec3{scene_.image.width / 2.0 + inner(p, right_) * pixels,
                    scene_.image.height / 2.0 - inner(p, up_) * pixels, inner(p, forward_)};
    };
    const std::size_t ends = mesh.topology == Topology::lines ? 2 : 1;
    for (std::size_t first = 0; first < mesh.indices.size(); first += ends)
        strokes_.push_back({on_screen(first), on_screen(first + ends - 1), number, first / ends});
}

/// A point is a square. A thick line is a rectangle that reaches half its width past each end. A thin one is as wide
/// as asked when measured along the axis that it crosses.
bool Oracle::covers(const Stroke& stroke, const Vec2& sample) const {
    const Object& object = scene_.objects[stroke.object];
    double x = sample.x - (stroke.a.x + stroke.b.x) / 2, y = sample.y - (stroke.a.y + stroke.b.y) / 2;
    if (object.mesh.data().topology == Topology::points)
        return std::max(std::abs(x), std::abs(y)) <= object.material.point_size / 2;
    double dx = stroke.b.x - stroke.a.x, dy = stroke.b.y - stroke.a.y;
    const double width = object.material.line_width, span = std::hypot(dx, dy);
    if (width > 1.5)
        return std::abs(x * dx + y * dy) / span <= (span + width) / 2 && std::abs(x * dy - y * dx) / span <= width / 2;
    if (std::abs(dy) > std::abs(dx)) std::swap(dx, dy), std::swap(x, y);
    return std::abs(x) <= (std::abs(dx) + width) / 2 && std::abs(y - x * dy / dx) <= width / 2;
}

Vec3 Oracle::lit(const Material& material, const Vec3& base, const Vec3& normal, const Vec3& to_eye) const {
    Vec3 light{scene_.ambient, scene_.ambient, scene_.ambient}, shine{};
    for (const Light& lamp : scene_.lights) {
        const Vec3 travel = *lamp.direction;
        const Vec3 to_light =
            normalized(lamp.space == Space::camera ? weighted({right_, up_, forward_}, travel) : travel) * -1;
        double lambert = inner(normal, to_light);
        if (lambert <= 0) continue;
        if (material.shading == Shading::toon) lambert = std::ceil(lambert * material.bands) / material.bands;
        light = light + channels(lamp.color) * lambert;
        const Vec3 half = normalized(to_light + to_eye);
        const double gloss = std::pow(std::max(0.0, inner(normal, half)), material.shininess);
        shine = shine + channels(lamp.color) * (material.specular * gloss);
    }
    const Vec3 color = base * light + shine;
    return {std::min(color.x, 1.0), std::min(color.y, 1.0), std::min(color.z, 1.0)};
}

Oracle::Ray Oracle::ray_through(const Vec2& on_screen) const {
    const Camera& camera = scene_.camera;
    const Vec3 aside =
        (right_ * (on_screen.x - scene_.image.width / 2.0) + up_ * (scene_.image.height / 2.0 - on_screen.y)) *
        (1 / (camera.focal * *camera.scale));
    if (perspective_) return {eye_, forward_ + aside};
    return {eye_ + aside * inner(*camera.target - eye_, forward_), forward_};
}

std::pair<Vec3, double> Oracle::meet(const Triangle& triangle, const Ray& ray) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3& n = triangle.normal;
    const double depth = inner(a - ray.from, n) / inner(ray.along, n);
    const Vec3 p = ray.from + ray.along * depth;
    const Vec3 areas{inner(outer(b - p, c - p), n), inner(outer(c - p, a - p), n), inner(outer(a - p, b - p), n)};
    return {areas * (1 / (areas.x + areas.y + areas.z)), depth};
}

Vec3 Oracle::texel(const Triangle& triangle, const Vec3& weights, const Vec2& centre) const {
    if (triangle.texture == nullptr) return {1, 1, 1};
    const KnownTexture& known = *triangle.texture;
    const Vec3 uv = weighted(triangle.uvs, weights), size{1.0 * known.image.width(), 1.0 * known.image.height(), 0};
    if (scene_.objects[triangle.object].material.filter == Filter::nearest)
        return texel_of(known, 0, static_cast<int>(std::floor(uv.x * size.x)),
                        static_cast<int>(std::floor(uv.y * size.y)));
    const auto texels_a_pixel = [&](double dx, double dy) {
        const Vec3 change = meet(triangle, ray_through({centre.x + dx, centre.y + dy})).first -
                            meet(triangle, ray_through(centre)).first;
        const Vec3 step = weighted(triangle.uvs, change) * size;
        return std::sqrt(inner(step, step)) / (dx + dy);
    };
    const double level = std::clamp(std::log2(std::max(texels_a_pixel(1e-4, 0), texels_a_pixel(0, 1e-4))), 0.0,
                                    std::log2(std::max(size.x, size.y)));
    const int finer = static_cast<int>(level);
    return bilinear_of(known, finer, uv) * (finer + 1 - level) + bilinear_of(known, finer + 1, uv) * (level - finer);
}

Vec3 Oracle::shade(const Triangle& triangle, const Vec2& centre) const {
    const Material& material = scene_.objects[triangle.object].material;
    const Ray ray = ray_through(centre);
    auto [weights, depth] = meet(triangle, ray);
    // The centre may be off the face, or even past its horizon. No corner's share may then be negative.
    if (perspective_ && depth < 0) weights = weights * -1;
    weights = {std::max(weights.x, 0.0), std::max(weights.y, 0.0), std::max(weights.z, 0.0)};
    weights = weights * (1 / (weights.x + weights.y + weights.z));

    const Vec3 tint = texel(triangle, weights, centre), base = weighted(triangle.colors, weights) * tint;
    const Vec3 to_eye = normalized(ray.along * -1);
    const auto corner = [&](int i) { return lit(material, triangle.colors[i] * tint, triangle.normals[i], to_eye); };
    switch (material.shading) {
        case Shading::unlit: return base;
        case Shading::flat: return lit(material, base, triangle.normal, to_eye);
        case Shading::gouraud: return weighted({corner(0), corner(1), corner(2)}, weights);
        default: return lit(material, base, normalized(weighted(triangle.normals, weights)), to_eye);
    }
}

std::vector<Oracle::Hit> Oracle::hits_at(const Vec2& sample, const Vec2& centre) const {
    const Ray ray = ray_through(sample);
    std::vector<Hit> hits;
    for (const Triangle& triangle : triangles_) {
        const auto [weights, depth] = meet(triangle, ray);
        if (!(depth >= *scene_.camera.near) || weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
        hits.push_back({triangle.object, triangle.face, depth, triangle.key,
                        scene_.objects[triangle.object].material.opacity, shade(triangle, centre), triangle.corners});
    }
    for (const Stroke& stroke : strokes_) {
        const double depth = (stroke.a.z + stroke.b.z) / 2;  // so the scene must keep faces well away from it
        if (covers(stroke, sample))
            hits.push_back({stroke.object,
                            stroke.number,
                            depth,
                            depth,
                            1,
                            channels(scene_.objects[stroke.object].material.color),
                            {}});
    }
    if (scene_.visibility == Visibility::exact) {
        std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.depth > b.depth; });
    }
    return hits;
}

Vec3 Oracle::color_at(const Vec2& sample, const Vec2& centre) const {
    Vec3 color = channels(scene_.image.background);
    for (const Hit& hit : hits_at(sample, centre)) color = hit.color * hit.alpha + color * (1 - hit.alpha);
    return color * 255;
}

std::vector<Vec2> Oracle::samples_of(int x, int y) const {
    if (scene_.image.samples == 1) return {{x + 0.5, y + 0.5}};
    return {{x + 0.375, y + 0.125}, {x + 0.875, y + 0.375}, {x + 0.125, y + 0.625}, {x + 0.625, y + 0.875}};
}

Vec3 Oracle::color_of(int x, int y) const {
    Vec3 sum{};
    for (const Vec2& sample : samples_of(x, y)) sum = sum + color_at(sample, {x + 0.5, y + 0.5});
    return sum * (1.0 / scene_.image.samples);
}

bool Oracle::allows(int x, int y, const Pixel& pixel, double levels) const {
    const std::vector<Vec2> samples = samples_of(x, y);
    std::vector<Vec3> lows(samples.size(), Vec3{255, 255, 255}), highs(samples.size());
    const auto within = [&](double value, double low_sum, double high_sum) {
        return value >= low_sum / scene_.image.samples - levels && value <= high_sum / scene_.image.samples + levels;
    };
    for (const double dy : {0.0, -0.02, 0.02}) {
        for (const double dx : {0.0, -0.02, 0.02}) {
            Vec3 least{}, most{};
            for (std::size_t i = 0; i < samples.size(); ++i) {
                const Vec3 color = color_at({samples[i].x + dx, samples[i].y + dy}, {x + 0.5 + dx, y + 0.5 + dy});
                Vec3 &low = lows[i], &high = highs[i];
                low = {std::min(low.x, color.x), std::min(low.y, color.y), std::min(low.z, color.z)};
                high = {std::max(high.x, color.x), std::max(high.y, color.y), std::max(high.z, color.z)};
                least = least + low, most = most + high;
            }
            if (within(pixel.r, least.x, most.x) && within(pixel.g, least.y, most.y) &&
                within(pixel.b, least.z, most.z))
                return pixel.a == 255;
        }
    }
    return false;
}

}  // namespace test
