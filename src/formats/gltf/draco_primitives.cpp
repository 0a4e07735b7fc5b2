// KHR_draco_mesh_compression: primitives whose indices and attributes are one Draco mesh.
#include "formats/gltf/compression.hpp"

#ifdef TALUS_HAS_DRACO

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <fmt/format.h>

#include <type_traits>

#include "formats/gltf/extensions.hpp"

namespace talus {
namespace {

/// Draco allocates whatever a stream's counts ask for. This charges them to the budget first.
template <class Decoder>
class BoundedDracoDecoder final : public Decoder {
public:
    explicit BoundedDracoDecoder(DecompressionBudget& budget) : budget_(budget) {}

protected:
    /// Reads ahead to the counts, as the Draco bitstream specification lays them out.
    bool DecodeConnectivity() override {
        draco::DecoderBuffer ahead = *this->buffer();
        std::uint32_t vertices = 0;
        std::uint32_t faces = 0;
        std::uint8_t seamed_attributes = 0;
        if constexpr (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>) {
            if (!draco::DecodeVarint(&vertices, &ahead) || !draco::DecodeVarint(&faces, &ahead) ||
                !ahead.Decode(&seamed_attributes))
                return false;
        } else if (!draco::DecodeVarint(&faces, &ahead) ||
                   !draco::DecodeVarint(&vertices, &ahead)) {
            return false;
        }
        // Each attribute with seams has a table of the faces' corners of its own.
        budget_.charge(
            std::uint64_t{faces} * 12 * (1U + seamed_attributes) + std::uint64_t{vertices} * 4,
            draco_extension);
        if (faces > model_limits::triangles || vertices > model_limits::vertices)
            throw GltfFault(
                fmt::format("its {} data is too large: the limits are {} vertices and {} triangles",
                            draco_extension, model_limits::vertices, model_limits::triangles),
                ErrorCode::too_large);
        return Decoder::DecodeConnectivity();
    }

    bool DecodeAllAttributes() override {
        const draco::PointCloud& mesh = *this->point_cloud();
        for (int i = 0; i < mesh.num_attributes(); ++i)
            budget_.charge(std::uint64_t{mesh.num_points()} * mesh.attribute(i)->num_components() *
                               sizeof(float),
                           draco_extension);
        return Decoder::DecodeAllAttributes();
    }

private:
    DecompressionBudget& budget_;
};

[[noreturn]] void refuse_draco_data(std::string_view cause) {
    throw GltfFault(fmt::format("its {} data is damaged: {}", draco_extension, cause));
}

void decode_draco_mesh(ByteSpan encoded, draco::Mesh& mesh, DecompressionBudget& budget) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    draco::DecoderBuffer ahead = buffer;
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH)
        refuse_draco_data("it is not a Draco mesh");
    if (header.version_major != 2 || header.version_minor != 2)
        throw GltfFault(
            fmt::format("its {} data is not of version 2.2, which that extension specifies",
                        draco_extension),
            ErrorCode::unsupported);
    const draco::DecoderOptions options;
    const draco::Status status =
        header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
            ? BoundedDracoDecoder<draco::MeshEdgebreakerDecoder>(budget).Decode(options, &buffer,
                                                                                &mesh)
            : BoundedDracoDecoder<draco::MeshSequentialDecoder>(budget).Decode(options, &buffer,
                                                                               &mesh);
    if (!status.ok()) refuse_draco_data(status.error_msg_string());
}

/// Appends an accessor of packed elements. Returns its index.
int add_packed_accessor(tinygltf::Model& gltf, Bytes bytes, std::size_t count, int type,
                        int component_type, bool normalised) {
    tinygltf::Accessor& accessor = gltf.accessors.emplace_back();
    accessor.bufferView = add_view(gltf, std::move(bytes));
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = component_type;
    accessor.normalized = normalised;
    return static_cast<int>(gltf.accessors.size()) - 1;
}

int add_draco_indices(tinygltf::Model& gltf, const draco::Mesh& mesh) {
    const std::size_t count = std::size_t{3} * mesh.num_faces();
    Bytes bytes(count * sizeof(std::uint32_t));
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t index =
            mesh.face(draco::FaceIndex(static_cast<std::uint32_t>(i / 3)))[i % 3].value();
        std::memcpy(&bytes[i * sizeof(index)], &index, sizeof(index));
    }
    return add_packed_accessor(gltf, std::move(bytes), count, TINYGLTF_TYPE_SCALAR,
                               TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, false);
}

int gltf_component_type(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default: refuse_draco_data("an attribute has a type that glTF lacks");
    }
}

/// The accessor that the file `declared` says only whether integers are normalised. Encoders
/// merge and split vertices, so its count is not trusted.
int add_draco_attribute(tinygltf::Model& gltf, const draco::Mesh& mesh, int id, int declared,
                        DecompressionBudget& budget) {
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
    if (attribute == nullptr || attribute->buffer() == nullptr)
        refuse_draco_data("an attribute is missing");
    const tinygltf::Accessor& accessor = gltf_item(gltf.accessors, declared, "accessor");
    if (tinygltf::GetNumComponentsInType(accessor.type) != attribute->num_components())
        refuse_draco_data("an attribute differs from its accessor");
    const int component_type = gltf_component_type(attribute->data_type());
    const std::size_t size =
        static_cast<std::size_t>(draco::DataTypeLength(attribute->data_type())) *
        attribute->num_components();
    budget.charge(std::uint64_t{mesh.num_points()} * size, draco_extension);
    Bytes bytes(mesh.num_points() * size);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        if (!attribute->is_mapping_identity() && point >= attribute->indices_map_size())
            refuse_draco_data("a vertex has no value");
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) refuse_draco_data("a vertex has no value");
        std::memcpy(&bytes[point * size], attribute->GetAddress(value), size);
    }
    return add_packed_accessor(gltf, std::move(bytes), mesh.num_points(), accessor.type,
                               component_type, accessor.normalized);
}

}  // namespace

const bool has_draco = true;

void decompress_draco_primitives(tinygltf::Model& gltf, DecompressionBudget& budget) {
    for (tinygltf::Mesh& owner : gltf.meshes) {
        for (tinygltf::Primitive& primitive : owner.primitives) {
            const GltfJson json(primitive.extensions, draco_extension);
            if (!json || primitive.mode < TINYGLTF_MODE_TRIANGLES) continue;
            const ByteSpan encoded = view_bytes(gltf, json["bufferView"].integer());
            // Many primitives may name one stream, so its own length counts too.
            budget.charge(encoded.size(), draco_extension);
            draco::Mesh mesh;
            decode_draco_mesh(encoded, mesh, budget);
            primitive.mode = TINYGLTF_MODE_TRIANGLES;
            primitive.indices = add_draco_indices(gltf, mesh);
            for (const auto& [name, id] : json["attributes"].indices()) {
                const auto declared = primitive.attributes.find(name);
                if (declared != primitive.attributes.end())
                    declared->second =
                        add_draco_attribute(gltf, mesh, id, declared->second, budget);
            }
        }
    }
}

}  // namespace talus

#else

namespace talus {

const bool has_draco = false;

// A file that does not require the extension also holds its data uncompressed.
void decompress_draco_primitives(tinygltf::Model& /*gltf*/, DecompressionBudget& /*budget*/) {}

}  // namespace talus

#endif
