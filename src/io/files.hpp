// Bytes from and to the disk. Every failure is an Error of the form "path: cause".
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace pinhole {

/// A regular file, open for reading by any number of threads. Folders, pipes and devices are refused without waiting.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    std::size_t size() const { return size_; }
    /// Fills all of `bytes`, from `offset` on.
    void read(std::size_t offset, std::span<char> bytes) const;

private:
    std::filesystem::path path_;
    int descriptor_;
    std::size_t size_ = 0;
};

std::string read_file(const std::filesystem::path& path);
/// The first few hundred bytes: enough to tell a format by.
std::string read_start(const std::filesystem::path& path);

/// Where a chain of links ends, whether or not a file is there yet.
std::filesystem::path behind_links(const std::filesystem::path& path);

/// Makes the folders on the way, and writes the file whole or leaves an earlier one as it was. A link is written
/// through, and an earlier file keeps its permissions. Devices, pipes and /dev/stdout are written to, not replaced.
void write_file(const std::filesystem::path& path, std::string_view bytes);
void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

}  // namespace pinhole
