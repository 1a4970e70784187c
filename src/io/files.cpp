#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <optional>
#include <system_error>

#include "geometry/big_arrays.hpp"
#include "pinhole/basics.hpp"

namespace pinhole {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view action, int code) {
    throw Error(fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(code)));
}

/// Returns 0 or the error's code, as do the writers below.
int write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) bytes.remove_prefix(written);
    }
    return 0;
}

int write_and_close(int descriptor, std::string_view bytes) {
    const int code = write_all(descriptor, bytes);
    // A network file system may report a full disk only now.
    return ::close(descriptor) != 0 && code == 0 ? errno : code;
}

/// The N of /dev/fd/N, where /dev/stdout leads. Replacing the file behind it would undo the shell's `>>`.
std::optional<int> descriptor_named_by(const fs::path& path) {
    const std::string name = path.filename().string();
    int descriptor = 0;
    const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
    std::error_code ignored;
    if (problem != std::errc{} || *end != 0 || !fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return {};
    return descriptor;
}

/// Writes a new file beside `target` and renames it, so that nobody ever sees half of one.
int replace(const fs::path& target, std::string_view bytes, std::optional<mode_t> permissions) {
    fs::path draft;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; ++attempt) {
        draft = target.parent_path() / fmt::format(".pinhole-{}-{}.tmp", ::getpid(), attempt);
        descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions.value_or(0666));
        if (descriptor < 0 && errno != EEXIST) return errno;
    }
    if (permissions) ::fchmod(descriptor, *permissions);  // Gives back what the umask took.
    int code = write_and_close(descriptor, bytes);
    if (code == 0 && ::rename(draft.c_str(), target.c_str()) != 0) code = errno;
    if (code != 0) ::unlink(draft.c_str());
    return code;
}

int write_to(const fs::path& target, std::string_view bytes) {
    if (const auto descriptor = descriptor_named_by(target)) return write_all(*descriptor, bytes);
    struct stat earlier {};
    if (::stat(target.c_str(), &earlier) != 0) {
        if (!target.has_filename()) return target.empty() ? ENOENT : EISDIR;
        std::error_code problem;
        if (target.has_parent_path()) fs::create_directories(target.parent_path(), problem);
        return problem ? problem.value() : replace(target, bytes, {});
    }
    if (S_ISREG(earlier.st_mode)) {
        // A rename would get past a file's write protection.
        return ::access(target.c_str(), W_OK) != 0 ? errno : replace(target, bytes, earlier.st_mode & 0777);
    }
    const int descriptor = ::open(target.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, bytes);
}

}  // namespace

fs::path behind_links(const fs::path& path) {
    constexpr int most_links = 40;
    fs::path target = path;
    for (int link = 0; link < most_links; ++link) {
        std::error_code not_a_link;
        const fs::path next = fs::read_symlink(target, not_a_link);
        if (not_a_link || descriptor_named_by(target)) return target;
        target = target.parent_path() / next;
    }
    fail(path, "write", ELOOP);
}

// Without O_NONBLOCK, opening a pipe would wait for a writer.
InputFile::InputFile(fs::path path)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail(path_, "open", errno);
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
        ::close(descriptor_);
        const char* kind = S_ISDIR(status.st_mode) ? "a folder" : S_ISFIFO(status.st_mode) ? "a pipe" : "a device";
        throw Error(fmt::format("{}: this is {}, not a file", path_.string(), kind));
    }
    size_ = status.st_size;
}

InputFile::~InputFile() { ::close(descriptor_); }

void InputFile::read(std::size_t offset, std::span<char> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count =
            ::pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count == 0) throw Error(fmt::format("{}: the file shrank while it was read", path_.string()));
        if (count < 0 && errno != EINTR) fail(path_, "read", errno);
        if (count > 0) done += count;
    }
}

std::string read_file(const fs::path& path) {
    const InputFile file(path);
    std::string bytes;
    resize_big(bytes, file.size());
    file.read(0, bytes);
    return bytes;
}

std::string read_start(const fs::path& path) {
    const InputFile file(path);
    std::string bytes(std::min<std::size_t>(file.size(), 512), '\0');
    file.read(0, bytes);
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (const int code = write_to(behind_links(path), bytes); code != 0) fail(path, "write", code);
}

void write_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
    write_file(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace pinhole
