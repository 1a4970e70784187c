// `pinhole check`: holds each input to its golden images.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>

#include "batch.hpp"
#include "console.hpp"
#include "reports.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;

struct CheckSettings : Settings {
    fs::path golden_folder, junit;
    GoldenOptions golden{.update = false};
};

/// The shares of an animation's length at which it is drawn. They are uneven, so that a cycle which repeats within the
/// animation does not show the same pose each time.
constexpr std::array moments{0.17, 0.47, 0.83};

class CheckRun {
public:
    explicit CheckRun(const CheckSettings& settings)
        : settings_(settings),
          inputs_(list_inputs(settings.inputs, settings.template_file)),
          report_(settings.golden.out / "report.html"),
          outputs_(inputs_),
          outdated_(inputs_.size()) {}

    Status run() {
        plan();
        const auto errors =
            run_batch(settings_, inputs_, outputs_, {.work = [&](const Job& job) { return judge(job); }});
        const std::set<fs::path> unwritten = outputs_.finish();
        for (std::size_t i = 0; i < findings_.size(); ++i) {
            Finding& finding = findings_[i];
            finding.error = errors[i];
            for (const Comparison& picture : finding.pictures) {
                for (const fs::path& path : {picture.golden, picture.evidence.actual, picture.evidence.diff}) {
                    if (unwritten.contains(path)) finding.error = path.string() + ": could not be written";
                }
            }
        }

        // The reports come before the printing, which fails if nobody reads it.
        const Tally tally = tally_of(findings_);
        const bool all_passed = tally.passed == findings_.size();
        if (!settings_.junit.empty()) outputs_.write(settings_.junit, junit_report(findings_));
        if (!all_passed) outputs_.write(report_, html_report(findings_));
        tidy_up(!all_passed);
        for (const Finding& finding : findings_) print(finding);
        print_line(summary_of(tally) + (all_passed ? "" : "; see " + report_.string()));
        return tally.errors > 0 ? Status::failed : tally.failed > 0 ? Status::differs : Status::done;
    }

private:
    void plan() {
        check_picture_limit(inputs_.size() * settings_.turntable);
        for (const Input& input : inputs_) {
            Finding& finding = findings_.emplace_back(
                Finding{.input = input.file, .name = input.is_from_folder ? input.path : name_of(input.file)});
            if (settings_.turntable == 0) add_picture(finding, "");
            for (int frame = 0; frame < settings_.turntable; ++frame)
                add_picture(finding, fmt::format(".{:06}", frame));
        }
        outputs_.claim(report_, "the report");
        if (!settings_.junit.empty()) outputs_.claim(settings_.junit, "--junit");
    }

    Comparison picture_named(const Finding& finding, const std::string& suffix) const {
        const fs::path below = finding.name + suffix + ".png";
        return {.golden = settings_.golden_folder / below,
                .evidence = evidence_for(below, settings_.golden.out / below.parent_path())};
    }

    Comparison& add_picture(Finding& finding, const std::string& suffix) {
        Comparison& picture = finding.pictures.emplace_back(picture_named(finding, suffix));
        const std::string input = finding.input.string();
        const char* hint = "; name their folder as the INPUT";
        outputs_.claim(picture.golden, "the golden image of " + input, hint);
        outputs_.claim(picture.evidence.actual, "the render of " + input);
        outputs_.claim(picture.evidence.diff, "the difference of " + input);
        return picture;
    }

    bool judge(const Job& job) {
        const auto start = std::chrono::steady_clock::now();
        Finding& finding = findings_[job.input];
        for (int frame = 0; frame < std::max(settings_.turntable, 1); ++frame) {
            const double time = settings_.time + frame / settings_.fps;
            // Later frames may well see nothing of a sheet that has one side.
            const Image backdrop = frame == 0 ? draw_backdrop(job, time) : Image();
            const Image& image = job.renderer.render(job.loaded.scene, time);
            if (image == backdrop) refuse_blank(job, time);
            Comparison& picture = finding.pictures[frame];
            hold_to_golden(job, image, picture);
            advise(job, picture, frame == 0 ? "" : fmt::format(" --time {}", time));
        }
        if (job.loaded.is_bare_model && !job.loaded.scene.objects.front().animation) judge_motion(job, finding);
        finding.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return passed(finding);
    }

    static std::string motion_suffix(std::size_t animation, std::size_t moment) {
        return fmt::format(".animation-{}.{}", animation, moment);
    }

    void judge_motion(const Job& job, Finding& finding) {
        const std::vector<Animation>& animations = job.loaded.scene.objects.front().rig.data().animations;
        for (std::size_t number = 0; number < animations.size(); ++number) {
            const Scene scene = job.loader.playing(job.loaded, number).scene;
            for (std::size_t moment = 0; moment < moments.size(); ++moment) {
                const double time = moments[moment] * animations[number].seconds();
                Comparison& picture = add_picture(finding, motion_suffix(number, moment));
                hold_to_golden(job, job.renderer.render(scene, time), picture);
                advise(job, picture, fmt::format(" --animation {} --time {}", number, time));
            }
        }
        for (std::size_t number = animations.size(); judge_lost_animation(job, finding, number);) ++number;
    }

    /// Golden images of an animation that the model does not have mean that it was dropped. False if there are none.
    bool judge_lost_animation(const Job& job, Finding& finding, std::size_t number) {
        const fs::path golden = picture_named(finding, motion_suffix(number, 0)).golden;
        if (std::error_code ignored; !fs::exists(golden, ignored)) return false;
        const bool update = settings_.golden.update.value();
        Comparison& picture = finding.pictures.emplace_back();
        picture.result = {.verdict = update ? Verdict::updated : Verdict::different,
                          .message = fmt::format("{}: the model no longer has animation {}{}", golden.string(), number,
                                                 update ? ", so its golden images are removed" : "")};
        advise(job, picture, "");
        for (std::size_t moment = 0; update && moment < moments.size(); ++moment) {
            outdated_[job.input].push_back(picture_named(finding, motion_suffix(number, moment)).golden);
        }
        return true;
    }

    static Image draw_backdrop(const Job& job, double time) {
        Image image(job.loaded.scene.image.width, job.loaded.scene.image.height);
        job.renderer.render(backdrop_of(job.loaded), image.view(), time);
        return image;
    }

    /// A blank golden image would pass for ever.
    [[noreturn]] static void refuse_blank(const Job& job, double time) {
        throw Error("nothing shows: " + (drew_nothing(job.renderer)
                                             ? why_nothing_shows(job.loaded.scene, time)
                                             : "it is transparent, out of sight, or has the background's color"));
    }

    void hold_to_golden(const Job& job, const Image& image, Comparison& picture) {
        const FileChanges files{
            .save = [&](const Image& saved, const fs::path& path) { outputs_.write(path, as_text(encode_png(saved))); },
            .discard =
                [&](const fs::path& path) {
                    if (std::error_code ignored; fs::exists(path, ignored)) outdated_[job.input].push_back(path);
                }};
        picture.result = judge_golden(image, picture.golden, picture.evidence, settings_.golden, files);
        if (picture.result.verdict == Verdict::matched) picture = {};  // There may be millions.
    }

    /// `flags` make `explain` draw the same picture.
    void advise(const Job& job, Comparison& picture, const std::string& flags) const {
        if (picture.result) return;
        const Input& input = inputs_[job.input];
        const Vector2<int> pixel = picture.result.difference.worst;
        const auto word = [](const fs::path& path) {
            return shell_word(path.string().starts_with('-') ? "./" + path.string() : path.string());
        };
        if (picture.result.difference.pixels > 0) {
            picture.advice = fmt::format("pinhole explain {}{}{} --pixel {},{}", word(input.file), settings_.as_typed,
                                         flags, pixel.x, pixel.y);
        } else {
            // A file from a folder has its golden images under another name when it is named by itself.
            const std::string file = input.file.string();
            const fs::path named = input.is_from_folder ? file.substr(0, file.size() - input.path.size()) : file;
            picture.advice = fmt::format("pinhole check {}{} --golden {} --update", word(named), settings_.as_typed,
                                         word(settings_.golden_folder));
        }
    }

    static void print(const Finding& finding) {
        if (!finding.error.empty()) return;
        if (!passed(finding)) print_line("FAILED " + finding.input.string());
        for (const Comparison& picture : finding.pictures) {
            const GoldenResult& result = picture.result;
            if (result.verdict == Verdict::created) print_line("created " + result.message);
            if (result.verdict == Verdict::updated) print_line("updated " + result.message);
            if (!result) print_line(fmt::format("  {}\n  {}", result.message, picture.advice));
        }
    }

    /// Removes what earlier failures left and this run has outdated, and the folders that this leaves empty.
    void tidy_up(bool keep_report) {
        const auto remove = [&](const fs::path& path) {
            if (!outputs_.remove(path)) return;
            fs::path folder = path;
            for (const fs::path& step : path.lexically_relative(settings_.golden.out)) {
                folder = folder.parent_path();
                if (step == ".." || ::rmdir(folder.c_str()) != 0) break;
            }
        };
        if (!keep_report && is_html_report(report_)) remove(report_);
        for (const std::vector<fs::path>& paths : outdated_) std::ranges::for_each(paths, remove);
    }

    const CheckSettings& settings_;
    std::vector<Input> inputs_;
    fs::path report_;
    Outputs outputs_;
    std::vector<Finding> findings_;
    std::vector<std::vector<fs::path>> outdated_;
};

Status check(const CheckSettings& settings) {
    // Whatever ends this run early, the last one's report must not be taken for its own.
    if (is_junit_report(settings.junit)) {
        Outputs({}).write(settings.junit, junit_report({{.name = "pinhole check", .error = "the run did not finish"}}));
    }
    return CheckRun(settings).run();
}

}  // namespace

Command check_command() {
    const auto owner = std::make_shared<CheckSettings>();
    CheckSettings& settings = *owner;
    settings.load.missing_is_error = true;
    settings.guesses = Guesses::warned_of;
    using Text = const std::string&;
    Command command{
        .name = "check",
        .summary = "Compare scenes or models with their golden images",
        .examples =
            "  pinhole check scenes/*.toml --golden golden --update\n"
            "  pinhole check assets --golden golden --strict --turntable 4 --junit results.xml",
        .arguments = {{"--golden", "DIR", "The folder that holds <name>.png for a file, or <path>.png for a folder's",
                       [&](Text text) { settings.golden_folder = text; }, Count::one},
                      {"--update", "", "Write the golden images that are missing or differ",
                       [&](Text) { settings.golden.update = true; }},
                      {"--strict", "", "Refuse a file that is found only in another case or folder",
                       [&](Text) { settings.guesses = Guesses::refused; }},
                      {"--out", "DIR",
                       "Where failures and report.html go (default: " + settings.golden.out.string() + ")",
                       [&](Text text) { settings.golden.out = text; }},
                      {"--junit", "FILE", "Write the results as JUnit XML",
                       [&](Text text) { settings.junit = parse_output(text, {".xml"}); }}},
        .run = [owner] { return check(*owner); }};
    add_tolerance_arguments(command, settings.golden.tolerance);
    add_picture_arguments(command, settings);
    add_staging_arguments(command, settings);
    add_input_arguments(command, settings, Count::one_or_more);
    return command;
}

}  // namespace pinhole::cli
