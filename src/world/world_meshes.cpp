#include <talus/mesh.hpp>

#include "core/error.hpp"
#include "exchange/mesh_faces.hpp"
#include "mesh/parts.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

std::uint64_t id_of(const Node& node) {
    return node.mesh_version << skirt_facings.size() | node.skirts;
}

void list_shown(const Node& node, std::vector<ShownChunk>& chunks) {
    if (node.shows == Node::Shows::own_mesh && !node.bounds.empty())
        chunks.push_back({id_of(node), node.bounds, 1 << node.key.lod});
    if (node.shows != Node::Shows::children) return;
    for (const auto& child : node.children) {
        if (child) list_shown(*child, chunks);
    }
}

/// `lift` is the height of the quad's section, in cells.
void add_quad(Mesh& mesh, Quad quad, int lift, int lod, const BlockRegistry& blocks) {
    const int facing = quad.facing();
    const BlockPos cell = quad.cell() + BlockPos{0, lift, 0};
    if (facing >= cube_facings) {
        mesh.faces.push_back(to_mesh_faces({quad.block(), cell})[facing - cube_facings]);
        return;
    }
    const Box own = quad.is_part() ? part_boxes()[quad.part()]
                                   : Box{{}, (quad.cells().max - quad.cell()) * texels_a_side};
    const Box texels = moved(own, cell * texels_a_side);
    const BlockPos low = texels.min * (1 << lod), high = texels.max * (1 << lod);
    const int across = width_axis(facing), along = height_axis(facing);
    mesh.faces.push_back(to_mesh_face({quad.block(),
                                       static_cast<Facing>(facing),
                                       (is_positive(facing) ? high : low)[axis_of(facing)],
                                       {{{low[across], high[across]}, {low[along], high[along]}}}},
                                      blocks.type(quad.block())));
}

}  // namespace

Result<Mesh> mesh_box(const World& world, const Box& box) {
    constexpr int longest_side = 256;
    const Box inside = intersection(box, world_box);
    Mesh mesh{inside.min, {}};
    if (inside.empty()) return mesh;
    const BlockPos size = inside.max - inside.min;
    if (std::max({size.x, size.y, size.z}) > longest_side)
        return fail("a box to mesh may be up to {} blocks a side", longest_side);
    WorldState& state = *WorldState::of(world);
    const auto bare = find_bare_faces(state.reader, state.blocks, inside, BoxSides::open, SIZE_MAX,
                                      [](double /*share*/) { return Status(); });
    if (!bare) return fail(bare.error());
    for (const BareFace& face : bare->faces)
        mesh.faces.push_back(to_mesh_face(face, state.blocks.type(face.block)));
    for (const BarePlant& plant : bare->plants)
        std::ranges::copy(to_mesh_faces(plant), std::back_inserter(mesh.faces));
    return mesh;
}

std::vector<ShownChunk> shown_chunks(const World& world) {
    std::vector<ShownChunk> chunks;
    for (const auto& [key, root] : WorldState::of(world)->streamer.tree().roots())
        list_shown(*root, chunks);
    return chunks;
}

Result<Mesh> mesh_chunk(const World& world, const ShownChunk& chunk) {
    const WorldState& state = *WorldState::of(world);
    if (state.recipe.smooth) return fail("smooth ground is not made of rectangles");
    const Node* node = state.streamer.tree().shown_at(chunk.box.min.x, chunk.box.min.z);
    if (node == nullptr || id_of(*node) != chunk.id)
        return fail("chunk {} is no longer shown", chunk.id);
    Mesh mesh{node->origin(), {}};
    for (const ColumnMesh::Entry& section : node->mesh->sections) {
        for (int group = 0; group < quad_group::count; ++group) {
            if (group >= quad_group::skirts &&
                (node->skirts >> (group - quad_group::skirts) & 1) == 0)
                continue;
            for (const Quad quad : section.mesh->groups(group, group + 1))
                add_quad(mesh, quad, section.y * section_size, node->key.lod, state.blocks);
        }
    }
    return mesh;
}

}  // namespace talus
