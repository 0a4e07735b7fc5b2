#include <talus/prop.hpp>

#include "core/error.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/vox/vox.hpp"
#include "models/block_models.hpp"
#include "models/model_parts.hpp"
#include "world/model_meshes.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

enum VoxelSurface : std::uint8_t { plain_voxels, glowing_voxels, glass_voxels };

TriangleModel with_voxel_surfaces() {
    TriangleModel model;
    model.surfaces.resize(3);
    model.surfaces[glowing_voxels].material = {.glow = full_model_glow,
                                               .flags = TriangleModel::glows_as_coloured};
    model.surfaces[glass_voxels].material = {.flags = TriangleModel::blended};
    return model;
}

void add_face(TriangleModel& model, const PropBox& box, int facing) {
    const VoxelSurface surface =
        box.colour.a < 255 ? glass_voxels : (box.glows ? glowing_voxels : plain_voxels);
    // The width, the height and the normal are right-handed for these three facings.
    const bool winds_outwards = facing == west || facing == down || facing == south;
    for (const std::uint32_t corner :
         winds_outwards ? std::array{0U, 1U, 2U, 2U, 1U, 3U} : std::array{0U, 2U, 1U, 1U, 2U, 3U})
        model.surfaces[surface].indices.push_back(
            static_cast<std::uint32_t>(model.vertices.size()) + corner);
    for (int corner = 0; corner < 4; ++corner) {
        BlockPos is_high;
        is_high[axis_of(facing)] = int{is_positive(facing)};
        is_high[width_axis(facing)] = corner & 1;
        is_high[height_axis(facing)] = corner >> 1;
        TriangleModel::Vertex& vertex = model.vertices.emplace_back();
        vertex.colour = box.colour;
        for (int axis = 0; axis < 3; ++axis) {
            vertex.position[axis] =
                static_cast<float>((is_high[axis] != 0 ? box.bounds.max : box.bounds.min)[axis]);
            vertex.normal[axis] = static_cast<float>(normal_of(facing)[axis]);
        }
    }
}

void add_voxel_quad(TriangleModel& model, Quad quad, Vec3d section, const BlockType& type) {
    const Box cells = quad.cells();
    add_face(model,
             {{section + to_vec3d(cells.min), section + to_vec3d(cells.max)},
              type.colour,
              std::ranges::max(type.glow) > 0},
             quad.facing());
}

}  // namespace

Result<PropModel> PropModel::read(const std::filesystem::path& file) {
    const auto start = read_file_start(file, 8);
    if (!start) return fail(start.error());
    if (is_vox(*start)) return Model::read(file).and_then(from);
    return read_gltf(file).map([](Gltf gltf) {
        return PropModel(std::make_shared<const TriangleModel>(std::move(gltf.model)));
    });
}

Result<PropModel> PropModel::from(const Model& voxels) {
    TriangleModel model = with_voxel_surfaces();
    const Vec3d size = to_vec3d(voxels.bounds().max - voxels.bounds().min);
    const Vec3d foot{size.x / 2, static_cast<double>(voxels.bounds().min.y), size.z / 2};
    const Status meshed =
        for_each_model_column(voxels, [&](NodeKey key, const Column& /*cells*/,
                                          const ColumnMesh& column, const BlockRegistry& blocks) {
            for (const ColumnMesh::Entry& section : column.sections) {
                if (model.vertices.size() > model_limits::vertices) return;
                for (const Quad quad : section.mesh->groups(0, quad_group::plants))
                    add_voxel_quad(
                        model, quad,
                        to_vec3d({key.min_x(), section.y * section_size, key.min_z()}) - foot,
                        blocks.type(quad.block()));
            }
        });
    if (!meshed) return fail(meshed.error());
    if (model.vertices.size() > model_limits::vertices || !model.finish())
        return fail(ErrorCode::too_large,
                    "that model is too large for a prop: the limit is {} vertices",
                    model_limits::vertices);
    return PropModel(std::make_shared<const TriangleModel>(std::move(model)));
}

Result<PropModel> PropModel::from_boxes(std::span<const PropBox> boxes) {
    constexpr std::size_t most_boxes = 65'536;
    if (boxes.size() > most_boxes)
        return fail(ErrorCode::too_large, "a model may have up to {} boxes", most_boxes);
    TriangleModel model = with_voxel_surfaces();
    for (const PropBox& box : boxes) {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = box.bounds.min[axis], high = box.bounds.max[axis];
            if (!(low < high) || low < -model_limits::reach || high > model_limits::reach)
                return fail("box {} of a model must have a size, and lie within {} of the origin",
                            &box - boxes.data(), model_limits::reach);
        }
        for (int facing = 0; facing < cube_facings; ++facing) add_face(model, box, facing);
    }
    if (boxes.empty() || !model.finish()) return fail("a model needs at least one box");
    return PropModel(std::make_shared<const TriangleModel>(std::move(model)));
}

Result<PropModel> PropModel::from_block(const World& world, Block block) {
    const WorldState& state = *WorldState::of(world);
    const auto id = state.id_of(block);
    if (!id) return fail(id.error());
    return model_of_block(state.blocks, *id);
}

Bounds PropModel::bounds() const {
    return model_->bounds;
}

const std::vector<std::string>& PropModel::notices() const {
    return model_->notices;
}

std::vector<PropPart> PropModel::parts() const {
    const auto& nodes = model_->nodes;
    std::vector<TriangleModel> models(nodes.size());
    for (const auto& [material, indices] : model_->surfaces) {
        const TriangleModel* last = nullptr;
        for (const std::uint32_t index : indices) {
            const auto node =
                std::ranges::upper_bound(nodes, index, {}, &TriangleModel::Node::end_vertex);
            if (node == nodes.end()) break;
            TriangleModel& part = models[node - nodes.begin()];
            if (std::exchange(last, &part) != &part) part.surfaces.push_back({material, {}});
            part.surfaces.back().indices.push_back(index - node->first_vertex);
        }
    }
    std::vector<PropPart> parts;
    for (const auto& [name, parent, pivot, first, end] : nodes) {
        TriangleModel& part = models[parts.size()];
        part.vertices.assign(model_->vertices.begin() + first, model_->vertices.begin() + end);
        if (!model_->glow_uvs.empty())
            part.glow_uvs.assign(model_->glow_uvs.begin() + first, model_->glow_uvs.begin() + end);
        for (TriangleModel::Vertex& vertex : part.vertices) {
            for (int axis = 0; axis < 3; ++axis)
                vertex.position[axis] -= static_cast<float>(pivot[axis]);
        }
        if (!part.surfaces.empty()) part.images = model_->images;
        if (!part.finish()) part = {};
        parts.push_back({name, parent, parent ? pivot - nodes[*parent].pivot : pivot,
                         PropModel(std::make_shared<const TriangleModel>(std::move(part)))});
    }
    return parts;
}

}  // namespace talus
