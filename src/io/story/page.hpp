// What the parts of a pixel's story share: a page that wraps its lines, and the way that numbers are written.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "pinhole/explain.hpp"

namespace pinhole::story {

class Page {
public:
    /// Spaces at the start indent it. What does not fit goes on below, but never breaks a number's brackets.
    template <class... Values>
    void say(fmt::format_string<Values...> form, Values&&... values) {
        add(fmt::format(form, std::forward<Values>(values)...));
    }
    /// After an empty line, and underlined.
    void heading(const std::string& title);

    std::string text;

private:
    void add(std::string_view paragraph);
};

/// Enough digits to follow with a calculator.
constexpr int usual_digits = 5;

std::string number(double value, int digits = usual_digits);
/// In brackets if it is negative, to stand after an operator.
std::string term(double value);
/// A position on the screen, to the thousandth of a pixel.
std::string pixels(double value);
std::string shown(const Vec2f& on_screen);
std::string shown(const Vec3& vector, int digits = usual_digits);
std::string shown(const Vec3f& vector);
/// Red, green and blue.
std::string shown(const Color& color);
std::string shown(const Pixel& bytes);
/// Such as `object 2 "arm", face 5`.
std::string label_of(const FaceStory& face);

/// Every stage of the pipeline, with its formulas.
void tell_in_full(Page& page, const Explanation& told, const FaceStory& face);
/// Where its corners land, and the numbers that settle its fate.
void tell_briefly(Page& page, const Explanation& told, const FaceStory& face);
/// From the light to the color, for one triangle over the pixel.
void tell_shading(Page& page, const Explanation& told, const FaceStory& face, const FillStory& fill);

/// a, b, c and so on.
inline char letter_of(std::size_t corner) { return static_cast<char>('a' + corner); }
/// A polygon's story stops after this many corners.
constexpr std::size_t most_corners_shown = 8;

}  // namespace pinhole::story
