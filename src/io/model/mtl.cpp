#include "io/model/mtl.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files.hpp"
#include "io/model/classic_surface.hpp"
#include "io/model/mtl_material.hpp"

namespace pinhole::model {
namespace {

std::string_view without_comment(std::string_view name) {
    name = name.substr(0, std::min(name.find(" #"), name.find("\t#")));
    return name.substr(0, name.find_last_not_of(" \t") + 1);
}

/// A few programs write Kd up to 255. Others write a little over 1, for a color that is to be brighter than white.
void settle_diffuse_range(std::span<Surface> surfaces) {
    const auto is_in_bytes = [](const Surface& s) { return s.color && brightest_of(*s.color) > 16; };
    if (std::ranges::none_of(surfaces, is_in_bytes)) return;
    for (Surface& surface : surfaces) {
        std::optional<Color>& c = surface.color;
        if (c && brightest_of(*c) >= 2) c = Color{c->r / 255, c->g / 255, c->b / 255};
    }
}

}  // namespace

void MaterialLibraries::open(std::string_view names) {
    if (names.empty() || !lines_read_.insert(names).second || open_one(names)) return;
    // Not one name with spaces, so several names, each of which ends in .mtl.
    for (names = without_comment(names); !names.empty();) {
        std::size_t size = 0;
        do {
            size = std::min(names.find_first_of(" \t\v", size + 1), names.size());
        } while (size < names.size() && !(size >= 4 && is_keyword(names.substr(size - 4, 4), ".mtl")));
        if (!open_one(names.substr(0, size))) missing_.push_back(names.substr(0, size));
        names.remove_prefix(std::min(names.find_first_not_of(" \t\v", size), names.size()));
    }
}

bool MaterialLibraries::open_one(std::string_view name) {
    const auto path = source_.find(name);
    if (!path || !files_read_.insert(*path).second) return path.has_value();
    Text& text = texts_.emplace_back(path->string(), read_file(*path));
    text.join_continued_lines();
    mention_pictures(text, path->parent_path(), source_);
    return true;
}

void MaterialLibraries::open_namesake() {
    if (!texts_.empty() || missing_.empty()) return;
    const std::string namesake = source_.path().stem().string() + ".mtl";
    if (!open_one(namesake)) return;
    source_.report().guesses.push_back(
        fmt::format("{}: \"{}\" is taken to mean \"{}\"", source_.path().string(), printable(missing_[0]), namesake));
    missing_.erase(missing_.begin());
}

void MaterialLibraries::read() {
    for (const std::string_view name : missing_) source_.go_without(source_.not_found("material file", name));
    for (const Text& text : texts_) {
        const std::string folder = std::filesystem::path(text.name).parent_path().string();
        const std::size_t first = draft_.surfaces.size();
        for (Scanner scanner(text); scanner.more();) {
            const bool begins_material = is_keyword(scanner.word(), "newmtl");
            const std::string_view material = scanner.rest_of_line();
            if (!begins_material) continue;
            by_name_.try_emplace(std::string(material), draft_.surfaces.size());
            by_folded_name_.try_emplace(folded(without_comment(material)), draft_.surfaces.size());
            add_named_surface(draft_, source_, std::string(material), read_material(scanner, draft_.pictures, folder));
        }
        settle_diffuse_range(std::span(draft_.surfaces).subspan(first));
    }
}

std::size_t MaterialLibraries::surface_named(std::string_view name) {
    if (const auto exact = by_name_.find(name); exact != by_name_.end()) return exact->second;
    const std::u32string key = folded(without_comment(name));
    if (const auto alike = by_folded_name_.find(key); alike != by_folded_name_.end()) return alike->second;
    const bool means_none = key.empty() || key == U"(null)" || key == U"none" || key == U"default";
    if (!means_none && missing_.empty()) {
        source_.go_without(
            fmt::format("cannot find the material \"{}\" in the files that mtllib names, which must be "
                        "inside the model's folder or --asset-root",
                        printable(name)));
    }
    return by_name_[std::string(name)] = 0;
}

}  // namespace pinhole::model
