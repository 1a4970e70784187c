// `pinhole diff`: compares two images.
#include <stb/stb_image.h>

#include <algorithm>
#include <memory>

#include "console.hpp"
#include "outputs.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

struct DiffSettings {
    std::filesystem::path expected, actual, output;
    Tolerance tolerance;
};

/// What rounding to 8 bits loses of a 16-bit image: all of it, for the object numbers that `--ids` writes.
std::optional<Image> low_bytes_of(const std::filesystem::path& path) {
    if (stbi_is_16_bit(path.c_str()) == 0) return {};
    int width = 0, height = 0, channels = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> values(stbi_load_16(path.c_str(), &width, &height, &channels, 4),
                                                           stbi_image_free);
    if (!values) throw Error(path.string() + ": cannot read all 16 bits: " + stbi_failure_reason());
    Image image(width, height);
    std::copy_n(values.get(), image.pixels().size_bytes(), reinterpret_cast<std::uint8_t*>(image.pixels().data()));
    return image;
}

Status conclude(const Image& expected, const Image& actual, const DiffSettings& settings, Outputs& outputs,
                const std::string& preface) {
    const Difference difference = compare(expected, actual, settings.tolerance);
    if (!settings.output.empty()) {
        outputs.write(settings.output, as_text(encode_png(draw_difference(expected, actual, settings.tolerance))));
    }
    const bool tolerated = difference.matches && expected != actual;
    if (!is_standard_output(settings.output)) {
        print_line(preface +
                   (tolerated ? "within the tolerance: " + describe(compare(expected, actual)) : describe(difference)));
    }
    return difference.matches ? Status::done : Status::differs;
}

Status diff(const DiffSettings& settings) {
    Outputs outputs({settings.expected, settings.actual});
    if (!settings.output.empty()) outputs.claim(settings.output, "-o");
    const Image expected = load_image(settings.expected), actual = load_image(settings.actual);
    outputs.finish();

    if (settings.tolerance.levels == 0 && expected == actual) {
        const std::optional<Image> low_expected = low_bytes_of(settings.expected),
                                   low_actual = low_bytes_of(settings.actual);
        if (low_expected && low_actual && low_expected != low_actual) {
            return conclude(*low_expected, *low_actual, settings, outputs, "in the lower 8 of 16 bits, ");
        }
    }
    return conclude(expected, actual, settings, outputs, "");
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
