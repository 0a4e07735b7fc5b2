// EXT_meshopt_compression and KHR_meshopt_compression: buffer views that are compressed one by one.
#include "formats/gltf/compression.hpp"

#ifdef TALUS_HAS_MESHOPTIMIZER

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>

#include "formats/gltf/extensions.hpp"

namespace talus {
namespace {

/// One compressed view. meshoptimizer only asserts on the sizes, so they are checked here.
struct MeshoptStream {
    std::string_view extension;
    std::size_t view;
    ByteSpan encoded = {};
    std::size_t count = 0, stride = 0;

    void require(bool holds, std::string_view fault) const {
        if (!holds)
            throw GltfFault(
                fmt::format("the {} data of buffer view {} {}", extension, view, fault));
    }
    [[noreturn]] void refuse_as_too_new() const {
        throw GltfFault(fmt::format("its {} data is newer than this copy of meshoptimizer: "
                                    "compress it again with gltfpack -cc",
                                    extension),
                        ErrorCode::unsupported);
    }

    void decode(const std::string& mode, Bytes& out) const {
        int result = 0;
        if (mode == "ATTRIBUTES") {
            require(stride % 4 == 0, "has an invalid stride");
            result = meshopt_decodeVertexBuffer(out.data(), count, stride, encoded.data(),
                                                encoded.size());
            // The first byte is 0xa0 plus the codec's version, and -1 means that it is unknown.
            if (result == -1 && encoded[0] > 0xa0 && encoded[0] <= 0xaf) refuse_as_too_new();
        } else {
            require(mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0),
                    "has an invalid mode");
            require(stride == 2 || stride == 4, "has an invalid stride");
            result = mode == "INDICES" ? meshopt_decodeIndexSequence(out.data(), count, stride,
                                                                     encoded.data(), encoded.size())
                                       : meshopt_decodeIndexBuffer(out.data(), count, stride,
                                                                   encoded.data(), encoded.size());
        }
        require(result == 0, "is damaged");
    }

    void unfilter(const std::string& filter, Bytes& out) const {
        if (filter == "OCTAHEDRAL") {
            require(stride == 4 || stride == 8, "has an invalid stride");
            meshopt_decodeFilterOct(out.data(), count, stride);
        } else if (filter == "QUATERNION") {
            require(stride == 8, "has an invalid stride");
            meshopt_decodeFilterQuat(out.data(), count, stride);
        } else if (filter == "EXPONENTIAL") {
            require(stride % 4 == 0, "has an invalid stride");
            meshopt_decodeFilterExp(out.data(), count, stride);
        } else if (!filter.empty() && filter != "NONE") {
            refuse_as_too_new();
        }
    }
};

Bytes decode_meshopt_view(const tinygltf::Model& gltf, MeshoptStream stream, GltfJson json,
                          DecompressionBudget& budget) {
    const ByteSpan buffer = gltf_item(gltf.buffers, json["buffer"].integer(), "buffer").data;
    const std::int64_t offset = json["byteOffset"].integer(0);
    const std::int64_t length = json["byteLength"].integer();
    stream.require(offset >= 0 && length > 0 && offset + length <= std::ssize(buffer),
                   "runs past the end of its buffer");
    stream.encoded =
        buffer.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
    const int count = json["count"].integer();
    const int stride = json["byteStride"].integer();
    stream.require(count > 0 && stride > 0 && stride <= 256, "has an invalid count or stride");
    stream.count = static_cast<std::size_t>(count);
    stream.stride = static_cast<std::size_t>(stride);

    budget.charge(std::uint64_t{stream.count} * stream.stride, stream.extension);
    Bytes decoded(stream.count * stream.stride);
    stream.decode(json["mode"].text(), decoded);
    stream.unfilter(json["filter"].text(), decoded);
    return decoded;
}

}  // namespace

const bool has_meshoptimizer = true;

void decompress_meshopt_views(tinygltf::Model& gltf, DecompressionBudget& budget) {
    for (const std::string_view name : meshopt_extensions) {
        bool has_data = false;
        for (std::size_t index = 0; index < gltf.bufferViews.size(); ++index) {
            tinygltf::BufferView& view = gltf.bufferViews[index];
            const GltfJson json(view.extensions, name);
            if (!json) continue;
            Bytes decoded = decode_meshopt_view(gltf, {name, index}, json, budget);
            view.buffer = static_cast<int>(gltf.buffers.size());
            view.byteOffset = 0;
            view.byteLength = decoded.size();
            gltf.buffers.emplace_back().data = std::move(decoded);
            has_data = true;
        }
        const auto is_fallback = [&](const tinygltf::Buffer& buffer) {
            return GltfJson(buffer.extensions, name)["fallback"].boolean(false);
        };
        if (!has_data && std::ranges::any_of(gltf.buffers, is_fallback))
            throw GltfFault(fmt::format("it declares {}, but has no compressed data", name));
    }
}

}  // namespace talus

#else

namespace talus {

const bool has_meshoptimizer = false;

// A file that does not require the extension also holds its data uncompressed.
void decompress_meshopt_views(tinygltf::Model& /*gltf*/, DecompressionBudget& /*budget*/) {}

}  // namespace talus

#endif
