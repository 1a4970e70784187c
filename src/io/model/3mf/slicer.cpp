#include "io/model/3mf/slicer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "geometry/vector.hpp"
#include "io/model/3mf/properties.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::three_mf {
namespace {

class SettingsReader {
public:
    explicit SettingsReader(Project& project) : project_(project) {}

    bool visit(const Tag& tag) {
        if (tag.name() == "config") return true;
        if (tag.name() == "object") {
            object_ = &project_.objects[tag.index("id")];
            volume_ = nullptr;
            return true;
        }
        if (object_ == nullptr) return false;
        if (tag.name() == "volume") {
            volume_ = &object_->ranges.emplace_back(Volume{tag.index("firstid"), tag.index("lastid")});
        } else if (tag.name() == "part") {
            const bool printed = tag.find("subtype").value_or("normal_part") == "normal_part";
            volume_ = &object_->components.emplace_back(Volume{.component = tag.index("id"), .printed = printed});
        } else {
            if (tag.name() == "metadata") read_setting(tag);
            return false;
        }
        return true;
    }

private:
    void read_setting(const Tag& tag) {
        const auto key = tag.find("key"), value = tag.find("value");
        Volume* volume = tag.find("type") == "object" ? nullptr : volume_;
        if (key == "extruder" && value && !value->empty() && !value->starts_with('-')) {
            (volume != nullptr ? volume->filament : object_->filament) = tag.index("value");
        }
        const bool unprinted = (key == "volume_type" && value != "ModelPart") || (key == "modifier" && value == "1");
        if (volume != nullptr && unprinted) volume->printed = false;
    }

    Project& project_;
    ObjectSettings* object_ = nullptr;
    Volume* volume_ = nullptr;
};

Color filament_color(std::string_view text) {
    const std::optional<Color> color = parse_color(text);
    return color ? Color{color->r, color->g, color->b} : no_color;
}

/// From a line such as `; extruder_colour = #FF8000;"";#DB5182`.
std::vector<Color> prusa_colors(std::string_view settings, std::string_view key) {
    const std::string start = fmt::format("; {} = ", key);
    const std::size_t at = settings.find(start);
    if (at == std::string_view::npos) return {};
    std::string_view line = settings.substr(at + start.size());
    line = line.substr(0, line.find_first_of("\r\n"));
    std::vector<Color> colors;
    for (bool more = true; more;) {
        const std::size_t end = line.find(';');
        const std::vector<std::string_view> words = words_of(line.substr(0, end), "\" ");
        colors.push_back(filament_color(words.empty() ? "" : words[0]));
        more = end != std::string_view::npos;
        line.remove_prefix(end + 1);
    }
    return colors;
}

/// An extruder that has a color shows it in place of its filament's.
std::vector<Color> prusa_filaments(std::string_view settings) {
    std::vector<Color> colors = prusa_colors(settings, "filament_colour");
    const std::vector<Color> extruders = prusa_colors(settings, "extruder_colour");
    colors.resize(std::max(colors.size(), extruders.size()), no_color);
    for (std::size_t i = 0; i < extruders.size(); ++i) {
        if (extruders[i] != no_color) colors[i] = extruders[i];
    }
    return colors;
}

std::vector<Color> bambu_filaments(std::string_view settings) {
    const nlohmann::json json = nlohmann::json::parse(settings, nullptr, false);
    std::vector<Color> colors;
    if (!json.contains("filament_colour")) return colors;
    for (const nlohmann::json& color : json["filament_colour"]) {
        colors.push_back(filament_color(color.is_string() ? color.get_ref<const std::string&>() : ""));
    }
    return colors;
}

/// Paint is a tree in hex digits, read from the last to the first. A digit's low two bits count the sides that are
/// halved. Its high two name the side from which they are counted or, where none is halved, the filament.
class PaintReader {
public:
    PaintReader(std::string_view digits, const std::function<void(const Corners&, std::size_t)>& visit)
        : digits_(digits), visit_(visit) {}

    void read(const Corners& triangle, int depth) {
        constexpr int deepest = 64;
        const unsigned digit = next(), halved = digit & 3, detail = digit >> 2;
        if (halved == 0) return visit_(triangle, detail < 3 ? detail : long_filament());
        if (depth == deepest) fail();
        const Vec3 &a = triangle[detail % 3], &b = triangle[(detail + 1) % 3], &c = triangle[(detail + 2) % 3];
        const Vec3 ab = (a + b) * 0.5, bc = (b + c) * 0.5, ca = (c + a) * 0.5;
        const auto read_each = [&](std::initializer_list<Corners> children) {
            for (const Corners& child : children) read(child, depth + 1);
        };
        if (halved == 1) read_each({{bc, c, a}, {a, b, bc}});
        if (halved == 2) read_each({{b, c, ca}, {ab, b, ca}, {a, ab, ca}});
        if (halved == 3) read_each({{ab, bc, ca}, {bc, c, ca}, {ab, b, bc}, {a, ab, ca}});
    }

private:
    [[noreturn]] static void fail() { throw Error("a triangle's paint is damaged"); }

    unsigned next() {
        unsigned digit = 0;
        const char* end = digits_.data() + digits_.size();
        if (digits_.empty() || std::from_chars(end - 1, end, digit, 16).ptr != end) fail();
        digits_.remove_suffix(1);
        return digit;
    }

    /// From the third on, filaments take further digits, which add up.
    std::size_t long_filament() {
        std::size_t filament = 3;
        for (unsigned digit = 15; digit == 15; filament += digit) digit = next();
        return filament;
    }

    std::string_view digits_;
    const std::function<void(const Corners&, std::size_t)>& visit_;
};

}  // namespace

Project read_project(Package& package) {
    constexpr std::string_view prusa = "Metadata/Slic3r_PE.config", bambu = "Metadata/project_settings.config";
    Project project;
    for (const char* part : {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
        SettingsReader reader(project);
        if (package.has(part)) package.read_xml(part, [&](const Tag& tag) { return reader.visit(tag); });
    }
    if (package.has(prusa)) project.filaments = prusa_filaments(package.read(prusa));
    if (package.has(bambu)) project.filaments = bambu_filaments(package.read(bambu));
    return project;
}

void for_each_painted(const Corners& triangle, std::string_view paint,
                      const std::function<void(const Corners&, std::size_t)>& visit) {
    PaintReader(paint, visit).read(triangle, 0);
}

}  // namespace pinhole::model::three_mf
