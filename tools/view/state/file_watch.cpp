#include "state/file_watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace pinhole::view {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return {};
    std::error_code unknown;
    const auto written = std::filesystem::last_write_time(file, unknown).time_since_epoch().count();
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctime,
            static_cast<std::int64_t>(written)};
}

void FileWatch::watch(const std::vector<std::filesystem::path>& files) {
    std::map<std::filesystem::path, Stamp> stamps;
    for (const std::filesystem::path& file : files)
        stamps[file] = stamps_.contains(file) ? stamps_[file] : stamp_of(file);
    stamps_ = std::move(stamps);
}

bool FileWatch::was_saved() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stamp_of(file);
        changed |= std::exchange(stamp, now) != now;
    }
    return std::exchange(changing_, changed) && !changed;
}

}  // namespace pinhole::view
