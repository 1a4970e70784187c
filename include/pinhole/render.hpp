// From a scene to pixels. The same scene gives the same bytes on every instruction set and thread count.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pinhole/image.hpp"
#include "pinhole/scene.hpp"

namespace pinhole {

/// These change the speed and never the picture.
struct RendererOptions {
    int threads = 0;           ///< 0 means one for each core.
    std::string isa = "best";  ///< Or one of instruction_sets().
    bool skip_hidden = true;   ///< Whether clusters of faces that cannot show are rejected whole.
};

/// The instruction sets that this build can use on this machine, fastest first. The last is "scalar".
std::vector<std::string> instruction_sets();

/// What the last frame did.
struct FrameStats {
    std::size_t triangles = 0;  ///< In the scene.
    std::size_t drawn = 0;      ///< That reached the fill; the rest were culled, hidden or between pixel centres.
    std::size_t strokes = 0;    ///< Those of `drawn` that are lines or points.
};

/// The nearest face at each pixel's centre, top row first. It passes through whatever has an alpha of 0 there.
struct Survey {
    int width = 0, height = 0;
    std::vector<float> depth;            ///< Camera z; infinity where nothing is.
    std::vector<std::uint32_t> objects;  ///< The object's index plus 1; 0 where nothing is.
    /// If asked for: unit normals in the world, on the side that the eye sees. Zero where there is no face.
    std::vector<Vec3f> normals;
};

struct SurveyOptions {
    bool normals = false;
};

/// The same for one pixel.
struct Pick {
    std::size_t object = 0;
    std::optional<std::size_t> part{}, node{};  ///< Indices into the object's parts and its rig's nodes.
    std::size_t face = 0;                       ///< Counted through the object's mesh and then its parts.
    Vec3 point{}, normal{};                     ///< In the world.
    double depth = 0;                           ///< Camera z.
};

/// Keeps its threads and buffers between frames. Use one from one thread at a time; separate ones are independent.
/// Every call throws Error for a scene that cannot be drawn, such as one whose camera stands on its target.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// The scene `time` seconds in. The image is the renderer's own, and lasts until its next frame.
    const Image& render(const Scene& scene, double time = 0);
    /// The same, into the caller's memory, which must have the scene's size.
    void render(const Scene& scene, const ImageView& target, double time = 0);
    Survey survey(const Scene& scene, double time = 0, const SurveyOptions& options = {});
    /// Nothing for the background, or outside the picture. Screen space is passed through.
    std::optional<Pick> pick(const Scene& scene, int x, int y, double time = 0);

    FrameStats stats() const;
    /// The instruction set in use.
    std::string isa() const;
    int threads() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// One picture, for when no renderer is at hand.
Image render(const Scene& scene, double time = 0);

/// For a frame in which nothing was drawn: the cause, such as that all is behind the camera, culled or off screen.
std::string why_nothing_shows(const Scene& scene, double time = 0);

}  // namespace pinhole
