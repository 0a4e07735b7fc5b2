// The surface of the blocks as plain faces, for a renderer or physics of your own.
//
//     for (const talus::Box& changed : world.take_changes())
//         rebuild_colliders(must(talus::mesh_box(world, sections_around(changed))));
//
//     world.update(camera);
//     for (const talus::ShownChunk& chunk : talus::shown_chunks(world))
//         if (!is_uploaded(chunk.id)) upload(chunk.id, must(talus::mesh_chunk(world, chunk)));
//
// Call these on the world's thread. What they return is yours, and lengths are in blocks. Faces
// carry no light: `World::light` has that, and `World::texture` their pictures.
//
// A Mesh has only rectangles along the axes, and plants: a flowing liquid is steps, and the turned
// elements of models are left out. An ExactMesh has every face as it is drawn.
#pragma once

#include <array>
#include <talus/world.hpp>
#include <vector>

namespace talus {

struct MeshFace {
    Block block = Block::air;
    /// Zero for the crossed faces of a plant, which are seen from both sides.
    BlockPos normal;
    /// From the mesh's origin, anticlockwise as seen from the front.
    std::array<Vec3<float>, 4> corners;
    /// Where each corner is in the texture, which repeats in every block. (0, 0) is its top left.
    std::array<std::array<float, 2>, 4> uvs = {};
};

struct Mesh {
    BlockPos origin;
    std::vector<MeshFace> faces;
};

/// The faces that can be seen of the blocks in a box of up to 256 a side, loaded or not. Meshes of
/// boxes that meet fit together. An edit can change the faces of the blocks beside it too.
[[nodiscard]] Result<Mesh> mesh_box(const World& world, const Box& box);

struct ShownChunk {
    std::uint64_t id = 0;  ///< Changes whenever its mesh does, and is never that of another chunk.
    Box box;               ///< Around its faces.
    int cell_size = 1;     ///< 1 near a viewer, and doubling with distance.
};

/// All that a Renderer would draw after the last update, out to the horizon and with no cracks.
[[nodiscard]] std::vector<ShownChunk> shown_chunks(const World& world);
/// Fails if an update has replaced that chunk.
[[nodiscard]] Result<Mesh> mesh_chunk(const World& world, const ShownChunk& chunk);

struct ExactFace {
    Block block = Block::air;  ///< For the liquid in a waterlogged cell, that liquid.
    Vec3<float> normal = {};
    /// As in MeshFace. Those of a liquid's top need not lie in one plane.
    std::array<Vec3<float>, 4> corners = {};
    std::array<std::array<float, 2>, 4> uvs = {};
    int texture = -1;    ///< For `mesh_texture`, or -1 if it has none.
    Colour colour = {};  ///< Multiplies the texture, or stands in its place.
    bool two_sided = false;
};

struct ExactMesh {
    BlockPos origin;
    std::vector<ExactFace> faces;
};

/// As `mesh_box` and `mesh_chunk`, with turned and sloped faces.
[[nodiscard]] Result<ExactMesh> exact_mesh_box(const World& world, const Box& box);
[[nodiscard]] Result<ExactMesh> exact_mesh_chunk(const World& world, const ShownChunk& chunk);
/// The first frame of an ExactFace's texture. A number keeps its meaning while the world is open.
[[nodiscard]] Result<Image> mesh_texture(const World& world, int texture);

}  // namespace talus
