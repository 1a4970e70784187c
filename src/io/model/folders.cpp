#include "io/model/folders.hpp"

#include <algorithm>
#include <bit>
#include <clocale>
#include <cwctype>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include "io/model/text.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace model {
namespace {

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

}  // namespace model

std::shared_ptr<FolderCache> make_folder_cache() { return std::make_shared<FolderCache>(); }

std::filesystem::path FolderCache::in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) {
    if (std::error_code problem; std::filesystem::exists(folder / name, problem)) return folder / name;
    const std::lock_guard lock(mutex_);
    const Listing& listing = listing_of(folder);
    const auto match = listing.find(model::folded(name.string()));
    return match == listing.end() ? std::filesystem::path() : folder / match->second;
}

const FolderCache::Listing& FolderCache::listing_of(const std::filesystem::path& folder) {
    if (const auto known = listings_.find(folder.string()); known != listings_.end()) return known->second;
    // A tree with a folder for each model must not fill the memory.
    constexpr std::size_t most_folders = 1024;
    if (listings_.size() == most_folders) listings_.clear();
    Listing& listing = listings_[folder.string()];
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder / ".", problem), end; entry != end;
         entry.increment(problem)) {
        // Of names that differ only in case, the choice must not follow the file system's order.
        const std::string found = entry->path().filename().string();
        std::string& chosen = listing[model::folded(found)];
        chosen = std::max(chosen, found);
    }
    return listing;
}

}  // namespace pinhole
