// pinhole-race: the same scenes through Pinhole and through Mesa's llvmpipe, timed and compared.
#include <fmt/format.h>

#include <limits>

#include "../../tests/render/oracle.hpp"
#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "cli/values.hpp"
#include "io/files.hpp"
#include "opengl.hpp"
#include "peer.hpp"
#include "pinhole/compare.hpp"
#include "pinhole/io.hpp"
#include "pinhole/render.hpp"
#include "results.hpp"
#include "timing.hpp"
#include "workloads.hpp"

namespace pinhole::race {
namespace {

struct RaceSettings {
    std::vector<Workload> workloads;
    std::filesystem::path figure = "/usr/share/glmark2/models/bunny.obj", chart, pictures;
    std::string isa = "best";
    int seed = 1, frames = 20, rounds = 2;
};

Lap run_pinhole(const Scene& scene, int frames, const std::string& isa) {
    Renderer renderer({.isa = isa});
    const Image* image = nullptr;
    std::vector<double> times;
    for (int frame = -warm_up_frames; frame < frames; ++frame) {
        const double elapsed = milliseconds([&] { image = &renderer.render(scene, time_of(frame)); });
        if (frame >= 0) times.push_back(elapsed);
    }
    return {median(times), *image};
}

/// The mean of the 5 x 5 pixels around each.
Image blurred(const Image& image) {
    Image soft = image;
    for (int y = 2; y < image.height() - 2; ++y) {
        for (int x = 2; x < image.width() - 2; ++x) {
            int r = 0, g = 0, b = 0;
            for (int i = 0; i < 25; ++i) {
                const Pixel& near = image.at(x - 2 + i % 5, y - 2 + i / 5);
                r += near.r, g += near.g, b += near.b;
            }
            const auto mean = [](int sum) { return static_cast<std::uint8_t>(sum / 25); };
            soft.at(x, y) = {mean(r), mean(g), mean(b), 255};
        }
    }
    return soft;
}

double percent_apart(const Image& ours, const Image& theirs, const Agreement& agreement) {
    const Tolerance tolerance{.levels = agreement.levels};
    const Difference difference =
        agreement.blurred ? compare(blurred(theirs), blurred(ours), tolerance) : compare(theirs, ours, tolerance);
    return 100.0 * static_cast<double>(difference.pixels) / static_cast<double>(ours.pixels().size());
}

/// llvmpipe can only blend whole faces in order, so an exact picture is held to a ray caster, at random pixels.
double percent_off_rays(const Image& ours, Scene scene, double time, const Agreement& agreement) {
    constexpr int rays = 2000;
    scene.camera = settle_camera(scene);
    const test::Oracle oracle(scene, time);
    Random random(1);
    int wrong = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const int x = static_cast<int>(random.between(0, ours.width()));
        const int y = static_cast<int>(random.between(0, ours.height()));
        if (!oracle.allows(x, y, ours.at(x, y), agreement.levels)) ++wrong;
    }
    return 100.0 * wrong / rays;
}

/// The two sides take turns, and each one's best round counts.
Result race(const Workload& workload, const RaceSettings& settings) {
    Random random(settings.seed);
    const Scene scene = workload.make(random, settings.figure);
    // Twenty tiny frames would be over before the processor is up to speed.
    const int frames = settings.frames * (count(scene).triangles < 10'000 ? 30 : 1);
    constexpr double never = std::numeric_limits<double>::infinity();
    Result result{.name = workload.name, .stresses = workload.stresses, .pinhole_ms = never, .llvmpipe_ms = never};
    Lap ours, theirs;
    for (int round = 0; round < settings.rounds; ++round) {
        ours = run_pinhole(scene, frames, settings.isa);
        theirs = run_llvmpipe(scene, frames);
        result.pinhole_ms = std::min(result.pinhole_ms, ours.median_ms);
        result.llvmpipe_ms = std::min(result.llvmpipe_ms, theirs.median_ms);
    }
    const bool beyond_peer = scene.visibility == Visibility::exact && scene.objects[0].material.opacity < 1;
    result.percent_apart = beyond_peer
                               ? percent_off_rays(ours.last_frame, scene, time_of(frames - 1), workload.agreement)
                               : percent_apart(ours.last_frame, theirs.last_frame, workload.agreement);
    result.agrees = result.percent_apart <= workload.agreement.percent;
    if (!settings.pictures.empty()) {
        save_png(ours.last_frame, settings.pictures / (workload.name + ".pinhole.png"));
        save_png(theirs.last_frame, settings.pictures / (workload.name + ".llvmpipe.png"));
    }
    return result;
}

cli::Status race_all(const RaceSettings& settings) {
    const Renderer renderer({.isa = settings.isa});
    cli::print_line(
        fmt::format("Pinhole ({}, {} threads) against {}\n", renderer.isa(), renderer.threads(), OpenGl().name()));
    cli::print_line(table_heading());
    std::vector<Result> results;
    for (const Workload& workload : settings.workloads.empty() ? workloads() : settings.workloads) {
        results.push_back(race(workload, settings));
        cli::print_line(table_row(results.back()));
    }
    cli::print_line(fmt::format("\nGeometric mean: {:.1f}", geometric_mean(results)));
    if (!settings.chart.empty()) write_file(settings.chart, chart(results));
    cli::Status status = cli::Status::done;
    for (const Result& result : results) {
        if (result.agrees) continue;
        cli::print_error(result.name + ": the pictures differ, so its ratio means nothing; --pictures saves them");
        status = cli::Status::differs;
    }
    return status;
}

int run_race(int argc, char** argv) {
    const std::vector<Workload> all = workloads();
    std::vector<std::string> names;
    std::string list;
    for (const Workload& workload : all) names.push_back(workload.name), list += " " + workload.name;

    RaceSettings settings;
    using Text = const std::string&;
    const auto whole = [](int& number) {
        return [&number](Text text) { number = static_cast<int>(cli::parse_whole(text, 1, 1'000'000)); };
    };
    const cli::Command command{
        .name = "pinhole-race",
        .summary = "Time Pinhole against llvmpipe on the same scenes, and check that the pictures agree",
        .examples = "  pinhole-race --chart race.svg\n  pinhole-race flat crowd --figure dragon.ply --seed 7",
        .arguments =
            {{"WORKLOAD", "WORKLOAD", "Any of" + list + " (default: all)",
              [&](Text text) { settings.workloads.push_back(all[cli::parse_word(text, names)]); }, cli::Count::any},
             {"--figure", "MODEL", "The model to draw (default: the Stanford bunny, from the package glmark2-data)",
              [&](Text text) { settings.figure = text; }},
             {"--seed", "N", "Another seed gives other scenes of the same kinds (default: 1)", whole(settings.seed)},
             {"--frames", "N", "The frames in a round, whose median counts (default: 20)", whole(settings.frames)},
             {"--rounds", "N", "The rounds for each side, whose best counts (default: 2)", whole(settings.rounds)},
             {"--isa", "NAME", "Pinhole's instruction set (default: best)", [&](Text text) { settings.isa = text; }},
             {"--chart", "OUT.svg", "Write a bar chart of the ratios",
              [&](Text text) { settings.chart = cli::parse_output(text, {".svg"}); }},
             {"--pictures", "DIR", "Write each side's last frames", [&](Text text) { settings.pictures = text; }}},
        .run = [&] { return race_all(settings); }};
    return cli::run_program(command, argc, argv);
}

}  // namespace
}  // namespace pinhole::race

int main(int argc, char** argv) { return pinhole::race::run_race(argc, argv); }
