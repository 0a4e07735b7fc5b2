#include <numeric>
#include <talus/mesh.hpp>

#include "core/error.hpp"
#include "exchange/box_surface.hpp"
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

struct PlacedQuads {
    BlockPos origin;
    std::vector<PlacedQuad> quads;
};

Result<PlacedQuads> quads_of_box(const World& world, const Box& box) {
    constexpr int longest_side = 256;
    const Box inside = intersection(box, world_box);
    if (inside.empty()) return PlacedQuads{inside.min, {}};
    const BlockPos size = inside.max - inside.min;
    if (std::max({size.x, size.y, size.z}) > longest_side)
        return fail(ErrorCode::too_large, "a box to mesh may be up to {} blocks a side",
                    longest_side);
    WorldState& state = *WorldState::of(world);
    auto quads = find_surface(state.reader, state.blocks, inside, BoxSides::open, SIZE_MAX,
                              [](double /*share*/) { return Status(); });
    if (!quads) return fail(quads.error());
    return PlacedQuads{inside.min, std::move(*quads)};
}

Result<PlacedQuads> quads_of_chunk(const World& world, const ShownChunk& chunk) {
    const WorldState& state = *WorldState::of(world);
    if (state.recipe.smooth)
        return fail(ErrorCode::unsupported, "smooth ground is not made of rectangles");
    // Models may reach a block outside their chunk, so its middle is what finds it.
    const Box& box = chunk.box;
    const Node* node = state.streamer.tree().shown_at(std::midpoint(box.min.x, box.max.x),
                                                      std::midpoint(box.min.z, box.max.z));
    if (node == nullptr || id_of(*node) != chunk.id)
        return fail(ErrorCode::not_found, "chunk {} is no longer shown", chunk.id);
    PlacedQuads found{node->origin(), {}};
    const int scale = 1 << node->key.lod;
    for (const ColumnMesh::Entry& section : node->mesh->sections) {
        for (int group = 0; group < quad_group::count; ++group) {
            if (group >= quad_group::skirts &&
                (node->skirts >> (group - quad_group::skirts) & 1) == 0)
                continue;
            for (const Quad quad : section.mesh->groups(group, group + 1)) {
                const Box cells =
                    moved(PlacedQuad::cells_of(quad), {0, section.y * section_size, 0});
                found.quads.push_back({quad, {cells.min * scale, cells.max * scale}});
            }
        }
    }
    return found;
}

Result<Mesh> as_rectangles(const World& world, const Result<PlacedQuads>& found) {
    if (!found) return fail(found.error());
    Mesh mesh{found->origin, {}};
    for (const PlacedQuad& quad : found->quads)
        add_rectangles(quad, WorldState::of(world)->blocks, mesh.faces);
    return mesh;
}

Result<ExactMesh> as_drawn(const World& world, const Result<PlacedQuads>& found) {
    if (!found) return fail(found.error());
    ExactMesh mesh{found->origin, {}};
    mesh.faces.reserve(found->quads.size());
    for (const PlacedQuad& quad : found->quads)
        mesh.faces.push_back(exact_face(quad, WorldState::of(world)->blocks));
    return mesh;
}

}  // namespace

Result<Mesh> mesh_box(const World& world, const Box& box) {
    return as_rectangles(world, quads_of_box(world, box));
}

Result<ExactMesh> exact_mesh_box(const World& world, const Box& box) {
    return as_drawn(world, quads_of_box(world, box));
}

std::vector<ShownChunk> shown_chunks(const World& world) {
    std::vector<ShownChunk> chunks;
    for (const auto& [key, root] : WorldState::of(world)->streamer.tree().roots())
        list_shown(*root, chunks);
    return chunks;
}

Result<Mesh> mesh_chunk(const World& world, const ShownChunk& chunk) {
    return as_rectangles(world, quads_of_chunk(world, chunk));
}

Result<ExactMesh> exact_mesh_chunk(const World& world, const ShownChunk& chunk) {
    return as_drawn(world, quads_of_chunk(world, chunk));
}

Result<Image> mesh_texture(const World& world, int texture) {
    const TextureSet& textures = WorldState::of(world)->blocks.textures();
    if (texture < 0 || texture >= std::ssize(textures.all()))
        return fail(ErrorCode::not_found, "there is no texture {}", texture);
    const int side = textures[texture].side();
    return square_of(textures[texture].strip, 0, 0, side, side);
}

}  // namespace talus
