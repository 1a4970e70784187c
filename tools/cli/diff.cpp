// `pinhole diff`: compares two images.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <memory>

#include "console.hpp"
#include "io/files.hpp"
#include "io/image/decode.hpp"
#include "outputs.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

struct DiffSettings {
    std::filesystem::path expected, actual, output;
    Tolerance tolerance;
};

struct Outcome {
    bool matches = false;
    std::string message{};
    Image marks{};  ///< If they are wanted.
};

Outcome compare_8_bits(const Image& expected, const Image& actual, const DiffSettings& settings) {
    const Difference difference = compare(expected, actual, settings.tolerance);
    const bool tolerated = difference.matches && expected != actual;
    return {difference.matches,
            tolerated ? "within the tolerance: " + describe(compare(expected, actual)) : describe(difference),
            settings.output.empty() ? Image() : draw_difference(expected, actual, settings.tolerance)};
}

/// The object numbers that `--ids` writes lie wholly in the bits that rounding to 8 loses. So each channel's distance
/// is rounded up to whole levels, and that picture is compared with black.
Outcome compare_16_bits(const DeepImage& expected, const DeepImage& actual, const DiffSettings& settings) {
    constexpr int steps_a_level = 257;
    const Image none(expected.width, expected.height);
    Image distances = none;
    for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
        const auto apart = [&](std::size_t channel) {
            const int steps = std::abs(expected.pixels[i][channel] - actual.pixels[i][channel]);
            return static_cast<std::uint8_t>((steps + steps_a_level - 1) / steps_a_level);
        };
        distances.pixels()[i] = {apart(0), apart(1), apart(2), apart(3)};
    }
    Outcome outcome = compare_8_bits(none, distances, settings);
    const Difference told = compare(none, distances, outcome.matches ? Tolerance{} : settings.tolerance);
    if (told.pixels == 0) return outcome;
    const std::size_t worst = static_cast<std::size_t>(told.worst.y) * expected.width + told.worst.x;
    outcome.message =
        fmt::format("{}{} of {} pixels differ in 16 bits, such as {},{}: ({}), expected ({})",
                    outcome.matches ? "within the tolerance: " : "", told.pixels, expected.pixels.size(), told.worst.x,
                    told.worst.y, fmt::join(actual.pixels[worst], ", "), fmt::join(expected.pixels[worst], ", "));
    return outcome;
}

Outcome compare_files(const DiffSettings& settings) {
    const Image expected = load_image(settings.expected), actual = load_image(settings.actual);
    if (expected.width() == actual.width() && expected.height() == actual.height()) {
        const std::optional<DeepImage> deep_expected = decode_deep_png(read_file(settings.expected)),
                                       deep_actual = decode_deep_png(read_file(settings.actual));
        if (deep_expected && deep_actual) return compare_16_bits(*deep_expected, *deep_actual, settings);
    }
    return compare_8_bits(expected, actual, settings);
}

Status diff(const DiffSettings& settings) {
    Outputs outputs({});
    LoadReport read;
    read.files = {settings.expected, settings.actual};
    outputs.protect(read);
    if (!settings.output.empty()) outputs.claim(settings.output, "-o");
    const Outcome outcome = compare_files(settings);
    if (!settings.output.empty()) outputs.write(settings.output, as_text(encode_png(outcome.marks)));
    if (!is_standard_output(settings.output)) print_line(outcome.message);
    return outcome.matches ? Status::done : Status::differs;
}

}  // namespace

Command diff_command() {
    const auto owner = std::make_shared<DiffSettings>();
    DiffSettings& settings = *owner;
    using Text = const std::string&;
    Command command{
        .name = "diff",
        .summary = "Compare two images, exactly unless told otherwise",
        .examples =
            "  pinhole diff before.png after.png -o changes.png\n"
            "  pinhole diff ours.png theirs.png --tolerance 2 --max-pixels 50",
        .arguments = {{"A", "FILE", "The expected image", [&](Text text) { settings.expected = text; }, Count::one},
                      {"B", "FILE", "The actual image", [&](Text text) { settings.actual = text; }, Count::one},
                      {"-o,--output", "DIFF.png", "Draw where they differ",
                       [&](Text text) { settings.output = parse_output(text, {".png"}); }}},
        .run = [owner] { return diff(*owner); }};
    add_tolerance_arguments(command, settings.tolerance);
    return command;
}

}  // namespace pinhole::cli
