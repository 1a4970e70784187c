// Words and numbers in a model file's text, whatever the program's locale.
#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pinhole::model {

struct Text {
    /// Drops a byte-order mark, turns UTF-16 into UTF-8, and ends every line with \n.
    Text(std::string file_name, std::string bytes);

    /// Joins each line that ends in a backslash to the next. Line numbers stay those of the file.
    void join_continued_lines();

    /// Runs of about a quarter of a megabyte to read side by side. Each ends with `ending`, in any case, or the text.
    std::vector<std::string_view> split_after(std::string_view ending) const;

    std::string name, content;
};

bool is_utf16(std::string_view bytes);

/// Calls `work(i)` for each i in 0..count on all cores. If any throw, the exception is that of the lowest i.
void for_each_chunk(std::size_t count, const std::function<void(std::size_t)>& work);

inline bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline bool is_keyword(std::string_view word, std::string_view lower_case) {
    if (word.size() != lower_case.size()) return false;
    for (std::size_t i = 0; i < word.size(); ++i) {
        if (lower(word[i]) != lower_case[i]) return false;
    }
    return true;
}

/// Text from a file, made fit for a message: cut short, and with no control characters.
std::string printable(std::string_view text, std::size_t longest = 200);

/// Reads a number in C's plain form from the start of the text. Returns where it ends, or null if there is none.
inline const char* read_plain_number(const char* start, const char* end, double& value) {
    const auto [stop, problem] = fast_float::from_chars(start, end, value);
    return problem == std::errc{} ? stop : nullptr;
}

/// Also takes a leading +, a decimal comma, Fortran's D exponent, and the ways to print infinity and NaN.
std::optional<double> parse_number(std::string_view word);

/// A place in a Text. A # at the start of a word begins a comment.
class Scanner {
public:
    explicit Scanner(const Text& text) : Scanner(text, text.content) {}
    Scanner(const Text& text, std::string_view part) : text_(&text), at_(part.data()), end_(at_ + part.size()) {}

    /// Moves to the next word of this line, if there is one.
    bool more_on_line() {
        at_ = skip(at_, [](char c) { return is_space(c) && c != '\n'; });
        return at_ != end_ && *at_ != '\n' && *at_ != '#';
    }

    /// Moves to the next word on any line, if there is one.
    bool more() {
        while (!more_on_line()) {
            if (at_ == end_) return false;
            next_line();
        }
        return true;
    }

    void next_line() {
        const std::size_t line_end = at_ != end_ && *at_ == '\n' ? 0 : rest().find('\n');
        at_ = line_end == std::string_view::npos ? end_ : at_ + line_end + 1;
    }

    /// Empty at the end of a line.
    std::string_view word() {
        if (!more_on_line()) return {};
        const char* start = at_;
        at_ = skip(at_, [](char c) { return !is_space(c); });
        return {start, at_};
    }

    std::string_view peek_word() const { return Scanner(*this).word(); }

    /// Without the space around it, and with any #, which a name may hold.
    std::string_view rest_of_line();

    /// May be infinite or NaN.
    double number() {
        more_on_line();
        double value = 0;
        const char* stop = read_plain_number(at_, end_, value);
        if (stop == nullptr || !ends_word(stop)) return unusual_number();
        at_ = stop;
        return value;
    }

    /// A number that a float can hold.
    double finite_number() {
        const char* start = at_;
        const double value = number();
        if (!(value >= -largest && value <= largest)) fail_at(start, "a finite number");
        return value;
    }

    /// Stops at the first character that is no digit.
    std::int64_t leading_integer() {
        const char* start = at_;
        const bool negative = take('-');
        if (!negative) take('+');
        const char* digits = at_;
        std::uint64_t value = 0;
        const char* at = at_;
        for (; at != end_ && *at >= '0' && *at <= '9'; ++at) value = 10 * value + (*at - '0');
        at_ = at;
        if (at_ == digits || at_ - digits > 18) fail_at(start, "a whole number");
        return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
    }

    /// Takes the word here only if it is nothing but digits, which is quicker than `number`.
    std::optional<std::uint32_t> plain_integer() {
        std::uint32_t value = 0;
        const auto [stop, problem] = std::from_chars(at_, end_, value);
        if (problem != std::errc{} || !ends_word(stop)) return {};
        at_ = stop;
        return value;
    }

    /// A word that is a whole number, 0 or more.
    std::size_t count();

    bool take(char wanted) {
        if (at_ == end_ || *at_ != wanted) return false;
        ++at_;
        return true;
    }

    bool at_word_end() const { return ends_word(at_); }
    std::string_view rest() const { return {at_, end_}; }

    /// Throws Error as "file:line: cause".
    [[noreturn]] void fail(std::string_view cause) const;
    /// The same, saying what stands here in place of `wanted`.
    [[noreturn]] void fail_expecting(std::string_view wanted) const { fail_at(at_, wanted); }

    /// The largest coordinate: the difference of two must still fit a float.
    static constexpr double largest = 1e38;

private:
    /// Loops run on a copy of `at_`: a char might alias it, so the member would be stored at every step.
    template <class Test>
    const char* skip(const char* at, Test test) const {
        while (at != end_ && test(*at)) ++at;
        return at;
    }

    bool ends_word(const char* at) const { return at == end_ || is_space(*at) || *at == '#'; }
    double unusual_number();
    [[noreturn]] void fail_at(const char* start, std::string_view wanted) const;

    const Text* text_;
    const char* at_;
    const char* end_;
};

}  // namespace pinhole::model
