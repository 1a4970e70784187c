#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <ostream>

#include "io/files.hpp"
#include "io/golden/judge.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

namespace fs = std::filesystem;

bool environment_asks_for_update() {
    const char* value = std::getenv("PINHOLE_UPDATE_GOLDEN");
    return value != nullptr && std::string_view(value) == "1";
}

/// Writing a PNG is several times as quick as reading one, and most golden images were written by this same code.
bool is_file_of(const Image& image, const fs::path& golden) {
    std::error_code problem;
    const std::uintmax_t size = fs::file_size(golden, problem);
    if (problem) return false;
    const std::vector<std::uint8_t> png = encode_png(image);
    return size == png.size() &&
           read_file(golden) == std::string_view(reinterpret_cast<const char*>(png.data()), png.size());
}

bool is_one_color(const Image& image) {
    return std::ranges::adjacent_find(image.pixels(), std::not_equal_to()) == image.pixels().end();
}

GoldenResult compare_with(const Image& expected, const Image& image, const fs::path& golden, Tolerance tolerance) {
    const Difference difference = compare(expected, image, tolerance);
    // A loose tolerance would let a small model pass against a picture of nothing.
    if (difference.matches && is_one_color(expected) && !is_one_color(image)) {
        return {.verdict = Verdict::different,
                .difference = compare(expected, image),
                .message = golden.string() + ": the golden image is blank"};
    }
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

GoldenResult judge_golden(const Image& image, const fs::path& golden, const Evidence& evidence,
                          const GoldenOptions& options, const FileChanges& files) {
    GoldenResult result;
    if (is_file_of(image, golden)) {
        result = compare_with(image, image, golden, options.tolerance);
    } else if (options.update.value_or(environment_asks_for_update())) {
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
    return judge_golden(image, golden, evidence_for(golden, options.out), options,
                        {.save = save_png, .discard = discard});
}

std::ostream& operator<<(std::ostream& stream, const GoldenResult& result) { return stream << result.message; }

}  // namespace pinhole
