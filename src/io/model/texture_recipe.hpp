// How one or two picture files become the texels that a material reads.
#pragma once

#include <memory>
#include <string>

#include "pinhole/image.hpp"

namespace pinhole::model {

struct PictureFile {
    std::string name, bytes;
};

enum class Blend {
    color,                ///< The first, with the second's alpha, or its brightness where it has none.
    plain,                ///< The first as it is.
    roughness_metallic,   ///< Two gray pictures, as green and blue.
    smoothness_metallic,  ///< The same, with the first inverted.
    glossiness,           ///< The first's alpha times `factor`, turned into roughness as green.
    bump,                 ///< The normals of the first's heights, unless it holds normals already.
};

/// One of the files may be missing.
struct TextureRecipe {
    Blend blend;
    std::shared_ptr<const PictureFile> first, second;
    Wrap wrap_u, wrap_v;
    float factor;
};

/// An Error's message starts with `place`.
Image make_image(const TextureRecipe& recipe, const std::string& place);

}  // namespace pinhole::model
