// Scenes as bytes that mean the same on every little-endian system. One function describes each type for both writing
// and reading. A type that none describes does not compile.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <pinhole/pinhole.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "fields.hpp"
#include "handles.hpp"
#include "pipeline/material_keys.hpp"

namespace portable {

static_assert(std::endian::native == std::endian::little);

template <bool Writes>
class Archive {
public:
    std::conditional_t<Writes, std::string, std::string_view> bytes;

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

private:
    void copy(void* value, std::size_t size) {
        if constexpr (Writes) {
            bytes.append(static_cast<const char*>(value), size);
        } else {
            if (bytes.copy(static_cast<char*>(value), size) != size) throw pinhole::Error("the scenes are cut short");
            bytes.remove_prefix(size);
        }
    }

    template <class Value>
    void pass(Value& value) {
        if constexpr (std::is_floating_point_v<Value> || sizeof(Value) == 1) {
            copy(&value, sizeof value);
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            auto wide = static_cast<std::int64_t>(value);
            copy(&wide, sizeof wide);
            value = static_cast<Value>(wide);
        } else if constexpr (requires { value.resize(0); }) {
            std::size_t size = value.size();
            pass(size);
            value.resize(size);
            for (auto& item : value) pass(item);
        } else if constexpr (requires { std::begin(value); }) {
            for (auto& item : value) pass(item);
        } else {
            static_assert(std::is_aggregate_v<Value>, "this type needs a `pass` of its own");
            std::apply(*this, fields_of(value));
        }
    }

    template <class Value>
    void pass(std::optional<Value>& value) {
        bool is_given = value.has_value();
        pass(is_given);
        if (is_given != value.has_value()) value = is_given ? std::optional(Value{}) : std::nullopt;
        if (is_given) pass(*value);
    }

    void pass(pinhole::Material& material) {
        if (material.vertex_shader || material.fragment_shader) throw pinhole::Error("a shader is not plain data");
        constexpr std::size_t name_and_shaders = 3;
        static_assert(field_count<pinhole::Material>() == pinhole::material_keys.size() + name_and_shaders);
        pass(material.name);
        pinhole::for_each_material_key(
            [&](const pinhole::MaterialKey& /*key*/, auto member) { pass(material.*member); });
    }

    /// What a handle shares goes only once. `take_apart` gives the plain data from which `make` makes another.
    template <class Handle, class TakeApart, class Make>
    void pass_shared(Handle& handle, std::vector<Handle>& known, const TakeApart& take_apart, const Make& make) {
        std::size_t number = std::find(known.begin(), known.end(), handle) - known.begin();
        pass(number);
        if (number == known.size()) {
            auto data = Writes ? take_apart(handle) : decltype(take_apart(handle)){};
            pass(data);
            known.push_back(Writes ? handle : make(data));
        }
        handle = known.at(number);
    }

    void pass(pinhole::Mesh& mesh) {
        pass_shared(
            mesh, meshes_, [](const pinhole::Mesh& own) { return own.data(); },
            [](const pinhole::MeshData& data) { return pinhole::Mesh(data); });
    }

    void pass(pinhole::Rig& rig) {
        pass_shared(
            rig, rigs_, [](const pinhole::Rig& own) { return own.data(); },
            [](const pinhole::RigData& data) { return pinhole::Rig(data); });
    }

    void pass(pinhole::Texture& texture) {
        pinhole::UvMapping mapping = texture.mapping();
        pinhole::Texture plain = texture.with_mapping({});
        pass(mapping);
        pass_shared(plain, textures_, texels_of, texture_of);
        texture = plain.with_mapping(mapping);
    }

    void pass(pinhole::Deformer& deformer) { pass_shared(deformer, deformers_, deforming_of, deformer_of); }

    /// Only the studio is made anew. The others come as they were prepared for drawing.
    void pass(pinhole::Environment& environment) {
        bool is_studio = environment == pinhole::Environment(), is_dark = !is_studio && environment.maps() == nullptr;
        (*this)(is_studio, is_dark);
        if (is_studio) return;
        if (!Writes) environment = is_dark ? pinhole::Environment::none() : pinhole::Environment(pinhole::Color{});
        if (is_dark) return;
        texel_count_ = texel_count(*environment.maps());
        (*this)(texel_count_, const_cast<pinhole::EnvironmentMaps&>(*environment.maps()));
    }

    void pass(pinhole::Buffer<pinhole::EnvironmentMaps::Texels>& texels) {
        copy(Writes ? texels.data() : texels.reserve(texel_count_), texel_count_ * sizeof texels[0]);
    }

    std::size_t texel_count_ = 0;
    std::vector<pinhole::Deformer> deformers_{pinhole::Deformer()};
    std::vector<pinhole::Mesh> meshes_{pinhole::Mesh()};
    std::vector<pinhole::Rig> rigs_{pinhole::Rig()};
    std::vector<pinhole::Texture> textures_{pinhole::Texture()};
};

}  // namespace portable
