// No OpenGL at all: edits a world, and keeps meshes of its sections up to date, as a server or a
// physics engine would.
#include <cstdio>
#include <map>
#include <talus/mesh.hpp>
#include <tuple>

namespace {

using talus::BlockPos;

constexpr int side = 16;
using Meshes = std::map<std::tuple<int, int, int>, talus::Mesh>;

void remesh_changes(talus::World& world, Meshes& meshes) {
    const auto section_of = [](BlockPos block) { return block_at(to_vec3d(block) * (1.0 / side)); };
    for (const talus::Box& changed : world.take_changes()) {
        // An edit also hides and bares the faces of the blocks beside it.
        const BlockPos first = section_of(changed.min - BlockPos{1, 1, 1});
        const BlockPos last = section_of(changed.max);
        for (int y = first.y; y <= last.y; ++y) {
            for (int z = first.z; z <= last.z; ++z) {
                for (int x = first.x; x <= last.x; ++x) {
                    const BlockPos corner = BlockPos{x, y, z} * side;
                    meshes[{x, y, z}] =
                        must(mesh_box(world, {corner, corner + BlockPos{side, side, side}}));
                }
            }
        }
    }
}

std::size_t count_faces(const Meshes& meshes, talus::Block block) {
    std::size_t count = 0;
    for (const auto& [section, mesh] : meshes)
        count += std::ranges::count(mesh.faces, block, &talus::MeshFace::block);
    return count;
}

}  // namespace

int main() try {
    auto world = must(talus::World::open({.preset = "hills"}));
    const talus::Block bricks = must(world.block("bricks"));
    const BlockPos centre{0, world.ground(0, 0), 0};
    Meshes meshes;

    must(world.sphere(centre, 12, bricks));
    remesh_changes(world, meshes);
    const std::size_t solid = count_faces(meshes, bricks);
    must(world.sphere(centre, 10, talus::Block::air));
    remesh_changes(world, meshes);
    const std::size_t hollow = count_faces(meshes, bricks);
    std::printf("The dome has %zu faces when solid, and %zu when hollow\n", solid, hollow);

    // The whole view, out to the horizon, for a renderer of your own.
    must(world.settle(world.viewpoint()));
    std::size_t faces = 0;
    for (const talus::ShownChunk& chunk : shown_chunks(world))
        faces += must(mesh_chunk(world, chunk)).faces.size();
    std::printf("The view has %zu faces\n", faces);
    return solid > 0 && hollow > solid && faces > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "headless: %s\n", error.what());
    return 1;
}
