// 3MF, with its materials and production extensions. assimp gives each object one color at most, and finds nothing in
// the files of slicers that keep each object in a part of its own.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "geometry/vector.hpp"
#include "io/model/3mf/package.hpp"
#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

/// A component or a build item.
struct Reference {
    std::string part;
    std::size_t id = 0;
    Transform transform;
};

struct Object {
    std::vector<std::size_t> pieces;
    std::vector<Reference> components;
};

struct ModelPart {
    std::map<std::size_t, Object> objects;
    std::vector<Reference> build;
};

/// What a triangle's corner can be given.
struct Property {
    Color color = no_color;
    Vec2f uv{};
    std::size_t surface = 0;
};

Transform transform_of(const Tag& tag) {
    const std::string_view written = tag.find("transform").value_or("");
    if (written.empty()) return {};
    const Text text("", std::string(written));
    Scanner words(text);
    const auto next = [&] {
        const auto value = parse_number(words.word());
        if (!value || !(std::abs(*value) <= Scanner::largest)) throw Error("a transform needs 12 finite numbers");
        return *value;
    };
    return {{next(), next(), next()}, {next(), next(), next()}, {next(), next(), next()}, {next(), next(), next()}};
}

Color color_of(std::string_view text) {
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        throw Error(fmt::format("\"{}\" is not a color such as #rrggbb", printable(text, 40)));
    }
    if (text.size() == 7) bits = bits << 8 | 0xff;
    const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
    // Some programs write an alpha of 0 for an opaque color.
    return {channel(24), channel(16), channel(8), channel(0) > 0 ? channel(0) : 1};
}

Wrap wrap_of(std::optional<std::string_view> style) {
    return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
}

/// One object's triangles. Most have one color throughout, so nothing is stored for each corner until one differs.
class MeshBuilder {
public:
    void add_vertex(const Vec3& position) { vertices_.positions.push_back(position); }

    void add_corner(std::size_t index, const Property& property) {
        if (index >= vertices_.positions.size())
            throw Error(index_out_of_range(static_cast<double>(index), vertices_.positions.size()));
        if (faces_.indices.empty()) first_ = property;
        if (!corners_.empty() || property.surface != 0 || property.color != first_.color) {
            corners_.resize(faces_.indices.size(), first_);
            corners_.push_back(property);
        }
        faces_.indices.push_back(index);
    }

    /// Returns the numbers of its pieces.
    std::vector<std::size_t> add_to(Draft& draft) {
        if (faces_.indices.empty()) return {};
        faces_.face_sizes.assign(faces_.indices.size() / 3, 3);
        std::vector<Piece> pieces;
        if (corners_.empty()) {
            pieces.push_back(
                {.data = std::move(faces_), .surface = first_.color == no_color ? 0 : draft.surfaces.size()});
            if (first_.color != no_color) draft.surfaces.push_back({.color = first_.color, .opacity = first_.color.a});
        } else {
            pieces = painted_pieces();
        }
        return add_pieces(draft, std::move(vertices_), std::move(pieces));
    }

private:
    std::vector<Piece> painted_pieces() {
        std::vector<std::uint32_t> surfaces;
        split_corners(vertices_, faces_);
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            vertices_.colors.push_back(corners_[i].color);
            vertices_.uvs.push_back(corners_[i].uv);
            if (i % 3 == 0) surfaces.push_back(corners_[i].surface);
        }
        settle_color_range(vertices_.colors);
        return split_by_surface(faces_, surfaces);
    }

    Vertices vertices_;
    MeshData faces_{.topology = Topology::polygons};
    Property first_;
    std::vector<Property> corners_;
};

/// Reads one XML part. Whatever it refers to within itself comes earlier in it.
class PartReader {
public:
    PartReader(Package& package, std::string name, Draft& draft)
        : package_(package), name_(std::move(name)), draft_(draft) {}

    ModelPart read() {
        package_.read_xml(name_, [&](const Tag& tag) { visit(tag); });
        end_object();
        return std::move(part_);
    }

private:
    using Group = std::vector<Property>;

    void visit(const Tag& tag) {
        if (tag.name() == "triangle") return add_triangle(tag);
        // Slices have vertices too, outside any object.
        if (tag.name() == "vertex" && tag.find("z"))
            return mesh_.add_vertex({tag.number("x"), tag.number("y"), tag.number("z")});
        if (tag.name() == "object") return start_object(tag);
        if (tag.name() == "item") return part_.build.push_back(reference_of(tag));
        if (tag.name() == "component" && object_ != nullptr) return object_->components.push_back(reference_of(tag));
        visit_property(tag);
    }

    Reference reference_of(const Tag& tag) const {
        return {std::string(tag.find("path").value_or(name_)), tag.index("objectid"), transform_of(tag)};
    }

    void start_object(const Tag& tag) {
        end_object();
        object_ = &part_.objects[tag.index("id")];
        object_group_ = tag.find("pid") ? tag.index("pid") : SIZE_MAX;
        object_property_ = tag.find("pindex") ? tag.index("pindex") : 0;
    }

    void end_object() {
        if (object_ != nullptr) object_->pieces = mesh_.add_to(draft_);
        mesh_ = {};
    }

    void add_triangle(const Tag& tag) {
        const std::size_t group = tag.find("pid") ? tag.index("pid") : object_group_;
        const std::size_t first = tag.find("p1") ? tag.index("p1") : object_property_;
        mesh_.add_corner(tag.index("v1"), property_at(group, first));
        mesh_.add_corner(tag.index("v2"), property_at(group, tag.find("p2") ? tag.index("p2") : first));
        mesh_.add_corner(tag.index("v3"), property_at(group, tag.find("p3") ? tag.index("p3") : first));
    }

    /// A group of a kind that is not read gives no color.
    Property property_at(std::size_t id, std::size_t index) const {
        const auto group = groups_.find(id);
        if (group == groups_.end()) return {};
        if (index < group->second.size()) return group->second[index];
        throw Error(
            fmt::format("index {} is out of range: property group {} has {} entries", index, id, group->second.size()));
    }

    void visit_property(const Tag& tag) {
        const std::string_view name = tag.name();
        if (name == "texture2d") return add_texture(tag);
        if (name == "basematerials" || name == "colorgroup" || name == "texture2dgroup")
            group_ = &groups_[tag.index("id")];
        if (name == "texture2dgroup") group_surface_ = textures_[tag.index("texid")];
        if (group_ == nullptr) return;
        if (name == "base") group_->push_back({.color = color_of(tag.find("displaycolor").value_or("#cccccc"))});
        if (name == "color") group_->push_back({.color = color_of(tag.text("color"))});
        if (name == "tex2coord") {
            const Vec2f uv{static_cast<float>(tag.number("u")), static_cast<float>(tag.number("v"))};
            group_->push_back({.uv = uv, .surface = group_surface_});
        }
    }

    void add_texture(const Tag& tag) {
        const std::string path(tag.text("path"));
        textures_[tag.index("id")] = draft_.surfaces.size();
        draft_.surfaces.push_back({.picture = draft_.pictures.size(),
                                   .wrap_u = wrap_of(tag.find("tilestyleu")),
                                   .wrap_v = wrap_of(tag.find("tilestylev")),
                                   .filter = tag.find("filter") == "nearest" ? Filter::nearest : Filter::trilinear,
                                   .alpha_cutoff = 0});
        draft_.pictures.push_back({.name = path});
    }

    Package& package_;
    std::string name_;
    Draft& draft_;
    ModelPart part_;
    std::map<std::size_t, Group> groups_;
    std::map<std::size_t, std::size_t> textures_;  ///< The surface of each.
    Group* group_ = nullptr;
    Object* object_ = nullptr;
    std::size_t group_surface_ = 0, object_group_ = 0, object_property_ = 0;
    MeshBuilder mesh_;
};

class Builder {
public:
    explicit Builder(const Source& source) : source_(source), package_(source) {}

    Draft build() {
        std::string root = "/3D/3dmodel.model";
        package_.read_xml("/_rels/.rels", [&](const Tag& tag) {
            if (tag.find("Type").value_or("").ends_with("/3dmodel")) root = tag.text("Target");
        });
        for (const Reference& item : part_named(root).build) place(item, {}, 1);
        for (Picture& picture : draft_.pictures) {
            if (package_.has(picture.name)) picture.bytes = package_.read(picture.name);
        }
        return std::move(draft_);
    }

private:
    const ModelPart& part_named(const std::string& name) {
        const auto [part, is_new] = parts_.try_emplace(Package::key_of(name));
        if (is_new) part->second = PartReader(package_, name, draft_).read();
        return part->second;
    }

    void place(const Reference& reference, const Transform& above, int depth) {
        // Components can double the model at every level.
        constexpr std::size_t most_placements = 1'000'000;
        if (depth > limits::nesting) source_.fail(nested_too_deep());
        const auto& objects = part_named(reference.part).objects;
        const auto object = objects.find(reference.id);
        if (object == objects.end())
            source_.fail(fmt::format("there is no object {} in {}", reference.id, printable(reference.part)));
        placements_ += std::max<std::size_t>(1, object->second.pieces.size());
        if (placements_ > most_placements) {
            source_.fail(fmt::format("objects are placed more often than the limit of {} times", most_placements));
        }
        const Transform transform = compose(above, reference.transform);
        for (const std::size_t piece : object->second.pieces) draft_.instances.push_back({piece, transform});
        for (const Reference& component : object->second.components) place(component, transform, depth + 1);
    }

    const Source& source_;
    Package package_;
    Draft draft_{.up = UpAxis::z};
    std::map<std::u32string, ModelPart> parts_;
    std::size_t placements_ = 0;
};

}  // namespace

Draft read_3mf(Source& source) { return Builder(source).build(); }

}  // namespace pinhole::model
