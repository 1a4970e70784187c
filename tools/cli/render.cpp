// `pinhole render`: which files a run makes, and what goes into each.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <memory>
#include <optional>

#include "batch.hpp"
#include "console.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;

/// Six digits, whatever the range, so that the names of a job's parts sort together.
constexpr int frame_limit = 1'000'000;
constexpr std::size_t picture_limit = 10'000'000;

struct RenderSettings : Settings {
    std::string picture, depth, ids;  ///< Patterns of paths; an empty one is not wanted.
    std::optional<Vector2<int>> range;
    double fps = 30;
    int turntable = 0;
};

bool has(std::string_view pattern, std::string_view field) { return pattern.find(field) != std::string_view::npos; }

/// In one pass, so that braces in a name stay as they are.
fs::path fill_in(std::string_view pattern, const std::string& name, int frame) {
    std::string path;
    while (!pattern.empty()) {
        const bool is_name = pattern.starts_with("{name}"), is_frame = pattern.starts_with("{frame}");
        path += is_name ? name : is_frame ? fmt::format("{:06}", frame) : std::string(1, pattern[0]);
        pattern.remove_prefix(is_name || is_frame ? pattern.find('}') + 1 : 1);
    }
    // Only a "-" that was typed means standard output.
    return path == "-" && name == "-" ? "./-" : path;
}

Bytes encode_ids(const Survey& survey) {
    constexpr std::uint32_t most = std::numeric_limits<std::uint16_t>::max();
    if (*std::max_element(survey.objects.begin(), survey.objects.end()) > most) {
        throw Error(fmt::format("--ids is 16 bits deep, so it has a limit of {} objects", most));
    }
    const std::vector<std::uint16_t> ids(survey.objects.begin(), survey.objects.end());
    return encode_gray_png(ids, survey.width, survey.height);
}

/// Frames that go into one pipe or one animation. They arrive in any order, and leave in theirs.
struct Reel {
    std::mutex mutex;
    std::map<int, Bytes> early;
    int next = 0;
    std::optional<WebpAnimation> animation;
};

class RenderRun {
public:
    explicit RenderRun(const RenderSettings& settings)
        : settings_(settings),
          range_(settings.range.value_or(Vector2<int>{0, std::max(settings.turntable, 1)})),
          frames_(range_.y - range_.x),
          is_webp_(extension_of(settings.picture) == ".webp"),
          is_reel_(frames_ > 1 && !has(settings.picture, "{frame}") &&
                   (is_webp_ || is_standard_output(settings.picture))),
          outputs_(settings.inputs),
          reels_(is_reel_ ? settings.inputs.size() : 0),
          warned_(settings.inputs.size()) {}

    Status run() {
        if (settings_.inputs.size() * frames_ > picture_limit) {
            throw Error(fmt::format("one run has a limit of {} pictures; split the job", picture_limit));
        }
        claim("-o", settings_.picture, is_reel_ ? 1 : frames_);
        claim("--depth", settings_.depth, frames_);
        claim("--ids", settings_.ids, frames_);

        const auto errors = run_batch(settings_, frames_, outputs_, [&](const Job& job) { draw(job); });
        const bool all_written = outputs_.finish().empty();
        const std::size_t failures = errors.size() - std::count(errors.begin(), errors.end(), "");
        if (failures > 0 && errors.size() > 1)
            print_error(fmt::format("{} of {} inputs failed", failures, errors.size()));
        return failures == 0 && all_written ? Status::done : Status::failed;
    }

private:
    void claim(const char* flag, const std::string& pattern, int frames) {
        if (pattern.empty() || pattern == "/dev/null") return;
        if (is_standard_output(pattern) && ::isatty(STDOUT_FILENO) != 0) {
            throw Error(fmt::format("{} {}: standard output is a terminal; pipe it or name a file", flag, pattern));
        }
        const char* lacking = settings_.inputs.size() > 1 && !has(pattern, "{name}") ? "{name}"
                              : frames > 1 && !has(pattern, "{frame}")               ? "{frame}"
                                                                                     : nullptr;
        if (lacking != nullptr) {
            throw Error(fmt::format("{} {}: the pictures would overwrite each other; put {} in the path", flag, pattern,
                                    lacking));
        }
        for (std::size_t input = 0; input < settings_.inputs.size(); ++input) {
            const std::string owner = fmt::format("{} of {}", flag, settings_.inputs[input].string());
            for (int frame = 0; frame < frames; ++frame) outputs_.claim(path_of(pattern, input, frame), owner);
        }
    }

    fs::path path_of(const std::string& pattern, std::size_t input, int frame) const {
        return fill_in(pattern, name_of(settings_.inputs[input]), range_.x + frame);
    }

    void draw(const Job& job) {
        const auto write = [&](const std::string& pattern, const Bytes& bytes) {
            outputs_.write(path_of(pattern, job.input, job.frame), as_text(bytes));
        };
        const double time = settings_.time + (range_.x + job.frame) / settings_.fps;
        const Image& image = job.renderer.render(job.scene, time);
        if (drew_nothing(job.renderer) && !warned_[job.input].exchange(true)) {
            print_warning(settings_.inputs[job.input].string() + ": " + why_nothing_shows(job.scene, time));
        }
        Bytes picture = is_webp_ ? encode_webp(image) : encode_png(image);
        if (is_reel_) {
            add_to_reel(job, std::move(picture));
        } else {
            write(settings_.picture, picture);
        }

        if (settings_.depth.empty() && settings_.ids.empty()) return;
        const Survey survey = job.renderer.survey(job.scene, time);
        if (!settings_.depth.empty()) write(settings_.depth, encode_pfm(survey.depth, survey.width, survey.height));
        if (!settings_.ids.empty()) write(settings_.ids, encode_ids(survey));
    }

    void add_to_reel(const Job& job, Bytes picture) {
        Reel& reel = reels_[job.input];
        const fs::path path = path_of(settings_.picture, job.input, 0);
        const std::lock_guard lock(reel.mutex);
        if (is_webp_ && !reel.animation) reel.animation.emplace(settings_.fps);
        reel.early.emplace(job.frame, std::move(picture));
        while (const auto due = reel.early.extract(reel.next)) {
            if (is_webp_) {
                reel.animation->add(due.mapped());
            } else {
                outputs_.write(path, as_text(due.mapped()));
            }
            ++reel.next;
        }
        if (!is_webp_ || reel.next < frames_) return;
        const Bytes file = reel.animation->encode();
        reel.animation.reset();
        outputs_.write(path, as_text(file));
    }

    const RenderSettings& settings_;
    Vector2<int> range_;
    int frames_;
    bool is_webp_, is_reel_;
    Outputs outputs_;
    std::vector<Reel> reels_;
    std::vector<std::atomic<bool>> warned_;
};

Vector2<int> parse_range(const std::string& text) {
    const Vector2<int> range = parse_pair(text, ":", "A:B", 0, frame_limit);
    if (range.x >= range.y) throw Error(fmt::format("{} holds no frame: A:B runs from A to B - 1", text));
    return range;
}

}  // namespace

Command render_command() {
    const auto owner = std::make_shared<RenderSettings>();
    RenderSettings& settings = *owner;
    using Text = const std::string&;
    Command command{
        .name = "render",
        .summary = "Draw scenes or models into PNG or WebP files",
        .examples = R"(  pinhole render part.stl -o part.png
  pinhole render models/*.obj -o 'thumbs/{name}.png' --size 256x256 --background transparent
  pinhole render robot.glb --turntable -o robot.webp
  pinhole render walk.toml --frames 0:300 -o 'frames/{frame}.png'
  pinhole render walk.toml --frames 0:300 -o - | ffmpeg -framerate 30 -i - walk.mp4)",
        .arguments = {{"-o,--output", "OUT", "A .png or .webp path, which may hold {name} and {frame}; - for a pipe",
                       [&](Text text) {
                           settings.picture = parse_output(text, {".png", ".webp"});
                       },
                       Count::one},
                      {"--frames", "A:B", "Draw frames A to B - 1; one .webp holds them as an animation",
                       [&](Text text) { settings.range = parse_range(text); }},
                      {"--fps", "RATE", "Frames a second (default: 30)",
                       [&](Text text) { settings.fps = parse_real(text, 0.001, 1e6); }},
                      {"--turntable", "[N]", "Circle the scene once in N frames (default: 90)",
                       [&](Text text) { settings.turntable = static_cast<int>(parse_whole(text, 1, frame_limit)); },
                       Count::optional, "90"},
                      {"--depth", "OUT.pfm", "Also write each pixel's camera z",
                       [&](Text text) { settings.depth = parse_output(text, {".pfm"}); }},
                      {"--ids", "OUT.png", "Also write each pixel's object number plus 1, as 16-bit gray",
                       [&](Text text) { settings.ids = parse_output(text, {".png"}); }}},
        .run = [owner] { return RenderRun(*owner).run(); }};
    settings.overrides.emplace_back([&settings](Scene& scene) {
        if (settings.turntable > 0) scene.camera.orbit = 360 * settings.fps / settings.turntable;
    });
    add_picture_arguments(command, settings);
    add_input_arguments(command, settings, Count::one_or_more);
    return command;
}

}  // namespace pinhole::cli
