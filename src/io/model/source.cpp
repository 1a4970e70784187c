#include "io/model/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

namespace fs = std::filesystem;

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

std::string from_uri(std::string_view uri) {
    if (uri.starts_with("file://")) uri.remove_prefix(7);
    std::string name;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escape = uri.size() >= 3 && uri[0] == '%' &&
                            std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        name += escape ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escape ? 3 : 1);
    }
    return name;
}

Source::Source(fs::path path, const LoadOptions& options, LoadReport& report)
    : path_(std::move(path)),
      options_(options),
      report_(report),
      folders_(options.folders ? options.folders : make_folder_cache()) {
    report_.files.push_back(path_);
    std::error_code problem;
    root_ = folder_ = fs::canonical(path_.has_parent_path() ? path_.parent_path() : ".", problem);
    if (problem) fail("cannot open: " + problem.message());
    if (options.asset_root.empty()) return;
    root_ = fs::canonical(options.asset_root, problem);
    if (!fs::is_directory(root_, problem)) {
        throw Error(fmt::format("{}: the asset root (--asset-root) is not a folder", options.asset_root.string()));
    }
}

void Source::mention(std::string_view reference, const fs::path& from) {
    if (!find(reference, from) && !first_missing_) first_missing_ = reference;
}

void Source::check_mentions() const {
    if (first_missing_ && options_.missing_is_error) fail(not_found("file", *first_missing_));
}

std::optional<fs::path> Source::find(std::string_view reference, const fs::path& from) {
    constexpr std::size_t longest_path = 4096;
    if (reference.size() > longest_path) return {};
    if (reference.size() > 2 && reference.starts_with('"') && reference.ends_with('"')) {
        reference = reference.substr(1, reference.size() - 2);
    }
    const fs::path& start = from.empty() ? folder_ : from;
    const auto [known, is_new] = found_.try_emplace({std::string(reference), start.string()});
    std::optional<fs::path>& found = known->second;
    if (!is_new) return found;
    found = search(std::string(reference), start);
    if (const std::string decoded = from_uri(reference); !found && decoded != reference) found = search(decoded, start);
    if (found) report_.files.push_back(*found);
    return found;
}

std::optional<fs::path> Source::search(std::string spelling, const fs::path& start) {
    if (spelling.find('\0') != std::string::npos) return {};
    const std::string written = spelling;
    std::ranges::replace(spelling, '\\', '/');
    const fs::path name = spelling, base = name.filename();
    const std::vector<fs::path> places{
        start / name, folder_ / name,           start / base, folder_ / base, folder_ / "textures" / base,
        root_ / base, root_ / "textures" / base};
    for (auto place = places.begin(); place != places.end(); ++place) {
        if (std::find(places.begin(), place, *place) != place) continue;
        std::optional<fs::path> found = allowed(*place);
        if (found && place == places.begin() && name.is_relative()) return found;
        if (!found) {
            report_.sought.push_back(*place);
            found = in_any_case(*place);
        }
        if (!found) continue;
        report_.guesses.push_back(fmt::format("{}: \"{}\" is taken to mean \"{}\"", path_.string(), printable(written),
                                              found->lexically_relative(start).generic_string()));
        return found;
    }
    return {};
}

std::optional<fs::path> Source::in_any_case(const fs::path& wanted) {
    const fs::path plain = wanted.lexically_normal();
    fs::path path = is_inside(plain, folder_) ? folder_ : root_;
    if (!is_inside(plain, path)) return {};
    for (const fs::path& name : plain.lexically_relative(path)) {
        path = folders_->in_any_case(path, name);
        if (path.empty()) return {};
    }
    return allowed(path);
}

std::optional<fs::path> Source::allowed(const fs::path& path) const {
    std::error_code problem;
    fs::path real = fs::canonical(path, problem);
    if (problem || !(is_inside(real, folder_) || is_inside(real, root_)) || !fs::is_regular_file(real, problem))
        return {};
    return real;
}

std::string Source::not_found(std::string_view kind, std::string_view name) const {
    return fmt::format("cannot find the {} \"{}\" inside {} (--asset-root DIR names a wider folder)", kind,
                       printable(name), options_.asset_root.empty() ? "the model's folder" : "the asset root");
}

void Source::go_without(std::string_view cause) {
    if (options_.missing_is_error) fail(cause);
    report_.warnings.push_back(fmt::format("{}: {}; drawing without it", path_.string(), cause));
}

void Source::fail(std::string_view cause) const { throw Error(fmt::format("{}: {}", path_.string(), cause)); }

void Source::check_triangle_limit(std::size_t triangles) const {
    if (triangles > options_.max_triangles) {
        fail(fmt::format("{} triangles are more than the limit of {}; --max-triangles changes it", triangles,
                         options_.max_triangles));
    }
    constexpr std::size_t most_corners = UINT32_MAX;
    if (triangles > most_corners / 3) fail(fmt::format("a model has a limit of {} triangles", most_corners / 3));
}

}  // namespace pinhole::model
