#include "outputs.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <optional>

#include "console.hpp"
#include "io/files.hpp"
#include "pinhole/basics.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;

/// The same for every name of a regular file, and nothing for anything else.
std::optional<std::pair<dev_t, ino_t>> id_of(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return std::pair(status.st_dev, status.st_ino);
}

[[noreturn]] void fail(const fs::path& path) {
    throw Error(fmt::format("{}: cannot write: {}", path.string(), std::generic_category().message(errno)));
}

/// Repeats a pread or pwrite until all of `bytes` is done.
template <class Transfer, class Byte>
void transfer_all(Transfer transfer, int file, std::span<Byte> bytes, std::size_t offset, const fs::path& path) {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = transfer(file, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count <= 0) fail(path);
        done += count;
    }
}

}  // namespace

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

Outputs::Outputs(const std::vector<fs::path>& inputs) : unread_(inputs.size()) { protect(inputs); }

Outputs::~Outputs() {
    if (spool_ >= 0) ::close(spool_);
}

void Outputs::claim(const fs::path& path, const std::string& owner) {
    if (path == "/dev/null") return;
    const std::lock_guard lock(mutex_);
    const fs::path resolved = is_standard_output(path) ? "/dev/stdout" : resolve(path);
    refuse_input(path, resolved);
    if (const auto [earlier, is_new] = owners_.try_emplace(resolved.string(), owner); !is_new) {
        throw Error(fmt::format("{}: {} and {} would overwrite each other", path.string(), earlier->second, owner));
    }
}

void Outputs::input_was_read(const std::vector<fs::path>& files) {
    const std::lock_guard lock(mutex_);
    protect(files);
    --unread_;
}

void Outputs::write(const fs::path& path, std::string_view bytes) {
    if (is_standard_output(path)) return print_result(bytes);
    {
        const std::lock_guard lock(mutex_);
        const fs::path resolved = resolve(path);
        refuse_input(path, resolved);
        if (unread_ > 0 && id_of(resolved)) return postpone(path, resolved, bytes);
    }
    write_file(path, bytes);
}

bool Outputs::remove(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    return id_of(path) && !is_input(path) && ::unlink(path.c_str()) == 0;
}

std::set<fs::path> Outputs::finish() {
    unread_ = 0;
    std::set<fs::path> failed;
    for (const Waiting& output : waiting_) {
        try {
            std::string bytes(output.size, '\0');
            transfer_all(::pread, spool_, std::span(bytes), output.offset, output.path);
            write(output.path, bytes);
        } catch (const Error& error) {
            print_error(error.what());
            failed.insert(output.path);
        }
    }
    waiting_.clear();
    return failed;
}

/// The one spelling of the file that a write to `path` will reach.
fs::path Outputs::resolve(const fs::path& path) {
    const fs::path file = behind_links(resolve_folder(path.parent_path()) / path.filename());
    return resolve_folder(file.parent_path()) / file.filename();
}

const fs::path& Outputs::resolve_folder(const fs::path& folder) {
    if (const auto known = folders_.find(folder.native()); known != folders_.end()) return known->second;
    // A step at a time, as `new/../link` leads through the link once the folder `new` has been made.
    fs::path resolved;
    for (const fs::path& step : fs::absolute(folder.empty() ? "." : folder)) {
        resolved = behind_links(resolved / step);
        std::error_code problem;  // The write will report it.
        if (fs::path real = fs::weakly_canonical(resolved, problem); !problem) resolved = std::move(real);
    }
    return folders_[folder.native()] = resolved;
}

void Outputs::protect(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        if (const auto id = id_of(file)) inputs_.insert(*id);
    }
}

bool Outputs::is_input(const fs::path& resolved) const {
    const auto id = id_of(resolved);
    return id && inputs_.contains(*id);
}

void Outputs::refuse_input(const fs::path& path, const fs::path& resolved) const {
    if (!is_input(resolved)) return;
    throw Error(path.string() + ": this run reads that file, so it will not overwrite it; choose another output");
}

void Outputs::postpone(const fs::path& path, const fs::path& resolved, std::string_view bytes) {
    if (spool_ < 0) {
        // Beside the output, because /tmp may be small or read-only.
        std::string name = resolved.parent_path() / ".pinhole-XXXXXX";
        spool_ = ::mkstemp(name.data());
        if (spool_ < 0) fail(path);
        ::unlink(name.c_str());
    }
    const std::size_t end = waiting_.empty() ? 0 : waiting_.back().offset + waiting_.back().size;
    transfer_all(::pwrite, spool_, std::span(bytes), end, path);
    waiting_.push_back({path, end, bytes.size()});
}

}  // namespace pinhole::cli
