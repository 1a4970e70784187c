// Where the macros of trace.hpp write.
#pragma once

#include <map>
#include <string_view>
#include <type_traits>
#include <utility>

#include "pinhole/step.hpp"

namespace pinhole::trace {

struct Place {
    const char* file;
    int line;
    const char* function;
};

/// While one lives, it gets the steps of its thread. That spares every formula an argument that frames do not need.
class Recording {
public:
    Recording();
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// The newest of this thread, if any.
    static Recording* current();

    /// Later formulas of the same function may use the value.
    void name(const Place& place, const NamedValue& value);
    void add(const Place& place, const NamedValue& value, std::string_view formula);
    /// The steps so far. It goes on with none.
    std::vector<Step> take() { return std::exchange(steps_, {}); }

private:
    friend class Heading;

    Recording* outer_;
    int level_ = 0;
    std::vector<Step> steps_;
    std::map<std::pair<std::string_view, std::string>, NamedValue> named_;  ///< By function and name.
};

/// A type that is no number, vector or color has a `traced_parts` of its own.
template <class Value>
std::vector<double> parts_of(const Value& v) {
    if constexpr (requires { traced_parts(v); }) {
        return traced_parts(v);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return {static_cast<double>(v)};
    } else if constexpr (requires { v.z; }) {
        return {1.0 * v.x, 1.0 * v.y, 1.0 * v.z};
    } else if constexpr (requires { v.x; }) {
        return {1.0 * v.x, 1.0 * v.y};
    } else if constexpr (requires { v.a; }) {
        return {1.0 * v.r, 1.0 * v.g, 1.0 * v.b, 1.0 * v.a};
    } else {
        return {1.0 * v.r, 1.0 * v.g, 1.0 * v.b};
    }
}

template <class Value>
constexpr bool has_channels = requires(Value v) {
    v.r;
};

template <class Value>
NamedValue named(std::string_view name, const Value& value) {
    return {std::string(name), parts_of(value), std::is_same_v<Value, bool>, has_channels<Value>};
}

template <class Value>
[[gnu::noinline]] Value let(const Place& place, const char* name, const char* formula, const Value& value) {
    if (Recording* recording = Recording::current()) recording->add(place, named(name, value), formula);
    return value;
}

/// Takes the first name off a list that is separated by commas.
std::string_view next_name(std::string_view& names);

template <class... Values>
[[gnu::noinline]] void name_all(const Place& place, bool as_steps, std::string_view names, const Values&... values) {
    Recording* recording = Recording::current();
    if (recording == nullptr) return;
    for (const NamedValue& value : {named(next_name(names), values)...}) {
        as_steps ? recording->add(place, value, "") : recording->name(place, value);
    }
}

/// While it lives, steps stand under it.
class Heading {
public:
    Heading(const Place& place, const char* title, long long number);
    ~Heading();
    Heading(const Heading&) = delete;
    Heading& operator=(const Heading&) = delete;

private:
    Recording* recording_;
};

}  // namespace pinhole::trace
