#include "io/model/3mf/properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "io/image/decode.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::three_mf {
namespace {

Color color_in(const Tag& tag, std::string_view attribute) {
    if (const auto color = parse_color(tag.text(attribute))) return *color;
    throw Error(fmt::format("\"{}\" is not a color such as #rrggbb", printable(tag.text(attribute), 40)));
}

Wrap wrap_of(std::optional<std::string_view> style) {
    return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
}

std::vector<std::size_t> indices_in(const Tag& tag, std::string_view attribute) {
    std::vector<std::size_t> indices;
    for (const double number : tag.numbers(attribute)) {
        if (number < 0 || number > UINT32_MAX) throw Error(fmt::format("{} holds the index {}", attribute, number));
        indices.push_back(static_cast<std::size_t>(number));
    }
    return indices;
}

Color mixed(const Color& under, const Color& over) {
    const auto mix = [&](float from, float to) { return from + (to - from) * over.a; };
    return {mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b), mix(under.a, 1)};
}

Color multiplied(const Color& p, const Color& q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a}; }

std::string backed_picture(std::string_view bytes, const Color& backing) {
    Image image = decode_image(bytes);
    for (Pixel& pixel : image.pixels()) {
        const auto mix = [&](float under, int over) {
            return static_cast<std::uint8_t>((static_cast<int>(under * 255) * (255 - pixel.a) + over * pixel.a + 127) /
                                             255);
        };
        pixel = {mix(backing.r, pixel.r), mix(backing.g, pixel.g), mix(backing.b, pixel.b), 255};
    }
    const std::vector<std::uint8_t> png = encode_png(image);
    return {png.begin(), png.end()};
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return {};
    if (text.size() == 7) bits = bits << 8 | 0xff;
    const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
    return Color{channel(24), channel(16), channel(8), channel(0)};
}

std::uint32_t Surfaces::add(Surface surface) {
    draft_.surfaces.push_back(surface);
    return draft_.surfaces.size() - 1;
}

std::uint32_t Surfaces::of_color(const Color& color) {
    if (color == no_color) return 0;
    const auto [known, is_new] = colored_.try_emplace({color.r, color.g, color.b, color.a});
    if (is_new) known->second = add({.color = color, .opacity = color.a});
    return known->second;
}

std::uint32_t Surfaces::of_texture(const Tag& texture2d) {
    const std::string_view path = texture2d.text("path");
    const auto [picture, is_new] = pictures_.try_emplace(Package::key_of(path), draft_.pictures.size());
    if (is_new) draft_.pictures.push_back({.name = std::string(path)});
    return add({.picture = picture->second,
                .wrap_u = wrap_of(texture2d.find("tilestyleu")),
                .wrap_v = wrap_of(texture2d.find("tilestylev")),
                .filter = texture2d.find("filter") == "nearest" ? Filter::nearest : Filter::trilinear,
                .alpha_cutoff = 0});
}

std::uint32_t Surfaces::over(std::uint32_t textured, const Color& color) {
    // Each takes a copy of the picture.
    constexpr std::size_t most_colors = 16;
    Surface surface = draft_.surfaces[textured];
    std::vector<Backed>& copies = backed_[*surface.picture];
    std::size_t number = std::ranges::find(copies, color, &Backed::color) - copies.begin();
    if (number == most_colors) number = 0;
    if (number == copies.size()) {
        copies.push_back({color, draft_.pictures.size()});
        draft_.pictures.push_back({.name = draft_.pictures[*surface.picture].name});
    }
    const auto [known, is_new] = copies[number].surfaces.try_emplace(textured);
    surface.picture = copies[number].picture;
    if (is_new) known->second = add(surface);
    return known->second;
}

void Surfaces::read_pictures(Package& package, const Source& source) {
    for (const auto& [key, number] : pictures_) {
        Picture& picture = draft_.pictures[number];
        if (!package.has(picture.name)) continue;
        picture.bytes = package.read(picture.name);
        try {
            for (const Backed& copy : backed_[number]) {
                draft_.pictures[copy.picture].bytes = backed_picture(picture.bytes, copy.color);
            }
        } catch (const Error& error) {
            source.fail(fmt::format("the texture \"{}\": {}", printable(picture.name), error.what()));
        }
    }
}

bool Properties::visit(const Tag& tag) {
    const std::string_view name = tag.name();
    if (name == "texture2d") textures_[tag.index("id")] = surfaces_.of_texture(tag);
    if (start_group(tag)) return true;
    if (group_ == nullptr) return false;
    if (name == "base") {
        Color color = tag.find("displaycolor") ? color_in(tag, "displaycolor") : Color{0.8F, 0.8F, 0.8F};
        // Some programs write an alpha of 0 for an opaque color.
        if (color.a == 0) color.a = 1;
        group_->entries.push_back({.color = color});
    } else if (name == "color") {
        group_->entries.push_back({.color = color_in(tag, "color")});
    } else if (name == "tex2coord") {
        const Vec2f uv{static_cast<float>(tag.number("u")), static_cast<float>(tag.number("v"))};
        group_->entries.push_back({.uv = uv, .surface = surface_});
    } else if (name == "composite") {
        group_->entries.push_back(composite_of(tag));
    } else if (name == "multi") {
        group_->entries.push_back(layered(tag));
    }
    return false;
}

bool Properties::start_group(const Tag& tag) {
    constexpr std::size_t most_layers = 64;
    const std::string_view name = tag.name();
    Kind kind = Kind::materials;
    if (name == "colorgroup") {
        kind = Kind::colors;
    } else if (name == "texture2dgroup") {
        kind = Kind::textured;
        surface_ = textures_[tag.index("texid")];
    } else if (name == "compositematerials") {
        ingredients_.clear();
        for (const std::size_t index : indices_in(tag, "matindices")) {
            ingredients_.push_back(at(tag.index("matid"), index).color);
        }
    } else if (name == "multiproperties") {
        kind = Kind::layers;
        layers_ = indices_in(tag, "pids");
        if (layers_.size() > most_layers) throw Error(fmt::format("the limit is {} layers", most_layers));
        multiplies_.clear();
        for (const std::string_view method : words_of(tag.find("blendmethods").value_or(""))) {
            multiplies_.push_back(method == "multiply");
        }
        multiplies_.resize(layers_.size());
    } else if (name != "basematerials") {
        return false;
    }
    group_ = &(groups_[tag.index("id")] = Group{kind});
    return true;
}

Property Properties::entry_of(std::size_t group, std::size_t index) const {
    const auto found = groups_.find(group);
    if (found == groups_.end()) return {};
    const std::vector<Property>& entries = found->second.entries;
    if (index < entries.size()) return entries[index];
    throw Error(
        fmt::format("index {} is out of range: property group {} has {} entries", index, group, entries.size()));
}

Property Properties::at(std::size_t group, std::size_t index) const {
    Property property = entry_of(group, index);
    // A color's alpha only says how it covers the layers under it.
    if (property.color != no_color && property.color.a < 1 && groups_.at(group).kind == Kind::colors)
        property.color.a = 1;
    return property;
}

bool Properties::is_material(std::size_t group) const {
    const auto found = groups_.find(group);
    return found != groups_.end() && found->second.kind == Kind::materials;
}

/// Shares that are left out are 0, and if all are, the ingredients have equal shares.
Property Properties::composite_of(const Tag& tag) const {
    std::vector<double> shares = tag.numbers("values");
    shares.resize(std::min(shares.size(), ingredients_.size()));
    if (std::ranges::none_of(shares, [](double share) { return share > 0; })) {
        shares.assign(std::min<std::size_t>(ingredients_.size(), 256), 1);
    }
    std::array<double, 4> sum{};
    double total = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Color& c = ingredients_[i];
        const double share = c == no_color ? 0 : std::max(shares[i], 0.0);
        sum = {sum[0] + c.r * share, sum[1] + c.g * share, sum[2] + c.b * share, sum[3] + c.a * share};
        total += share;
    }
    if (total == 0) return {};
    const auto mean = [&](std::size_t channel) { return static_cast<float>(sum[channel] / total); };
    return {.color = {mean(0), mean(1), mean(2), mean(3)}};
}

/// The result is a color, or one texture times a color.
Property Properties::layered(const Tag& tag) {
    std::vector<std::size_t> indices = indices_in(tag, "pindices");
    indices.resize(layers_.size());
    Property sum = layers_.empty() ? Property{} : at(layers_[0], indices[0]);
    if (sum.color == no_color) sum.color = {};
    for (std::size_t i = 1; i < layers_.size(); ++i) {
        const Property layer = entry_of(layers_[i], indices[i]);
        const bool multiplies = multiplies_[i - 1];
        if (layer.surface != 0) {
            sum = multiplies ? Property{sum.color, layer.uv, layer.surface}
                             : Property{Color{}, layer.uv, surfaces_.over(layer.surface, sum.color)};
        } else if (layer.color != no_color) {
            sum.color = multiplies ? multiplied(sum.color, layer.color) : mixed(sum.color, layer.color);
            if (!multiplies && layer.color.a == 1) sum.surface = 0;
        }
    }
    return sum;
}

}  // namespace pinhole::model::three_mf
