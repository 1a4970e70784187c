// A second renderer that shares no code or method with the first: in doubles, it casts a ray at every triangle.
#pragma once

#include <array>
#include <pinhole/scene.hpp>
#include <vector>

namespace test {

/// A texture with what it was made from. Its sides are powers of 2, and it is opaque.
struct KnownTexture {
    pinhole::Image image;
    pinhole::Wrap wrap;
    pinhole::Texture texture{image, wrap, wrap};
};

/// Draws filled triangles, and unlit lines and points that are clear of the near plane, all in world space. The camera
/// must give its position, target, scale and near, and each light its direction.
class Oracle {
public:
    using Vec2 = pinhole::Vec2;
    using Vec3 = pinhole::Vec3;

    struct Hit {
        std::size_t object, face;
        double depth, key, alpha;
        Vec3 color;
        std::array<Vec3, 3> corners;  ///< Of a triangle, in the world.
    };

    Oracle(const pinhole::Scene& scene, double time, const std::vector<KnownTexture>& textures = {});

    /// What is not culled at a place on the screen, in the order of painting. Its colors are those at `centre`.
    std::vector<Hit> hits_at(const Vec2& sample, const Vec2& centre) const;
    /// Red, green and blue from 0 to 255, unrounded.
    Vec3 color_of(int x, int y) const;
    /// Snapping moves an edge a little, so a sample's channel may take any value that is found very near it.
    bool allows(int x, int y, const pinhole::Pixel& pixel, double levels) const;

private:
    struct Ray {
        Vec3 from, along;
    };

    struct Triangle {
        std::array<Vec3, 3> corners, normals, colors, uvs;
        Vec3 normal;  ///< Like `normals`, on the side that the eye sees.
        double key;
        std::size_t object, face;
        const KnownTexture* texture;
    };

    /// Each end as x and y on the screen, and camera z. A point has the same twice.
    struct Stroke {
        Vec3 a, b;
        std::size_t object, number;
    };

    void add_triangles(std::size_t number, double time, const KnownTexture* texture);
    void add_strokes(std::size_t number, double time);
    Ray ray_through(const Vec2& on_screen) const;
    /// The corners' shares where the ray meets the triangle's plane, and the depth there.
    static std::pair<Vec3, double> meet(const Triangle& triangle, const Ray& ray);
    bool covers(const Stroke& stroke, const Vec2& sample) const;
    Vec3 lit(const pinhole::Material& material, const Vec3& base, const Vec3& normal, const Vec3& to_eye) const;
    Vec3 texel(const Triangle& triangle, const Vec3& weights, const Vec2& centre) const;
    Vec3 shade(const Triangle& triangle, const Vec2& centre) const;
    Vec3 color_at(const Vec2& sample, const Vec2& centre) const;
    std::vector<Vec2> samples_of(int x, int y) const;

    const pinhole::Scene& scene_;
    bool perspective_;
    Vec3 eye_, right_, up_, forward_;
    std::vector<Triangle> triangles_;
    std::vector<Stroke> strokes_;
};

}  // namespace test
