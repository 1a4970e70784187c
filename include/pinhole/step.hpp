// A line of a pixel's story, as the code that draws has recorded it.
#pragma once

#include <string>
#include <vector>

namespace pinhole {

/// A number, a vector or a color, under its name in the source.
struct NamedValue {
    std::string name{};
    std::vector<double> value{};
    bool is_truth = false;  ///< Then the value is 1 or 0.
    bool is_color = false;
};

/// `name = formula = value`. A step with no formula only tells a value, and one with no value is a heading.
struct Step : NamedValue {
    std::string formula{};               ///< As it stands in the source.
    std::vector<NamedValue> operands{};  ///< What the names in the formula stood for.
    std::string file{};                  ///< Such as "project.hpp".
    int line = 0;
    int level = 0;  ///< How many headings it stands under.
};

/// The steps of one stage of the pipeline.
struct Section {
    std::string title{};
    std::vector<Step> steps{};
};

}  // namespace pinhole
