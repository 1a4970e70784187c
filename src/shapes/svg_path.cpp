// SVG path data, as cubic curves. Lines and quadratics become cubics exactly, and arcs very nearly.
#include <algorithm>
#include <charconv>
#include <limits>
#include <locale>
#include <sstream>
#include <string>

#include "geometry/angle.hpp"
#include "geometry/vector.hpp"
#include "pinhole/shapes.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

/// Infinity for a number that a double cannot hold.
double value_of(std::string_view digits) {
    double value = 0;
#ifdef __cpp_lib_to_chars
    const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
#else
    std::istringstream stream{std::string(digits)};
    stream.imbue(std::locale::classic());
    const bool fits = static_cast<bool>(stream >> value);
#endif
    return fits ? value : std::numeric_limits<double>::infinity();
}

/// The words of path data: letters, numbers and flags, with commas and white space wherever they are needed or not.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) { skip_gap(); }

    bool done() const { return at_ == text_.size(); }
    bool at_number() const { return !done() && (is_digit(at_) || std::string_view("+-.").find(text_[at_]) != npos); }

    char command() {
        if (std::string_view("MLHVQTCSAZmlhvqtcsaz").find(text_[at_]) == npos) {
            fail("expected one of the commands M L H V Q T C S A Z");
        }
        return take();
    }

    double number() {
        if (!at_number()) fail("expected a number");
        const bool negative = text_[at_] == '-';
        const std::size_t start = at_ + (negative || text_[at_] == '+' ? 1 : 0);
        if (!is_digit(start) && !(is_digit(start + 1) && text_[start] == '.')) fail("expected a number");
        const std::size_t end = end_of_number(start);
        const double value = value_of(text_.substr(start, end - start));
        if (value > std::numeric_limits<float>::max()) fail("a number is out of range");
        at_ = end;
        skip_gap();
        return negative ? -value : value;
    }

    /// One digit, which may touch the next word: `a1 1 0 011 1`.
    bool flag() {
        if (done() || (text_[at_] != '0' && text_[at_] != '1')) fail("expected an arc's flag, 0 or 1");
        return take() == '1';
    }

    [[noreturn]] void fail(const std::string& cause) const {
        std::string found;
        for (const char letter : text_.substr(at_, 12)) {
            if (letter < ' ' || letter > '~') break;
            found += letter;
        }
        throw Error(
            cause + " at character " + std::to_string(at_ + 1) +
            (done() ? ", where the path ends" : " of the path" + (found.empty() ? "" : " (\"" + found + "\")")));
    }

private:
    static constexpr std::size_t npos = std::string_view::npos;

    std::size_t end_of_number(std::size_t at) const {
        const auto is_one_of = [&](std::size_t i, std::string_view letters) {
            return i < text_.size() && letters.find(text_[i]) != npos;
        };
        const auto past_digits = [&](std::size_t i) {
            return std::min(text_.find_first_not_of("0123456789", i), text_.size());
        };
        at = past_digits(at);
        if (is_one_of(at, ".")) at = past_digits(at + 1);
        const std::size_t exponent = at + (is_one_of(at + 1, "+-") ? 2 : 1);
        return is_one_of(at, "eE") && is_digit(exponent) ? past_digits(exponent) : at;
    }

    bool is_digit(std::size_t at) const { return at < text_.size() && text_[at] >= '0' && text_[at] <= '9'; }
    void skip_gap() { at_ = std::min(text_.find_first_not_of(" ,\t\r\n\f", at_), text_.size()); }
    char take() {
        const char letter = text_[at_++];
        skip_gap();
        return letter;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

Vec3 quarter_turn(const Vec3& v) { return {-v.y, v.x, 0}; }

class Pen {
public:
    explicit Pen(std::string_view text) : words_(text) {}

    MeshData draw() && {
        if (words_.done()) throw Error("the path is empty");
        for (bool first = true; !words_.done(); first = false) {
            const Words before = words_;
            const char letter = words_.command();
            relative_ = letter >= 'a';
            char command = relative_ ? static_cast<char>(letter - 'a' + 'A') : letter;
            if (first && command != 'M') before.fail("expected M");
            // More numbers repeat the command, but after a move they draw lines.
            do {
                obey(command);
                last_command_ = command;
                if (command == 'M') command = 'L';
            } while (command != 'Z' && words_.at_number());
        }
        return std::move(mesh_);
    }

private:
    Vec3 point() {
        const Vec3 given{words_.number(), words_.number(), 0};
        return relative_ ? here_ + given : given;
    }

    /// The handle that continues the last curve smoothly, if that was drawn by one of `commands`.
    Vec3 mirrored_handle(std::string_view commands) const {
        return commands.find(last_command_) == std::string_view::npos ? here_ : here_ * 2 - handle_;
    }

    void obey(char command) {
        switch (command) {
            case 'M': here_ = start_ = point(); return;
            case 'L': return line_to(point());
            case 'H': return line_to({words_.number() + (relative_ ? here_.x : 0), here_.y, 0});
            case 'V': return line_to({here_.x, words_.number() + (relative_ ? here_.y : 0), 0});
            case 'Q': return quadratic_by(point());
            case 'T': return quadratic_by(mirrored_handle("QT"));
            case 'C': return cubic_by(point());
            case 'S': return cubic_by(mirrored_handle("CS"));
            case 'A': return arc();
            default:
                if (length(start_ - here_) > 0) line_to(start_);
        }
    }

    void curve_to(const Vec3& first_handle, const Vec3& second_handle, const Vec3& end) {
        for (const Vec3& p : {here_, first_handle, second_handle, end}) {
            mesh_.positions.push_back(to_float(p));
            if (!is_finite(mesh_.positions.back())) words_.fail("a curve is out of range");
        }
        here_ = end;
    }

    void line_to(const Vec3& end) { curve_to(here_, end, end); }

    void quadratic_by(const Vec3& handle) {
        handle_ = handle;
        const Vec3 end = point();
        curve_to(here_ + (handle_ - here_) * (2.0 / 3), end + (handle_ - end) * (2.0 / 3), end);
    }

    void cubic_by(const Vec3& first_handle) {
        handle_ = point();
        curve_to(first_handle, handle_, point());
    }

    /// Works in the space where the ellipse is the unit circle.
    void arc() {
        const Vec2 radii{std::abs(words_.number()), std::abs(words_.number())};
        const auto [sine, cosine] = sine_cosine(words_.number());
        const bool large = words_.flag();
        const double way = words_.flag() ? 1 : -1;
        const Vec3 end = point();
        if (length(end - here_) == 0) return;
        if (radii.x == 0 || radii.y == 0) return line_to(end);

        const Vec3 axis{cosine, sine, 0};
        const Vec3 back = (here_ - end) * 0.5;
        Vec3 half_chord{dot(back, axis) / radii.x, dot(back, quarter_turn(axis)) / radii.y, 0};
        const double growth = std::max(1.0, length(half_chord));  // radii that cannot span the chord grow to it
        half_chord = half_chord * (1 / growth);
        const Vec3 bulge = quarter_turn(unit(half_chord)) * way;
        const double sag = std::sqrt(std::max(0.0, 1 - dot(half_chord, half_chord)));
        const Vec3 centre = bulge * (large ? sag : -sag);
        Transform ellipse{.x = axis * (radii.x * growth), .y = quarter_turn(axis) * (radii.y * growth)};
        ellipse.origin = end + back + transform_direction(ellipse, centre);
        arc_between(ellipse, half_chord - centre, bulge, way);
        arc_between(ellipse, bulge, -half_chord - centre, way);
        mesh_.positions.back() = to_float(end);
        here_ = end;
    }

    /// From one unit vector to another, at most half a turn on. Halving needs no trigonometry.
    void arc_between(const Transform& ellipse, const Vec3& from, const Vec3& to, double way, int halvings = 2) {
        const Vec3 middle = unit(from + to + quarter_turn(from - to) * way);
        if (halvings > 0 && dot(from, to) < 0.7) {
            arc_between(ellipse, from, middle, way, halvings - 1);
            arc_between(ellipse, middle, to, way, halvings - 1);
            return;
        }
        const double reach = 4.0 / 3 * cross(from, middle).z / (1 + dot(from, middle));  // 4/3 tan(angle / 4)
        curve_to(transform_point(ellipse, from + quarter_turn(from) * reach),
                 transform_point(ellipse, to - quarter_turn(to) * reach), transform_point(ellipse, to));
    }

    Words words_;
    MeshData mesh_{.topology = Topology::curves};
    Vec3 here_{}, start_{}, handle_{};
    char last_command_ = 'M';
    bool relative_ = false;
};

}  // namespace

Mesh svg_path(std::string_view data) {
    const StandardFloatMode mode;
    return Mesh(Pen(data).draw());
}

}  // namespace pinhole
