// Prints recorded steps. It knows no formula: it puts a step's numbers into the source's own text.
#include <algorithm>
#include <cctype>

#include "io/story/page.hpp"

namespace pinhole::story {
namespace {

bool is_in_name(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// 0.0F as 0, and 0.5F as 0.5.
std::string_view without_suffix(std::string_view word) {
    if (std::isdigit(static_cast<unsigned char>(word[0])) == 0 || !word.ends_with('F')) return word;
    word.remove_suffix(word.ends_with(".0F") ? 3 : 1);
    return word;
}

std::string shown(const NamedValue& named) {
    const std::vector<double>& parts = named.value;
    if (named.is_truth) return parts.at(0) != 0 ? "yes" : "no";
    if (parts.size() == 1) return number(parts[0]);
    if (parts.size() == 3 && named.is_color && number(parts[0]) == number(parts[1]) &&
        number(parts[1]) == number(parts[2]))
        return "gray(" + number(parts[0]) + ")";
    if (parts.size() == 3 && named.name == "in_world") return story::shown(Vec3{parts[0], parts[1], parts[2]}, 7);
    if (parts.size() == 3) return story::shown(Vec3{parts[0], parts[1], parts[2]});
    std::string list;
    for (const double part : parts) list += (list.empty() ? "" : ", ") + number(part);
    return "(" + list + ")";
}

/// The formula, with these names replaced by their values.
std::string written(std::string_view formula, std::span<const NamedValue> operands) {
    std::string text;
    for (auto at = formula.begin(); at != formula.end();) {
        const std::string_view word(at, std::find_if_not(at, formula.end(), is_in_name));
        if (word.empty()) {
            text += *at++;
            continue;
        }
        const auto operand = std::ranges::find(operands, word, &NamedValue::name);
        const std::string value = operand == operands.end() ? std::string(without_suffix(word)) : shown(*operand);
        const bool follows_sign = !text.empty() && !text.ends_with('(') && !text.ends_with(", ");
        text += value.starts_with('-') && follows_sign ? "(" + value + ")" : value;
        at += static_cast<std::ptrdiff_t>(word.size());
    }
    return text;
}

}  // namespace

void tell_steps(Page& page, std::span<const Step> steps, std::size_t most) {
    for (const Step& step : steps.first(std::min(steps.size(), most))) {
        const std::string indent(2 + 2 * static_cast<std::size_t>(step.level), ' ');
        if (step.value.empty()) {
            page.say("{}{}", indent, step.name);
            continue;
        }
        std::string line = step.name;
        if (!step.formula.empty()) line += " = " + written(step.formula, {});
        const std::string with_numbers = written(step.formula, step.operands), value = shown(step);
        if (!step.operands.empty() && with_numbers != value) line += " = " + with_numbers;
        page.say("{}{}{} {}", indent, line, step.is_truth ? ":" : " =", value);
    }
    if (steps.size() > most) page.say("  and {} more lines, which --json lists", steps.size() - most);
}

}  // namespace pinhole::story
