#include "io/model/mtl_map.hpp"

#include <algorithm>
#include <array>

namespace pinhole::model {
namespace {

/// What an option of a map takes: up to three numbers, of which the third is for 3D textures.
Vec2 read_pair(Scanner& line, double by_default) {
    std::array<double, 3> values{by_default, by_default, 0};
    for (std::size_t i = 0; i < values.size() && parse_number(line.peek_word()); ++i) values[i] = line.finite_number();
    return {values[0], values[1]};
}

/// Reads one option of a map, if that is what comes next.
bool read_map_option(Scanner& line, MapStatement& map) {
    constexpr std::array<std::string_view, 9> with_one_value{"-blendu", "-blendv",  "-boost",  "-cc",  "-colorspace",
                                                             "-halo",   "-imfchan", "-texres", "-type"};
    const Scanner before = line;
    const std::string_view option = line.word();
    if (is_keyword(option, "-o")) {
        map.uv_transform.offset = read_pair(line, 0);
    } else if (is_keyword(option, "-s")) {
        const Vec2 scale = read_pair(line, 1);
        map.uv_transform.u_axis.x = scale.x;
        map.uv_transform.v_axis.y = scale.y;
    } else if (is_keyword(option, "-t") || is_keyword(option, "-mm")) {
        read_pair(line, 0);
    } else if (is_keyword(option, "-bm")) {
        if (parse_number(line.peek_word())) map.bump_scale = static_cast<float>(line.finite_number());
    } else if (is_keyword(option, "-clamp")) {
        map.wrap = is_keyword(line.word(), "on") ? Wrap::clamp : Wrap::repeat;
    } else if (std::ranges::any_of(with_one_value, [&](auto known) { return is_keyword(option, known); })) {
        line.word();
    } else {
        line = before;
        return false;
    }
    return true;
}

bool has_extension(std::string_view name) {
    const std::size_t last_mark = name.find_last_of("./\\");
    return last_mark != std::string_view::npos && name[last_mark] == '.';
}

/// The file's name, between the options. Only after an extension can it end early: "wood #2.png" is one name.
std::string_view read_map_name(Scanner& line, MapStatement& map) {
    while (read_map_option(line, map)) {
    }
    const std::string_view whole = Scanner(line).rest_of_line();
    for (std::string_view word = line.word(); !word.empty(); word = line.word()) {
        if (!has_extension(word) || (line.more_on_line() && !read_map_option(line, map))) continue;
        while (read_map_option(line, map)) {
        }
        return {whole.data(), word.data() + word.size()};
    }
    return whole;
}

}  // namespace

MapStatement read_map_statement(Scanner& line) {
    MapStatement map;
    map.name = read_map_name(line, map);
    if (map.name == ".") map.name = {};
    return map;
}

}  // namespace pinhole::model
