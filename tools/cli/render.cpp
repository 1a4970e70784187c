// `pinhole render`: which files a run makes, and what goes into each.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <optional>

#include "batch.hpp"
#include "console.hpp"
#include "encoding.hpp"
#include "system/pipe.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;

/// A picture of what lies at each pixel, written beside the colors.
struct SurveyOutput {
    const char *flag, *extension, *help;
    Bytes (*encode)(const Survey&);
    bool needs_normals = false;
};

constexpr std::array survey_outputs{
    SurveyOutput{"--depth", ".pfm", "Also write each pixel's camera z", encode_depth},
    SurveyOutput{"--ids", ".png", "Also write each pixel's object number plus 1, as 16-bit gray", encode_ids},
    SurveyOutput{"--normals", ".png", "Also write each pixel's normal in the world, as a color", encode_normals, true},
};

struct RenderSettings : Settings {
    std::string picture;                                     ///< A pattern of paths.
    std::array<std::string, survey_outputs.size()> surveys;  ///< Likewise; an empty one is not wanted.
    SurveyOptions survey_options;
    std::optional<Format> format;
    std::optional<int> quality;
    std::optional<Vector2<int>> range;
};

bool has(std::string_view pattern, std::string_view field) { return pattern.find(field) != std::string_view::npos; }

/// An input's animated WebP, while its frames are drawn.
struct Reel {
    std::unique_ptr<WebpAnimation> animation;
    std::atomic<int> frames_done = 0;
};

class RenderRun {
public:
    explicit RenderRun(const RenderSettings& settings)
        : settings_(settings),
          inputs_(list_inputs(settings.inputs, settings.template_file)),
          range_(settings.range.value_or(Vector2<int>{0, std::max(settings.turntable, 1)})),
          frames_(range_.y - range_.x),
          format_(format_for(settings.picture, settings.format)),
          is_one_stream_(frames_ > 1 && !has(settings.picture, "{frame}") &&
                         (format_ == Format::webp || is_standard_output(settings.picture))),
          outputs_(inputs_),
          reels_(is_one_stream_ && format_ == Format::webp ? inputs_.size() : 0),
          warned_(inputs_.size()) {}

    Status run() {
        check_picture_limit(inputs_.size() * frames_);
        if (settings_.quality && format_ != Format::jpeg && format_ != Format::webp) {
            throw Error("--quality: only JPEG and WebP have one; end the output's name in .jpg or .webp");
        }
        claim("-o", settings_.picture, is_one_stream_ ? 1 : frames_);
        for (std::size_t i = 0; i < survey_outputs.size(); ++i)
            claim(survey_outputs[i].flag, settings_.surveys[i], frames_);
        if (is_standard_output(settings_.picture)) widen_pipe(STDOUT_FILENO);

        const auto work = [&](const Job& job) { return draw(job), true; };
        const auto errors =
            run_batch(settings_, inputs_, outputs_, {.frames = frames_, .takes_turns = is_one_stream_, .work = work});
        return conclude(errors, outputs_.finish());
    }

private:
    void claim(const char* flag, const std::string& pattern, int frames) {
        if (pattern.empty() || pattern == "/dev/null") return;
        if (is_standard_output(pattern) && ::isatty(STDOUT_FILENO) != 0) {
            throw Error(fmt::format("{} {}: standard output is a terminal; pipe it or name a file", flag, pattern));
        }
        const char* lacking = inputs_.size() > 1 && !has(pattern, "{name}") && !has(pattern, "{path}")
                                  ? "{name} or {path}"
                              : frames > 1 && !has(pattern, "{frame}") ? "{frame}"
                                                                       : nullptr;
        if (lacking != nullptr) {
            throw Error(fmt::format("{} {}: the pictures would overwrite each other; put {} in the path", flag, pattern,
                                    lacking));
        }
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            const std::string owner = fmt::format("{} of {}", flag, inputs_[input].file.string());
            const char* hint =
                inputs_[input].is_from_folder && !has(pattern, "{path}") ? "; {path} tells them apart" : "";
            for (int frame = 0; frame < frames; ++frame) outputs_.claim(path_of(pattern, input, frame), owner, hint);
        }
    }

    fs::path path_of(const std::string& pattern, std::size_t input, int frame) const {
        return fill_in(pattern, inputs_[input], range_.x + frame);
    }

    static bool is_background(const Image& image, const Scene& scene) {
        // The middle is the likeliest to show something, which spares looking at the rest.
        const Pixel middle = image.at(image.width() / 2, image.height() / 2);
        return middle == image.at(0, 0) &&
               std::ranges::all_of(image.pixels(), [&](Pixel pixel) { return pixel == middle; }) &&
               middle == render({.image = {.width = 1, .height = 1, .background = scene.image.background}}).at(0, 0);
    }

    void draw(const Job& job) {
        const Scene& scene = job.loaded.scene;
        const double time = settings_.time + (range_.x + job.frame) / settings_.fps;
        const Image& image = job.renderer.render(scene, time);
        const bool is_empty = drew_nothing(job.renderer) || (job.frame == 0 && is_background(image, scene));
        if (is_empty && !warned_[job.input].exchange(true)) {
            print_warning(inputs_[job.input].file.string() + ": " + why_nothing_shows(scene, time));
        }
        reels_.empty() ? write_picture(job, image) : add_to_reel(job, image);

        std::optional<Survey> survey;
        for (std::size_t i = 0; i < survey_outputs.size(); ++i) {
            if (settings_.surveys[i].empty()) continue;
            if (!survey) survey = job.renderer.survey(scene, time, settings_.survey_options);
            outputs_.write(path_of(settings_.surveys[i], job.input, job.frame),
                           as_text(survey_outputs[i].encode(*survey)));
        }
    }

    void write_picture(const Job& job, const Image& image) {
        const Bytes file = format_ == Format::rgba ? Bytes() : encode(image, format_, settings_.quality);
        const std::string_view raw(reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes());
        const auto write = [&] {
            outputs_.write(path_of(settings_.picture, job.input, job.frame),
                           format_ == Format::rgba ? raw : as_text(file));
        };
        is_one_stream_ ? job.in_turn(write) : write();
    }

    void add_to_reel(const Job& job, const Image& image) {
        Reel& reel = reels_[job.input];
        std::function<void()> encode_frame;
        job.in_turn([&] {
            if (job.frame == 0) reel.animation = std::make_unique<WebpAnimation>(settings_.fps, settings_.quality);
            encode_frame = reel.animation->add_later(image);
        });
        if (!encode_frame) return;
        encode_frame();
        if (++reel.frames_done < frames_) return;
        const std::unique_ptr<WebpAnimation> animation = std::move(reel.animation);
        outputs_.write(path_of(settings_.picture, job.input, 0), as_text(animation->encode()));
    }

    Status conclude(const std::vector<std::string>& errors, const std::set<fs::path>& unwritten) const {
        std::size_t failures = 0;
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            const auto lacks = [&](const std::string& pattern) {
                for (int frame = 0; frame < frames_ && !unwritten.empty(); ++frame) {
                    if (unwritten.contains(path_of(pattern, input, frame))) return true;
                }
                return false;
            };
            if (!errors[input].empty() || lacks(settings_.picture) || std::ranges::any_of(settings_.surveys, lacks))
                ++failures;
        }
        const std::string count = fmt::format("{} of {} inputs failed", failures, inputs_.size());
        if (failures > 0 && inputs_.size() > 1) print_error(count);
        if (failures == 0 && std::ranges::any_of(inputs_, &Input::is_from_folder)) print_note(count);
        return failures == 0 ? Status::done : Status::failed;
    }

    const RenderSettings& settings_;
    std::vector<Input> inputs_;
    Vector2<int> range_;
    int frames_;
    Format format_;
    bool is_one_stream_;  ///< Whether an input's frames go into one pipe or one animation.
    Outputs outputs_;
    std::vector<Reel> reels_;
    std::vector<std::atomic<bool>> warned_;
};

Vector2<int> parse_range(const std::string& text) {
    const Vector2<int> range = parse_pair(text, ":", "A:B", 0, frame_limit);
    if (range.x >= range.y) throw Error(fmt::format("{} holds no frame: A:B runs from A to B - 1", text));
    return range;
}

std::string parse_pattern(const std::string& text, const std::vector<std::string>& extensions) {
    check_fields(text);
    if (text.ends_with("{path}")) throw Error(text + ": {path} ends as the input does; add " + extensions[0]);
    return parse_output(text, extensions);
}

}  // namespace

Command render_command() {
    const auto owner = std::make_shared<RenderSettings>();
    RenderSettings& settings = *owner;
    using Text = const std::string&;
    Command command{
        .name = "render",
        .summary = "Draw scenes or models into PNG, JPEG or WebP files",
        .examples = R"(  pinhole render part.stl -o part.png
  pinhole render library -o 'thumbs/{path}.jpg' --template studio.toml --view 30,20
  pinhole render robot.glb --turntable -o robot.webp --quality 80
  pinhole render walk.toml --frames 0:300 -o 'frames/{frame}.png'
  pinhole render walk.toml --frames 0:300 -o - | ffmpeg -framerate 30 -i - walk.mp4)",
        .arguments = {{"-o,--output", "OUT",
                       "A .png, .jpg or .webp path, which may hold {name}, {path} and {frame}; - for a pipe",
                       [&](Text text) {
                           settings.picture = parse_pattern(text, {".png", ".jpg", ".jpeg", ".webp", ".rgba"});
                       },
                       Count::one},
                      {"--format", "NAME",
                       "png, jpeg, webp, or rgba for raw frames (default: by OUT's extension, or png)",
                       [&](Text text) { settings.format = parse_format(text); }},
                      {"--quality", "N", "From 1 to 100, for JPEG (default: 90) and WebP (default: lossless)",
                       [&](Text text) { settings.quality = static_cast<int>(parse_whole(text, 1, 100)); }},
                      {"--frames", "A:B", "Draw frames A to B - 1; one .webp holds them as an animation",
                       [&](Text text) { settings.range = parse_range(text), settings.has_time = true; }},
                      {"--fps", "RATE", "Frames a second (default: 30)",
                       [&](Text text) { settings.fps = parse_real(text, 0.001, 1e6); }}},
        .run = [owner] { return RenderRun(*owner).run(); }};
    for (std::size_t i = 0; i < survey_outputs.size(); ++i) {
        const SurveyOutput& output = survey_outputs[i];
        command.arguments.push_back(
            {output.flag, std::string("OUT") + output.extension, output.help, [&, i](Text text) {
                 settings.surveys[i] = parse_pattern(text, {output.extension});
                 settings.survey_options.normals |= output.needs_normals;
             }});
    }
    add_picture_arguments(command, settings);
    add_staging_arguments(command, settings);
    add_input_arguments(command, settings, Count::one_or_more);
    return command;
}

}  // namespace pinhole::cli
