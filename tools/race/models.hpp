// What the benchmarks' scenes are made of. Every mesh is indexed triangles, which both sides of the race take as is.
#pragma once

#include <filesystem>
#include <random>

#include "pinhole/scene.hpp"

namespace pinhole::race {

/// The same numbers from a seed with every standard library.
class Random {
public:
    explicit Random(unsigned seed) : bits_(seed) {}

    double between(double low, double high) { return low + (high - low) * static_cast<double>(bits_()) * 0x1p-32; }
    Vec3 vector(const Vec3& low, const Vec3& high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    Vec3 vector(double low, double high) { return vector({low, low, low}, {high, high, high}); }
    Color color();

private:
    std::mt19937 bits_;
};

/// A torus within the unit sphere, whose tube swells and shrinks by `ripple`.
MeshData ring(int columns, int rows, double ripple = 0);
/// 80 units square and 32,768 triangles, over which a texture repeats 12 times each way.
MeshData hills(double phase);
MeshData box();
/// All of a model file's faces, smooth, and moved and scaled to fit between -1 and 1.
MeshData figure(const std::filesystem::path& file);

/// A square of soft random patches, 16 texels wide, whose channels lie between those of `low` and `high`.
Image blotches(Random& random, int side = 1024, const Vec3& low = {60, 60, 60}, const Vec3& high = {255, 255, 255});

/// Physical, with maps for its color, its normals and its roughness.
Material mapped_paint(Random& random);

/// Point lights that ride on the camera, a little ahead of it.
std::vector<Light> lamps_ahead(Random& random, int count);

/// Copies of a mesh in random colors and turns, up to `spread` from the origin along each axis.
std::vector<Object> scatter(Random& random, int count, const Object& model, double spread);

/// In 1080p. The camera orbits and the light rides on it, so that no frame can use another's results.
Scene orbited(std::vector<Object> objects, const Vec3& eye);

/// In 720p, from inside a box: textured cubes, balls and rings under Gouraud shading, with three textures among them.
Scene room(int objects);

}  // namespace pinhole::race
