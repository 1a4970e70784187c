// A mesh as subdivision sees it: faces that know their neighbours. Each corner stands for the edge that leaves it.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/faces.hpp"
#include "pinhole/mesh.hpp"

namespace pinhole {

class Cage {
public:
    /// Of any mesh with faces. Doubled vertices are welded, doubled faces and those of no area are dropped, and faces
    /// wound against most of their neighbours are turned.
    static Cage tidied(const MeshData& mesh);
    /// Of polygons that need none of that.
    explicit Cage(MeshData polygons);

    const MeshData& mesh() const { return mesh_; }
    const FaceRings& rings() const { return rings_; }
    std::uint32_t corners() const { return static_cast<std::uint32_t>(twins_.size()); }
    /// Whether the corner's edge has no face across it, or several to choose from.
    bool is_rim(std::uint32_t corner) const { return twins_[corner] == none; }
    /// The corner that runs back along the same edge in the face across it.
    std::uint32_t twin(std::uint32_t corner) const { return twins_[corner]; }

    /// Calls `visit(corners)` for each fan of corners round a vertex, counter-clockwise. An open fan starts at the rim.
    template <class Visit>
    void for_each_fan(const Visit& visit) const {
        std::vector<bool> seen(corners());
        std::vector<std::uint32_t> fan;
        for (const bool open : {true, false}) {
            for (std::uint32_t start = 0; start < corners(); ++start) {
                if (seen[start] || is_rim(start) != open) continue;
                fan.clear();
                for (std::uint32_t at = start; at != none && !seen[at]; at = twins_[rings_.previous(at)]) {
                    seen[at] = true;
                    fan.push_back(at);
                }
                visit(std::span<const std::uint32_t>(fan));
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// `places` has a number for each position; positions with the same number are one vertex.
    Cage(MeshData polygons, const std::vector<std::uint32_t>& places);
    void pair_edges(const std::vector<std::uint32_t>& ends);
    std::vector<bool> faces_to_turn(const std::vector<std::uint32_t>& places) const;

    MeshData mesh_;
    FaceRings rings_;
    std::vector<std::uint32_t> twins_;
};

}  // namespace pinhole
