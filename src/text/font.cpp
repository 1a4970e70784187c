#include "text/font.hpp"

#include <algorithm>
#include <array>

#include "geometry/vector.hpp"
#include "mesh/curves.hpp"
#include "pinhole/shapes.hpp"

namespace pinhole::font {
namespace {

struct Glyph {
    std::string_view characters;  ///< All that look like this.
    std::string_view path;        ///< As in SVG.
};

constexpr std::string_view box = "M0 0V14H8V0Z";

// clang-format off
constexpr auto glyphs = std::to_array<Glyph>({
    {" \u00a0", ""},
    {"!", "M4 14V5M4 0V.6"},
    {"\"“”", "M2 14V10M6 14V10"},
    {"#", "M3 14L1 0M7 14L5 0M0 10H8M0 4H8"},
    {"$", "M8 11Q7 13 4 13Q0 13 0 10Q0 8 4 7T8 4Q8 1 4 1Q1 1 0 3M4 16V-2"},
    {"%", "M0 2L8 12M2 14Q0 14 0 12T2 10T4 12T2 14M6 4Q4 4 4 2T6 0T8 2T6 4"},
    {"&", "M8 0L2 9Q0 14 3.5 14Q6 14 5.5 11Q5 9 2 7Q0 5.5 0 3.5Q0 0 3 0Q7 0 8 6"},
    {"'‘’", "M4 14V10"},
    {"(", "M6 15Q2 11 2 6T6 -3"},
    {")", "M2 15Q6 11 6 6T2 -3"},
    {"*", "M4 14V6M0.5 12L7.5 8M7.5 12L0.5 8"},
    {"+", "M0 7H8M4 11V3"},
    {",", "M4 1V0L2.5 -3"},
    {"-\u00ad", "M1 7H7"},
    {".", "M4 0V.6"},
    {"/", "M0.5 -1L7.5 15"},
    {"0", "M4 0Q0 0 0 6V8Q0 14 4 14T8 8V6Q8 0 4 0M1 3L7 11"},
    {"1", "M0.5 11L4 14V0M0 0H8"},
    {"2", "M0 11Q1 14 4 14Q8 14 8 10.5Q8 8 5 5.5L0 0H8"},
    {"3", "M0 12Q1 14 4 14Q7.5 14 7.5 11Q7.5 7 3 7Q8 7 8 4Q8 0 4 0Q1 0 0 2"},
    {"4", "M6 0V14L0 4H8"},
    {"5", "M7.5 14H1L0.5 8Q2 9 4 9Q8 9 8 4.5T4 0Q1 0 0 2"},
    {"6", "M7 13Q6 14 4.5 14Q0 14 0 7V5Q0 0 4 0T8 4.5T4 9Q1 9 0 6"},
    {"7", "M0 14H8L3 0"},
    {"8", "M4 7Q0.5 8 0.5 11Q0.5 14 4 14T7.5 11Q7.5 8 4 7T0 3.5Q0 0 4 0T8 3.5Q8 6 4 7"},
    {"9", "M1 1Q2 0 3.5 0Q8 0 8 7V9Q8 14 4 14T0 9.5T4 5Q7 5 8 8"},
    {":", "M4 0V.6M4 10V9.4"},
    {";", "M4 1V0L2.5 -3M4 10V9.4"},
    {"<", "M8 12L0 7L8 2"},
    {"=", "M0 10H8M0 4H8"},
    {">", "M0 12L8 7L0 2"},
    {"?", "M0 11Q1 14 4 14Q8 14 8 11Q8 9 6 8T4 4.5M4 0V.6"},
    {"@", "M8 3V9Q8 14 4 14T0 8V4Q0 -2 5 -2H7M8 10H6Q3.5 10 3.5 6.5T6 3H8"},
    {"A", "M0 0L4 14L8 0M1.2 4H6.8"},
    {"B", "M0 7H4Q8 7 8 3.5T4 0H0V14H4Q7.5 14 7.5 10.5T4 7"},
    {"C", "M8 12Q7 14 4.5 14Q0 14 0 8V6Q0 0 4.5 0Q7 0 8 2"},
    {"D", "M0 0V14H3Q8 14 8 8V6Q8 0 3 0Z"},
    {"E", "M8 14H0V0H8M0 7H7"},
    {"F", "M8 14H0V0M0 7H7"},
    {"G", "M8 12Q7 14 4.5 14Q0 14 0 8V6Q0 0 4.5 0Q7 0 8 1.5V7H4.5"},
    {"H", "M0 0V14M8 0V14M0 7H8"},
    {"I", "M1 14H7M4 14V0M1 0H7"},
    {"J", "M3 14H8V4Q8 0 4 0Q1 0 0 2.5"},
    {"K", "M0 0V14M8 14L0 5M2.7 8L8 0"},
    {"L", "M0 14V0H8"},
    {"M", "M0 0V14L4 5L8 14V0"},
    {"N", "M0 0V14L8 0V14"},
    {"O", "M4 0Q0 0 0 5V9Q0 14 4 14T8 9V5Q8 0 4 0"},
    {"P", "M0 0V14H4Q8 14 8 10.5T4 7H0"},
    {"Q", "M4 0Q0 0 0 5V9Q0 14 4 14T8 9V5Q8 0 4 0M4.5 3L8 -2"},
    {"R", "M0 0V14H4Q8 14 8 10.5T4 7H0M4 7L8 0"},
    {"S", "M7.5 12Q6.5 14 4 14Q0 14 0 10.7Q0 8 4 7T8 3.5Q8 0 4 0Q1 0 0 2.5"},
    {"T", "M0 14H8M4 14V0"},
    {"U", "M0 14V4Q0 0 4 0T8 4V14"},
    {"V", "M0 14L4 0L8 14"},
    {"W", "M0 14L1.3 0L4 9L6.7 0L8 14"},
    {"X", "M0 0L8 14M0 14L8 0"},
    {"Y", "M0 14L4 6.5L8 14M4 6.5V0"},
    {"Z", "M0 14H8L0 0H8"},
    {"[", "M7 15H4V-3H7"},
    {"\\", "M0.5 15L7.5 -1"},
    {"]", "M1 15H4V-3H1"},
    {"^", "M0.5 9L4 14L7.5 9"},
    {"_", "M-1 -4H9"},
    {"`", "M2.5 15.5L5 13"},
    {"a", "M1 9Q2 10 4 10Q8 10 8 7V0M8 5.5H4Q0 5.5 0 2.7Q0 0 3.3 0Q6.5 0 8 2.5"},
    {"b", "M0 14V0M0 7Q1 10 4 10Q8 10 8 5T4 0Q1 0 0 3"},
    {"c", "M7.5 8.5Q6.5 10 4.5 10Q0 10 0 5T4.5 0Q6.5 0 7.5 1.5"},
    {"d", "M8 14V0M8 7Q7 10 4 10Q0 10 0 5T4 0Q7 0 8 3"},
    {"e", "M0 5.5H8Q8 10 4 10T0 5T4.5 0Q6.5 0 7.5 1"},
    {"f", "M8 14H6.5Q4 14 4 11V0M0.5 10H8"},
    {"g", "M8 10V0Q8 -4 4 -4Q2 -4 1 -3M8 7Q7 10 4 10Q0 10 0 5T4 0Q7 0 8 3"},
    {"h", "M0 14V0M0 7Q1.5 10 4.5 10Q8 10 8 6.5V0"},
    {"i", "M1 10H4V0M0 0H8M4 14V14.6"},
    {"ı", "M1 10H4V0M0 0H8"},
    {"j", "M1 10H4V-1Q4 -4 1 -4H0M4 14V14.6"},
    {"k", "M0 14V0M7 10L0 3.5M2.7 6L8 0"},
    {"l", "M0.5 14H4V2.5Q4 0 6.5 0H8"},
    {"m", "M0 0V10M0 8.5Q1 10 2.3 10Q4 10 4 8V0M4 8.5Q5 10 6.3 10Q8 10 8 8V0"},
    {"n", "M0 10V0M0 7Q1.5 10 4.5 10Q8 10 8 6.5V0"},
    {"o", "M4 0Q0 0 0 5T4 10T8 5T4 0"},
    {"p", "M0 10V-4M0 7Q1 10 4 10Q8 10 8 5T4 0Q1 0 0 3"},
    {"q", "M8 10V-4M8 7Q7 10 4 10Q0 10 0 5T4 0Q7 0 8 3"},
    {"r", "M0 10V0M0 6Q1.5 10 5 10Q7 10 7.5 9"},
    {"s", "M7.5 8.8Q6.5 10 4 10Q0.3 10 0.3 7.6Q0.3 5.7 4 5.2T8 2.6Q8 0 4 0Q1 0 0 1.5"},
    {"t", "M4 13.5V2.5Q4 0 6.5 0H8M0.5 10H8"},
    {"u", "M8 10V0M8 3Q6.5 0 3.5 0Q0 0 0 3.5V10"},
    {"v", "M0 10L4 0L8 10"},
    {"w", "M0 10L1.7 0L4 7L6.3 0L8 10"},
    {"x", "M0 0L8 10M0 10L8 0"},
    {"y", "M0 10L4.2 0M8 10L3.5 -2Q2.7 -4 0.5 -4"},
    {"z", "M0 10H8L0 0H8"},
    {"{", "M7 15Q4 15 4 12V9Q4 6 1 6Q4 6 4 3V0Q4 -3 7 -3"},
    {"|", "M4 15V-4"},
    {"}", "M1 15Q4 15 4 12V9Q4 6 7 6Q4 6 4 3V0Q4 -3 1 -3"},
    {"~", "M0 6Q2 9.5 4 7T8 8"},

    {"¡", "M4 -4V5M4 10V9.4"},
    {"¢", "M7.5 10Q6.5 11.5 4.5 11.5Q0 11.5 0 7T4.5 2.5Q6.5 2.5 7.5 4M4 14V0"},
    {"£", "M8 12.5Q7.3 14 5.5 14Q2.5 14 2.5 10.5V3Q2.5 1 0 0H8M0 7H6"},
    {"¤", "M4 4Q1 4 1 7T4 10T7 7T4 4M0 3L1.7 4.7M8 3L6.3 4.7M0 11L1.7 9.3M8 11L6.3 9.3"},
    {"¥", "M0 14L4 7L8 14M4 7V0M1 7H7M1 4H7"},
    {"¦", "M4 15V8M4 3V-4"},
    {"§", "M7 13Q6 14 4 14Q1 14 1 12T4.5 8.5T8 5.5Q8 4 6 3.3M1 -1Q2 -2 4 -2Q7 -2 7 0T3.5 3.5T0 6.5Q0 8 2.6 9.5"},
    {"¨", "M1.5 14V14.6M6.5 14V14.6"},
    {"©", "M4 0Q-1 0 -1 7T4 14T9 7T4 0M6 9.5Q2 11.5 2 7T6 4.5"},
    {"ª", "M2 14H4Q6.5 14 6.5 12V8H3Q1.5 8 1.5 9.5T4 11H6.5M1.5 4H6.5"},
    {"«", "M3.5 9L0 5L3.5 1M8 9L4.5 5L8 1"},
    {"¬", "M0 7H8V3"},
    {"®", "M4 0Q-1 0 -1 7T4 14T9 7T4 0M2.3 4V10H4Q6 10 6 8.5T4 7H2.3M4 7L6 4"},
    {"¯", "M1 14H7"},
    {"°", "M4 8.5Q1.3 8.5 1.3 11.2Q1.3 14 4 14T6.7 11.2Q6.7 8.5 4 8.5"},
    {"±", "M0 7H8M4 11V3M0 0H8"},
    {"²", "M1.5 12.5Q2 14 4 14Q7.5 14 5.5 10.5L1.5 7H6.5"},
    {"³", "M1.5 14H6.5L3.5 11Q6.5 11 6.5 9T4 7H1.5"},
    {"´", "M5.5 15.5L3 13"},
    {"µμ", "M8 10V0M8 3Q6.5 0 3.5 0Q0 0 0 3.5M0 10V-4"},
    {"¶", "M8 -2V14H3.5Q0 14 0 10.5T4 7M4 14V-2"},
    {"·•", "M4 6.7V7.3"},
    {"¸", "M4 0V-1.5Q8 -4 2.5 -4"},
    {"¹", "M2 12.5L4 14V7"},
    {"º", "M4 8Q1.5 8 1.5 11T4 14T6.5 11T4 8M1.5 4H6.5"},
    {"»", "M0 9L3.5 5L0 1M4.5 9L8 5L4.5 1"},
    {"¼", "M0 14L1.5 15V9M0 4L8 10M7 -2V5L3 0H8"},
    {"½", "M0 14L1.5 15V9M0 4L8 10M4 3.5Q6 5.5 7.5 4T4 -2H8"},
    {"¾", "M0 15H3.5L1.5 12.5Q4 12.5 3.5 10.5T0 9M0 4L8 10M7 -2V5L3 0H8"},
    {"¿", "M8 -1Q7 -4 4 -4Q0 -4 0 -1Q0 1 2 2T4 5.5M4 10V9.4"},
    {"Æ", "M0 0L3 14H8M4 14V0H8M4 7H8M1 4H4"},
    {"Ð", "M1 0V14H3Q8 14 8 8V6Q8 0 3 0ZM-1 7H4"},
    {"×", "M0.5 3L7.5 11M0.5 11L7.5 3"},
    {"Ø", "M4 0Q0 0 0 5V9Q0 14 4 14T8 9V5Q8 0 4 0M0 -1L8 15"},
    {"Þ", "M0 0V14M0 10H4Q8 10 8 7T4 4H0"},
    {"ß", "M0 0V10Q0 14 3.5 14Q7 14 7 11Q7 8.5 4 8Q8 7 8 3.5Q8 0 5 0H3.5"},
    {"æ", "M0.5 10H2Q4 10 4 7V3Q4 0 2 0T0 2.7Q0 5.5 3 5.5H8Q8 10 6 10T4 7M4 3Q4 0 6 0H8"},
    {"ð", "M2 14Q8 11 8 5Q8 0 4 0T0 4.5T4 9Q6.5 9 7.8 7M2.5 11.3L7 13.7"},
    {"÷", "M0 7H8M4 11.4V12M4 2V2.6"},
    {"ø", "M4 0Q0 0 0 5T4 10T8 5T4 0M0 -1L8 11"},
    {"þ", "M0 14V-4M0 7Q1 10 4 10Q8 10 8 5T4 0Q1 0 0 3"},

    {"–—−", "M0 7H8"},
    {"…", "M0 0V.6M4 0V.6M8 0V.6"},
    {"€", "M8 13Q7 14 5.5 14Q1.5 14 1.5 7T5.5 0Q7 0 8 1M-0.5 9H6M-0.5 5H5.5"},
});
// clang-format on

struct Accent {
    std::string_view mark;      ///< As it follows a letter.
    std::string_view accented;  ///< Letters that come with it, of two bytes each,
    std::string_view bare;      ///< and the same without.
    std::string_view path;      ///< For a small letter.
    bool is_above = true;
};

constexpr auto accents = std::to_array<Accent>({
    {"\u0300", "ÀÈÌÒÙàèìòù", "AEIOUaeiou", "M2.5 15L5 13"},
    {"\u0301", "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeiouy", "M5.5 15L3 13"},
    {"\u0302", "ÂÊÎÔÛâêîôû", "AEIOUaeiou", "M1.5 13L4 15L6.5 13"},
    {"\u0303", "ÃÑÕãñõ", "ANOano", "M0.5 13.3Q2 16 4 14T7.5 14.7"},
    {"\u0308", "ÄËÏÖÜäëïöüÿ", "AEIOUaeiouy", "M1.5 14V14.6M6.5 14V14.6"},
    {"\u030a", "Åå", "Aa", "M4 12Q2 12 2 13.6T4 15.2T6 13.6T4 12"},
    {"\u0327", "Çç", "Cc", "M4 0V-1.5Q8 -4 2.5 -4", false},
});

void add_path(std::string_view path, double rise, std::vector<Segment>& segments) {
    if (path.empty()) return;
    constexpr int steps = 12;
    const Mesh mesh = svg_path(path);
    const MeshData& curves = mesh.data();
    for (std::size_t first = 0; first < curves.indices.size(); first += 4) {
        const auto point_at = [&](int step) {
            const std::array<double, 4> shares = control_shares(static_cast<double>(step) / steps);
            Vec3 point = curves.origin;
            for (int k = 0; k < 4; ++k)
                point = point + to_double(curves.positions[curves.indices[first + k]]) * shares[k];
            return Vec2{point.x, point.y + rise};
        };
        for (int step = 0; step < steps; ++step) segments.push_back({point_at(step), point_at(step + 1)});
    }
}

/// A stray byte counts as a character.
std::string_view first_code_point(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    std::size_t size = 1;
    while (byte(0) >= 0xc0 && size < std::min<std::size_t>(text.size(), 4) && (byte(size) & 0xc0) == 0x80) ++size;
    return text.substr(0, size);
}

/// Where the code point starts in a list of them, or npos.
std::size_t find_in(std::string_view list, std::string_view code_point) {
    for (std::size_t at = 0; at < list.size(); at += first_code_point(list.substr(at)).size()) {
        if (first_code_point(list.substr(at)) == code_point) return at;
    }
    return std::string_view::npos;
}

std::string_view path_of(std::string_view code_point) {
    const auto has_it = [&](const Glyph& glyph) {
        return find_in(glyph.characters, code_point) != std::string_view::npos;
    };
    const auto* glyph = std::ranges::find_if(glyphs, has_it);
    return glyph == glyphs.end() ? box : glyph->path;
}

}  // namespace

std::string_view first_character(std::string_view text) {
    const std::size_t size = first_code_point(text).size();
    for (const Accent& accent : accents) {
        if (text[0] >= 'A' && text.substr(size).starts_with(accent.mark))
            return text.substr(0, size + accent.mark.size());
    }
    return text.substr(0, size);
}

std::vector<Segment> segments_of(std::string_view character) {
    std::vector<Segment> segments;
    std::string_view letter = first_code_point(character);
    for (const Accent& accent : accents) {
        const std::size_t at = find_in(accent.accented, letter);
        if (at != std::string_view::npos) {
            letter = accent.bare.substr(at / 2, 1);
        } else if (!character.ends_with(accent.mark)) {
            continue;
        }
        const bool is_capital = letter >= "A" && letter <= "Z";
        add_path(accent.path, accent.is_above && is_capital ? cap_height - x_height : 0, segments);
        if (letter == "i") letter = "ı";
    }
    add_path(path_of(letter), 0, segments);
    return segments;
}

}  // namespace pinhole::font
