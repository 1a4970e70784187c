// A program that links pinhole::core alone.
#include <pinhole/render.hpp>
#include <pinhole/shapes.hpp>

int main() {
    pinhole::Scene scene;
    scene.objects.push_back({.mesh = pinhole::cube(), .material = {.shading = pinhole::Shading::unlit}});
    return pinhole::render(scene).at(320, 240) == pinhole::Pixel{255, 255, 255, 255} ? 0 : 1;
}
