#include "io/model/text.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <limits>
#include <memory>

#include "geometry/parallel.hpp"
#include "pinhole/basics.hpp"

namespace pinhole::model {
namespace {

constexpr auto nowhere = std::string_view::npos;
/// Stands for the end of a continued line: a space to the scanner, and a line to whoever counts them.
constexpr char joined_line_end = '\v';

std::string from_utf16(const std::string& name, std::string bytes) {
    const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
    std::string text(bytes.size() / 2 * 3, '\0');
    char *in = bytes.data(), *out = text.data();
    std::size_t in_left = bytes.size(), out_left = text.size();
    iconv(converter.get(), &in, &in_left, &out, &out_left);
    if (in_left > 0) throw Error(fmt::format("{}: the UTF-16 text is damaged at byte {}", name, in - bytes.data()));
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"); }

Text::Text(std::string file_name, std::string bytes)
    : name(std::move(file_name)), content(is_utf16(bytes) ? from_utf16(name, std::move(bytes)) : std::move(bytes)) {
    // A mark in the middle comes of joining files.
    const std::string_view mark = "\xef\xbb\xbf";
    for (auto at = content.find(mark); at != nowhere; at = content.find(mark, at)) content.replace(at, 3, "   ");
    for (auto at = content.find('\r'); at != nowhere; at = content.find('\r', at + 1)) {
        if (content[at + 1] != '\n') content[at] = content[at + 1] == '\r' && content[at + 2] == '\n' ? ' ' : '\n';
    }
}

void Text::join_continued_lines() {
    std::size_t unseen = 0;
    for (auto at = content.find('\\'); at != nowhere; at = content.find('\\', unseen)) {
        const std::size_t line_end = content.find('\n', at);
        if (line_end == nowhere) return;
        std::string_view line = std::string_view(content).substr(unseen, line_end - unseen);
        line.remove_prefix(line.rfind('\n') + 1);
        const std::size_t last = content.find_last_not_of(" \t\r", line_end - 1);
        // A comment that ends in a Windows folder continues nothing.
        if (content[last] == '\\' && line.find('#') == nowhere) {
            content[last] = ' ';
            content[line_end] = joined_line_end;
        }
        unseen = line_end + 1;
    }
}

std::vector<std::string_view> Text::split_after(std::string_view ending) const {
    constexpr std::size_t chunk_size = 1 << 18;
    std::vector<std::string_view> chunks;
    for (std::string_view rest = content; !rest.empty(); rest.remove_prefix(chunks.back().size())) {
        std::size_t size = chunk_size;
        while (size < rest.size() && !is_keyword(rest.substr(size - ending.size(), ending.size()), ending)) ++size;
        chunks.push_back(rest.substr(0, size));
    }
    return chunks;
}

void for_each_chunk(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> failed = count;
    for_each_index(count, 1, [&](std::size_t i) {
        if (i > failed) return;
        try {
            work(i);
        } catch (...) {
            failures[i] = std::current_exception();
            failed = std::min<std::size_t>(failed, i);
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

std::string printable(std::string_view text, std::size_t longest) {
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text.size() > longest ? shown + "..." : shown;
}

std::optional<double> parse_number(std::string_view word) {
    // Microsoft's C library printed 1.#INF, 1.#QNAN and -1.#IND.
    if (word.find("1.#") != nowhere) return std::numeric_limits<double>::quiet_NaN();
    if (word.starts_with('+')) word.remove_prefix(1);
    std::string plain(word);
    for (std::size_t i = 0; i + 1 < plain.size(); ++i) {
        if (plain[i] == ',') plain[i] = '.';
        if (lower(plain[i]) == 'd' || plain[i] == 'E') plain[i] = 'e';
    }
    double value = 0;
    const auto [stop, problem] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (problem == std::errc::invalid_argument || stop != plain.data() + plain.size()) return {};
    if (problem == std::errc{}) return value;
    return plain.find("e-") != nowhere ? 0 : std::numeric_limits<double>::infinity();
}

std::string_view Scanner::rest_of_line() {
    more_on_line();
    std::string_view line = rest().substr(0, rest().find('\n'));
    at_ += line.size();
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    return line;
}

double Scanner::unusual_number() {
    const char* start = at_;
    const std::optional<double> value = parse_number(word());
    if (!value) fail_at(start, "a number");
    return *value;
}

std::size_t Scanner::count() {
    more_on_line();
    const char* start = at_;
    const std::int64_t value = leading_integer();
    if (value < 0 || !at_word_end()) fail_at(start, "a whole number, 0 or more");
    return value;
}

void Scanner::fail(std::string_view cause) const {
    const char* first = text_->content.data();
    // The end of the text is on its last line.
    const char* place = at_ != first && at_ == first + text_->content.size() ? at_ - 1 : at_;
    const auto line = 1 + std::count_if(first, place, [](char c) { return c == '\n' || c == joined_line_end; });
    throw Error(fmt::format("{}:{}: {}", text_->name, line, cause));
}

void Scanner::fail_at(const char* start, std::string_view wanted) const {
    Scanner there(*text_, {start, text_->content.data() + text_->content.size()});
    const std::string_view found = there.word();
    if (!found.empty()) there.fail(fmt::format("expected {}, but found \"{}\"", wanted, printable(found, 40)));
    there.fail(
        fmt::format("expected {}, but the {}", wanted, there.rest().empty() ? "file is cut short" : "line ends"));
}

}  // namespace pinhole::model
