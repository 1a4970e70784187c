#include "story_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <concepts>

#include "console.hpp"
#include "io/scene/keys.hpp"
#include "io/story/words.hpp"

namespace pinhole::cli {
namespace {

using Members = std::initializer_list<std::pair<const char*, std::string>>;

std::string json_object(Members members) {
    std::string text;
    for (const auto& [key, value] : members) text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", key, value);
    return "{" + text + "}";
}

std::string json_text(std::string_view name) {
    std::string text = "\"";
    for (const char c : printable(name))
        text += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return text + '"';
}

/// The overloads are members, so that each can call all the others.
struct Json {
    static std::string of(std::integral auto value) { return fmt::to_string(value); }
    static std::string of(std::floating_point auto value) {
        return std::isfinite(value) ? fmt::to_string(value) : "null";
    }
    template <class Value>
    static std::string of(const std::optional<Value>& value) {
        return value ? of(*value) : "null";
    }
    static std::string of(const std::ranges::range auto& values) {
        std::string items;
        for (const auto& value : values) items += (items.empty() ? "" : ", ") + of(value);
        return "[" + items + "]";
    }
    static std::string of(const Vec3& v) { return of(std::array{v.x, v.y, v.z}); }
    static std::string of(const Vec3f& v) { return of(std::array{v.x, v.y, v.z}); }
    static std::string of(const Vec2f& v) { return of(std::array{v.x, v.y}); }
    static std::string of(const Color& c) { return of(std::array{c.r, c.g, c.b, c.a}); }
    static std::string of(const Pixel& p) { return of(std::array<int, 4>{p.r, p.g, p.b, p.a}); }

    static std::string of(const LightStory& s) {
        return json_object({{"toward", of(s.toward)},
                            {"color", of(s.color)},
                            {"n_dot_l", of(s.n_dot_l)},
                            {"lambert", of(s.lambert)},
                            {"half_way", of(s.half_way)},
                            {"n_dot_half", of(s.n_dot_half)},
                            {"highlight", of(s.highlight)}});
    }
    static std::string of(const LightingStory& s) {
        return json_object({{"normal", of(s.normal)},
                            {"to_eye", of(s.to_eye)},
                            {"lights", of(s.lights)},
                            {"light", of(s.light)},
                            {"highlight", of(s.highlight)}});
    }
    static std::string of(const CornerStory& s) {
        return json_object({{"vertex", of(s.vertex)},
                            {"model", of(s.model)},
                            {"world", of(s.world)},
                            {"camera", of(s.camera)},
                            {"shrink", of(s.shrink)},
                            {"h", of(s.h)},
                            {"v", of(s.v)},
                            {"screen", of(s.screen)},
                            {"snapped", of(s.snapped)},
                            {"lighting", of(s.lighting)}});
    }
    static std::string of(const SpanStory& s) {
        return json_object(
            {{"sample", of(s.sample)}, {"left", of(s.left)}, {"right", of(s.right)}, {"depth", of(s.depth)}});
    }
    static std::string of(const FillStory& s) {
        return json_object({{"corners", of(s.corners)},
                            {"shares", of(s.shares)},
                            {"spans", of(s.spans)},
                            {"uv", of(s.uv)},
                            {"mip_level", of(s.mip_level)},
                            {"texel", of(s.texel)},
                            {"base", of(s.base)},
                            {"lighting", of(s.lighting)},
                            {"color", of(s.color)},
                            {"bytes", of(s.bytes)}});
    }
    static std::string of(const FaceStory& s) {
        return json_object({{"object", of(s.object)},
                            {"name", json_text(s.name)},
                            {"face", of(s.face)},
                            {"primitive", json_text(story::word_for(s.primitive))},
                            {"is_edge", of(s.is_edge)},
                            {"space", json_text(scene_file::word_for(s.space))},
                            {"shading", json_text(scene_file::word_for(s.shading))},
                            {"fate", json_text(story::word_for(s.fate))},
                            {"cause", json_text(story::word_for(s.cause))},
                            {"depth", of(s.depth)},
                            {"pixels_away", of(s.pixels_away)},
                            {"corner_count", of(s.corner_count)},
                            {"corners", of(s.corners)},
                            {"clipped", of(s.clipped)},
                            {"cross_product", of(s.cross_product)},
                            {"to_eye", of(s.to_eye)},
                            {"flipped", of(s.flipped)},
                            {"normal", of(s.normal)},
                            {"sees_front", of(s.sees_front)},
                            {"cull", json_text(scene_file::word_for(s.cull))},
                            {"lighting", of(s.lighting)},
                            {"lambert", of(s.lambert)},
                            {"key", of(s.key)},
                            {"place", of(s.place)},
                            {"fills", of(s.fills)}});
    }
    static std::string of(const BlendStory& s) {
        return json_object({{"face", of(s.face)}, {"color", of(s.color)}, {"result", of(s.result)}});
    }
    static std::string of(const SampleStory& s) {
        return json_object({{"position", of(s.position)},
                            {"opaque_face", of(s.opaque_face)},
                            {"opaque_color", of(s.opaque_color)},
                            {"blends", of(s.blends)},
                            {"color", of(s.color)}});
    }
    static std::string of(const Camera& s) {
        return json_object({{"position", of(s.position)},
                            {"target", of(s.target)},
                            {"focal", of(s.focal)},
                            {"scale", of(s.scale)},
                            {"near", of(s.near)},
                            {"projection", json_text(scene_file::word_for(s.projection))}});
    }
};

}  // namespace

std::string to_json(const Explanation& told) {
    return json_object({{"x", Json::of(told.x)},
                        {"y", Json::of(told.y)},
                        {"time", Json::of(told.time)},
                        {"color", Json::of(told.color)},
                        {"background", Json::of(told.image.background)},
                        {"visibility", json_text(scene_file::word_for(told.visibility))},
                        {"ambient", Json::of(told.ambient)},
                        {"camera", Json::of(told.camera)},
                        {"eye", Json::of(told.eye)},
                        {"right", Json::of(told.right)},
                        {"up", Json::of(told.up)},
                        {"forward", Json::of(told.forward)},
                        {"faces_painted", Json::of(told.faces_painted)},
                        {"faces", Json::of(told.faces)},
                        {"shadows", Json::of(told.shadows)},
                        {"misses", Json::of(told.misses)},
                        {"samples", Json::of(told.samples)}}) +
           '\n';
}

}  // namespace pinhole::cli
