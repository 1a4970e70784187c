#include "io/model/mtl_material.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "io/model/classic_surface.hpp"
#include "io/model/mtl_map.hpp"

namespace pinhole::model {
namespace {

/// Where two maps go to one slot, the earlier row wins.
constexpr std::pair<std::string_view, Slot> map_slots[] = {
    {"map_ke", Slot::emission},
    {"map_emissive", Slot::emission},
    {"norm", Slot::normal},
    {"map_kn", Slot::normal},
    {"map_normal", Slot::normal},
    {"bump", Slot::bump},
    {"map_bump", Slot::bump},
    {"map_pr", Slot::roughness},
    {"map_ns", Slot::roughness},  // As Blender writes it, and likewise the next but one.
    {"map_pm", Slot::metallic},
    {"map_refl", Slot::metallic},
    {"map_orm", Slot::metallic_roughness},
    {"map_ao", Slot::occlusion},
    {"map_orm", Slot::occlusion},
    {"map_ka", Slot::occlusion},
    {"map_ks", Slot::reflectance_color},
    {"map_ps", Slot::sheen_color},
    {"map_pc", Slot::clearcoat},
    {"map_pcr", Slot::clearcoat_roughness},
};

constexpr std::array<std::string_view, 9> number_keywords{"d", "tr", "ns", "ni", "pr", "pm", "ps", "pc", "pcr"};

std::string lower_case(std::string_view word) {
    std::string text(word);
    std::ranges::transform(text, text.begin(), lower);
    return text;
}

bool names_a_picture(std::string_view keyword) {
    return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
           keyword == "decal" || keyword == "refl";
}

/// The statements of one material, up to the next `newmtl`, by their keywords in lower case.
class Statements {
public:
    explicit Statements(Scanner& line) {
        for (; line.more() && !is_keyword(line.peek_word(), "newmtl"); line.next_line()) {
            const std::string keyword = lower_case(line.word());
            // A file with a bad number in one of the other statements can still be drawn.
            const bool needed = keyword == "kd" || keyword == "d" || keyword == "tr";
            try {
                read(keyword, line);
            } catch (const Error&) {
                if (needed) throw;
            }
        }
    }

    std::optional<Color> color(std::string_view keyword) const { return find(colors_, keyword); }
    std::optional<float> number(std::string_view keyword) const { return find(numbers_, keyword); }
    std::optional<MapStatement> map(std::string_view keyword) const {
        const std::optional<MapStatement> found = find(maps_, keyword);
        return found && !found->name.empty() ? found : std::nullopt;
    }

private:
    template <class Value>
    using ByKeyword = std::map<std::string, Value, std::less<>>;

    template <class Value>
    static std::optional<Value> find(const ByKeyword<Value>& values, std::string_view keyword) {
        const auto found = values.find(keyword);
        return found == values.end() ? std::nullopt : std::optional(found->second);
    }

    void read(const std::string& keyword, Scanner& line) {
        const auto value = [&] { return static_cast<float>(line.finite_number()); };
        if (names_a_picture(keyword)) {
            maps_.insert_or_assign(keyword, read_map_statement(line));
        } else if (std::ranges::count(number_keywords, keyword) > 0) {
            if (is_keyword(line.peek_word(), "-halo")) line.word();
            numbers_.insert_or_assign(keyword, value());
        } else if ((keyword == "kd" || keyword == "ke" || keyword == "ks") &&
                   !is_keyword(line.peek_word(), "spectral")) {
            const bool is_xyz = is_keyword(line.peek_word(), "xyz") && !line.word().empty();
            const float first = value();
            const Color c = line.more_on_line() ? Color{first, value(), value()} : Color{first, first, first};
            colors_[keyword] = !is_xyz ? c
                                       : srgb_from_linear({3.2406F * c.r - 1.5372F * c.g - 0.4986F * c.b,
                                                           -0.9689F * c.r + 1.8758F * c.g + 0.0415F * c.b,
                                                           0.0557F * c.r - 0.2040F * c.g + 1.0570F * c.b});
        }
    }

    ByKeyword<Color> colors_;
    ByKeyword<float> numbers_;
    ByKeyword<MapStatement> maps_;
};

class SurfaceMaker {
public:
    SurfaceMaker(const Statements& said, std::vector<Picture>& pictures, std::string folder)
        : said_(said), pictures_(pictures), folder_(std::move(folder)) {}

    Surface make() {
        take_color();
        take_maps();
        take_factors();
        return surface_;
    }

private:
    std::size_t picture_of(const MapStatement& map) {
        pictures_.push_back({.name = std::string(map.name), .folder = folder_});
        return pictures_.size() - 1;
    }

    void take_color() {
        const auto color_map = said_.map("map_kd"), mask = said_.map("map_d");
        surface_.color = said_.color("kd");
        surface_.opacity = said_.number("d").value_or(1 - said_.number("tr").value_or(0));
        if (color_map) surface_.picture = picture_of(*color_map);
        if (mask) surface_.alpha_picture = picture_of(*mask);
        if (const auto laid = color_map ? color_map : mask) {
            surface_.uv_transform = laid->uv_transform;
            surface_.wrap_u = surface_.wrap_v = laid->wrap;
        }
        // Maya writes a black Kd where a texture takes its place.
        if (color_map && surface_.color == Color{0, 0, 0}) surface_.color.reset();
    }

    void take_maps() {
        const std::string_view color_name = said_.map("map_kd").value_or(MapStatement{}).name;
        for (const auto& [keyword, slot] : map_slots) {
            const std::optional<MapStatement> map = said_.map(keyword);
            if (!map || surface_.map(slot) || (slot == Slot::bump && surface_.map(Slot::normal))) continue;
            // Many exporters give the color's picture as the ambient one too.
            if (keyword == "map_ka" && (color_name.empty() || map->name == color_name)) continue;
            surface_.map(slot) = Map{picture_of(*map), map->uv_transform, map->wrap, map->wrap};
            if (slot == Slot::normal || slot == Slot::bump) surface_.factors.normal_scale = map->bump_scale;
        }
    }

    /// A map stands in place of its number, as it does in the programs that write these files.
    void take_factors() {
        Factors& factors = surface_.factors;
        const bool packed = surface_.map(Slot::metallic_roughness).has_value();
        const auto factor = [&](Slot slot, std::string_view keyword, float otherwise) {
            return surface_.map(slot) ? 1 : std::clamp(said_.number(keyword).value_or(otherwise), 0.0F, 1.0F);
        };
        // Blender writes Ns = 1000 (1 - roughness)^2.
        const float by_exponent = 1 - std::sqrt(std::max(said_.number("ns").value_or(250), 0.0F) / 1000);
        factors.roughness = packed ? 1 : factor(Slot::roughness, "pr", by_exponent);
        factors.metallic = packed ? 1 : factor(Slot::metallic, "pm", 0);
        factors.sheen = factor(Slot::sheen_color, "ps", 0);
        factors.sheen_roughness = factors.sheen > 0 ? 0.5F : 0;
        factors.clearcoat = factor(Slot::clearcoat, "pc", 0);
        factors.clearcoat_roughness = factor(Slot::clearcoat_roughness, "pcr", 0);
        if (const float ior = said_.number("ni").value_or(0); ior > 1) factors.ior = ior;
        if (const auto specular = said_.color("ks"); specular && !surface_.map(Slot::reflectance_color)) {
            factors.reflectance = std::clamp(2 * brightest_of(*specular), 0.0F, 1.0F);
        }
        set_emission(surface_, said_.color("ke").value_or(Color{0, 0, 0}));
    }

    const Statements& said_;
    std::vector<Picture>& pictures_;
    std::string folder_;
    Surface surface_;
};

}  // namespace

void mention_pictures(const Text& text, const std::filesystem::path& folder, Source& source) {
    for (Scanner line(text); line.more(); line.next_line()) {
        if (!names_a_picture(lower_case(line.word()))) continue;
        const std::string_view name = read_map_statement(line).name;
        if (!name.empty()) source.mention(name, folder);
    }
}

Surface read_material(Scanner& lines, std::vector<Picture>& pictures, const std::string& folder) {
    return SurfaceMaker(Statements(lines), pictures, folder).make();
}

}  // namespace pinhole::model
