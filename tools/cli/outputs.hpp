// Every file that a command writes goes through here, so that none overwrites an input or another output.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pinhole::cli {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool is_standard_output(const std::filesystem::path& path);

/// Which textures an input uses is known only once it is read. So until every input has been, an output that would
/// replace a file waits on the disk, in a file without a name: no input is read twice, and memory stays bounded.
/// Any thread may call these. They throw Error to refuse.
class Outputs {
public:
    explicit Outputs(const std::vector<std::filesystem::path>& inputs);
    ~Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// Reserves a path before any work is done. `owner` says in a refusal what it was for.
    void claim(const std::filesystem::path& path, const std::string& owner);
    /// To be called once for each input, with the files that it turned out to use.
    void input_was_read(const std::vector<std::filesystem::path>& files);

    /// "-" is standard output.
    void write(const std::filesystem::path& path, std::string_view bytes);
    /// Removes a file that an earlier run left, unless it is an input. Only for after `finish`.
    bool remove(const std::filesystem::path& path);
    /// Writes what had to wait, and prints what fails. Returns the paths that could not be written.
    std::set<std::filesystem::path> finish();

private:
    using FileId = std::pair<dev_t, ino_t>;
    struct Waiting {
        std::filesystem::path path;
        std::size_t offset, size;
    };

    std::filesystem::path resolve(const std::filesystem::path& path);
    const std::filesystem::path& resolve_folder(const std::filesystem::path& folder);
    void protect(const std::vector<std::filesystem::path>& files);
    bool is_input(const std::filesystem::path& resolved) const;
    void refuse_input(const std::filesystem::path& path, const std::filesystem::path& resolved) const;
    void postpone(const std::filesystem::path& path, const std::filesystem::path& resolved, std::string_view bytes);

    std::mutex mutex_;
    std::size_t unread_;
    std::set<FileId> inputs_;
    std::unordered_map<std::string, std::string> owners_;
    std::unordered_map<std::string, std::filesystem::path> folders_;
    std::vector<Waiting> waiting_;
    int spool_ = -1;
};

}  // namespace pinhole::cli
