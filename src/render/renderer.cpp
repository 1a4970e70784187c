// A frame from start to end. `draw` is the table of contents.

#include <limits>

#include "geometry/parallel.hpp"
#include "geometry/threads.hpp"
#include "image/image_size.hpp"
#include "pinhole/render.hpp"
#include "render/light_maps.hpp"
#include "render/prepare.hpp"
#include "render/survey.hpp"
#include "render/tile_painter.hpp"

namespace pinhole {
namespace {

constexpr int most_threads = 1024;

Kernel kernel_named(const std::string& name) {
    std::string known;
    for (const Kernel& kernel : usable_kernels()) {
        if (name == "best" || name == kernel.name) return kernel;
        known += std::string(", ") + kernel.name;
    }
    throw Error("this machine and build have no instruction set \"" + name + "\"; they have best" + known);
}

int thread_count(int asked) {
    if (asked < 0 || asked > most_threads) throw Error("threads must be from 1 to 1024, or 0 for one on each core");
    return asked == 0 ? core_count() : asked;
}

}  // namespace

struct Renderer::State {
    explicit State(const RendererOptions& options)
        : kernel(kernel_named(options.isa)), skip_hidden(options.skip_hidden), pool(thread_count(options.threads)) {}

    FrameStats draw(const Scene& scene, FrameRequest request, const TilePainter::ReadTile& read = {}) {
        request.skip_hidden = skip_hidden;
        return pool.run([&] {
            const StandardFloatMode mode;
            const Setting setting = prepare_frame(scene, request, kernel, frame);
            light_maps.draw(setting, kernel, frame);
            return painter.paint(frame, kernel, pool.threads(), read);
        });
    }

    Kernel kernel;
    bool skip_hidden;
    ThreadPool pool;
    Frame frame{};
    LightMaps light_maps;
    TilePainter painter;
    Image image;
    FrameStats stats;
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>(options)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const Image& Renderer::render(const Scene& scene, double time) {
    Image& image = state_->image;
    if (image.pixels().empty() || image.width() != scene.image.width || image.height() != scene.image.height) {
        image = Image(scene.image.width, scene.image.height);
    }
    render(scene, image.view(), time);
    return image;
}

void Renderer::render(const Scene& scene, const ImageView& target, double time) {
    if (target.width != scene.image.width || target.height != scene.image.height) {
        throw Error("the memory to draw into is " + std::to_string(target.width) + "x" + std::to_string(target.height) +
                    ", but the scene is " + std::to_string(scene.image.width) + "x" +
                    std::to_string(scene.image.height));
    }
    ImageView view = target;
    const std::ptrdiff_t packed = std::ptrdiff_t{4} * view.width;
    if (view.bytes_per_row == 0) view.bytes_per_row = packed;
    const bool aligned = (reinterpret_cast<std::uintptr_t>(view.pixels) | view.bytes_per_row) % 4 == 0;
    if (view.pixels == nullptr || !aligned || std::abs(view.bytes_per_row) < packed) {
        throw Error("the memory to draw into must be aligned to 4 bytes, with at least 4 * width bytes in a row");
    }
    state_->stats = state_->draw(scene, {.time = time, .output = {.picture = view}});
}

Survey Renderer::survey(const Scene& scene, double time, const SurveyOptions& options) {
    check_image_size(scene.image.width, scene.image.height);
    const std::size_t pixels = static_cast<std::size_t>(scene.image.width) * scene.image.height;
    Survey survey{scene.image.width, scene.image.height, std::vector(pixels, std::numeric_limits<float>::infinity()),
                  std::vector<std::uint32_t>(pixels), std::vector<Vec3f>(options.normals ? pixels : 0)};
    state_->draw(scene, {.time = time, .output = {.depths = DepthPass{.with_normals = options.normals}}},
                 [&](const Tile& tile) { write_survey(state_->frame, tile, survey); });
    return survey;
}

std::optional<Pick> Renderer::pick(const Scene& scene, int x, int y, double time) {
    std::optional<Pick> pick;
    if (x < 0 || y < 0 || x >= scene.image.width || y >= scene.image.height) return pick;
    const FrameRequest request{
        .time = time, .output = {.depths = DepthPass{.with_normals = true}}, .area = Rect{x, y, x + 1, y + 1}};
    state_->draw(scene, request, [&](const Tile& tile) { pick = pick_in(state_->frame, tile, scene); });
    return pick;
}

FrameStats Renderer::stats() const { return state_->stats; }
std::string Renderer::isa() const { return state_->kernel.name; }
int Renderer::threads() const { return state_->pool.threads(); }

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const Kernel& kernel : usable_kernels()) names.emplace_back(kernel.name);
    return names;
}

Image render(const Scene& scene, double time) {
    Image image(scene.image.width, scene.image.height);
    Renderer().render(scene, image.view(), time);
    return image;
}

}  // namespace pinhole
