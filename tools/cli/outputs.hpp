// Every file that a command writes goes through here, so that none overwrites an input or another output.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "inputs.hpp"
#include "pinhole/io.hpp"

namespace pinhole::cli {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool is_standard_output(const std::filesystem::path& path);

/// Which files an input names is known only once it is read. So until every input has been, an output that would
/// replace a file waits on the disk, in a file without a name, and a new one is taken back if an input turns out to
/// look for it. Any thread may call these. They throw Error to refuse.
class Outputs {
public:
    /// Counts the outputs that have been taken back.
    using Moment = std::size_t;

    explicit Outputs(const std::vector<Input>& inputs);
    ~Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// Reserves a path before any work is done. `owner` says in a refusal what it was for, and `hint` what to do.
    void claim(const std::filesystem::path& path, const std::string& owner, std::string_view hint = {});
    /// Keeps outputs off what the report names. For what is read before anything is written.
    void protect(const LoadReport& report);
    Moment now();
    /// To be called for each input, with the moment before its load began. False means that the load may have used one
    /// of this run's outputs, which is gone now: load it again, and call this again.
    bool input_was_read(const LoadReport& report, Moment start);

    /// "-" is standard output.
    void write(const std::filesystem::path& path, std::string_view bytes);
    /// Removes a file that an earlier run left, unless it is an input. Only for after `finish`.
    bool remove(const std::filesystem::path& path);
    /// Writes what had to wait, and prints what fails. Returns the paths that could not be written or were taken back.
    std::set<std::filesystem::path> finish();

private:
    using FileId = std::pair<dev_t, ino_t>;
    /// A hash of a resolved path, the same in any case.
    using Place = std::size_t;
    struct Waiting {
        std::filesystem::path path;
        std::size_t offset, size;
    };
    struct Created {
        std::string path, resolved;
        std::optional<Moment> taken_back{};
    };

    std::filesystem::path resolve(const std::filesystem::path& path);
    const std::string& resolve_folder(const std::filesystem::path& folder);
    /// Returns whether an output lay at `path` at any moment since `start`.
    bool protect(const std::filesystem::path& path, bool in_any_case, Moment start);
    bool is_input(const std::filesystem::path& resolved) const;
    void refuse_input(const std::filesystem::path& path, const std::filesystem::path& resolved) const;
    void postpone(const std::filesystem::path& path, const std::filesystem::path& resolved, std::string_view bytes);

    std::mutex mutex_;
    std::size_t unread_;
    std::set<FileId> inputs_;
    std::unordered_set<Place> sought_;
    std::unordered_multimap<Place, Created> created_;  ///< While inputs were unread.
    Moment now_ = 0;
    std::unordered_map<std::string, std::string> owners_, folders_;
    std::vector<Waiting> waiting_;
    int spool_ = -1;
};

}  // namespace pinhole::cli
