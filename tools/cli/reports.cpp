#include "reports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "io/files.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page =
#include "report.html.inc"
    ;
constexpr std::string_view findings_mark = "<!-- findings -->";
constexpr std::string_view generator_mark = R"(<meta name="generator" content="pinhole check">)";

/// Past this size a page only names its further pictures, so that a browser can still open it.
constexpr std::size_t most_page_bytes = std::size_t{200} << 20;

/// Text for HTML or XML, between tags or in a quoted attribute.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        const bool is_markup = std::string_view("<>&\"'\n").find(c) != std::string_view::npos;
        result += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return result;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<unsigned char>(group[i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
    }
    return text;
}

std::string image_tag(const char* role, const fs::path& path) {
    return fmt::format(R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}">)", role, base64(read_file(path)));
}

std::string pictures_of(const Comparison& picture) {
    std::string actual = image_tag("actual", picture.evidence.actual);
    if (picture.result.verdict == Verdict::missing) return actual;
    const Vector2<int> worst = picture.result.difference.worst;
    return fmt::format(R"(<div class="pictures" data-x="{}" data-y="{}">{}{}{}</div>)", worst.x, worst.y,
                       image_tag("expected", picture.golden), actual, image_tag("difference", picture.evidence.diff));
}

std::string junit_failure(const Finding& finding) {
    if (!finding.error.empty()) return fmt::format("<error message=\"{0}\">{0}</error>", escaped(finding.error));
    std::string first, all;
    for (const Comparison& picture : finding.pictures) {
        if (picture.result) continue;
        if (first.empty()) first = escaped(picture.result.message);
        all += fmt::format("{}\n{}\n", escaped(picture.result.message), escaped(picture.advice));
    }
    return fmt::format("<failure message=\"{}\">{}</failure>", first, all);
}

}  // namespace

bool passed(const Finding& finding) {
    return finding.error.empty() &&
           std::ranges::all_of(finding.pictures, [](const Comparison& picture) { return bool(picture.result); });
}

Tally tally_of(const std::vector<Finding>& findings) {
    Tally tally;
    for (const Finding& finding : findings) {
        ++(passed(finding) ? tally.passed : finding.error.empty() ? tally.failed : tally.errors);
    }
    return tally;
}

std::string summary_of(const Tally& tally) {
    return fmt::format("{} passed, {} failed{}", tally.passed, tally.failed,
                       tally.errors > 0 ? fmt::format(", {} could not be checked", tally.errors) : "");
}

std::string html_report(const std::vector<Finding>& findings) {
    const std::size_t middle = page.find(findings_mark);
    std::string html = fmt::format("{}<h1>{}</h1>\n", page.substr(0, middle), summary_of(tally_of(findings)));
    for (const Finding& finding : findings) {
        if (passed(finding)) continue;
        html += fmt::format("<section><h2>{}</h2>", escaped(finding.input.string()));
        if (!finding.error.empty()) html += fmt::format("<p>{}</p>", escaped(finding.error));
        for (const Comparison& picture : finding.pictures) {
            if (picture.result || !finding.error.empty()) continue;
            html += fmt::format("<p>{}</p><p><code>{}</code></p>", escaped(picture.result.message),
                                escaped(picture.advice));
            if (html.size() < most_page_bytes && !picture.evidence.actual.empty()) html += pictures_of(picture);
        }
        html += "</section>\n";
    }
    return html.append(page.substr(middle + findings_mark.size()));
}

bool is_html_report(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && read_file(path).find(generator_mark) == page.find(generator_mark);
}

std::string junit_report(const std::vector<Finding>& findings) {
    std::string cases;
    double seconds = 0;
    for (const Finding& finding : findings) {
        seconds += finding.seconds;
        cases += fmt::format(R"(    <testcase classname="pinhole" name="{}" file="{}" time="{:.3f}">)",
                             escaped(finding.name), escaped(finding.input.string()), finding.seconds);
        if (!passed(finding)) cases += junit_failure(finding);
        cases += "</testcase>\n";
    }
    const Tally tally = tally_of(findings);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="pinhole check" tests="{}" failures="{}" errors="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                       findings.size(), tally.failed, tally.errors, seconds, cases);
}

bool is_junit_report(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) &&
           read_start(path).find(R"(<testsuite name="pinhole check")") != std::string::npos;
}

}  // namespace pinhole::cli
