#include "values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

namespace pinhole::cli {
namespace {

std::string_view trimmed(std::string_view text, std::string_view padding) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

template <class Number, class... Base>
bool read_all(std::string_view text, Number& number, Base... base) {
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return problem == std::errc{} && end == text.data() + text.size();
}

template <class Number>
Number parse_number(std::string_view text, std::string_view kind, Number least, Number most) {
    Number number{};
    if (read_all(trimmed(text, " "), number) && number >= least && number <= most) return number;
    throw Error(fmt::format("\"{}\" is not a {} from {} to {}", text, kind, least, most));
}

std::vector<float> hex_channels(std::string_view digits) {
    std::vector<float> channels;
    for (; !digits.empty(); digits.remove_prefix(2)) {
        std::uint8_t level = 0;
        if (digits.size() < 2 || !read_all(digits.substr(0, 2), level, 16)) return {};
        channels.push_back(static_cast<float>(level) / 255);
    }
    return channels;
}

std::vector<float> listed_channels(std::string_view list) {
    std::vector<float> channels;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = list.find(',', start);
        channels.push_back(static_cast<float>(parse_real(list.substr(start, end - start), 0, 1)));
    }
    return channels;
}

}  // namespace

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most) {
    return parse_number(text, "whole number", least, most);
}

double parse_real(std::string_view text, double least, double most) {
    return parse_number(text, "number", least, most);
}

Vector2<int> parse_pair(std::string_view text, std::string_view separators, std::string_view form, int least,
                        int most) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos) throw Error(fmt::format("\"{}\" does not have the form {}", text, form));
    return {static_cast<int>(parse_whole(text.substr(0, middle), least, most)),
            static_cast<int>(parse_whole(text.substr(middle + 1), least, most))};
}

Color parse_color(std::string_view text) {
    if (text == "transparent") return {0, 0, 0, 0};
    // A shell takes a bare # for the start of a comment, so it may be left out.
    const std::vector<float> channels = text.find(',') == std::string_view::npos
                                            ? hex_channels(text.substr(text.starts_with('#') ? 1 : 0))
                                            : listed_channels(trimmed(text, "[] "));
    if (channels.size() != 3 && channels.size() != 4) {
        throw Error(fmt::format("\"{}\" is not a color; write transparent, '#rrggbb', '#rrggbbaa' or r,g,b", text));
    }
    return {channels[0], channels[1], channels[2], channels.size() == 4 ? channels[3] : 1};
}

std::string extension_of(std::string_view path) {
    std::string extension = std::filesystem::path(path).extension();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension;
}

std::string parse_output(const std::string& text, const std::vector<std::string>& extensions) {
    if (std::error_code ignored; text.empty() || text.ends_with('/') || std::filesystem::is_directory(text, ignored)) {
        throw Error(fmt::format("\"{}\" is a folder; name a file in it", text));
    }
    constexpr std::string_view formats =
        ".png .webp .pfm .jpg .jpeg .gif .bmp .tga .tif .tiff .exr .hdr .ppm .avif .svg .pdf .mp4 .webm "
        ".toml .obj .mtl .stl .ply .gltf .glb .3mf .fbx .dae .3ds .off ";
    const std::string extension = extension_of(text);
    const bool is_known = !extension.empty() && formats.find(extension + ' ') != std::string_view::npos;
    if (is_known && std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
        throw Error(fmt::format("{}: this writes {}, not {}", text, fmt::join(extensions, " or "), extension));
    }
    return text;
}

std::size_t parse_word(std::string_view text, const std::vector<std::string>& words) {
    const auto found = std::find(words.begin(), words.end(), text);
    if (found == words.end()) throw Error(fmt::format("\"{}\" is not one of: {}", text, fmt::join(words, ", ")));
    return found - words.begin();
}

}  // namespace pinhole::cli
