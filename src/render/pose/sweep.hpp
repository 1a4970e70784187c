// Where an animated object goes, for a camera that is to hold it.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "render/mesh/mesh_store.hpp"

namespace pinhole {

/// One part at one moment.
struct Stop {
    Transform transform{};  ///< From the mesh's space to the object's.
    /// Where its vertices have moved, boxes that hold them all; the first holds the others. Otherwise none.
    std::vector<Box> boxes{};
};

using Sweep = std::shared_ptr<const std::vector<Stop>>;

/// The last few sweeps of one mesh, so that a crowd, or a camera that is fitted for every frame, poses it once for all.
class SweepCache {
public:
    /// All that a sweep depends on.
    struct Key {
        Rig rig;
        std::optional<std::size_t> animation, node, skin;
        std::size_t stops;
        Form form;
        std::array<double, 12> node_from_mesh;

        bool operator==(const Key&) const = default;
    };

    Sweep find(const Key& key);
    void add(const Key& key, const Sweep& sweep);

private:
    std::mutex mutex_;
    std::vector<std::pair<Key, Sweep>> sweeps_;
};

/// For each of an animated object's parts, its stops along the whole animation or, without `ever`, at time 0 alone.
/// A part that is not drawn has no sweep.
std::vector<Sweep> sweeps_of(const Object& object, bool ever);

}  // namespace pinhole
