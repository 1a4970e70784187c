#pragma once

#include "pinhole/mesh.hpp"

namespace pinhole {

class MeshStore {
public:
    MeshData data;
};

}  // namespace pinhole
