// Names on the disk as Windows and macOS match them.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pinhole {
namespace model {

/// Equal for names that differ only in case, or in whether their accents are saved as UTF-8 or Latin-1.
std::u32string folded(std::string_view name);

}  // namespace model

/// Lists a folder once, however many names are looked for in it. Any thread may use it.
class FolderCache {
public:
    /// `folder / name`, or else the entry whose name differs only in case, or else an empty path.
    std::filesystem::path in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name);

private:
    using Listing = std::unordered_map<std::u32string, std::string>;

    const Listing& listing_of(const std::filesystem::path& folder);

    std::mutex mutex_;
    std::unordered_map<std::string, Listing> listings_;
};

}  // namespace pinhole
