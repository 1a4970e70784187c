#include "results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pinhole::race {
namespace {

template <class... Cells>
std::string row_of(const Cells&... cells) {
    return fmt::format("| {:11} | {:33} | {:>11} | {:>12} | {:>6} | {:>12} |", cells...);
}

}  // namespace

double geometric_mean(const std::vector<Result>& results) {
    double logarithms = 0;
    for (const Result& result : results) logarithms += std::log(result.ratio());
    return std::exp(logarithms / static_cast<double>(results.size()));
}

std::string table_heading() {
    return row_of("Workload", "Scene", "Pinhole, ms", "llvmpipe, ms", "Ratio", "Pixels apart") + "\n" +
           row_of("---", "---", "--:", "--:", "--:", "--:");
}

std::string table_row(const Result& result) {
    return row_of(result.name, result.stresses, fmt::format("{:.2f}", result.pinhole_ms),
                  fmt::format("{:.2f}", result.llvmpipe_ms), fmt::format("{:.1f}", result.ratio()),
                  fmt::format("{:.3f}%", result.percent_apart));
}

std::string chart(const std::vector<Result>& results) {
    constexpr int left = 110, top = 64, pitch = 26, longest_bar = 470;
    const int bottom = top + pitch * static_cast<int>(results.size());
    double greatest = 1;
    for (const Result& result : results) greatest = std::max(greatest, result.ratio());
    const double per_ratio = longest_bar / greatest;

    std::string svg =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{0}" viewBox="0 0 640 {0}" )"
                    R"(font-family="sans-serif" font-size="14" fill="#24292f">
<rect width="640" height="{0}" rx="6" fill="#fff"/>
<text x="20" y="28" font-size="17" font-weight="bold">Pinhole's speed as a multiple of llvmpipe's</text>
<text x="20" y="48" fill="#57606a">Geometric mean {1:.1f}&#215;</text>
)",
                    bottom + 32, geometric_mean(results));
    int y = top;
    for (const Result& result : results) {
        const double length = result.ratio() * per_ratio;
        svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", left - 8, y + 14, result.name);
        svg += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="18" fill="#3b7dd8"/>)", left, y, length);
        svg +=
            fmt::format("<text x=\"{:.1f}\" y=\"{}\">{:.1f}&#215;</text>\n", left + length + 6, y + 14, result.ratio());
        y += pitch;
    }
    return svg + fmt::format(R"(<path d="M{0:.1f} {1}V{2}" stroke="#24292f" stroke-dasharray="3 3"/>
<text x="{0:.1f}" y="{3}" text-anchor="middle" fill="#57606a">llvmpipe</text>
</svg>
)",
                             left + per_ratio, top - 4, bottom, bottom + 16);
}

}  // namespace pinhole::race
