// KHR_draco_mesh_compression.
#pragma once

#include <deque>
#include <map>

#include "io/model/gltf/accessors.hpp"

namespace pinhole::model::gltf {

/// Draco's own counts and types hold, whatever the primitive's accessors say of them.
struct DracoMesh {
    std::vector<std::uint32_t> triangles{};  ///< None for a cloud of points.
    std::map<std::string_view, Accessor> attributes{};
    std::deque<std::string> bytes{};  ///< What those point into.
};

DracoMesh unpack_draco(const Value& extension, const Buffers& buffers);

}  // namespace pinhole::model::gltf
