// A second renderer that shares no code or method with the first: in doubles, it casts a ray at every triangle.
#pragma once

#include <array>
#include <pinhole/scene.hpp>
#include <vector>

namespace test {

/// Draws filled, untextured triangles in world space. The camera must give its position, target, scale and near, and
/// each light its direction.
class Oracle {
public:
    Oracle(const pinhole::Scene& scene, double time);

    /// Red, green and blue from 0 to 255, unrounded, at any place on the screen.
    pinhole::Vec3 color_at(double x, double y) const;
    /// Snapping moves an edge a little, so a channel may take any value that is found very near the centre.
    bool allows(int x, int y, const pinhole::Pixel& pixel, double levels) const;

private:
    using Vec3 = pinhole::Vec3;

    struct Triangle {
        std::array<Vec3, 3> corners, normals, colors;
        Vec3 normal;  ///< Like `normals`, on the side that the eye sees.
        double key;
        const pinhole::Material* material;
    };

    void add(const pinhole::Object& object, double time);
    Vec3 lit(const pinhole::Material& material, const Vec3& base, const Vec3& normal, const Vec3& place) const;
    Vec3 shade(const Triangle& triangle, const Vec3& weights) const;

    const pinhole::Scene& scene_;
    bool perspective_;
    Vec3 eye_, right_, up_, forward_;
    std::vector<Triangle> triangles_;
};

}  // namespace test
