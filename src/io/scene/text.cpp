#include "io/scene/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "io/scene/description.hpp"

namespace pinhole {

std::string message_at(const std::filesystem::path& source, std::uint32_t line, std::string_view cause) {
    return line == 0 ? fmt::format("{}: {}", source.string(), cause)
                     : fmt::format("{}:{}: {}", source.string(), line, cause);
}

namespace scene_file {
namespace {

constexpr std::size_t longest_excerpt = 60;

/// Letters added, dropped, changed or swapped with a neighbour. Capitals count as their small letters.
std::size_t edits_between(std::string_view a, std::string_view b) {
    const auto small = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto match = [&](std::size_t i, std::size_t k) { return small(a[i - 1]) == small(b[k - 1]); };
    std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t k = 0; k <= b.size(); ++k) {
            std::size_t& here = edits[i][k] = i + k;
            if (i == 0 || k == 0) continue;
            here = std::min({edits[i - 1][k] + 1, edits[i][k - 1] + 1, edits[i - 1][k - 1] + (match(i, k) ? 0 : 1)});
            if (i > 1 && k > 1 && match(i, k - 1) && match(i - 1, k)) here = std::min(here, edits[i - 2][k - 2] + 1);
        }
    }
    return edits.back().back();
}

/// The last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool is_long = text.substr(start, 3) == std::string(3, quote);
    const std::string_view mark = text.substr(start, is_long ? 3 : 1);
    for (std::size_t at = start + mark.size(); at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (text[at] == quote && text.substr(at, mark.size()) == mark) {
            // A long string may end in quotes of its own.
            return is_long ? std::min(text.find_first_not_of(quote, at), text.size()) - 1 : at;
        }
    }
    return text.size();
}

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7f) {
            result += fmt::format("\\u{:04X}", byte);
            continue;
        }
        if (letter == '"' || letter == '\\') result += '\\';
        result += letter;
    }
    return result + '"';
}

std::string excerpt(std::string_view text) {
    if (text.size() <= longest_excerpt) return in_quotes(text);
    std::size_t end = longest_excerpt;
    while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // not in the middle of a character
    return in_quotes(text.substr(0, end)) + "...";
}

std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> words) {
    typed = typed.substr(0, longest_excerpt);
    // As a share of the longer word, or the shortest words would be nearest to everything.
    return *std::ranges::min_element(words, {}, [typed](std::string_view word) {
        return static_cast<double>(edits_between(typed, word)) /
               static_cast<double>(std::max({typed.size(), word.size(), std::size_t{1}}));
    });
}

std::optional<std::uint32_t> line_nested_too_deep(std::string_view text) {
    std::vector<int> depth_at_bracket{0};
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        switch (text[at]) {
            case '#': at = std::min(text.find('\n', at), text.size()) - 1; break;
            case '"':
            case '\'': at = end_of_string(text, at); break;
            case '.': ++depth; break;
            case '[':
            case '{': depth_at_bracket.push_back(++depth); break;
            case ']':
            case '}':
                if (depth_at_bracket.size() > 1) depth_at_bracket.pop_back();
                [[fallthrough]];
            case ',':
            case '\n': depth = depth_at_bracket.back(); break;
            default: break;
        }
        if (depth >= limits::nesting)
            return static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n'));
    }
    return std::nullopt;
}

bool has_comment(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '#') return true;
        if (text[at] == '"' || text[at] == '\'') at = end_of_string(text, at);
    }
    return false;
}

}  // namespace scene_file
}  // namespace pinhole
