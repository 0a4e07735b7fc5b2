#include "formats/gltf/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace talus {
namespace {

double component_at(const std::uint8_t* bytes, int type, bool normalised) {
    const auto scaled = [&](auto value) {
        return normalised ? std::max(static_cast<double>(value) /
                                         std::numeric_limits<decltype(value)>::max(),
                                     -1.0)
                          : static_cast<double>(value);
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return scaled(number_at<std::int8_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(*bytes);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return scaled(number_at<std::int16_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(number_at<std::uint16_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>(bytes);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes);
        default: throw GltfFault(fmt::format("{} is not a component type", type));
    }
}

/// An accessor's elements in a buffer view, checked to lie within it.
class ViewElements {
public:
    ViewElements(const tinygltf::Model& gltf, int view, std::size_t offset, std::size_t count,
                 int type, int components)
        : type_(type),
          size_(static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(type), 1))) {
        const ByteSpan bytes = view_bytes(gltf, view);
        stride_ = std::max(gltf.bufferViews[view].byteStride, size_ * components);
        if (count > 0 && (offset > bytes.size() ||
                          (count - 1) * stride_ + size_ * components > bytes.size() - offset))
            throw GltfFault(fmt::format("an accessor runs past the end of buffer view {}", view));
        first_ = bytes.data() + std::min(offset, bytes.size());
    }
    [[nodiscard]] double get(std::size_t element, int component, bool normalised) const {
        return component_at(first_ + element * stride_ + component * size_, type_, normalised);
    }

private:
    int type_;
    std::size_t size_, stride_;
    const std::uint8_t* first_;
};

/// Calls `put(element, component, value)`, and again for what a sparse accessor replaces.
template <class T, class Put>
std::vector<T> read_accessor(const tinygltf::Model& gltf, int index, T blank, Put put) {
    const tinygltf::Accessor& accessor = gltf_item(gltf.accessors, index, "accessor");
    const int components = tinygltf::GetNumComponentsInType(accessor.type);
    if (components < 1 || components > static_cast<int>(sizeof(T) / sizeof(float)))
        throw GltfFault(fmt::format("accessor {} is of the wrong type", index));
    std::optional<ViewElements> stored;
    if (accessor.bufferView >= 0)
        stored.emplace(gltf, accessor.bufferView, accessor.byteOffset, accessor.count,
                       accessor.componentType, components);
    std::vector<T> values(accessor.count, blank);
    const auto copy = [&](const ViewElements* from, std::size_t element, T& to) {
        for (int c = 0; c < components; ++c)
            put(to, c, from != nullptr ? from->get(element, c, accessor.normalized) : 0);
    };
    for (std::size_t i = 0; i < values.size(); ++i) copy(stored ? &*stored : nullptr, i, values[i]);
    if (!accessor.sparse.isSparse) return values;

    const auto& sparse = accessor.sparse;
    const std::size_t count =
        std::min(static_cast<std::size_t>(std::max(sparse.count, 0)), values.size());
    const ViewElements places(gltf, sparse.indices.bufferView, sparse.indices.byteOffset, count,
                              sparse.indices.componentType, 1);
    const ViewElements changes(gltf, sparse.values.bufferView, sparse.values.byteOffset, count,
                               accessor.componentType, components);
    for (std::size_t i = 0; i < count; ++i) {
        const double place = places.get(i, 0, false);
        if (place >= 0 && place < static_cast<double>(values.size()))
            copy(&changes, i, values[static_cast<std::size_t>(place)]);
    }
    return values;
}

}  // namespace

std::size_t GltfAccessors::count(int accessor) const {
    return std::min<std::size_t>(gltf_item(gltf_.accessors, accessor, "accessor").count, INT32_MAX);
}

void GltfAccessors::charge(int accessor, std::size_t limit) {
    const std::size_t elements = count(accessor);
    if (elements > limit)
        throw GltfFault(
            fmt::format("an accessor has {} elements, and the limit is {}", elements, limit),
            ErrorCode::too_large);
    if (elements >= elements_left_)
        throw GltfFault(
            fmt::format("it is too large: its meshes use more than {} accessor elements",
                        model_limits::accessor_elements),
            ErrorCode::too_large);
    elements_left_ -= std::max<std::size_t>(elements, 1);
}

GltfVectors GltfAccessors::vectors(int accessor, float fill) {
    charge(accessor, model_limits::vertices);
    return read_accessor(gltf_, accessor, GltfVector{fill, fill, fill, fill},
                         [](GltfVector& vector, int component, double value) {
                             vector[component] = static_cast<float>(value);
                         });
}

GltfVectors GltfAccessors::attribute(const GltfAttributes& attributes, const std::string& name,
                                     std::size_t expected, float fill) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    if (count(found->second) != expected)
        throw GltfFault(
            fmt::format("a mesh has a different number of {} than of its other attributes", name));
    return vectors(found->second, fill);
}

std::vector<std::uint32_t> GltfAccessors::indices(int accessor) {
    charge(accessor, 3 * model_limits::triangles);
    return read_accessor(gltf_, accessor, std::uint32_t{0},
                         [](std::uint32_t& index, int /*component*/, double value) {
                             index = value >= 0 && value < UINT32_MAX
                                         ? static_cast<std::uint32_t>(value)
                                         : UINT32_MAX;
                         });
}

std::vector<Affine> GltfAccessors::matrices(int accessor) {
    charge(accessor, model_limits::nodes);
    if (gltf_.accessors[accessor].type != TINYGLTF_TYPE_MAT4)
        throw GltfFault(fmt::format("accessor {} is of the wrong type", accessor));
    return read_accessor(gltf_, accessor, Affine{},
                         [](Affine& matrix, int component, double value) {
                             const int column = component / 4;
                             const int row = component % 4;
                             if (row < 3)
                                 (column < 3 ? matrix.axes[column] : matrix.origin)[row] = value;
                         });
}

}  // namespace talus
