// Notices when files are saved. It looks them up by name, so an editor that saves by renaming is seen too.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

namespace pinhole::view {

class FileWatch {
public:
    /// From now on, just these files. One that was watched before keeps its last look, so no save is missed.
    void watch(const std::vector<std::filesystem::path>& files);
    /// Looks at each file. True once, at the first look that finds a change to be over: a file that is still being
    /// written is left alone.
    bool was_saved();
    /// Watches this file too, and takes it as it now is for no change.
    void accept(const std::filesystem::path& file) { stamps_[file] = stamp_of(file); }

private:
    /// Inode, size, and the times of the last change and the last write. All 0 for a file that is missing.
    using Stamp = std::array<std::int64_t, 4>;
    static Stamp stamp_of(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool changing_ = false;
};

}  // namespace pinhole::view
