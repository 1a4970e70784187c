#include "io/model/gltf/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

std::optional<std::string> path_to(const nlohmann::json* wanted, const nlohmann::json& from, int depth) {
    constexpr int deepest_read = 12;
    if (wanted == &from) return "";
    if (depth == deepest_read || !from.is_structured()) return {};
    std::size_t number = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++number) {
        const std::optional<std::string> rest = path_to(wanted, *child, depth + 1);
        if (!rest) continue;
        if (from.is_array()) return fmt::format("[{}]{}", number, *rest);
        return fmt::format("{}{}{}", depth > 0 ? "." : "", printable(child.key(), 60), *rest);
    }
    return {};
}

}  // namespace

std::string describe(const Fault& fault, const nlohmann::json& root) {
    const std::string place = path_to(fault.at, root, 0).value_or("");
    return place.empty() ? fault.cause : place + ": " + fault.cause;
}

Value::Value(const nlohmann::json* json, const nlohmann::json* parent, std::string_view key)
    : json_(json != nullptr && !json->is_null() ? json : nullptr), parent_(parent), key_(key) {}

bool Value::is_object() const { return json_ != nullptr && json_->is_object(); }

Value Value::operator[](std::string_view key) const {
    if (json_ == nullptr) return *this;
    // Some exporters' languages write an empty object as [].
    if (!json_->is_object() && !json_->empty()) fail("needs an object");
    const auto found = json_->find(key);
    return {found == json_->end() ? nullptr : &*found, json_, key};
}

std::vector<std::string_view> Value::keys() const {
    std::vector<std::string_view> keys;
    if (!is_object()) return keys;
    for (auto member = json_->begin(); member != json_->end(); ++member) keys.emplace_back(member.key());
    return keys;
}

std::size_t Value::size() const {
    if (json_ == nullptr) return 0;
    if (!json_->is_array() && !json_->empty()) fail("needs a list");
    return json_->size();
}

std::vector<Value> Value::items() const {
    std::vector<Value> items;
    items.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) items.push_back(item(i));
    return items;
}

Value Value::item(std::size_t number) const { return {&(*json_)[number], &(*json_)[number], ""}; }

std::size_t Value::index_into(const Value& list) const {
    const std::size_t index = whole();
    if (index >= list.size())
        fail(fmt::format("index {} is out of range: there are {} {}, counted from 0", index, list.size(), list.key_));
    return index;
}

std::size_t Value::whole(std::optional<std::size_t> otherwise) const {
    if (json_ == nullptr && otherwise) return *otherwise;
    // Small enough that sums of them, and products with a stride, cannot overflow.
    constexpr double most = 0x1p48;
    const double value = number();
    if (value < 0 || value > most || value != std::floor(value)) fail("needs a whole number from 0 to 2^48");
    return static_cast<std::size_t>(value);
}

double Value::number(std::optional<double> otherwise) const {
    if (json_ == nullptr && otherwise) return *otherwise;
    if (json_ == nullptr || !json_->is_number()) fail("needs a number");
    const auto value = json_->get<double>();
    // Exporters write the largest float or double for "without end".
    return std::clamp<double>(value, -std::numeric_limits<float>::max(), std::numeric_limits<float>::max());
}

bool Value::flag(bool otherwise) const {
    if (json_ == nullptr) return otherwise;
    if (!json_->is_boolean()) fail("needs true or false");
    return json_->get<bool>();
}

std::string_view Value::text(std::string_view otherwise) const {
    if (json_ == nullptr) return otherwise;
    if (!json_->is_string()) fail("needs a string");
    return json_->get_ref<const std::string&>();
}

std::string Value::name() const {
    const Value name = (*this)["name"];
    return name && name.json_->is_string() ? std::string(name.text()) : "";
}

void Value::fail(const std::string& cause) const {
    if (json_ != nullptr || key_.empty()) throw Fault{json_ != nullptr ? json_ : parent_, cause};
    throw Fault{parent_, fmt::format("\"{}\" is missing", key_)};
}

}  // namespace pinhole::model::gltf
