// `pinhole bench`: how long a frame takes, from the scene to the finished image in memory.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <numeric>

#include "console.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

constexpr double frames_per_second = 30;

struct BenchSettings : Settings {
    int frames = 100;
    std::string save;
    bool json = false;
};

struct Timings {
    double first_ms = 0;  ///< The very first frame, which also prepares the meshes and starts the threads.
    std::vector<double> sorted_ms;
    const Image* last_frame = nullptr;
};

Timings time_frames(const Scene& scene, Renderer& renderer, const BenchSettings& settings) {
    Timings timings;
    const auto time_frame = [&](int frame) {
        const auto start = std::chrono::steady_clock::now();
        timings.last_frame = &renderer.render(scene, settings.time + frame / frames_per_second);
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    timings.first_ms = time_frame(0);
    constexpr int most_warm_up_frames = 100;
    double warm_up_ms_left = 50;
    for (int frame = 0; frame < most_warm_up_frames && warm_up_ms_left > 0; ++frame) {
        warm_up_ms_left -= time_frame(frame % settings.frames);
    }
    for (int frame = 0; frame < settings.frames; ++frame) timings.sorted_ms.push_back(time_frame(frame));
    std::sort(timings.sorted_ms.begin(), timings.sorted_ms.end());
    return timings;
}

void print_timings(const Timings& timings, const Renderer& renderer, bool json) {
    const std::vector<double>& ms = timings.sorted_ms;
    const double median = (ms[(ms.size() - 1) / 2] + ms[ms.size() / 2]) / 2;
    const double mean = std::accumulate(ms.begin(), ms.end(), 0.0) / ms.size();
    const Image& image = *timings.last_frame;
    const FrameStats stats = renderer.stats();
    if (json) {
        print_json({{"median_ms", median},
                    {"mean_ms", mean},
                    {"min_ms", ms.front()},
                    {"max_ms", ms.back()},
                    {"first_ms", timings.first_ms},
                    {"frames", ms.size()},
                    {"width", image.width()},
                    {"height", image.height()},
                    {"triangles", stats.triangles},
                    {"drawn", stats.drawn},
                    {"threads", renderer.threads()},
                    {"isa", renderer.isa()}});
        return;
    }
    print_line(fmt::format("median {:.3f} ms ({:.0f} frames a second); fastest {:.3f}, slowest {:.3f}, first {:.3f}",
                           median, 1000 / median, ms.front(), ms.back(), timings.first_ms));
    print_line(fmt::format("{} frames of {}x{}; {} of {} triangles drawn; {} threads, {}", ms.size(), image.width(),
                           image.height(), stats.drawn, stats.triangles, renderer.threads(), renderer.isa()));
}

Status bench(const BenchSettings& settings) {
    const std::filesystem::path& input = settings.inputs[0];
    Outputs outputs({});
    LoadReport report;
    const Scene scene = load_input(input, settings, report);
    outputs.protect(report);
    if (!settings.save.empty()) outputs.claim(settings.save, "--save");

    Renderer renderer(settings.renderer);
    Timings timings;
    try {
        timings = time_frames(scene, renderer, settings);
    } catch (const std::exception& error) {
        throw Error(blame(input, error));
    }
    if (!settings.save.empty()) outputs.write(settings.save, as_text(encode_png(*timings.last_frame)));
    print_timings(timings, renderer, settings.json);
    return Status::done;
}

}  // namespace

Command bench_command() {
    const auto owner = std::make_shared<BenchSettings>();
    BenchSettings& settings = *owner;
    using Text = const std::string&;
    Command command{
        .name = "bench",
        .summary = "Time the frames of a scene or model",
        .examples =
            "  pinhole bench bunny.obj --size 1920x1080\n  pinhole bench city.toml --frames 20 --threads 1 --json",
        .arguments = {{"--frames", "N", "Time frames 0 to N - 1, at 30 a second of the scene's time (default: 100)",
                       [&](Text text) { settings.frames = static_cast<int>(parse_whole(text, 1, 10'000'000)); }},
                      {"--save", "OUT.png", "Write the last frame",
                       [&](Text text) { settings.save = parse_output(text, {".png"}); }},
                      {"--json", "", "Print JSON", [&](Text) { settings.json = true; }}},
        .run = [owner] { return bench(*owner); }};
    add_picture_arguments(command, settings);
    add_staging_arguments(command, settings);
    add_input_arguments(command, settings, Count::one);
    return command;
}

}  // namespace pinhole::cli
