#include "story_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <concepts>

#include "io/scene/keys.hpp"
#include "io/story/words.hpp"

namespace pinhole::cli {
namespace {

using Json = nlohmann::ordered_json;

/// The overloads are members, so that each can call all the others.
struct Story {
    static Json of(std::integral auto value) { return value; }
    static Json of(double value) { return value; }
    /// With no more digits than the float has.
    static Json of(float value) { return std::isfinite(value) ? Json::parse(fmt::to_string(value)) : Json(); }
    template <class Value>
    static Json of(const std::optional<Value>& value) {
        return value ? of(*value) : Json();
    }
    static Json of(const std::ranges::range auto& values) {
        Json items = Json::array();
        for (const auto& value : values) items.push_back(of(value));
        return items;
    }
    static Json of(const Vec3& v) { return of(std::array{v.x, v.y, v.z}); }
    static Json of(const Vec3f& v) { return of(std::array{v.x, v.y, v.z}); }
    static Json of(const Vec2f& v) { return of(std::array{v.x, v.y}); }
    static Json of(const Color& c) { return of(std::array{c.r, c.g, c.b, c.a}); }
    static Json of(const Pixel& p) { return of(std::array<int, 4>{p.r, p.g, p.b, p.a}); }

    static Json value_of(const NamedValue& s) {
        return s.value.empty()       ? Json()
               : s.is_truth          ? Json(s.value[0] != 0)
               : s.value.size() == 1 ? of(s.value[0])
                                     : of(s.value);
    }
    static Json of(const Step& s) {
        Json operands = Json::object();
        for (const NamedValue& operand : s.operands) operands[operand.name] = value_of(operand);
        return {{"name", s.name}, {"formula", s.formula}, {"operands", operands}, {"value", value_of(s)},
                {"file", s.file}, {"line", s.line},       {"level", s.level}};
    }
    static Json of(const Section& s) { return {{"title", s.title}, {"steps", of(s.steps)}}; }
    static Json of(const LightStory& s) {
        return {{"toward", of(s.toward)},      {"color", of(s.color)},       {"n_dot_l", of(s.n_dot_l)},
                {"lambert", of(s.lambert)},    {"half_way", of(s.half_way)}, {"n_dot_half", of(s.n_dot_half)},
                {"highlight", of(s.highlight)}};
    }
    static Json of(const LightingStory& s) {
        return {{"normal", of(s.normal)},
                {"to_eye", of(s.to_eye)},
                {"lights", of(s.lights)},
                {"light", of(s.light)},
                {"highlight", of(s.highlight)}};
    }
    static Json of(const CornerStory& s) {
        return {{"vertex", of(s.vertex)},
                {"model", of(s.model)},
                {"world", of(s.world)},
                {"camera", of(s.camera)},
                {"shrink", of(s.shrink)},
                {"h", of(s.h)},
                {"v", of(s.v)},
                {"screen", of(s.screen)},
                {"snapped", of(s.snapped)},
                {"lighting", of(s.lighting)}};
    }
    static Json of(const SpanStory& s) {
        return {{"sample", of(s.sample)}, {"left", of(s.left)}, {"right", of(s.right)}, {"depth", of(s.depth)}};
    }
    static Json of(const FillStory& s) {
        return {{"corners", of(s.corners)}, {"shares", of(s.shares)},       {"spans", of(s.spans)},
                {"uv", of(s.uv)},           {"mip_level", of(s.mip_level)}, {"texel", of(s.texel)},
                {"base", of(s.base)},       {"lighting", of(s.lighting)},   {"color", of(s.color)},
                {"bytes", of(s.bytes)},     {"position", of(s.position)},   {"unshadowed", of(s.unshadowed)}};
    }
    static Json of(const Blocker& s) {
        return {{"light", of(s.light)}, {"unshadowed", of(s.unshadowed)}, {"object", of(s.object)}, {"name", s.name},
                {"face", of(s.face)},   {"distance", of(s.distance)}};
    }
    static Json of(const FaceStory& s) {
        return {{"object", of(s.object)},
                {"name", s.name},
                {"face", of(s.face)},
                {"primitive", story::word_for(s.primitive)},
                {"is_edge", of(s.is_edge)},
                {"space", scene_file::word_for(s.space)},
                {"shading", scene_file::word_for(s.shading)},
                {"fate", story::word_for(s.fate)},
                {"cause", story::word_for(s.cause)},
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
                {"cull", scene_file::word_for(s.cull)},
                {"lighting", of(s.lighting)},
                {"lambert", of(s.lambert)},
                {"key", of(s.key)},
                {"place", of(s.place)},
                {"fills", of(s.fills)},
                {"blockers", of(s.blockers)},
                {"sections", of(s.sections)}};
    }
    static Json of(const BlendStory& s) {
        return {{"face", of(s.face)}, {"color", of(s.color)}, {"result", of(s.result)}};
    }
    static Json of(const SampleStory& s) {
        return {{"position", of(s.position)},
                {"opaque_face", of(s.opaque_face)},
                {"opaque_color", of(s.opaque_color)},
                {"blends", of(s.blends)},
                {"color", of(s.color)}};
    }
    static Json of(const Camera& s) {
        return {{"position", of(s.position)}, {"target", of(s.target)},
                {"focal", of(s.focal)},       {"scale", of(s.scale)},
                {"near", of(s.near)},         {"projection", scene_file::word_for(s.projection)}};
    }
};

}  // namespace

Json to_json(const Explanation& told) {
    return {{"x", Story::of(told.x)},
            {"y", Story::of(told.y)},
            {"time", Story::of(told.time)},
            {"color", Story::of(told.color)},
            {"background", Story::of(told.image.background)},
            {"visibility", scene_file::word_for(told.visibility)},
            {"ambient", Story::of(told.ambient)},
            {"camera", Story::of(told.camera)},
            {"eye", Story::of(told.eye)},
            {"right", Story::of(told.right)},
            {"up", Story::of(told.up)},
            {"forward", Story::of(told.forward)},
            {"faces_painted", Story::of(told.faces_painted)},
            {"faces", Story::of(told.faces)},
            {"shadows", Story::of(told.shadows)},
            {"misses", Story::of(told.misses)},
            {"samples", Story::of(told.samples)},
            {"sections", Story::of(told.sections)}};
}

}  // namespace pinhole::cli
