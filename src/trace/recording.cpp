#include "trace/recording.hpp"

#include <algorithm>

namespace pinhole::trace {
namespace {

thread_local Recording* newest = nullptr;

constexpr std::string_view letters_of_names = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

}  // namespace

Recording::Recording() : outer_(std::exchange(newest, this)) {}
Recording::~Recording() { newest = outer_; }
Recording* Recording::current() { return newest; }

void Recording::name(const Place& place, const NamedValue& value) { named_[{place.function, value.name}] = value; }

void Recording::add(const Place& place, const NamedValue& value, std::string_view formula) {
    const std::string_view path = place.file;
    Step step{value, std::string(formula), {}, std::string(path.substr(path.find_last_of("/\\") + 1)), place.line,
              level_};
    for (std::size_t at = 0; (at = formula.find_first_of(letters_of_names, at)) != std::string_view::npos;) {
        const std::string word(formula.substr(at, formula.find_first_not_of(letters_of_names, at) - at));
        const auto known = named_.find({place.function, word});
        if (known != named_.end() && std::ranges::count(step.operands, word, &NamedValue::name) == 0)
            step.operands.push_back(known->second);
        at += word.size();
    }
    steps_.push_back(std::move(step));
    name(place, value);
}

std::string_view next_name(std::string_view& names) {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    return name;
}

Heading::Heading(const Place& place, const char* title, long long number) : recording_(newest) {
    if (recording_ == nullptr) return;
    recording_->add(place, {title + (number < 0 ? "" : ' ' + std::to_string(number))}, "");
    ++recording_->level_;
}

Heading::~Heading() {
    if (recording_ != nullptr) --recording_->level_;
}

}  // namespace pinhole::trace
