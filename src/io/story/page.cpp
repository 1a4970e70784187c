#include "io/story/page.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "geometry/vector.hpp"
#include "io/story/words.hpp"

namespace pinhole::story {
namespace {

/// The last space within `room` that is outside brackets. A formula is best broken before its equals sign.
std::size_t place_to_break(std::string_view text, std::size_t room) {
    std::size_t any_space = text.find(' ', room), space = 0, equals = 0;
    int depth = 0;
    for (std::size_t i = 1; i <= room; ++i) {
        depth += static_cast<int>(text[i - 1] == '(') - static_cast<int>(text[i - 1] == ')');
        if (text[i] != ' ') continue;
        any_space = i;
        if (depth <= 0) space = i;
        if (depth <= 0 && text.substr(i).starts_with(" = ") && i > room / 3) equals = i;
    }
    return equals > 0 && !text.ends_with('.') ? equals : space > 0 ? space : any_space;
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
        const std::size_t room = columns_ - indent;
        const std::size_t end = paragraph.size() <= room ? paragraph.size() : place_to_break(paragraph, room);
        text.append(indent, ' ').append(paragraph.substr(0, end)) += '\n';
        if (end >= paragraph.size()) return;
        paragraph.remove_prefix(end + 1);
        indent = later_indent;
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

std::string label_of(const FaceStory& face) {
    return fmt::format("object {}{}, {} {}", face.object, face.name.empty() ? "" : " " + quoted_name(face.name),
                       face.is_edge ? "an edge of face" : word_for(face.primitive), face.face);
}

}  // namespace pinhole::story
