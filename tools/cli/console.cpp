#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "pinhole/basics.hpp"

namespace pinhole::cli {
namespace {

/// The last line of the terminal, which a progress bar shares with the messages.
class StatusLine {
public:
    std::mutex mutex;

    void show(std::string_view text) {
        std::fputs(fmt::format("\r{:{}}\r{}", "", width_, text).c_str(), stderr);
        width_ = text.size();
    }
    void clear() {
        if (width_ > 0) show("");
    }

private:
    std::size_t width_ = 0;
};

StatusLine& status_line() {
    static StatusLine line;
    return line;
}

void print_message(std::string_view kind, std::string_view message) {
    const std::string line = fmt::format("pinhole: {}: {}\n", kind, printable(message));
    const std::lock_guard lock(status_line().mutex);
    status_line().clear();
    std::fputs(line.c_str(), stderr);
}

}  // namespace

void print_result(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0) return;
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

void print_line(std::string_view text) { print_result(printable(text) + '\n'); }
void print_warning(std::string_view message) { print_message("warning", message); }
void print_error(std::string_view message) { print_message("error", message); }

std::string printable(std::string_view text) {
    // fmt writes a string literal. Its quotes, and its escapes of harmless characters, are taken off again.
    const std::string literal = fmt::format("{:?}", text);
    std::string result;
    for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
        const char next = literal[i + 1];
        const bool harmless = literal[i] == '\\' && (next == '\\' || next == '"' || next == 'n');
        result += !harmless ? literal[i] : next == 'n' ? '\n' : next;
        if (harmless) ++i;
    }
    return result;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("%+,-./:@_").find(static_cast<char>(c)) != std::string::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

std::string cause_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

Progress::Progress(std::size_t total) : total_(total), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    const std::lock_guard lock(status_line().mutex);
    status_line().clear();
}

void Progress::advance() {
    if (!on_terminal_) return;
    const std::lock_guard lock(status_line().mutex);
    const Clock::time_point now = Clock::now();
    if (++done_ == total_ || now - last_drawn_ < std::chrono::milliseconds(100)) return;
    last_drawn_ = now;
    constexpr std::size_t width = 30;
    const double seconds_each = std::chrono::duration<double>(now - start_).count() / done_;
    status_line().show(fmt::format("[{:{}}] {}/{}, {:.0f} s left", std::string(width * done_ / total_, '#'), width,
                                   done_, total_, seconds_each * (total_ - done_)));
}

}  // namespace pinhole::cli
