#include "io/model/mtl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

std::string_view without_comment(std::string_view name) {
    name = name.substr(0, std::min(name.find(" #"), name.find("\t#")));
    return name.substr(0, name.find_last_not_of(" \t") + 1);
}

/// What an option of a map takes: up to three numbers, of which the third is for 3D textures.
Vec2 read_pair(Scanner& line, double second_by_default) {
    std::array<double, 3> values{line.finite_number(), second_by_default, 0};
    for (std::size_t i = 1; i < values.size() && parse_number(line.peek_word()); ++i) values[i] = line.finite_number();
    return {values[0], values[1]};
}

/// Reads one option of a map, if that is what comes next.
bool read_map_option(Scanner& line, Surface& surface) {
    constexpr std::array<std::string_view, 10> with_one_value{"-blendu",     "-blendv", "-bm",      "-boost",  "-cc",
                                                              "-colorspace", "-halo",   "-imfchan", "-texres", "-type"};
    const Scanner before = line;
    const std::string_view option = line.word();
    if (is_keyword(option, "-o")) {
        surface.uv_transform.offset = read_pair(line, 0);
    } else if (is_keyword(option, "-s")) {
        const Vec2 scale = read_pair(line, 1);
        surface.uv_transform.u_axis.x = scale.x;
        surface.uv_transform.v_axis.y = scale.y;
    } else if (is_keyword(option, "-t") || is_keyword(option, "-mm")) {
        read_pair(line, 0);
    } else if (is_keyword(option, "-clamp")) {
        surface.wrap_u = surface.wrap_v = is_keyword(line.word(), "on") ? Wrap::clamp : Wrap::repeat;
    } else if (std::ranges::any_of(with_one_value, [&](auto known) { return is_keyword(option, known); })) {
        line.word();
    } else {
        line = before;
        return false;
    }
    return true;
}

bool has_extension(std::string_view name) {
    const std::size_t last_mark = name.find_last_of("./\\");
    return last_mark != std::string_view::npos && name[last_mark] == '.';
}

/// The file's name, between the options. Only after an extension can it end early: "wood #2.png" is one name.
std::string_view read_map_name(Scanner& line, Surface& surface) {
    while (read_map_option(line, surface)) {
    }
    const std::string_view whole = Scanner(line).rest_of_line();
    for (std::string_view word = line.word(); !word.empty(); word = line.word()) {
        if (!has_extension(word) || (line.more_on_line() && !read_map_option(line, surface))) continue;
        while (read_map_option(line, surface)) {
        }
        return {whole.data(), word.data() + word.size()};
    }
    return whole;
}

/// The statements of one material, up to the next `newmtl`.
class MaterialReader {
public:
    MaterialReader(Scanner& scanner, std::vector<Picture>& pictures, std::string folder)
        : line_(scanner), pictures_(pictures), folder_(std::move(folder)) {}

    Surface read() {
        for (; line_.more() && !is_keyword(line_.peek_word(), "newmtl"); line_.next_line()) read_statement();
        surface_.opacity = dissolve_.value_or(1 - transparency_);
        // Maya writes a black Kd where a texture takes its place.
        if (surface_.picture && surface_.color == Color{0, 0, 0}) surface_.color.reset();
        return surface_;
    }

private:
    float value() { return static_cast<float>(line_.finite_number()); }

    void read_statement() {
        const std::string_view keyword = line_.word();
        if (is_keyword(keyword, "kd")) {
            read_color();
        } else if (is_keyword(keyword, "d")) {
            if (is_keyword(line_.peek_word(), "-halo")) line_.word();
            dissolve_ = value();
        } else if (is_keyword(keyword, "tr")) {
            transparency_ = value();
        } else if (is_keyword(keyword, "map_kd")) {
            surface_.picture = read_map(surface_);
        } else if (is_keyword(keyword, "map_d")) {
            Surface unused;
            surface_.alpha_picture = read_map(surface_.picture ? unused : surface_);
        }
    }

    void read_color() {
        if (is_keyword(line_.peek_word(), "spectral") || is_keyword(line_.peek_word(), "xyz")) return;
        const float red = value();
        std::vector<Color> color{line_.more_on_line() ? Color{red, value(), value()} : Color{red, red, red}};
        settle_color_range(color);
        surface_.color = color[0];
    }

    std::optional<std::size_t> read_map(Surface& takes_options) {
        const std::string_view name = read_map_name(line_, takes_options);
        if (name.empty() || name == ".") return {};
        pictures_.push_back({.name = std::string(name), .folder = folder_});
        return pictures_.size() - 1;
    }

    Scanner& line_;
    std::vector<Picture>& pictures_;
    std::string folder_;
    Surface surface_;
    std::optional<float> dissolve_;
    float transparency_ = 0;
};

}  // namespace

void MaterialLibraries::read(std::string_view names) {
    if (names.empty() || !lines_read_.insert(names).second || read_one(names)) return;
    // Not one name with spaces, so several names, each of which ends in .mtl.
    for (names = without_comment(names); !names.empty();) {
        std::size_t size = 0;
        do {
            size = std::min(names.find_first_of(" \t\v", size + 1), names.size());
        } while (size < names.size() && !(size >= 4 && is_keyword(names.substr(size - 4, 4), ".mtl")));
        if (!read_one(names.substr(0, size))) {
            library_missing_ = true;
            source_.go_without(source_.not_found("material file", names.substr(0, size)));
        }
        names.remove_prefix(std::min(names.find_first_not_of(" \t\v", size), names.size()));
    }
}

bool MaterialLibraries::read_one(std::string_view name) {
    const auto path = source_.find(name);
    if (!path || !files_read_.insert(*path).second) return path.has_value();
    Text text(path->string(), read_file(*path));
    text.join_continued_lines();
    for (Scanner scanner(text); scanner.more();) {
        const bool begins_material = is_keyword(scanner.word(), "newmtl");
        const std::string_view material = scanner.rest_of_line();
        if (!begins_material) continue;
        by_name_.try_emplace(std::string(material), draft_.surfaces.size());
        by_folded_name_.try_emplace(folded(without_comment(material)), draft_.surfaces.size());
        draft_.surfaces.push_back(MaterialReader(scanner, draft_.pictures, path->parent_path().string()).read());
    }
    return true;
}

std::size_t MaterialLibraries::surface_named(std::string_view name) {
    if (const auto exact = by_name_.find(name); exact != by_name_.end()) return exact->second;
    const std::u32string key = folded(without_comment(name));
    if (const auto alike = by_folded_name_.find(key); alike != by_folded_name_.end()) return alike->second;
    const bool means_none = key.empty() || key == U"(null)" || key == U"none" || key == U"default";
    if (!means_none && !library_missing_) {
        source_.go_without(
            fmt::format("cannot find the material \"{}\" in the files that mtllib names, which must be "
                        "inside the model's folder or --asset-root",
                        printable(name)));
    }
    return by_name_[std::string(name)] = 0;
}

}  // namespace pinhole::model
