// Takes the library's handles apart into what they were made of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <pinhole/pinhole.hpp>
#include <vector>

#include "image/mipmaps.hpp"
#include "light/environment_maps.hpp"
#include "pose/deformer_store.hpp"

namespace portable {

struct Texels {
    int width, height;
    pinhole::Wrap wrap_u, wrap_v;
    std::vector<pinhole::Pixel> pixels;
};

inline Texels texels_of(const pinhole::Texture& texture) {
    const pinhole::Mipmaps& maps = *texture.mipmaps();
    const pinhole::Mipmaps::Level& full = maps.levels[0];
    Texels texels{static_cast<int>(full.width), static_cast<int>(full.height), maps.wrap_u, maps.wrap_v, {}};
    for (int y = texels.height - 1; y >= 0; --y) {
        for (int x = 0; x < texels.width; ++x)
            texels.pixels.push_back(maps.texels[full.first + y * full.stride + x].own);
    }
    return texels;
}

inline pinhole::Texture texture_of(const Texels& texels) {
    pinhole::Image image(texels.width, texels.height);
    std::copy(texels.pixels.begin(), texels.pixels.end(), image.pixels().begin());
    return pinhole::Texture(image, texels.wrap_u, texels.wrap_v);
}

inline std::size_t texel_count(const pinhole::EnvironmentMaps& maps) {
    const int stride = maps.levels.back().stride;
    return maps.levels.back().first - stride - 1 + stride * stride;
}

struct Deforming {
    pinhole::MeshData unposed;
    pinhole::DeformerData data;
};

inline Deforming deforming_of(const pinhole::Deformer& deformer) {
    const pinhole::DeformerStore& store = *deformer.store();
    Deforming deforming{store.unposed().data(), {}};
    for (std::size_t i = 0; i < store.target_count(); ++i) deforming.data.targets.push_back(store.target(i));
    for (std::uint32_t vertex = 0; vertex < deforming.unposed.positions.size(); ++vertex) {
        for (const pinhole::Influence& pull : store.influences_on(vertex)) {
            deforming.data.influences.push_back({vertex, store.used_joints()[pull.joint], pull.weight});
        }
    }
    return deforming;
}

inline pinhole::Deformer deformer_of(const Deforming& given) {
    pinhole::Deformer deformer(pinhole::Mesh(given.unposed), given.data);
    // Scaling the weights to sum to 1 a second time could have changed their last bits.
    auto exact = given.data.influences.begin();
    for (std::uint32_t vertex = 0; vertex < given.unposed.positions.size(); ++vertex) {
        for (const pinhole::Influence& pull : deformer.store()->influences_on(vertex)) {
            const_cast<float&>(pull.weight) = exact++->weight;
        }
    }
    return deformer;
}

}  // namespace portable
