#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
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

/// The bytes of the first character, or 0 if it is a control character, no UTF-8, or one that XML cannot hold.
std::size_t printable_size(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return first == '\n' || (first >= ' ' && first != 0x7f) ? 1 : 0;
    const std::size_t size = std::countl_one(first);
    if (size < 2 || size > 4 || size > text.size()) return 0;
    char32_t character = first & (0x7f >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((next & 0xc0) != 0x80) return 0;
        character = character << 6 | (next & 0x3f);
    }
    constexpr std::array<char32_t, 3> least_by_size{0xa0, 0x800, 0x10000};
    const bool is_reserved = (character >= 0xd800 && character <= 0xdfff) || character == 0xfffe || character == 0xffff;
    return character >= least_by_size[size - 2] && character <= 0x10ffff && !is_reserved ? size : 0;
}

void print_message(std::string_view kind, std::string_view message) {
    const std::string line = fmt::format("pinhole: {}{}\n", kind, printable(message));
    const std::lock_guard lock(status_line().mutex);
    status_line().clear();
    std::fputs(line.c_str(), stderr);
}

void print(std::string_view bytes, bool needs_a_reader) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0) return;
    if (errno == EPIPE && !needs_a_reader) return;
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

void print_result(std::string_view bytes) { print(bytes, true); }
void print_text(std::string_view text) { print(text, false); }
void print_line(std::string_view text) { print_text(printable(text) + '\n'); }
void print_note(std::string_view message) { print_message("", message); }
void print_warning(std::string_view message) { print_message("warning: ", message); }
void print_error(std::string_view message) { print_message("error: ", message); }

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = printable_size(text);
        result += size > 0 ? std::string(text.substr(0, size))
                           : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("%+,-./:@_").find(static_cast<char>(c)) != std::string::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    std::string word = "'";
    while (!text.empty()) {
        const std::size_t size = printable_size(text);
        word += text[0] == '\'' ? R"('\'')"
                : size > 0      ? std::string(text.substr(0, size))
                                : fmt::format(R"sh('"$(printf '\{:03o}')"')sh", static_cast<unsigned char>(text[0]));
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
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
    status_line().show(fmt::format("[{:{}}] {}/{}, {} failed, {:.0f} s left", std::string(width * done_ / total_, '#'),
                                   width, done_, total_, failures_.load(), seconds_each * (total_ - done_)));
}

}  // namespace pinhole::cli
