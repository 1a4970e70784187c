#include "io/model/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <clocale>
#include <cwctype>

#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

namespace fs = std::filesystem;

/// Takes one character of UTF-8, or else one byte as Latin-1.
char32_t take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text[0]);
    const std::size_t size = std::countl_one(first);
    char32_t character = first & (0x7f >> size);
    std::size_t taken = 1;
    for (; taken < std::min(size, text.size()) && (text[taken] & 0xc0) == 0x80; ++taken) {
        character = character << 6 | (text[taken] & 0x3f);
    }
    const bool whole = size >= 2 && taken == size;
    text.remove_prefix(whole ? size : 1);
    return whole ? character : first;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

std::u32string folded(std::string_view name) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::u32string characters;
    while (!name.empty()) {
        const char32_t c = take_character(name);
        characters += c < 0x80 ? lower(static_cast<char>(c)) : unicode != nullptr ? towlower_l(c, unicode) : c;
    }
    return characters;
}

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
    : path_(std::move(path)), options_(options), report_(report) {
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

std::optional<fs::path> Source::find(std::string_view reference, const fs::path& from) {
    constexpr std::size_t longest_path = 4096;
    if (reference.size() > longest_path) return {};
    if (reference.size() > 2 && reference.starts_with('"') && reference.ends_with('"')) {
        reference = reference.substr(1, reference.size() - 2);
    }
    const fs::path& start = from.empty() ? folder_ : from;
    for (std::string spelling : {std::string(reference), from_uri(reference)}) {
        if (spelling.find('\0') != std::string::npos) continue;
        std::ranges::replace(spelling, '\\', '/');
        const fs::path name = spelling, base = name.filename();
        for (const fs::path& place : {start / name, folder_ / name, start / base, folder_ / base,
                                      folder_ / "textures" / base, root_ / base, root_ / "textures" / base}) {
            if (auto found = look_up(place)) {
                report_.files.push_back(*found);
                return found;
            }
        }
    }
    return {};
}

std::optional<fs::path> Source::look_up(const fs::path& wanted) {
    if (auto exact = allowed(wanted)) return exact;
    const fs::path plain = wanted.lexically_normal();
    fs::path path = is_inside(plain, folder_) ? folder_ : root_;
    if (!is_inside(plain, path)) return {};
    for (const fs::path& name : plain.lexically_relative(path)) {
        path = in_any_case(path, name);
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

fs::path Source::in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code problem;
    if (fs::exists(folder / name, problem)) return folder / name;
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        for (fs::directory_iterator entry(folder, problem), end; entry != end; entry.increment(problem)) {
            // Of names that differ only in case, the choice must not follow the file system's order.
            const std::string found = entry->path().filename().string();
            std::string& chosen = listing->second[folded(found)];
            chosen = std::max(chosen, found);
        }
    }
    const auto match = listing->second.find(folded(name.string()));
    return match == listing->second.end() ? fs::path() : folder / match->second;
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
