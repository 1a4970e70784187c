// `pinhole check`: holds each input to its golden image.
#include <fmt/core.h>
#include <unistd.h>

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

class CheckRun {
public:
    explicit CheckRun(const CheckSettings& settings)
        : settings_(settings),
          report_(settings.golden.out / "report.html"),
          outputs_(settings.inputs),
          outdated_(settings.inputs.size()) {}

    Status run() {
        plan();
        const auto errors = run_batch(settings_, 1, outputs_, [&](const Job& job) { judge(job); });
        const std::set<fs::path> unwritten = outputs_.finish();
        for (std::size_t i = 0; i < findings_.size(); ++i) {
            Finding& finding = findings_[i];
            finding.error = errors[i];
            for (const fs::path& path : {finding.golden, finding.evidence.actual, finding.evidence.diff}) {
                if (unwritten.contains(path)) finding.error = path.string() + ": could not be written";
            }
            if (finding.error.empty()) print(finding);
        }

        const Tally tally = tally_of(findings_);
        if (!settings_.junit.empty()) outputs_.write(settings_.junit, junit_report(findings_));
        if (tally.failed > 0) outputs_.write(report_, html_report(findings_));
        tidy_up(tally.failed > 0);
        print_line(summary_of(tally) + (tally.failed > 0 ? "; see " + report_.string() : ""));
        return tally.errors > 0 ? Status::failed : tally.failed > 0 ? Status::differs : Status::done;
    }

private:
    void plan() {
        for (const fs::path& input : settings_.inputs) {
            const fs::path golden = settings_.golden_folder / (name_of(input) + ".png");
            const Evidence evidence = evidence_for(golden, settings_.golden.out);
            outputs_.claim(golden, "the golden image of " + input.string());
            outputs_.claim(evidence.actual, "the render of " + input.string());
            outputs_.claim(evidence.diff, "the difference of " + input.string());
            findings_.push_back({.input = input, .golden = golden, .evidence = evidence});
        }
        outputs_.claim(report_, "the report");
        if (!settings_.junit.empty()) outputs_.claim(settings_.junit, "--junit");
    }

    void judge(const Job& job) {
        const auto start = std::chrono::steady_clock::now();
        Finding& finding = findings_[job.input];
        const Image& image = job.renderer.render(job.scene, settings_.time);
        // A blank golden image passes for ever.
        if (drew_nothing(job.renderer)) {
            print_warning(finding.input.string() + ": " + why_nothing_shows(job.scene, settings_.time));
        }
        const FileChanges files{
            .save = [&](const Image& picture,
                        const fs::path& path) { outputs_.write(path, as_text(encode_png(picture))); },
            .discard = [&](const fs::path& path) { outdated_[job.input].push_back(path); }};
        finding.result = judge_golden(image, finding.golden, settings_.golden, files);
        finding.advice = advice_for(finding);
        finding.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    std::string advice_for(const Finding& finding) const {
        if (finding.result) return "";
        const std::string name = finding.input.string();
        const std::string input = shell_word(name.starts_with('-') ? "./" + name : name) + settings_.as_typed;
        const Difference& difference = finding.result.difference;
        if (difference.pixels > 0) {
            return fmt::format("pinhole explain {} --pixel {},{}", input, difference.worst.x, difference.worst.y);
        }
        return fmt::format("pinhole check {} --golden {} --update", input,
                           shell_word(settings_.golden_folder.string()));
    }

    static void print(const Finding& finding) {
        const GoldenResult& result = finding.result;
        if (result.verdict == Verdict::created) print_line("created " + result.message);
        if (result.verdict == Verdict::updated) print_line("updated " + result.message);
        if (!result)
            print_line(fmt::format("FAILED {}\n  {}\n  {}", finding.input.string(), result.message, finding.advice));
    }

    /// Removes what earlier failures left and this run has outdated.
    void tidy_up(bool keep_report) {
        bool removed = !keep_report && is_html_report(report_) && outputs_.remove(report_);
        for (const std::vector<fs::path>& paths : outdated_) {
            for (const fs::path& path : paths) removed |= outputs_.remove(path);
        }
        if (removed) ::rmdir(settings_.golden.out.c_str());  // Which leaves a folder that still holds something.
    }

    const CheckSettings& settings_;
    fs::path report_;
    Outputs outputs_;
    std::vector<Finding> findings_;
    std::vector<std::vector<fs::path>> outdated_;
};

}  // namespace

Command check_command() {
    const auto owner = std::make_shared<CheckSettings>();
    CheckSettings& settings = *owner;
    settings.load.missing_is_error = true;
    using Text = const std::string&;
    Command command{.name = "check",
                    .summary = "Compare scenes or models with their golden images",
                    .examples =
                        "  pinhole check scenes/*.toml --golden golden --update\n"
                        "  pinhole check scenes/*.toml --golden golden --junit results.xml",
                    .arguments = {{"--golden", "DIR", "The folder that holds <name>.png for each input",
                                   [&](Text text) { settings.golden_folder = text; }, Count::one},
                                  {"--update", "", "Write the golden images that are missing or differ",
                                   [&](Text) { settings.golden.update = true; }},
                                  {"--out", "DIR",
                                   "Where failures and report.html go (default: " + settings.golden.out.string() + ")",
                                   [&](Text text) { settings.golden.out = text; }},
                                  {"--junit", "FILE", "Write the results as JUnit XML",
                                   [&](Text text) { settings.junit = parse_output(text, {".xml"}); }}},
                    .run = [owner] { return CheckRun(*owner).run(); }};
    add_tolerance_arguments(command, settings.golden.tolerance);
    add_picture_arguments(command, settings);
    add_input_arguments(command, settings, Count::one_or_more);
    return command;
}

}  // namespace pinhole::cli
