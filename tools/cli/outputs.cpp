#include "outputs.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <future>
#include <optional>
#include <stdexcept>

#include "console.hpp"
#include "interrupts.hpp"
#include "io/files.hpp"
#include "io/model/folders.hpp"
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

std::size_t place_of(const fs::path& resolved) { return std::hash<std::u32string>()(model::folded(resolved.string())); }

std::string why_sought(const fs::path& path) {
    return path.string() +
           ": an input looks for a file of this name, and would take the picture for it; choose another output";
}

/// A pipe or a device may keep its writer waiting for ever, and needs no temporary file.
void write_whole(const fs::path& path, std::string_view bytes) {
    std::optional<Uninterrupted> guard;
    if (std::error_code ignored; !fs::is_other(fs::status(path, ignored))) guard.emplace();
    write_file(path, bytes);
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

Outputs::Outputs(const std::vector<Input>& inputs) : unread_(inputs.size()) {
    for (const Input& input : inputs) {
        if (const auto id = id_of(input.file)) inputs_.insert(*id);
    }
}

Outputs::~Outputs() {
    if (spool_ >= 0) ::close(spool_);
}

void Outputs::claim(const fs::path& path, const std::string& owner, std::string_view hint) {
    if (path == "/dev/null") return;
    const std::lock_guard lock(mutex_);
    const fs::path resolved = is_standard_output(path) ? "/dev/stdout" : resolve(path);
    refuse_input(path, resolved);
    if (const auto [earlier, is_new] = owners_.try_emplace(resolved.string(), owner); !is_new) {
        throw Error(
            fmt::format("{}: {} and {} would overwrite each other{}", path.string(), earlier->second, owner, hint));
    }
}

void Outputs::protect(const LoadReport& report) {
    const std::lock_guard lock(mutex_);
    for (const fs::path& file : report.files) protect(file, false, now_);
    for (const fs::path& place : report.sought) protect(place, true, now_);
}

Outputs::Moment Outputs::now() {
    const std::lock_guard lock(mutex_);
    return now_;
}

bool Outputs::input_was_read(const LoadReport& report, Moment start) {
    const std::lock_guard lock(mutex_);
    bool met_output = false;
    for (const fs::path& file : report.files) met_output |= protect(file, false, start);
    for (const fs::path& place : report.sought) met_output |= protect(place, true, start);
    if (!met_output) --unread_;
    return !met_output;
}

void Outputs::write(const fs::path& path, std::string_view bytes) {
    if (is_standard_output(path)) return print_result(bytes);
    std::unique_lock lock(mutex_);
    const fs::path resolved = resolve(path);
    refuse_input(path, resolved);
    if (unread_ > 0 && id_of(resolved)) return postpone(path, resolved, bytes);
    const Created* created = nullptr;
    if (std::error_code ignored; unread_ > 0 && !fs::exists(resolved, ignored)) {
        created = &created_.emplace(place_of(resolved), Created{path.string(), resolved.string()})->second;
    }
    lock.unlock();
    write_whole(path, bytes);
    lock.lock();
    if (created != nullptr && created->taken_back) ::unlink(resolved.c_str());  // It was not there yet to take.
}

bool Outputs::remove(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    return id_of(path) && !is_input(path) && ::unlink(path.c_str()) == 0;
}

std::set<fs::path> Outputs::finish() {
    unread_ = 0;
    std::set<fs::path> failed;
    for (const auto& [place, output] : created_) {
        if (output.taken_back) failed.insert(output.path);
    }
    std::atomic<std::size_t> next = 0;
    const auto write_some = [&] {
        for (std::size_t i = next++; i < waiting_.size(); i = next++) {
            const Waiting& output = waiting_[i];
            try {
                std::string bytes(output.size, '\0');
                transfer_all(::pread, spool_, std::span(bytes), output.offset, output.path);
                write(output.path, bytes);
            } catch (const Error& error) {
                print_error(error.what());
                const std::lock_guard lock(mutex_);
                failed.insert(output.path);
            }
        }
    };
    // Replacing a file mostly waits for the disk, so this gains from more threads than there are cores.
    constexpr std::size_t most_helpers = 7, files_worth_a_helper = 16;
    std::vector<std::future<void>> helpers(std::min(most_helpers, waiting_.size() / files_worth_a_helper));
    for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, write_some);
    write_some();
    for (std::future<void>& helper : helpers) helper.get();
    waiting_.clear();
    return failed;
}

/// The one spelling of the file that a write to `path` will reach.
fs::path Outputs::resolve(const fs::path& path) {
    const fs::path file = behind_links(resolve_folder(path.parent_path()) / path.filename());
    return resolve_folder(file.parent_path()) / file.filename();
}

const std::string& Outputs::resolve_folder(const fs::path& folder) {
    if (const auto known = folders_.find(folder.string()); known != folders_.end()) return known->second;
    // A step at a time, as `new/../link` leads through the link once the folder `new` has been made.
    fs::path resolved = folder.empty() ? fs::current_path() : folder;
    if (folder.has_relative_path()) {
        const fs::path parent = resolve_folder(folder.parent_path()), step = folder.filename();
        resolved = step == ".." ? parent.parent_path() : step == "." || step.empty() ? parent : parent / step;
        if (const fs::path target = behind_links(resolved); target != resolved) {
            std::error_code problem;  // The write will report it.
            resolved = fs::weakly_canonical(target, problem);
            if (problem) resolved = target;
        }
    }
    return folders_[folder.string()] = resolved.string();
}

bool Outputs::protect(const fs::path& path, bool in_any_case, Moment start) {
    std::optional<FileId> id = id_of(path);
    bool met_output = false;
    if (!id || !created_.empty()) {
        fs::path resolved;
        try {
            // Not `resolve`, which would remember every step of every name that a model makes up.
            resolved = fs::weakly_canonical(fs::absolute(behind_links(path)));
        } catch (const std::runtime_error&) {
            return false;  // Links in a circle, or too long a name, lead to no file.
        }
        const Place place = place_of(resolved);
        for (auto [entry, end] = created_.equal_range(place); entry != end; ++entry) {
            Created& output = entry->second;
            if (id && !in_any_case && output.resolved != resolved) continue;
            if (!output.taken_back) {
                output.taken_back = ++now_;
                print_error(why_sought(output.path));
            }
            ::unlink(output.resolved.c_str());
            met_output |= *output.taken_back > start;
            if (output.resolved == resolved) id.reset();
        }
        if (!id) sought_.insert(place);
    }
    if (id) inputs_.insert(*id);
    return met_output;
}

bool Outputs::is_input(const fs::path& resolved) const {
    const auto id = id_of(resolved);
    return id && inputs_.contains(*id);
}

void Outputs::refuse_input(const fs::path& path, const fs::path& resolved) const {
    if (is_input(resolved)) {
        throw Error(path.string() +
                    ": this run reads or names that file, so it will not overwrite it; choose another output");
    }
    if (!sought_.empty() && sought_.contains(place_of(resolved))) throw Error(why_sought(path));
}

void Outputs::postpone(const fs::path& path, const fs::path& resolved, std::string_view bytes) {
    if (spool_ < 0) {
        // Beside the output, because /tmp may be small or read-only.
        std::string name = resolved.parent_path() / ".pinhole-XXXXXX";
        const Uninterrupted guard;
        spool_ = ::mkstemp(name.data());
        if (spool_ < 0) fail(path);
        ::unlink(name.c_str());
    }
    const std::size_t end = waiting_.empty() ? 0 : waiting_.back().offset + waiting_.back().size;
    transfer_all(::pwrite, spool_, std::span(bytes), end, path);
    waiting_.push_back({path, end, bytes.size()});
}

}  // namespace pinhole::cli
