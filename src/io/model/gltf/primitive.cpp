// One of a glTF mesh's primitives, as a piece.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "geometry/mesh_data.hpp"
#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "io/model/gltf/draco.hpp"
#include "io/model/gltf/file.hpp"

namespace pinhole::model::gltf {
namespace {

using Corners = std::vector<std::uint32_t>;

/// By the number of a primitive's mode.
constexpr std::array topologies{Topology::points,    Topology::lines, Topology::line_loop, Topology::line_strip,
                                Topology::triangles, Topology::strip, Topology::fan};

/// Renumbers the corners so that they count only the vertices that they use. Returns those.
Corners keep_used_vertices(Corners& corners) {
    const auto [lowest, highest] = std::ranges::minmax(corners);
    Corners used;
    if (highest - lowest > 16 * corners.size()) {
        used = corners;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (std::uint32_t& corner : corners) corner = std::ranges::lower_bound(used, corner) - used.begin();
        return used;
    }
    Corners numbers(std::size_t{highest} - lowest + 1);
    for (const std::uint32_t corner : corners) numbers[corner - lowest] = 1;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (std::exchange(numbers[i], used.size()) != 0) used.push_back(lowest + i);
    }
    for (std::uint32_t& corner : corners) corner = numbers[corner - lowest];
    return used;
}

/// Stores a mesh that is far away for its size about its own middle.
void choose_origin(MeshData& data) {
    const auto origin_by_every = [&](std::size_t step) {
        Extent extent;
        for (std::size_t i = 0; i < data.indices.size(); i += step)
            extent.add(to_double(data.positions[data.indices[i]]));
        return extent.origin();
    };
    // If a few of its corners are not far away, neither is the whole.
    if (length(origin_by_every(data.indices.size() / 256 + 1)) == 0) return;
    data.origin = origin_by_every(1);
    for (Vec3f& position : data.positions) position = to_float(to_double(position) - data.origin);
}

/// The curve is slow to work out, and a file has far fewer values than vertices.
void encode_colors(std::vector<Color>& colors) {
    for_each_run(colors.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
        struct Known {
            float linear = 0, encoded = 0;
        };
        std::vector<Known> table(4096);
        for (Color& color : std::span(colors).subspan(begin, end - begin)) {
            for (float* channel : {&color.r, &color.g, &color.b}) {
                Known& known = table[std::uint64_t{std::bit_cast<std::uint32_t>(*channel)} * 0x9e3779b1U >> 20 & 4095];
                if (known.linear != *channel) known = {*channel, srgb_from_linear({*channel, 0, 0}).r};
                *channel = known.encoded;
            }
        }
    });
}

class PrimitiveReader {
public:
    PrimitiveReader(const File& file, const PrimitiveJob& job)
        : file_(file), job_(job), attributes_(job.json["attributes"]) {
        const Value packed = job.json.extension("KHR_draco_mesh_compression");
        if (packed) draco_ = unpack_draco(packed, file.buffers);
    }

    Piece read() {
        Piece piece{.surface = job_.binding.surface};
        MeshData& data = piece.data;
        // Its memory is spent below, once it is known how many rows are needed.
        vertex_count_ = find(attributes_, "POSITION", {3}, 1).value_or(Accessor{}).count;
        read_corners(data);
        if (data.indices.empty()) return {};
        const bool is_indexed = job_.json["indices"] && !draco_;
        if (is_indexed && (job_.shares_vertices || data.indices.size() < vertex_count_))
            rows_ = keep_used_vertices(data.indices);

        data.positions = read_rows<Vec3f>(attributes_, "POSITION", {3});
        if (!std::ranges::all_of(data.positions, is_finite<float>))
            attributes_["POSITION"].fail("a vertex has a position that is not a finite number");
        spell_out(data);
        choose_origin(data);
        data.normals = read_rows<Vec3f>(attributes_, "NORMAL", {3});
        if (job_.binding.needs_tangents && !data.normals.empty())
            data.tangents = read_rows<Tangent>(attributes_, "TANGENT", {3, 4});
        data.uvs = read_uvs(job_.binding.uv_set.value_or(0));
        if (job_.binding.second_uv_set) data.second_uvs = read_uvs(*job_.binding.second_uv_set);
        data.colors = read_rows<Color>(attributes_, "COLOR_0", {3, 4}, true);
        encode_colors(data.colors);
        if (job_.is_skinned) piece.deformer.influences = read_influences();
        for (const Value& target : job_.json["targets"].items())
            piece.deformer.targets.push_back(read_target(target, data));
        return piece;
    }

private:
    std::optional<Accessor> find(const Value& owner, std::string_view name, Need need, std::size_t rows) const {
        const Value index = owner[name];
        if (!index) return {};
        need.known_count = vertex_count_;
        if (!draco_ || &owner != &attributes_ || !draco_->attributes.contains(name))
            return file_.accessors.at(index, need, rows);
        Accessor unpacked = draco_->attributes.at(name);
        if (unpacked.width < need.least_width || unpacked.width > need.most_width)
            index.fail("its Draco attribute has the wrong number of components");
        unpacked.normalized = file_.accessors.json_at(index)["normalized"].flag(false);
        return unpacked;
    }

    /// None, where the attribute is missing. Some exporters forget to say that fractions are `normalized`.
    template <class Item>
    std::vector<Item> read_rows(const Value& owner, std::string_view name, const Need& need,
                                bool fractions = false) const {
        std::optional<Accessor> accessor = find(owner, name, need, rows_.empty() ? vertex_count_ : rows_.size());
        if (!accessor) return {};
        if (accessor->count < vertex_count_)
            owner[name].fail(fmt::format("it has {} rows for {} vertices", accessor->count, vertex_count_));
        accessor->count = vertex_count_;
        accessor->normalized |= fractions;
        return accessor->read<Item>(rows_);
    }

    void read_corners(MeshData& data) {
        const Value mode = job_.json["mode"], indices = job_.json["indices"];
        if (mode.whole(4) >= topologies.size()) mode.fail("needs a number from 0 to 6");
        data.topology = topologies[mode.whole(4)];
        if (draco_ && !draco_->triangles.empty()) {
            data.topology = Topology::triangles;
            data.indices = std::move(draco_->triangles);
        } else if (indices && !draco_) {
            const Accessor accessor = file_.accessors.at(indices, {1});
            if (accessor.component == Component::float32) indices.fail("needs an accessor of whole numbers");
            data.indices = accessor.read_indices();
        } else {
            file_.buffers.spend(job_.json, static_cast<double>(vertex_count_ * sizeof(std::uint32_t)));
            data.indices.resize(vertex_count_);
            std::iota(data.indices.begin(), data.indices.end(), 0U);
        }
        const Value& place = indices ? indices : job_.json;
        std::uint32_t highest = 0;
        for (const std::uint32_t index : data.indices) highest = std::max(highest, index);
        if (!data.indices.empty() && highest >= vertex_count_) place.fail(index_out_of_range(highest, vertex_count_));

        const std::size_t each = data.topology == Topology::points ? 1 : mode.whole(4) < 4 ? 2 : 3;
        const bool separate = data.topology == Topology::triangles || data.topology == Topology::lines;
        if (separate && data.indices.size() % each != 0)
            place.fail("the mesh ends in the middle of a triangle or line");
        if (data.indices.size() < each) data.indices.clear();
    }

    static void spell_out(MeshData& data) {
        if (data.topology != Topology::triangles) data = checked_and_spelled_out(std::move(data));
    }

    /// glTF's v runs down the picture. The first set stands in for one that is missing.
    std::vector<Vec2f> read_uvs(std::size_t set) const {
        const std::string name = fmt::format("TEXCOORD_{}", set);
        std::vector<Vec2f> uvs = read_rows<Vec2f>(attributes_, attributes_[name] ? name : "TEXCOORD_0", {2, 4});
        for (Vec2f& uv : uvs) uv.y = 1 - uv.y;
        return uvs;
    }

    std::vector<Influence> read_influences() const {
        using Four = std::array<float, 4>;
        std::vector<Influence> influences;
        for (int set = 0;; ++set) {
            const std::string joints_name = fmt::format("JOINTS_{}", set);
            const auto joints = read_rows<Four>(attributes_, joints_name, {1, 4});
            const auto weights = read_rows<Four>(attributes_, fmt::format("WEIGHTS_{}", set), {1, 4}, true);
            if (joints.empty() || weights.empty()) return influences;
            influences.reserve(influences.size() + 4 * joints.size());
            for (std::uint32_t vertex = 0; vertex < joints.size(); ++vertex) {
                for (std::size_t k = 0; k < 4; ++k) {
                    const float joint = joints[vertex][k], weight = weights[vertex][k];
                    if (!(weight > 0)) continue;
                    if (!(joint >= 0 && joint < 0x1p24F)) attributes_[joints_name].fail("a joint is out of range");
                    influences.push_back({vertex, static_cast<std::uint32_t>(joint), weight});
                }
            }
        }
    }

    MorphTarget read_target(const Value& json, const MeshData& data) const {
        MorphTarget target{.positions = read_rows<Vec3f>(json, "POSITION", {3})};
        if (!data.normals.empty()) target.normals = read_rows<Vec3f>(json, "NORMAL", {3});
        if (!data.tangents.empty()) target.tangents = read_rows<Vec3f>(json, "TANGENT", {3, 4});
        // Exporters write NaN where they had no direction.
        for (std::vector<Vec3f>* steps : {&target.normals, &target.tangents})
            std::ranges::replace_if(
                *steps, [](const Vec3f& step) { return !is_finite(step); }, Vec3f{});
        return target;
    }

    const File& file_;
    const PrimitiveJob& job_;
    Value attributes_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    Corners rows_;  ///< The vertices in use, unless all are kept.
};

}  // namespace

Piece read_primitive(const File& file, const PrimitiveJob& job) { return PrimitiveReader(file, job).read(); }

}  // namespace pinhole::model::gltf
