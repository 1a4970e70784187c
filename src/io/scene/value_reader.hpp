// From one TOML value to one C++ value, or to a mistake that says what was expected.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <type_traits>

#include "io/scene/keys.hpp"
#include "io/scene/text.hpp"

namespace pinhole::scene_file {

/// Thrown where the file's name is not at hand.
struct Mistake {
    std::uint32_t line;
    std::string cause;
};

inline std::uint32_t line_of(const toml::node& node) { return node.source().begin.line; }

struct ValueReader {
    const std::filesystem::path& folder;
    std::string_view key;
    Rule rule;

    template <class Number>
    requires std::is_arithmetic_v<Number>
    void read(const toml::node& node, Number& value) const {
        constexpr bool whole = std::is_integral_v<Number>;
        if (!node.is_number()) expected(node, whole ? "a whole number" : "a number");
        const double number =
            node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
        if (!std::isfinite(number)) expected(node, "a finite number");
        if (whole && number != std::floor(number)) expected(node, "a whole number");
        using Limits = std::numeric_limits<Number>;
        const double low = std::max(rule.low, static_cast<double>(Limits::lowest()));
        const double high = std::min({rule.high, static_cast<double>(Limits::max()), whole ? 1e15 : rule.high});
        if (number < low || number > high || (rule.above_low && static_cast<Number>(number) == low)) {
            expected(node, describe_range(number, low, high));
        }
        value = static_cast<Number>(number);
    }

    template <class Enum>
    requires std::is_enum_v<Enum>
    void read(const toml::node& node, Enum& value) const {
        const auto words = words_for(value);
        const std::string_view word = node.value_or(std::string_view());
        const auto found = std::ranges::find(words, word);
        if (word.empty() || found == words.end()) expected(node, one_of(words));
        value = static_cast<Enum>(found - words.begin());
    }

    void read(const toml::node& node, bool& truth) const {
        if (!node.is_boolean()) expected(node, "true or false");
        truth = node.as_boolean()->get();
    }

    void read(const toml::node& node, std::string& text) const {
        if (!node.is_string()) expected(node, "text in quotes");
        text = node.as_string()->get();
    }

    void read(const toml::node& node, NumberOrName& choice) const {
        if (!node.is_number() && !node.is_string()) expected(node, "a name in quotes, or a number from 0");
        node.is_number() ? read(node, choice.emplace<std::uint32_t>()) : read(node, choice.emplace<std::string>());
    }

    void read(const toml::node& node, std::filesystem::path& path) const {
        std::string name = node.value_or(std::string());
        if (name.empty() || name.find('\0') != std::string::npos) expected(node, "a file's name in quotes");
        std::ranges::replace(name, '\\', '/');
        path = folder / name;
    }

    template <class Number>
    void read(const toml::node& node, Vector3<Number>& vector) const {
        if (rule.one_for_all && node.is_number()) {
            read(node, vector.x);
            vector.y = vector.z = vector.x;
        } else {
            read_row(node, rule.one_for_all ? "a number or [x, y, z]" : "[x, y, z]", vector.x, vector.y, vector.z);
        }
    }

    void read(const toml::node& node, Vec2& pair) const { read_row(node, "two numbers", pair.x, pair.y); }
    void read(const toml::node& node, Vec2f& uv) const { read_row(node, "[u, v]", uv.x, uv.y); }

    void read(const toml::node& node, std::tuple<int&, int&>& size) const {
        read_row(node, "[width, height]", std::get<0>(size), std::get<1>(size));
    }

    void read(const toml::node& node, Cone& cone) const {
        read_row(node, "[inner, outer] in degrees from its axis", cone.inner, cone.outer);
    }

    void read(const toml::node& node, Fog& fog) const {
        read_row(node, "[start, end]", fog.start, fog.end);
        if (!(static_cast<float>(fog.start) < static_cast<float>(fog.end)))
            throw Mistake{line_of(node), fmt::format("\"{}\" is [start, end], and the start must be less", key)};
    }

    void read(const toml::node& node, EnvironmentDescription& environment) const {
        environment.line = line_of(node);
        const std::string_view text = node.value_or(std::string_view());
        if (node.is_array() || text.starts_with('#')) return read(node, environment.source.emplace<Color>());
        if (text.find('.') != std::string_view::npos)
            return read(node, environment.source.emplace<std::filesystem::path>());
        if (std::ranges::count(words_for(BuiltInEnvironment{}), text) == 0)
            expected(node, R"("studio", "none", a color, or the name of an .hdr file)");
        read(node, environment.source.emplace<BuiltInEnvironment>());
    }

    void read(const toml::node& node, Quaternion& turn) const {
        read_row(node, "[x, y, z, w]", turn.x, turn.y, turn.z, turn.w);
        if (turn == Quaternion{0, 0, 0, 0})
            throw Mistake{line_of(node), fmt::format("\"{}\" needs some length; no turn is [0, 0, 0, 1]", key)};
    }

    void read(const toml::node& node, Intrinsics& k) const {
        read_row(node, "[fx, fy, cx, cy] in pixels", k.fx, k.fy, k.cx, k.cy);
        if (k.fx <= 0 || k.fy <= 0) throw Mistake{line_of(node), fmt::format("\"{}\" needs fx and fy above 0", key)};
    }

    void read(const toml::node& node, Transform& t) const {
        constexpr std::string_view form = "three or four rows of four numbers";
        const toml::array* rows = node.as_array();
        if (rows == nullptr || rows->size() < 3 || rows->size() > 4) expected(node, form);
        read_row((*rows)[0], form, t.x.x, t.y.x, t.z.x, t.origin.x);
        read_row((*rows)[1], form, t.x.y, t.y.y, t.z.y, t.origin.y);
        read_row((*rows)[2], form, t.x.z, t.y.z, t.z.z, t.origin.z);
        if (rows->size() == 3) return;
        double x = 0, y = 0, z = 0, w = 1;
        read_row((*rows)[3], form, x, y, z, w);
        // A matrix that was inverted in floats is a little off.
        if (std::abs(x) + std::abs(y) + std::abs(z) + std::abs(w - 1) < 1e-5) return;
        throw Mistake{
            line_of((*rows)[3]),
            fmt::format("\"{}\" needs [0, 0, 0, 1] as its fourth row; if these are columns, transpose them", key)};
    }

    void read(const toml::node& node, Rect& rect) const {
        read_row(node, "[left, top, right, bottom]", rect.left, rect.top, rect.right, rect.bottom);
        if (rect.left > rect.right || rect.top > rect.bottom) {
            throw Mistake{line_of(node), fmt::format("\"{}\" is [left, top, right, bottom], but these cross", key)};
        }
    }

    void read(const toml::node& node, Color& color) const {
        constexpr std::string_view form = R"([r, g, b] or [r, g, b, a] from 0 to 1, or "#rrggbb" or "#rrggbbaa")";
        color = {};
        const ValueReader channels{folder, key, rule.low == 0 ? rule : fraction};
        if (const auto text = node.value<std::string_view>()) {
            if (!read_hex(*text == "transparent" ? "#00000000" : *text, color)) expected(node, form);
        } else if (node.is_array() && node.as_array()->size() == 4) {
            channels.read_row(node, form, color.r, color.g, color.b, color.a);
        } else {
            channels.read_row(node, form, color.r, color.g, color.b);
        }
    }

    void read(const toml::node& node, FaceList& faces) const {
        for (const toml::node& face : list(node)) {
            if (!face.is_array() || face.as_array()->size() < 3) expected(face, "rows of 3 or more vertex numbers");
            for (const toml::node& corner : *face.as_array()) read(corner, faces.corners.emplace_back());
            faces.sizes.push_back(static_cast<std::uint32_t>(face.as_array()->size()));
        }
    }

    template <class T>
    void read(const toml::node& node, std::vector<T>& values) const {
        values.reserve(list(node).size());
        for (const toml::node& item : list(node)) read(item, values.emplace_back());
    }

    template <class T>
    void read(const toml::node& node, std::optional<T>& value) const {
        read(node, value.emplace());
    }

    template <class... Number>
    void read_row(const toml::node& node, std::string_view form, Number&... numbers) const {
        const toml::array* row = node.as_array();
        if (row == nullptr || row->size() != sizeof...(numbers)) expected(node, form);
        std::size_t i = 0;
        (read((*row)[i++], numbers), ...);
    }

    const toml::array& list(const toml::node& node) const {
        if (!node.is_array() || node.as_array()->empty()) expected(node, "a list with something in it");
        return *node.as_array();
    }

    [[noreturn]] void expected(const toml::node& node, std::string_view form) const {
        throw Mistake{line_of(node), fmt::format("\"{}\" needs {}, not {}", key, form, describe(node))};
    }

    std::string describe_range(double number, double low, double high) const {
        if (key == "faces" || key == "indices") return fmt::format("vertex numbers from 0 to {}", high);
        if (rule.high == Rule::largest && number > high) return fmt::format("a number up to the limit of {}", high);
        if (rule.high == Rule::largest)
            return fmt::format("a number {} {}", rule.above_low ? "above" : "of at least", low);
        if (high > 1)
            return fmt::format("a number {} {} up to the limit of {}", rule.above_low ? "above" : "from", low, high);
        return fmt::format("a number from {} to {}", low, high);
    }

    static std::string describe(const toml::node& node) {
        if (const auto* text = node.as_string()) return excerpt(text->get());
        if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
        if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
        if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
        if (const auto* row = node.as_array()) return fmt::format("a list of {}", row->size());
        return node.is_table() ? "a table" : "a date or time";
    }

    static std::string one_of(std::span<const std::string_view> words) {
        std::string text;
        for (const std::string_view word : words) {
            if (!word.empty()) text += (text.empty() ? "" : word == words.back() ? " or " : ", ") + in_quotes(word);
        }
        return text;
    }

    static bool read_hex(std::string_view text, Color& color) {
        if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return false;
        std::uint32_t bits = 0;
        const char* const end = text.data() + text.size();
        if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return false;
        if (text.size() == 7) bits = bits << 8 | 0xff;
        const auto channel = [bits](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
        color = {channel(24), channel(16), channel(8), channel(0)};
        return true;
    }
};

}  // namespace pinhole::scene_file
