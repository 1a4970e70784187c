// From a description back to a scene file's text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <span>
#include <type_traits>

#include "io/scene/keys.hpp"
#include "io/scene/text.hpp"
#include "simd/float_mode.hpp"

namespace pinhole::scene_file {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& folder) {
    std::error_code error;
    fs::path whole = fs::absolute(folder / ".", error);
    if (!error) whole = fs::weakly_canonical(whole, error);
    if (error) throw Error(fmt::format("{}: cannot follow this path: {}", folder.string(), error.message()));
    return whole;
}

/// Each `text` gives a value as TOML, or nothing where it is left out.
class Writer {
public:
    explicit Writer(const fs::path& folder) : folder_(resolved(folder)) {}

    /// A line for each key whose value is not the default.
    template <class Keys, class Source>
    std::string lines(const Keys& keys, const Source& source) {
        static const auto defaults = values(keys, Source{});
        const auto given = values(keys, source);
        std::string result;
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (given[i] != defaults[i]) result += fmt::format("{} = {}\n", given[i].first, given[i].second);
        }
        return result;
    }

private:
    template <class Keys, class Source>
    std::vector<std::pair<std::string_view, std::string>> values(const Keys& keys, const Source& source) {
        std::vector<std::pair<std::string_view, std::string>> result;
        auto add = [&](std::string_view name, const auto& value, Rule /*rule*/ = {}) {
            result.emplace_back(name, text(value));
        };
        keys(add, source);
        return result;
    }

    /// The fewest digits that read back as the same number.
    template <class Number>
    requires std::is_arithmetic_v<Number> std::string text(Number number) {
        return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
    }

    template <class Enum>
    requires std::is_enum_v<Enum> std::string text(Enum value) { return in_quotes(word_for(value)); }

    std::string text(bool truth) { return truth ? "true" : "false"; }
    std::string text(const std::string& words) { return in_quotes(words); }

    /// Links among the folders are resolved, so that ".." leads where it seems to.
    std::string text(const fs::path& path) {
        const auto [entry, is_new] = ways_.try_emplace(path.parent_path());
        if (is_new) entry->second = resolved(entry->first).lexically_proximate(folder_);
        return in_quotes((entry->second / path.filename()).lexically_normal().generic_string());
    }

    template <class Number>
    std::string text(const Vector3<Number>& v) {
        return row(v.x, v.y, v.z);
    }

    std::string text(const NumberOrName& choice) {
        return std::visit([this](const auto& value) { return this->text(value); }, choice);
    }
    std::string text(const Vec2& pair) { return row(pair.x, pair.y); }
    std::string text(const Vec2f& uv) { return row(uv.x, uv.y); }
    std::string text(const EnvironmentDescription& environment) {
        return std::visit([this](const auto& value) { return this->text(value); }, environment.source);
    }
    std::string text(const Fog& fog) { return row(fog.start, fog.end); }
    std::string text(const Cone& cone) { return row(cone.inner, cone.outer); }
    std::string text(const Quaternion& turn) { return row(turn.x, turn.y, turn.z, turn.w); }
    std::string text(const Intrinsics& k) { return row(k.fx, k.fy, k.cx, k.cy); }
    std::string text(const Transform& t) {
        return list({row(t.x.x, t.y.x, t.z.x, t.origin.x), row(t.x.y, t.y.y, t.z.y, t.origin.y),
                     row(t.x.z, t.y.z, t.z.z, t.origin.z)});
    }
    std::string text(const Rect& rect) { return row(rect.left, rect.top, rect.right, rect.bottom); }
    std::string text(const std::tuple<const int&, const int&>& size) {
        return row(std::get<0>(size), std::get<1>(size));
    }

    /// In hexadecimal where that loses nothing.
    std::string text(const Color& color) {
        std::string hex = "#";
        for (const float channel : {color.r, color.g, color.b, color.a}) {
            const float byte = std::round(channel * 255);
            if (byte / 255 != channel || byte < 0 || byte > 255) {
                return color.a == 1 ? row(color.r, color.g, color.b) : row(color.r, color.g, color.b, color.a);
            }
            hex += fmt::format("{:02x}", static_cast<int>(byte));
        }
        return in_quotes(color.a == 1 ? hex.substr(0, 7) : hex);
    }

    std::string text(const FaceList& faces) {
        std::vector<std::string> rows;
        std::span<const std::uint32_t> corners = faces.corners;
        for (const std::uint32_t size : faces.sizes) {
            rows.push_back(fmt::format("[{}]", fmt::join(corners.first(size), ", ")));
            corners = corners.subspan(size);
        }
        return list(rows);
    }

    template <class T>
    std::string text(const std::vector<T>& items) {
        std::vector<std::string> rows;
        rows.reserve(items.size());
        for (const T& item : items) rows.push_back(text(item));
        return list(rows);
    }

    template <class T>
    std::string text(const std::optional<T>& value) {
        return value ? text(*value) : "";
    }

    template <class... Number>
    std::string row(Number... numbers) {
        return fmt::format("[{}]", fmt::join(std::array{text(numbers)...}, ", "));
    }

    /// Wrapped to suit an editor.
    static std::string list(const std::vector<std::string>& rows) {
        if (rows.empty()) return "";
        std::string result = "[" + rows[0];
        std::size_t line_start = 0;
        for (const std::string& item : std::span(rows).subspan(1)) {
            const bool wraps = result.size() - line_start + item.size() > 100;
            if (wraps) line_start = result.size();
            result += (wraps ? ",\n    " : ", ") + item;
        }
        return result + "]";
    }

    fs::path folder_;
    std::map<fs::path, fs::path> ways_;  ///< From `folder_` to each folder met so far.
};

}  // namespace
}  // namespace pinhole::scene_file

std::string pinhole::format_description(const SceneDescription& description, const std::filesystem::path& folder) {
    using namespace scene_file;
    const StandardFloatMode mode;
    const Scene& scene = description.settings;
    Writer writer(folder);
    std::string text = fmt::format("format = {}\n", format);
    if (scene.lights.empty()) text += "light = []\n";
    const auto section = [&](std::string_view heading, const std::string& lines) {
        if (!lines.empty()) text += fmt::format("\n[{}]\n{}", heading, lines);
    };
    section("image", writer.lines(image_keys, scene));
    section("camera", writer.lines(camera_keys, scene));
    section("render", writer.lines(render_keys, description));
    for (const Light& light : scene.lights) text += "\n[[light]]\n" + writer.lines(light_keys, light);
    for (ObjectDescription object : description.objects) {
        object.geometry.sizes = sizes_that_apply(object.geometry);
        text += "\n[[object]]\n" + writer.lines(object_keys, object);
        for (const PartDescription& part : object.parts) text += "\n[[object.part]]\n" + writer.lines(part_keys, part);
    }
    return text;
}
