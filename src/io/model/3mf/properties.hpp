// The colors and textures that a 3MF's objects and triangles refer to.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "io/model/3mf/package.hpp"
#include "io/model/draft.hpp"

namespace pinhole::model::three_mf {

/// "#rrggbb" or "#rrggbbaa".
std::optional<Color> parse_color(std::string_view text);

/// What a triangle's corner can be given.
struct Property {
    Color color = no_color;
    Vec2f uv{};
    std::uint32_t surface = 0;  ///< That of its texture.
};

/// Makes each of the draft's surfaces once.
class Surfaces {
public:
    explicit Surfaces(Draft& draft) : draft_(draft) {}

    std::uint32_t of_color(const Color& color);
    std::uint32_t of_texture(const Tag& texture2d);
    /// A textured surface, with `color` showing where its picture is clear.
    std::uint32_t over(std::uint32_t textured, const Color& color);

    void read_pictures(Package& package, const Source& source);

private:
    std::uint32_t add(Surface surface);

    Draft& draft_;
    std::map<std::array<float, 4>, std::uint32_t> colored_;
    std::map<std::u32string, std::size_t> pictures_;
    struct Backed {
        Color color;
        std::size_t picture;
        std::map<std::uint32_t, std::uint32_t> surfaces{};
    };
    std::map<std::size_t, std::vector<Backed>> backed_;  ///< By the picture as the file has it.
};

/// The property groups of one XML part. Whatever one refers to comes earlier.
class Properties {
public:
    explicit Properties(Surfaces& surfaces) : surfaces_(surfaces) {}

    /// Returns whether the tag starts a group.
    bool visit(const Tag& tag);

    /// A group of a kind that is not read gives no color.
    Property at(std::size_t group, std::size_t index) const;
    /// Materials do not shade into each other across a triangle.
    bool is_material(std::size_t group) const;

private:
    enum class Kind { materials, colors, textured, layers };
    struct Group {
        Kind kind;
        std::vector<Property> entries{};
    };

    bool start_group(const Tag& tag);
    Property entry_of(std::size_t group, std::size_t index) const;
    Property composite_of(const Tag& tag) const;
    Property layered(const Tag& tag);

    Surfaces& surfaces_;
    std::map<std::size_t, Group> groups_;
    std::map<std::size_t, std::uint32_t> textures_;
    // Of the group being read.
    Group* group_ = nullptr;
    std::uint32_t surface_ = 0;
    std::vector<Color> ingredients_;
    std::vector<std::size_t> layers_;
    std::vector<bool> multiplies_;  ///< For each layer but the first.
};

}  // namespace pinhole::model::three_mf
