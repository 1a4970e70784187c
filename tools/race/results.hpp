// The race's outcome, as rows of a Markdown table and as a chart.
#pragma once

#include <string>
#include <vector>

namespace pinhole::race {

struct Result {
    std::string name, stresses;
    double pinhole_ms = 0, llvmpipe_ms = 0;
    double percent_apart = 0;
    bool agrees = false;

    double ratio() const { return llvmpipe_ms / pinhole_ms; }
};

double geometric_mean(const std::vector<Result>& results);

std::string table_heading();
std::string table_row(const Result& result);

/// An SVG with a bar for each ratio.
std::string chart(const std::vector<Result>& results);

}  // namespace pinhole::race
