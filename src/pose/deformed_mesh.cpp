// Runs the kernel over a mesh's blocks of vertices, on all threads.
#include <algorithm>
#include <array>

#include "geometry/parallel.hpp"
#include "pose/deform.hpp"
#include "pose/posed_part.hpp"

namespace pinhole {
namespace {

void need_finite_vertices(bool finite) {
    if (!finite) throw Error("a posed vertex has a position that is not a finite number");
}

VertexArrays deform_in_mesh_order(const DeformerStore& store, const PartPose& posed, const MeshKernel& kernel,
                                  MeshMemory& memory) {
    const Deformation deformation = store.deformation(VertexOrder::of_mesh, posed.targets, posed.joints);
    VertexArrays arrays = store.unposed().vertices();
    const std::size_t count = arrays.positions.size();
    memory.positions.resize(count), memory.normals.resize(arrays.normals.size()),
        memory.tangents.resize(arrays.tangents.size());

    constexpr std::size_t blocks_at_a_time = 16, room = blocks_at_a_time * block_size;
    for_each_index((count + room - 1) / room, 16, [&](std::size_t run) {
        const std::size_t first = run * room, size = std::min(room, count - first);
        std::array<float, 10 * room> floats;
        const auto whole_blocks = static_cast<std::ptrdiff_t>((size + block_size - 1) / block_size * block_size);
        const PosedArrays into{
            {floats.data(), whole_blocks}, arrays.normals.empty() ? 0 : 3, arrays.tangents.empty() ? 0 : 6};
        need_finite_vertices(kernel.deform(deformation, run * blocks_at_a_time, into));
        const auto at = [&](int array, std::size_t i) {
            return Vec3f{into.arrays[array][i], into.arrays[array + 1][i], into.arrays[array + 2][i]};
        };
        for (std::size_t i = 0; i < size; ++i) memory.positions[first + i] = at(0, i);
        for (std::size_t i = 0; into.normal != 0 && i < size; ++i) memory.normals[first + i] = at(into.normal, i);
        for (std::size_t i = 0; into.tangent != 0 && i < size; ++i)
            memory.tangents[first + i] = {at(into.tangent, i), into.arrays[into.tangent + 3][i]};
    });
    arrays.positions = memory.positions, arrays.normals = memory.normals, arrays.tangents = memory.tangents;
    return arrays;
}

}  // namespace

std::unique_ptr<const MeshStore> deformed_mesh(const Deformer& deformer, const PartPose& posed, VertexOrder order,
                                               const MeshKernel& kernel) {
    const DeformerStore& store = *deformer.store();
    MovedVertices moved = store.unposed().start_moving();
    moved.kernel = &kernel;
    if (order == VertexOrder::of_mesh) {
        moved.arrays = deform_in_mesh_order(store, posed, kernel, *moved.memory);
        moved.box = box_around(moved.arrays.positions);
        return std::make_unique<const MeshStore>(store.unposed(), std::move(moved));
    }
    const Deformation deformation = store.deformation(order, posed.targets, posed.joints);
    const auto pose_cluster = [&](std::size_t number, const PosedArrays& into) {
        const auto deform_by = into.arrays.length < block_size ? untraced::deform : kernel.deform;
        need_finite_vertices(deform_by(deformation, deformation.blocks->first_block[number], into));
    };
    const auto pose_later = [deformer, posed, &kernel](MeshMemory& memory) {
        return deform_in_mesh_order(*deformer.store(), posed, kernel, memory);
    };
    return std::make_unique<const MeshStore>(store.unposed(), std::move(moved), pose_cluster, pose_later);
}

}  // namespace pinhole
