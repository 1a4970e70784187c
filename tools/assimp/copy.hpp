#pragma once

#include "io/model/assimp/message.hpp"

struct aiScene;

namespace pinhole::assimp {

/// Fills in all of the reply that comes from the scene.
void copy_scene(const aiScene& scene, Reply& reply);

}  // namespace pinhole::assimp
