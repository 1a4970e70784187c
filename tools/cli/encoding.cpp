#include "encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "pinhole/io.hpp"
#include "values.hpp"

namespace pinhole::cli {

Format parse_format(const std::string& text) {
    return text == "jpg" ? Format::jpeg : static_cast<Format>(parse_word(text, {"png", "jpeg", "webp", "rgba"}));
}

Format format_for(const std::string& path, std::optional<Format> asked_for) {
    const std::string extension = extension_of(path);
    for (const char* known : {".png", ".jpg", ".jpeg", ".webp", ".rgba"}) {
        if (extension != known) continue;
        const Format promised = parse_format(extension.substr(1));
        if (asked_for.value_or(promised) == promised) return promised;
        throw Error(fmt::format("--format: {} promises another format", path));
    }
    return asked_for.value_or(Format::png);
}

Bytes encode(const Image& image, Format format, std::optional<int> quality) {
    if (format == Format::webp) return encode_webp(image, quality);
    if (format == Format::jpeg) return quality ? encode_jpeg(image, *quality) : encode_jpeg(image);
    return encode_png(image);
}

Bytes encode_depth(const Survey& survey) { return encode_pfm(survey.depth, survey.width, survey.height); }

Bytes encode_ids(const Survey& survey) {
    constexpr std::uint32_t most = std::numeric_limits<std::uint16_t>::max();
    if (*std::max_element(survey.objects.begin(), survey.objects.end()) > most) {
        throw Error(fmt::format("--ids is 16 bits deep, so it has a limit of {} objects", most));
    }
    const std::vector<std::uint16_t> ids(survey.objects.begin(), survey.objects.end());
    return encode_gray_png(ids, survey.width, survey.height);
}

Bytes encode_normals(const Survey& survey) {
    const auto level = [](float n) { return static_cast<std::uint8_t>(std::clamp(n * 127.5F + 128, 0.0F, 255.0F)); };
    Image image(survey.width, survey.height);
    std::ranges::transform(survey.normals, image.pixels().begin(), [&](const Vec3f& n) {
        const bool is_face = n.x * n.x + n.y * n.y + n.z * n.z > 0;
        return is_face ? Pixel{level(n.x), level(n.y), level(n.z), 255} : Pixel{};
    });
    return encode_png(image);
}

}  // namespace pinhole::cli
