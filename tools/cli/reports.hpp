// What `pinhole check` found, as a page for people and as XML for CI systems.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/golden/judge.hpp"

namespace pinhole::cli {

/// One picture beside its golden image.
struct Comparison {
    std::filesystem::path golden{};
    Evidence evidence{};
    GoldenResult result{};
    std::string advice{};  ///< The command to run next, if the comparison failed.
};

struct Finding {
    std::filesystem::path input{};
    std::string name{};  ///< What its golden images are called, below their folder.
    std::vector<Comparison> pictures{};
    std::string error{};  ///< Why there is no result.
    double seconds = 0;
};

bool passed(const Finding& finding);

struct Tally {
    std::size_t passed = 0, failed = 0, errors = 0;
};

Tally tally_of(const std::vector<Finding>& findings);
std::string summary_of(const Tally& tally);

/// One page that needs no other file. It takes the pictures from the golden images and the evidence on the disk.
std::string html_report(const std::vector<Finding>& findings);
/// Tells a page of ours from a stranger's report.html.
bool is_html_report(const std::filesystem::path& path);

std::string junit_report(const std::vector<Finding>& findings);
bool is_junit_report(const std::filesystem::path& path);

}  // namespace pinhole::cli
