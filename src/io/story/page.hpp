// What the parts of a pixel's story share: a page that wraps its lines, and the way that numbers are written.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "pinhole/explain.hpp"

namespace pinhole::story {

class Page {
public:
    explicit Page(std::size_t columns) : columns_(std::max<std::size_t>(columns, 24)) {}

    /// Spaces at the start indent it. What does not fit goes on below, but never breaks a number's brackets.
    template <class... Values>
    void say(fmt::format_string<Values...> form, Values&&... values) {
        add(fmt::format(form, std::forward<Values>(values)...));
    }
    void heading(std::string title) { chapters.push_back({std::move(title), "", 0}); }
    /// A part of the last heading's story.
    void stage(std::string title) { chapters.push_back({std::move(title), "", 1}); }

    std::vector<Chapter> chapters;

private:
    void add(std::string_view paragraph);

    std::size_t columns_;
};

/// Enough digits to follow with a calculator.
constexpr int usual_digits = 5;

std::string number(double value, int digits = usual_digits);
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
std::string label_of(const Blocker& blocker);

/// Every stage of the pipeline, with its formulas.
void tell_in_full(Page& page, const Explanation& told, const FaceStory& face);
/// Where its corners land, and the numbers that settle its fate.
void tell_briefly(Page& page, const Explanation& told, const FaceStory& face);
/// A line for each, up to `most`.
void tell_steps(Page& page, std::span<const Step> steps, std::size_t most);

/// A polygon's story stops after this many corners.
constexpr std::size_t most_corners_shown = 8;

}  // namespace pinhole::story
