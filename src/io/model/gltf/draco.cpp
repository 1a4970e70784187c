#include "io/model/gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cstring>
#include <stdexcept>

#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

/// The faces and points that the data claims. Draco takes memory for them before it reads any.
std::optional<double> claimed_elements(draco::DecoderBuffer data) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&data, &header).ok()) return {};
    data.set_bitstream_version(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 && !draco::MetadataDecoder().DecodeGeometryMetadata(&data, &metadata))
        return {};

    const bool is_mesh = header.encoder_type == draco::TRIANGULAR_MESH;
    const bool edgebreaker = is_mesh && header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    const bool current = data.bitstream_version() >= DRACO_BITSTREAM_VERSION(2, 2);
    const bool varints = is_mesh && (current || (edgebreaker && header.version_major >= 2));
    std::uint8_t traversal = 0;
    if (edgebreaker && !data.Decode(&traversal)) return {};
    double elements = 0;
    for (int counts = !is_mesh ? 1 : edgebreaker && !current ? 3 : 2; counts > 0; --counts) {
        std::uint32_t count = 0;
        if (!(varints ? draco::DecodeVarint(&count, &data) : data.Decode(&count))) return {};
        elements += count;
    }
    return elements;
}

std::unique_ptr<draco::PointCloud> decode_draco(const Value& extension, const Buffers& buffers) {
    const std::string_view packed = buffers.view(extension["bufferView"]);
    draco::DecoderBuffer data;
    data.Init(packed.data(), packed.size());
    const std::optional<double> elements = claimed_elements(data);
    if (!elements) extension.fail("the Draco data is damaged or cut short");
    constexpr double bytes_for_each = 32;
    buffers.spend(extension, *elements * bytes_for_each);
    try {
        auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&data);
        if (decoded.ok()) return std::move(decoded).value();
        extension.fail("the Draco data is damaged or cut short: " + printable(decoded.status().error_msg_string()));
    } catch (const std::length_error&) {
        extension.fail("the Draco data is damaged");
    }
}

Component component_for(draco::DataType type, const Value& id) {
    switch (type) {
        case draco::DT_INT8: return Component::int8;
        case draco::DT_UINT8: return Component::uint8;
        case draco::DT_INT16: return Component::int16;
        case draco::DT_UINT16: return Component::uint16;
        case draco::DT_INT32: return Component::int32;
        case draco::DT_UINT32: return Component::uint32;
        case draco::DT_FLOAT32: return Component::float32;
        default: id.fail("the Draco attribute has a type that glTF lacks");
    }
}

Accessor rows_of(const draco::PointCloud& cloud, const Value& id, const Buffers& buffers, std::string& bytes) {
    const draco::PointAttribute* attribute =
        id.whole() <= UINT32_MAX ? cloud.GetAttributeByUniqueId(id.whole()) : nullptr;
    if (attribute == nullptr || attribute->buffer() == nullptr) id.fail("the Draco data has no such attribute");
    Accessor accessor{.count = cloud.num_points(),
                      .width = static_cast<std::uint8_t>(attribute->num_components()),
                      .component = component_for(attribute->data_type(), id)};
    accessor.stride = accessor.width * size_of(accessor.component);
    buffers.spend(id, static_cast<double>(accessor.count * accessor.stride));
    bytes.resize(accessor.count * accessor.stride);
    const std::size_t stored = attribute->buffer()->data_size() / std::max<std::size_t>(accessor.stride, 1);
    const std::size_t mapped = attribute->is_mapping_identity() ? stored : attribute->indices_map_size();
    for (std::uint32_t point = 0; point < accessor.count; ++point) {
        const std::size_t row = point < mapped ? attribute->mapped_index(draco::PointIndex(point)).value() : stored;
        if (row >= stored) id.fail("the Draco data is damaged: a point has no value");
        std::memcpy(&bytes[point * accessor.stride], attribute->buffer()->data() + row * accessor.stride,
                    accessor.stride);
    }
    accessor.data = bytes.data();
    return accessor;
}

}  // namespace

DracoMesh unpack_draco(const Value& extension, const Buffers& buffers) {
    const std::unique_ptr<draco::PointCloud> cloud = decode_draco(extension, buffers);
    DracoMesh unpacked;
    const Value ids = extension["attributes"];
    for (const std::string_view name : ids.keys()) {
        // Those of a program's own start so, and may be of any type.
        if (!name.starts_with('_'))
            unpacked.attributes[name] = rows_of(*cloud, ids[name], buffers, unpacked.bytes.emplace_back());
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(cloud.get())) {
        unpacked.triangles.reserve(std::size_t{3} * mesh->num_faces());
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face)) unpacked.triangles.push_back(corner.value());
        }
    }
    return unpacked;
}

}  // namespace pinhole::model::gltf
