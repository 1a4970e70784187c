#include <fmt/core.h>

#include <cstdlib>
#include <ostream>

#include "io/golden/judge.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

namespace fs = std::filesystem;

bool environment_asks_for_update() {
    const char* value = std::getenv("PINHOLE_UPDATE_GOLDEN");
    return value != nullptr && std::string_view(value) == "1";
}

GoldenResult compare_with(const Image& expected, const Image& image, const fs::path& golden, Tolerance tolerance) {
    const Difference difference = compare(expected, image, tolerance);
    return {.verdict = difference.matches ? Verdict::matched : Verdict::different,
            .difference = difference,
            .message = fmt::format("{}: {}", golden.string(), describe(difference))};
}

GoldenResult judge_for_update(const Image& image, const fs::path& golden, Tolerance tolerance) {
    if (std::error_code ignored; !fs::exists(golden, ignored)) {
        return {.verdict = Verdict::created, .message = golden.string()};
    }
    try {
        GoldenResult result = compare_with(load_image(golden), image, golden, tolerance);
        if (!result) result.verdict = Verdict::updated;
        return result;
    } catch (const Error& unreadable) {
        return {.verdict = Verdict::updated, .message = unreadable.what()};
    }
}

}  // namespace

Evidence evidence_for(const fs::path& golden, const fs::path& out) {
    const std::string name = golden.stem().string();
    return {.actual = out / (name + ".actual.png"), .diff = out / (name + ".diff.png")};
}

GoldenResult judge_golden(const Image& image, const fs::path& golden, const GoldenOptions& options,
                          const FileChanges& files) {
    const Evidence evidence = evidence_for(golden, options.out);
    GoldenResult result;
    if (options.update.value_or(environment_asks_for_update())) {
        result = judge_for_update(image, golden, options.tolerance);
        if (result.verdict != Verdict::matched) files.save(image, golden);
    } else if (std::error_code problem; !fs::exists(golden, problem) && !problem) {
        result = {.verdict = Verdict::missing, .message = golden.string() + ": the golden image is missing"};
    } else {
        const Image expected = load_image(golden);
        result = compare_with(expected, image, golden, options.tolerance);
        if (!result) files.save(draw_difference(expected, image, options.tolerance), evidence.diff);
    }

    if (result.verdict != Verdict::different) files.discard(evidence.diff);
    if (result) {
        files.discard(evidence.actual);
    } else {
        files.save(image, evidence.actual);
        result.message += fmt::format("; the render is {}", evidence.actual.string());
    }
    return result;
}

GoldenResult check_golden(const Image& image, const fs::path& golden, const GoldenOptions& options) {
    const auto discard = [](const fs::path& path) {
        std::error_code ignored;
        fs::remove(path, ignored);
    };
    return judge_golden(image, golden, options, {.save = save_png, .discard = discard});
}

std::ostream& operator<<(std::ostream& stream, const GoldenResult& result) { return stream << result.message; }

}  // namespace pinhole
