#include "formats/gltf/gltf.hpp"

#include <numeric>

#include "core/affine.hpp"
#include "core/error.hpp"
#include "formats/gltf/gltf_file.hpp"

namespace talus {
namespace {

using Vectors = std::vector<std::array<float, 4>>;

Vec3d vec3_at(const std::vector<double>& numbers, std::size_t first, Vec3d otherwise = {}) {
    return numbers.size() >= first + 3
               ? Vec3d{numbers[first], numbers[first + 1], numbers[first + 2]}
               : otherwise;
}

std::array<float, 3> as_floats(Vec3d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

Affine transform_of(const tinygltf::Node& node) {
    const auto& m = node.matrix;
    if (m.size() == 16) return {{vec3_at(m, 0), vec3_at(m, 4), vec3_at(m, 8)}, vec3_at(m, 12)};
    const auto& q = node.rotation;
    return Affine::from(
        vec3_at(node.translation, 0),
        q.size() == 4 ? std::array{q[0], q[1], q[2], q[3]} : std::array{0.0, 0.0, 0.0, 1.0},
        vec3_at(node.scale, 0, {1, 1, 1}));
}

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 2; i < indices.size(); ++i) {
        const bool is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        triangles.insert(triangles.end(), {indices[is_fan ? 0 : i - 2 + i % 2],
                                           indices[is_fan ? i - 1 : i - 1 - i % 2], indices[i]});
    }
    return triangles;
}

/// Gathers a scene's triangles into one model, by material.
class GltfFlattener {
public:
    explicit GltfFlattener(const tinygltf::Model& gltf)
        : gltf_(gltf), is_placed_(gltf.nodes.size()) {}

    TriangleModel run() {
        if (gltf_.nodes.size() > model_limits::nodes)
            throw GltfFault(fmt::format("it has {} nodes, and the limit is {}", gltf_.nodes.size(),
                                        model_limits::nodes));
        if (!gltf_.scenes.empty()) {
            for (const int root :
                 gltf_item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes)
                list_node(root, {}, std::nullopt, 0);
        }
        for (std::size_t node = 0; node < placed_.size(); ++node) {
            model_.nodes[node].first_vertex = static_cast<std::uint32_t>(model_.vertices.size());
            for (const tinygltf::Primitive* primitive : placed_[node].primitives)
                add_primitive(*primitive, placed_[node].transform);
            model_.nodes[node].end_vertex = static_cast<std::uint32_t>(model_.vertices.size());
        }
        if (!model_.finish())
            throw GltfFault(
                fmt::format("it has a vertex that is not a number within {:.0f} of the origin",
                            model_limits::reach));
        return std::move(model_);
    }

private:
    struct Placed {
        Affine transform;
        std::vector<const tinygltf::Primitive*> primitives;
    };

    /// Sizes are added up before anything is read, so that a file past the limits is refused at
    /// once.
    void count(const tinygltf::Primitive& primitive) {
        const auto size_of = [&](int accessor) {
            return std::min<std::size_t>(gltf_item(gltf_.accessors, accessor, "accessor").count,
                                         UINT32_MAX);
        };
        const std::size_t vertices = size_of(primitive.attributes.at("POSITION"));
        vertices_ += std::max<std::size_t>(vertices, 1);
        triangles_ += (primitive.indices >= 0 ? size_of(primitive.indices) : vertices) /
                      (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1);
        if (vertices_ > model_limits::vertices || triangles_ > model_limits::triangles)
            throw GltfFault(
                fmt::format("it is too large: the limits are {} vertices and {} triangles",
                            model_limits::vertices, model_limits::triangles));
    }

    void list_node(int index, const Affine& outer, std::optional<std::size_t> parent, int depth) {
        const tinygltf::Node& node = gltf_item(gltf_.nodes, index, "node");
        if (is_placed_[index])
            throw GltfFault(fmt::format("node {} has two parents, or is its own ancestor", index));
        if (depth == model_limits::depth)
            throw GltfFault(
                fmt::format("its nodes are nested more than {} deep", model_limits::depth));
        is_placed_[index] = true;
        const Affine transform = outer * transform_of(node);
        const std::size_t own = placed_.size();
        placed_.push_back({transform, {}});
        model_.nodes.push_back({node.name, parent, transform.origin, 0, 0});
        if (node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive :
                 gltf_item(gltf_.meshes, node.mesh, "mesh").primitives) {
                if (primitive.mode < TINYGLTF_MODE_TRIANGLES ||
                    !primitive.attributes.contains("POSITION"))
                    continue;
                count(primitive);
                placed_[own].primitives.push_back(&primitive);
            }
        }
        for (const int child : node.children) list_node(child, transform, own, depth + 1);
    }

    std::int32_t image_for(int texture) {
        const int source = texture < 0 ? -1 : gltf_item(gltf_.textures, texture, "texture").source;
        if (source < 0) return TriangleModel::no_image;
        const auto [found, is_new] =
            images_.try_emplace(source, static_cast<std::int32_t>(model_.images.size()));
        if (is_new)
            model_.images.push_back(
                std::make_shared<const Image>(read_gltf_image(gltf_, source, pixels_left_)));
        return found->second;
    }

    TriangleModel::Material convert(const tinygltf::Material& source) {
        const int texture = source.pbrMetallicRoughness.baseColorTexture.index;
        TriangleModel::Material material{
            image_for(texture), image_for(source.emissiveTexture.index),
            as_floats(vec3_at(source.emissiveFactor, 0)), static_cast<float>(source.alphaCutoff)};
        const auto flag = [&](TriangleModel::Flags which, bool is_set) {
            material.flags |= is_set ? std::uint32_t{which} : 0;
        };
        flag(TriangleModel::masked, source.alphaMode == "MASK");
        flag(TriangleModel::blended, source.alphaMode == "BLEND");
        flag(TriangleModel::two_sided, source.doubleSided);
        if (texture >= 0 && gltf_.textures[texture].sampler >= 0) {
            const tinygltf::Sampler& sampler =
                gltf_item(gltf_.samplers, gltf_.textures[texture].sampler, "sampler");
            flag(TriangleModel::nearest, sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST);
            flag(TriangleModel::clamped, sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE &&
                                             sampler.wrapT == sampler.wrapS);
        }
        return material;
    }

    /// Empty if the primitive lacks it.
    [[nodiscard]] Vectors attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                    std::size_t count) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return {};
        if (gltf_item(gltf_.accessors, found->second, "accessor").count != count)
            throw GltfFault(fmt::format("a mesh has a different number of {} and POSITION", name));
        return read_vectors(gltf_, found->second);
    }

    void add_vertices(const tinygltf::Primitive& primitive,
                      const tinygltf::PbrMetallicRoughness& surface, const Affine& transform) {
        const Vectors positions = read_vectors(gltf_, primitive.attributes.at("POSITION"));
        const Vectors normals = attribute(primitive, "NORMAL", positions.size());
        const Vectors uvs =
            attribute(primitive, fmt::format("TEXCOORD_{}", surface.baseColorTexture.texCoord),
                      positions.size());
        const Vectors colours = attribute(primitive, "COLOR_0", positions.size());
        const auto [x, y, z] = transform.axes;
        const Affine for_normals{{cross(y, z), cross(z, x), cross(x, y)}, {}};
        const double handedness = transform.determinant() < 0 ? -1 : 1;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            TriangleModel::Vertex& vertex = model_.vertices.emplace_back();
            vertex.position =
                as_floats(transform * Vec3d{positions[i][0], positions[i][1], positions[i][2]});
            const Vec3d normal =
                normals.empty() ? Vec3d{}
                                : for_normals.turn({normals[i][0], normals[i][1], normals[i][2]});
            if (length(normal) > 0 && is_finite(normal))
                vertex.normal = as_floats(normal * (handedness / length(normal)));
            if (!uvs.empty()) vertex.uv = {uvs[i][0], uvs[i][1]};
            const auto channel = [&](std::size_t c) {
                const double linear =
                    (c < surface.baseColorFactor.size() ? surface.baseColorFactor[c] : 1) *
                    (colours.empty() ? 1 : colours[i][c]);
                return static_cast<std::uint8_t>(std::lround(
                    255 * std::pow(linear > 0 ? std::min(linear, 1.0) : 0, c == 3 ? 1 : 1 / 2.2)));
            };
            vertex.colour = {channel(0), channel(1), channel(2), channel(3)};
        }
    }

    void add_primitive(const tinygltf::Primitive& primitive, const Affine& transform) {
        const tinygltf::Material& material =
            primitive.material < 0 ? plain_
                                   : gltf_item(gltf_.materials, primitive.material, "material");
        const auto first = static_cast<std::uint32_t>(model_.vertices.size());
        add_vertices(primitive, material.pbrMetallicRoughness, transform);
        const std::size_t count = model_.vertices.size() - first;

        std::vector<std::uint32_t> indices = primitive.indices >= 0
                                                 ? read_indices(gltf_, primitive.indices)
                                                 : std::vector<std::uint32_t>(count);
        if (primitive.indices < 0) std::iota(indices.begin(), indices.end(), 0U);
        indices = as_triangles(std::move(indices), primitive.mode);
        for (std::size_t i = 0; transform.determinant() < 0 && i < indices.size(); i += 3)
            std::swap(indices[i], indices[i + 1]);

        const auto [surface, is_new] =
            surfaces_.try_emplace(primitive.material, model_.surfaces.size());
        if (is_new) model_.surfaces.push_back({convert(material), {}});
        for (const std::uint32_t index : indices) {
            if (index >= count)
                throw GltfFault(
                    fmt::format("a mesh uses vertex {}, and has only {}", index, count));
            model_.surfaces[surface->second].indices.push_back(first + index);
        }
    }

    const tinygltf::Model& gltf_;
    tinygltf::Material plain_;
    TriangleModel model_;
    std::vector<bool> is_placed_;
    std::vector<Placed> placed_;
    std::map<int, std::size_t> surfaces_;
    std::map<int, std::int32_t> images_;
    std::size_t vertices_ = 0, triangles_ = 0, pixels_left_ = model_limits::image_pixels;
};

}  // namespace

Result<Gltf> read_gltf(const std::filesystem::path& file) {
    if (const auto readable = read_file_start(file, 1); !readable) return fail(readable.error());
    try {
        const tinygltf::Model gltf = load_gltf_file(file);
        return Gltf{GltfFlattener(gltf).run(), gltf.nodes.size(), gltf.meshes.size(),
                    gltf.materials.size(), gltf.images.size()};
    } catch (const std::exception& fault) {
        // tinygltf lets some of its JSON parser's exceptions through.
        return fail(about_file(file, {fault.what()}));
    }
}

}  // namespace talus
