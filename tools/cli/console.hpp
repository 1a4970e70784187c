// Results go to standard output, and messages to standard error. Any thread may call these.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace pinhole::cli {

/// Writes the bytes as they are, at once. Throws Error when that fails.
void print_result(std::string_view bytes);
/// The same for text, which a reader such as `head` may leave before its end.
void print_text(std::string_view text);
/// A line of such text, made printable.
void print_line(std::string_view text);
void print_note(std::string_view message);
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// Spells out control characters, other than line ends, and bytes that are not UTF-8. So a name from a stranger's
/// file can neither steer a terminal nor break an XML file.
std::string printable(std::string_view text);
/// One printable word for a POSIX shell.
std::string shell_word(std::string_view text);
std::string cause_of(const std::exception& error);

/// A bar on a terminal, once the work has lasted long enough to need one. A log gets nothing.
class Progress {
public:
    explicit Progress(std::size_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance();
    void count_failure() { ++failures_; }

private:
    using Clock = std::chrono::steady_clock;

    std::size_t total_, done_ = 0;
    std::atomic<std::size_t> failures_ = 0;
    bool on_terminal_;
    Clock::time_point start_ = Clock::now(), last_drawn_ = start_;
};

}  // namespace pinhole::cli
