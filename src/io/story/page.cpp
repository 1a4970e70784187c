#include "io/story/page.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "geometry/vector.hpp"
#include "io/story/words.hpp"

namespace pinhole::story {
namespace {

/// Whether the space at `at` stands between the numbers of a vector or a color.
bool is_within_vector(std::string_view text, std::size_t at) {
    const std::size_t before = text.find_last_not_of("0123456789.,+-e ", at),
                      after = text.find_first_not_of("0123456789.,+-e ", at);
    return before != std::string_view::npos && after != std::string_view::npos && text[before] == '(' &&
           text[after] == ')' && text[at - 1] == ',';
}

/// The best space within `room`, and the last of equally good ones. A sentence breaks anywhere but in a vector or at
/// an equals sign. A
/// formula breaks before an equals sign, or else as far outside its brackets as it can, and there before a sign.
std::size_t place_to_break(std::string_view text, std::size_t room, bool is_sentence) {
    std::size_t best = text.find(' ', room);
    int depth = 0, least_harm = std::numeric_limits<int>::max();
    for (std::size_t i = 1; i <= room; ++i) {
        depth += static_cast<int>(text[i - 1] == '(') - static_cast<int>(text[i - 1] == ')');
        if (text[i] != ' ') continue;
        const std::string_view next = text.substr(i + 1, 2);
        int harm = 0;
        if (is_within_vector(text, i) || text[i - 1] == '=' || (is_sentence ? next == "= " : text.find(' ') == i)) {
            harm = 100;
        } else if (!is_sentence && next != "= ") {
            const bool is_sum = next == "+ " || next == "- " || next == "->";
            const bool is_product = next == "* " || next == "/ ";
            harm = 4 * std::max(depth, 0) +
                   (is_sum || text[i - 1] == ',' || text[i - 1] == ':' ? 1
                    : is_product                                       ? 2
                                                                       : 3) +
                   (i < room / 3 ? 8 : 0);
        }
        if (harm <= least_harm) least_harm = harm, best = i;
    }
    return best;
}

/// Quotes and control characters are escaped as in JSON. Any other letter stays as it was typed.
std::string quoted_name(const std::string& name) {
    return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void Page::add(std::string_view paragraph) {
    std::string& text = chapters.back().text;
    std::size_t indent = std::min(paragraph.find_first_not_of(' '), paragraph.size());
    paragraph.remove_prefix(indent);
    const bool is_sentence = paragraph.ends_with('.') || paragraph.ends_with(':');
    const std::size_t later_indent = indent + (is_sentence ? 0 : 4);
    while (true) {
        const std::size_t room = columns_ - std::min(indent, columns_ / 2);
        const std::size_t end =
            paragraph.size() <= room ? paragraph.size() : place_to_break(paragraph, room, is_sentence);
        text.append(columns_ - room, ' ').append(paragraph.substr(0, end)) += '\n';
        if (end >= paragraph.size()) return;
        paragraph.remove_prefix(end + 1);
        indent = later_indent + (is_sentence || paragraph.starts_with("= ") ? 0 : 2);
    }
}

// Adding 0 turns -0 into 0.
std::string number(double value, int digits) { return fmt::format("{:.{}g}", value + 0.0, digits); }

std::string pixels(double value) { return number(std::round(value * 1000) / 1000, 9); }

std::string shown(const Vec2f& on_screen) { return fmt::format("({}, {})", pixels(on_screen.x), pixels(on_screen.y)); }

std::string shown(const Vec3& vector, int digits) {
    // What is this much smaller than its neighbours is rounding, and would only puzzle.
    const double noise = length(vector) * std::pow(10.0, -digits - 1);
    const auto part = [&](double value) { return number(std::abs(value) < noise ? 0 : value, digits); };
    return fmt::format("({}, {}, {})", part(vector.x), part(vector.y), part(vector.z));
}

std::string shown(const Vec3f& vector) { return shown(to_double(vector)); }

std::string shown(const Color& color) { return shown(Vec3{color.r, color.g, color.b}); }

std::string shown(const Pixel& bytes) { return fmt::format("({}, {}, {}, {})", bytes.r, bytes.g, bytes.b, bytes.a); }

std::string label_of(const Blocker& blocker) {
    return label_of(FaceStory{.object = blocker.object, .name = blocker.name, .face = blocker.face});
}

std::string label_of(const FaceStory& face) {
    return fmt::format("object {}{}, {} {}", face.object, face.name.empty() ? "" : " " + quoted_name(face.name),
                       face.is_edge ? "an edge of face" : word_for(face.primitive), face.face);
}

}  // namespace pinhole::story
