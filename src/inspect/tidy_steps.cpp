#include "inspect/tidy_steps.hpp"

#include <algorithm>

#include "inspect/notes.hpp"
#include "pipeline/color.hpp"

namespace pinhole {

void drop_what_is_told_elsewhere(std::vector<Step>& steps) {
    std::vector<Step> kept;
    bool in_highlight = false;
    for (Step& step : steps) {
        if (step.value.empty()) in_highlight = step.name.starts_with("highlight");
        const std::string& file = step.file;
        const bool is_told = file == "project.hpp" || file == "cull.hpp" || file == "order.hpp" || file == "bytes.hpp";
        if (!is_told && !(in_highlight && file == "lamp.hpp")) kept.push_back(std::move(step));
    }
    steps = std::move(kept);
}

std::vector<Step> steps_of_scanline(std::span<const Step> steps, int row) {
    const auto heading = std::ranges::find(steps, "scanline " + std::to_string(row), &Step::name);
    if (heading == steps.end()) return {};
    const auto is_outside = [&](const Step& step) { return step.level <= heading->level; };
    return {heading + 1, std::find_if(heading + 1, steps.end(), is_outside)};
}

void end_with_color(std::vector<Step>& steps, const Color& color) {
    const NamedValue whole = trace::named("color", color);
    if (!steps.empty() && steps.back().name == "color" && steps.back().formula.empty()) steps.pop_back();
    const bool is_told = !steps.empty() && steps.back().value.size() >= 3 &&
                         std::equal(whole.value.begin(), whole.value.begin() + 3, steps.back().value.begin());
    if (!is_told) steps.push_back({trace::named("color", to_rgb(color))});
    if (color.a != 1) steps.push_back({trace::named("alpha", color.a)});
}

std::vector<Step> side_by_side(const std::vector<Step>& steps) {
    std::vector<Step> joined;
    for (const Step& step : steps) {
        const auto same = std::ranges::find(joined, step.line, &Step::line);
        if (same == joined.end()) {
            joined.push_back(step);
            continue;
        }
        std::ranges::copy(step.value, std::back_inserter(same->value));
        for (NamedValue& operand : same->operands)
            std::ranges::copy(operand_of(step, operand.name), std::back_inserter(operand.value));
    }
    return joined;
}

}  // namespace pinhole
