// A glTF's JSON, read with its types and ranges checked.
#pragma once

#include <array>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pinhole::model::gltf {

/// What is wrong with one value. Its place is only spelled out for the message, by `describe`.
struct Fault {
    const nlohmann::json* at;
    std::string cause;
};

/// As in `meshes[2].primitives[0].mode: cause`.
std::string describe(const Fault& fault, const nlohmann::json& root);

/// A value that may be missing, as null and all members of a missing value are. A wrong type throws a Fault.
class Value {
public:
    Value() = default;
    explicit Value(const nlohmann::json& json) : Value(&json, &json, "") {}

    explicit operator bool() const { return json_ != nullptr; }
    bool is_object() const;

    /// The key must outlast the result.
    Value operator[](std::string_view key) const;
    Value extension(std::string_view name) const { return (*this)["extensions"][name]; }
    std::vector<std::string_view> keys() const;

    std::size_t size() const;
    std::vector<Value> items() const;
    Value item(std::size_t number) const;
    /// This whole number, as an index into a list.
    std::size_t index_into(const Value& list) const;
    Value item_of(const Value& list) const { return list.item(index_into(list)); }

    /// Without an `otherwise`, these need the value to be there.
    std::size_t whole(std::optional<std::size_t> otherwise = {}) const;
    double number(std::optional<double> otherwise = {}) const;
    float real(float otherwise) const { return static_cast<float>(number(otherwise)); }
    bool flag(bool otherwise) const;
    std::string_view text(std::string_view otherwise = "") const;
    /// A name does not change the picture, so one of another type counts as none.
    std::string name() const;

    template <std::size_t count>
    std::array<double, count> numbers(std::array<double, count> otherwise) const {
        if (*this && size() < count) fail("needs " + std::to_string(count) + " numbers");
        for (std::size_t i = 0; *this && i < count; ++i) otherwise[i] = item(i).number();
        return otherwise;
    }

    [[noreturn]] void fail(const std::string& cause) const;

private:
    Value(const nlohmann::json* json, const nlohmann::json* parent, std::string_view key);

    const nlohmann::json* json_ = nullptr;
    const nlohmann::json* parent_ = nullptr;  ///< The nearest value that is there.
    std::string_view key_;
};

}  // namespace pinhole::model::gltf
