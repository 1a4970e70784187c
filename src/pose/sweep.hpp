// Where an animated object goes, for a camera that is to hold it.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "mesh/mesh_store.hpp"

namespace pinhole {

/// Enough of a posed mesh to tell how far it reaches, in much less memory than a large one takes.
class Hull {
public:
    Hull(const MeshStore& mesh, const Material& material);

    const Box& box() const { return box_; }
    /// The greatest `direction . vertex` or a little more, if that is above `to_beat`.
    double reach(const Vec3& direction, double to_beat) const;

private:
    /// A cluster's box. Where that is too coarse, it comes with its vertices.
    struct Patch {
        Box box;
        std::uint32_t first_point, end_point;
    };

    Box box_;
    std::vector<Patch> patches_;
    std::vector<Vec3f> points_;
};

/// One part at one moment.
struct Stop {
    Transform transform{};       ///< From the mesh's space to the object's.
    std::optional<Hull> hull{};  ///< For a part whose vertices move.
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
