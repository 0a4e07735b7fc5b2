// Flattens a glTF's default scene into one model, with a surface for each material.
#include "formats/gltf/gltf.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/morphs.hpp"
#include "formats/gltf/notices.hpp"
#include "formats/gltf/rig_reader.hpp"
#include "formats/gltf/skins.hpp"

namespace talus {
namespace {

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

TriangleModel::Vertex transformed_vertex(TriangleModel::Vertex vertex, const Affine& transform) {
    const Vec3d normal = turn_normal(transform, as_vec3d(vertex.normal));
    vertex.position = as_floats(transform * as_vec3d(vertex.position));
    vertex.normal = as_floats(is_finite(normal) ? normalised(normal) : Vec3d{});
    return vertex;
}

Colour displayed_vertex_colour(const std::array<double, 4>& factor, const GltfVector& own) {
    const auto channel = [&](std::size_t c) {
        const double linear = factor[c] * own[c];
        return static_cast<std::uint8_t>(std::lround(
            255 * std::pow(linear > 0 ? std::min(linear, 1.0) : 0, c == 3 ? 1 : 1 / 2.2)));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// A primitive in its mesh's space, morphed, with its material baked in.
struct GltfGeometry {
    std::vector<TriangleModel::Vertex> vertices;
    std::vector<std::array<float, 2>> glow_uvs;  ///< Empty if they are the vertices' own.
    std::vector<std::uint32_t> triangles;
};

class GltfFlattener {
public:
    explicit GltfFlattener(const tinygltf::Model& gltf) : gltf_(gltf) {}

    TriangleModel run() {
        check_size();
        for (const auto& [index, parent, is_visible] : nodes_.scene()) {
            const auto first = static_cast<std::uint32_t>(model_.vertices.size());
            const tinygltf::Node& node = gltf_.nodes[index];
            if (is_visible && node.mesh >= 0) add_mesh(index);
            model_.nodes.push_back({node.name, parent, nodes_.global_transform(index).origin, first,
                                    static_cast<std::uint32_t>(model_.vertices.size())});
        }
        if (!model_.glow_uvs.empty()) model_.fill_glow_uvs();
        if (!model_.finish())
            throw GltfFault(
                fmt::format("it has a vertex that is not a number within {:.0f} of the origin",
                            model_limits::reach));

        std::set<int> shown;
        for (const auto& [index, primitives] : triangle_primitives_) shown.insert(index);
        model_.notices = gltf_notices(gltf_, shown);
        if (lacks_uvs_)
            model_.notices.emplace_back(
                "a mesh lacks the UV set of its texture, and shows one colour of it");
        model_.rig = read_gltf_rig(gltf_, nodes_, placed_, model_);
        return std::move(model_);
    }

private:
    const std::vector<const tinygltf::Primitive*>& triangle_primitives(int mesh) {
        const auto [found, is_new] = triangle_primitives_.try_emplace(mesh);
        if (!is_new) return found->second;
        for (const tinygltf::Primitive& primitive :
             gltf_item(gltf_.meshes, mesh, "mesh").primitives) {
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                primitive.attributes.contains("POSITION"))
                found->second.push_back(&primitive);
        }
        return found->second;
    }

    /// Adds up the declared sizes, so that a file past the limits is refused before anything is
    /// read.
    void check_size() {
        std::uint64_t vertices = 0;
        std::uint64_t triangles = 0;
        for (const GltfNodeGraph::SceneNode& placed : nodes_.scene()) {
            const tinygltf::Node& node = gltf_.nodes[placed.index];
            if (!placed.is_visible || node.mesh < 0) continue;
            const std::uint64_t copies =
                std::max<std::size_t>(count_instances(node, accessors_), 1);
            for (const tinygltf::Primitive* primitive : triangle_primitives(node.mesh)) {
                const std::size_t own = accessors_.count(primitive->attributes.at("POSITION"));
                const std::size_t corners =
                    primitive->indices >= 0 ? accessors_.count(primitive->indices) : own;
                vertices += copies * std::max<std::size_t>(own, 1);
                triangles +=
                    copies * (corners / (primitive->mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1));
                if (vertices > model_limits::vertices || triangles > model_limits::triangles)
                    throw GltfFault(
                        fmt::format("it is too large: the limits are {} vertices and {} triangles",
                                    model_limits::vertices, model_limits::triangles),
                        ErrorCode::too_large);
            }
        }
    }

    std::vector<std::uint32_t> read_triangles(const tinygltf::Primitive& primitive,
                                              std::size_t vertices) {
        std::vector<std::uint32_t> indices = primitive.indices >= 0
                                                 ? accessors_.indices(primitive.indices)
                                                 : std::vector<std::uint32_t>(vertices);
        if (primitive.indices < 0) std::iota(indices.begin(), indices.end(), 0U);
        indices = as_triangles(std::move(indices), primitive.mode);
        for (const std::uint32_t index : indices) {
            if (index >= vertices)
                throw GltfFault(
                    fmt::format("a mesh uses vertex {}, and has only {}", index, vertices));
        }
        return indices;
    }

    GltfGeometry read_geometry(const tinygltf::Primitive& primitive,
                               std::span<const double> weights) {
        const GltfMaterial& material = materials_.get(primitive.material);
        const auto read = [&](const std::string& name) {
            return read_morphed(primitive, name, weights, accessors_);
        };
        const GltfVectors positions = read("POSITION");
        const GltfVectors normals = read("NORMAL");
        const GltfVectors colours = read("COLOR_0");
        const auto read_uvs = [&](const GltfUvMapping& mapping) {
            const GltfVectors stored = read(fmt::format("TEXCOORD_{}", mapping.set));
            lacks_uvs_ = lacks_uvs_ || (stored.size() < positions.size() &&
                                        std::max(material.drawn.image, material.drawn.glow_image) !=
                                            TriangleModel::no_image);
            std::vector<std::array<float, 2>> uvs(positions.size());
            for (std::size_t i = 0; i < stored.size(); ++i) uvs[i] = mapping.apply(stored[i]);
            return uvs;
        };
        const auto uvs = read_uvs(material.colour_uvs);

        GltfGeometry geometry;
        if (material.glow_uvs != material.colour_uvs)
            geometry.glow_uvs = read_uvs(material.glow_uvs);
        geometry.vertices.reserve(positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) {
            geometry.vertices.push_back(
                {as_floats(xyz(positions[i])),
                 as_floats(normals.empty() ? Vec3d{} : xyz(normals[i])), uvs[i],
                 displayed_vertex_colour(material.colour,
                                         colours.empty() ? GltfVector{1, 1, 1, 1} : colours[i])});
        }
        geometry.triangles = read_triangles(primitive, positions.size());
        return geometry;
    }

    /// Appends one copy. `transform_of(vertex)` takes a vertex to the model's space.
    template <class TransformOf>
    void add_geometry(const GltfGeometry& geometry, int material, TransformOf transform_of) {
        const auto first = static_cast<std::uint32_t>(model_.vertices.size());
        if (!geometry.glow_uvs.empty()) {
            model_.fill_glow_uvs();
            model_.glow_uvs.insert(model_.glow_uvs.end(), geometry.glow_uvs.begin(),
                                   geometry.glow_uvs.end());
        }
        std::vector<bool> is_mirrored(geometry.vertices.size());
        for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
            const Affine transform = transform_of(i);
            is_mirrored[i] = transform.determinant() < 0;
            model_.vertices.push_back(transformed_vertex(geometry.vertices[i], transform));
        }
        const auto [surface, is_new] = surfaces_.try_emplace(material, model_.surfaces.size());
        if (is_new) model_.surfaces.push_back({materials_.get(material).drawn, {}});
        std::vector<std::uint32_t>& indices = model_.surfaces[surface->second].indices;
        for (std::size_t i = 0; i < geometry.triangles.size(); i += 3) {
            const std::uint32_t* corners = &geometry.triangles[i];
            // A mirror would turn the triangle's back outwards.
            const std::size_t lead = is_mirrored[corners[0]] ? 1 : 0;
            indices.insert(indices.end(),
                           {first + corners[lead], first + corners[1 - lead], first + corners[2]});
        }
    }

    const std::vector<Affine>& joints_of(int skin) {
        const auto [found, is_new] = joints_.try_emplace(skin);
        if (is_new)
            found->second =
                joint_matrices(gltf_item(gltf_.skins, skin, "skin"), nodes_, accessors_);
        return found->second;
    }

    void add_mesh(int index) {
        const tinygltf::Node& node = gltf_.nodes[index];
        const Affine& global = nodes_.global_transform(index);
        const auto& primitives = triangle_primitives(node.mesh);
        if (primitives.empty()) return;
        const GltfInstances instances(node, accessors_);
        for (const tinygltf::Primitive* primitive : primitives) {
            const GltfGeometry geometry =
                read_geometry(*primitive, morph_weights(node, gltf_.meshes[node.mesh]));
            placed_.push_back({index, primitive});
            if (node.skin >= 0) {
                const std::vector<Affine>& joints = joints_of(node.skin);
                const GltfInfluences influences(*primitive, geometry.vertices.size(), accessors_);
                add_geometry(geometry, primitive->material, [&](std::size_t vertex) {
                    return influences.blend(vertex, joints).value_or(global);
                });
                continue;
            }
            for (std::size_t instance = 0; instance < instances.size(); ++instance) {
                const Affine transform = global * instances[instance];
                add_geometry(geometry, primitive->material,
                             [&](std::size_t /*vertex*/) { return transform; });
            }
        }
    }

    const tinygltf::Model& gltf_;
    TriangleModel model_;
    GltfAccessors accessors_{gltf_};
    GltfNodeGraph nodes_{gltf_};
    GltfMaterials materials_{gltf_, model_.images};
    std::map<int, std::vector<const tinygltf::Primitive*>> triangle_primitives_;  // by mesh
    std::map<int, std::vector<Affine>> joints_;                                   // by skin
    std::map<int, std::size_t> surfaces_;                                         // by material
    std::vector<GltfPlacedPrimitive> placed_;
    bool lacks_uvs_ = false;
};

}  // namespace

TriangleModel flatten_gltf(const tinygltf::Model& gltf) {
    return GltfFlattener(gltf).run();
}

Result<Gltf> read_gltf(const std::filesystem::path& file) {
    if (const auto readable = read_file_start(file, 1); !readable) return fail(readable.error());
    try {
        const tinygltf::Model gltf = load_gltf_file(file);
        TriangleModel model = flatten_gltf(gltf);
        for (std::string& notice : model.notices) notice = about_file(file, {notice}).message;
        std::set<int> joints;
        for (const tinygltf::Skin& skin : gltf.skins)
            joints.insert(skin.joints.begin(), skin.joints.end());
        return Gltf{std::move(model),      gltf.nodes.size(),  gltf.meshes.size(),
                    gltf.materials.size(), gltf.images.size(), joints.size()};
    } catch (const GltfFault& fault) {
        return fail(fault.code, "{}", about_file(file, {fault.what()}).message);
    } catch (const std::exception& fault) {
        // tinygltf lets some of its JSON parser's exceptions through.
        return fail(about_file(file, {fault.what()}));
    }
}

}  // namespace talus
