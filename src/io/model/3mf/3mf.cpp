// 3MF, with its materials, production and beam lattice extensions.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "geometry/vector.hpp"
#include "io/model/3mf/shape.hpp"
#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace three_mf {
namespace {

/// A component or a build item.
struct Reference {
    std::string part;
    std::size_t id = 0;
    Transform transform;
};

struct Object {
    Shape shape;
    std::vector<Reference> components{};
    bool is_built = true;                                      ///< Otherwise it is there for some program's own use.
    std::map<std::size_t, std::vector<std::size_t>> pieces{};  ///< For each filament in which it has been placed.
};

struct ModelPart {
    std::map<std::size_t, Object> objects;
    std::vector<Reference> build;
};

enum class Extension { read, lattice, harmless, unknown };

Extension extension_of(std::string_view uri) {
    const auto is = [&](std::string_view name) {
        return uri.find(fmt::format("/3dmanufacturing/{}/", name)) != uri.npos;
    };
    if (uri.empty() || is("core") || is("2013/01") || uri.ends_with("/2013/01") || is("material"))
        return Extension::read;
    if (is("beamlattice")) return Extension::lattice;
    // These add nothing to the shape that the core's tags give.
    return is("production") || is("slice") || is("trianglesets") || is("toolpath") ? Extension::harmless
                                                                                   : Extension::unknown;
}

Transform transform_of(const Tag& tag) {
    if (tag.find("transform").value_or("").empty()) return {};
    const std::vector<double> m = tag.numbers("transform");
    if (m.size() != 12) throw Error("a transform needs 12 finite numbers");
    return {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
}

class PartReader {
public:
    PartReader(std::string name, Surfaces& surfaces, Source& source, std::size_t& triangles)
        : name_(std::move(name)), properties_(surfaces), source_(source), triangles_(triangles) {}

    ModelPart read(Package& package) {
        package.read_xml(name_, [&](const Tag& tag) { return tag.is_plain_row() ? visit_row(tag) : visit(tag); });
        return std::move(part_);
    }

private:
    bool visit(const Tag& tag) {
        const std::string_view name = tag.name();
        if (name == "model") check_extensions(tag);
        if (tag.space() != space_) extension_ = extension_of(space_ = tag.space());
        if (extension_ == Extension::lattice && object_ != nullptr) return visit_lattice(tag);
        if (extension_ != Extension::read) return false;
        if (name == "model" || name == "resources" || name == "build") return true;
        if (name == "mesh" || name == "vertices" || name == "triangles" || name == "components")
            return object_ != nullptr;
        if (name == "vertex" || name == "triangle") return object_ != nullptr && visit_row(tag);
        if (name == "object") {
            object_ = &(part_.objects[tag.index("id")] = {.shape = {tag, properties_},
                                                          .is_built = tag.find("type") != "other"});
            return true;
        }
        if (name == "item") part_.build.push_back(reference_of(tag));
        if (name == "component" && object_ != nullptr) object_->components.push_back(reference_of(tag));
        return properties_.visit(tag);
    }

    bool visit_row(const Tag& tag) {
        if (tag.name() == "vertex") {
            object_->shape.add_vertex(tag);
        } else {
            count_triangles(object_->shape.add_triangle(tag, properties_));
        }
        return false;
    }

    bool visit_lattice(const Tag& tag) {
        if (tag.find("clippingmode").value_or("none") != "none") source_.go_without("a lattice's clipping is not read");
        const std::size_t before = object_->shape.triangles();
        const bool wants_children = object_->shape.visit_lattice(tag, properties_);
        count_triangles(object_->shape.triangles() - before);
        return wants_children;
    }

    void count_triangles(std::size_t more) {
        triangles_ += more;
        if (triangles_ <= source_.options().max_triangles) return;
        throw Error(fmt::format("there are more triangles than the limit of {}; --max-triangles changes it",
                                source_.options().max_triangles));
    }

    static void check_extensions(const Tag& model) {
        for (const std::string_view prefix : words_of(model.find("requiredextensions").value_or(""))) {
            if (extension_of(model.space_of(prefix)) != Extension::unknown) continue;
            throw Error(fmt::format("it needs the 3MF extension {}, which is not read; export it as a plain mesh",
                                    printable(model.space_of(prefix))));
        }
    }

    Reference reference_of(const Tag& tag) const {
        return {std::string(tag.find_in("/production/", "path").value_or(name_)), tag.index("objectid"),
                transform_of(tag)};
    }

    std::string name_;
    Properties properties_;
    Source& source_;
    std::size_t& triangles_;
    ModelPart part_;
    Object* object_ = nullptr;
    std::string space_;  ///< Of the last tag, which nearly always is that of the next.
    Extension extension_ = Extension::read;
};

class Builder {
public:
    explicit Builder(Source& source) : source_(source), package_(source), project_(read_project(package_)) {}

    Draft build() {
        std::string root = "/3D/3dmodel.model";
        const auto find_root = [&](const Tag& tag) {
            if (tag.find("Type").value_or("").ends_with("/3dmodel")) root = tag.text("Target");
            return true;
        };
        if (package_.has("/_rels/.rels")) package_.read_xml("/_rels/.rels", find_root);
        root_ = &part_named(root);
        if (root_->build.empty()) source_.fail("the model is empty: its <build> has no items");
        for (const Reference& item : root_->build) place(item, {}, inherited_filament, 1);
        if (draft_.instances.empty()) source_.fail("the model is empty: none of its triangles is meant to be printed");
        surfaces_.read_pictures(package_, source_);
        return std::move(draft_);
    }

private:
    ModelPart& part_named(const std::string& name) {
        const auto [part, is_new] = parts_.try_emplace(Package::key_of(name));
        if (is_new) part->second = PartReader(name, surfaces_, source_, triangles_).read(package_);
        return part->second;
    }

    void place(const Reference& reference, const Transform& above, std::size_t filament, int depth) {
        if (depth > limits::nesting) source_.fail(nested_too_deep());
        ModelPart& part = part_named(reference.part);
        const auto found = part.objects.find(reference.id);
        if (found == part.objects.end()) {
            source_.fail(fmt::format("there is no object {} in {}", reference.id, printable(reference.part)));
        }
        Object& object = found->second;
        const auto known = &part == root_ ? project_.objects.find(reference.id) : project_.objects.end();
        const ObjectSettings& settings = known == project_.objects.end() ? no_settings_ : known->second;
        if (settings.filament != inherited_filament) filament = settings.filament;

        const Transform transform = compose(above, reference.transform);
        const std::size_t before = draft_.instances.size();
        if (object.is_built || depth == 1) {
            for (const std::size_t piece : pieces_of(object, settings, filament)) {
                draft_.instances.push_back({.piece = piece, .transform = transform});
            }
        }
        // Components can double the model at every level.
        placements_ += std::max<std::size_t>(1, draft_.instances.size() - before);
        check_placed(source_, static_cast<double>(placements_), 0);

        std::map<std::size_t, std::vector<Volume>> volumes;  // Those of each mesh, the first last.
        for (std::size_t i = settings.components.size(); i-- > 0 && !object.components.empty();) {
            volumes[settings.components[i].component].push_back(settings.components[i]);
        }
        for (const Reference& component : object.components) {
            std::vector<Volume>& own = volumes[component.id];
            const Volume volume = own.empty() ? Volume{} : own.back();
            if (own.size() > 1) own.pop_back();
            if (!volume.printed) continue;
            place(component, transform, volume.filament == inherited_filament ? filament : volume.filament, depth + 1);
        }
        placements_ += settings.components.size();
    }

    const std::vector<std::size_t>& pieces_of(Object& object, const ObjectSettings& settings, std::size_t filament) {
        if (filament > project_.filaments.size()) filament = inherited_filament;
        const auto [made, is_new] = object.pieces.try_emplace(filament);
        if (!is_new) return made->second;
        // Where there is a choice of filaments, it may be needed again in another.
        Shape shape = project_.filaments.empty() ? std::move(object.shape) : object.shape;
        try {
            shape.dress(settings.ranges, filament, project_.filaments);
        } catch (const Error& error) {
            source_.fail(error.what());
        }
        source_.check_triangle_limit(triangles_made_ += shape.triangles());
        return made->second = shape.move_to(draft_, surfaces_);
    }

    Source& source_;
    Package package_;
    Project project_;
    const ObjectSettings no_settings_;
    Draft draft_{.up = UpAxis::z};
    Surfaces surfaces_{draft_};
    std::map<std::u32string, ModelPart> parts_;
    const ModelPart* root_ = nullptr;
    std::size_t triangles_ = 0, triangles_made_ = 0, placements_ = 0;
};

}  // namespace
}  // namespace three_mf

Draft read_3mf(Source& source) { return three_mf::Builder(source).build(); }

}  // namespace pinhole::model
