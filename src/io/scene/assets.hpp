// The models, meshes and textures that objects name. Each is made once, however many name it.
#pragma once

#include <array>
#include <map>
#include <tuple>

#include "io/scene/loader.hpp"

namespace pinhole::scene_file {

/// Holds a value for as long as every build asks for it.
template <class Key, class Value>
class Cache {
public:
    /// The reference lasts until `forget_unused`.
    template <class Make>
    Value& get(const Key& key, const Make& make) {
        auto found = entries_.find(key);
        if (found == entries_.end()) found = entries_.emplace(key, Entry{make(), true}).first;
        found->second.used = true;
        return found->second.value;
    }

    void forget_unused() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
        for (auto& entry : entries_) entry.second.used = false;
    }

private:
    struct Entry {
        Value value;
        bool used;
    };
    std::map<Key, Entry> entries_;
};

/// A mesh that is to be subdivided and colored. Its size is known before that work is done.
class Refinement {
public:
    Refinement(Mesh source, int rounds, std::optional<std::uint32_t> seed);

    double triangles() const { return triangles_; }
    const Mesh& result();

private:
    Mesh source_, result_;
    int rounds_;
    std::optional<std::uint32_t> seed_;
    double triangles_;
};

/// Equal for shapes that come out the same.
using ShapeKey = std::tuple<Shape, std::array<double, 7>>;
ShapeKey key_of(Shape shape, const ShapeSizes& sizes);

class Assets {
public:
    Assets(LoadOptions options, MemoryFiles memory) : options_(std::move(options)), memory_(std::move(memory)) {
        if (!options_.folders) options_.folders = make_folder_cache();
    }

    const LoadOptions& options() const { return options_; }
    std::optional<std::string_view> in_memory(const std::filesystem::path& path) const;

    const Model& model(const std::filesystem::path& path, LoadReport& report);
    const Texture& texture(const std::filesystem::path& path, LoadReport& report);
    Environment environment(const EnvironmentDescription& given, LoadReport& report);
    /// Of a shape, a path, a text or typed vertices. Any other geometry gives an empty handle.
    Mesh mesh(const Geometry& geometry);
    Refinement& refinement(const Mesh& mesh, const Geometry& geometry);

    void forget_unused();

private:
    /// A file as it is spelled on the disk, and one name for all the ways to reach it.
    struct Found {
        std::filesystem::path path;
        std::string identity;
    };
    const Found& find(const std::filesystem::path& path, LoadReport& report);

    LoadOptions options_;
    MemoryFiles memory_;
    Cache<std::string, Found> found_;
    Cache<std::string, Model> models_;
    Cache<std::string, Texture> textures_;
    Cache<std::variant<std::array<float, 3>, std::string>, Environment> environments_;  ///< By color or by file.
    Cache<ShapeKey, Mesh> shapes_;
    Cache<std::string, Mesh> paths_;
    Cache<std::tuple<std::string, double, Align>, Mesh> texts_;
    Cache<std::tuple<const MeshStore*, int, std::optional<std::uint32_t>>, Refinement> refinements_;
};

bool equal_in_any_case(std::string_view a, std::string_view b);

}  // namespace pinhole::scene_file
