// pinhole-stress: does any kind of job grow faster than its work, fail to use the cores, or grow memory?
#include <fmt/format.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <fstream>

#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "cli/values.hpp"
#include "stress_cases.hpp"
#include "timing.hpp"

namespace pinhole::race {
namespace {

/// The median of five runs or as many as fit in a moment, after one that warms up.
double time_job(const Job& job, int threads) {
    // Building meshes and encoding use the process's threads, not a renderer's.
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    Renderer renderer({.threads = threads});
    job(renderer, 1);
    std::vector<double> times;
    for (double left = 200; (left > 0 || times.size() < 5) && times.size() < 240; left -= times.back()) {
        times.push_back(milliseconds([&] { job(renderer, static_cast<int>(times.size()) + 2); }));
    }
    return median(times);
}

void print_times(const std::vector<StressCase>& cases) {
    const int cores = Renderer().threads();
    const auto print_row = [](const auto&... cells) {
        cli::print_line(fmt::format("| {:15} | {:25} | {:>12} | {:>14} | {:>8} | {:>6} |", cells...));
    };
    print_row("Case", "Size", "1 thread, ms", fmt::format("{} threads, ms", cores), "Speed-up", "Growth");
    print_row("---", "---", "--:", "--:", "--:", "--:");
    for (const StressCase& stress : cases) {
        double smaller = 0;
        for (const int size : {stress.size, 10 * stress.size}) {
            const Job job = stress.prepare(size);
            const double alone = time_job(job, 1), together = time_job(job, cores);
            print_row(stress.name, fmt::format("{} {}", size, stress.unit), fmt::format("{:.3f}", alone),
                      fmt::format("{:.3f}", together), fmt::format("{:.2f}", alone / together),
                      smaller > 0 ? fmt::format("{:.1f}", alone / smaller) : "");
            smaller = alone;
        }
    }
}

double resident_mebibytes() {
    double all_pages = 0, resident_pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> all_pages >> resident_pages))
        throw Error("cannot read /proc/self/statm");
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

void print_memory() {
    const Job job = everything_at_once();
    Renderer renderer;
    double early = 0;
    for (int frame = 1; frame <= 10'000; ++frame) {
        job(renderer, frame);
        if (frame == 100) early = resident_mebibytes();
    }
    cli::print_line(fmt::format("Resident memory: {:.1f} MiB after 100 frames, {:.1f} MiB after 10,000.\n", early,
                                resident_mebibytes()));
}

int run(int argc, char** argv) {
    std::vector<StressCase> all = stress_cases();
    for (const StressCase& look : stress_looks()) all.push_back(look);
    std::vector<std::string> names;
    std::string list;
    for (const StressCase& stress : all) names.push_back(stress.name), list += stress.name + ", ";
    names.emplace_back("memory");

    std::vector<StressCase> chosen;
    bool memory = false;
    const auto choose = [&](const std::string& name) {
        const std::size_t index = cli::parse_word(name, names);
        if (index < all.size()) chosen.push_back(all[index]);
        memory = memory || index == all.size();
    };
    const auto run_chosen = [&] {
        if (chosen.empty() && !memory) chosen = all, memory = true;
        // First, while the heap has no freed room in which growth could hide.
        if (memory) print_memory();
        if (!chosen.empty()) print_times(chosen);
        return cli::Status::done;
    };
    return cli::run_program(
        cli::Command{
            .name = "pinhole-stress",
            .summary = "Time unusual jobs at a size and at ten times that. Growth compares the two on one thread",
            .examples = "  pinhole-stress\n  pinhole-stress slivers points memory",
            .arguments = {{"CASE", "CASE", "Any of " + list + "memory (default: all)", choose, cli::Count::any}},
            .run = run_chosen},
        argc, argv);
}

}  // namespace
}  // namespace pinhole::race

int main(int argc, char** argv) { return pinhole::race::run(argc, argv); }
