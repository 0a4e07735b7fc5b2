#include <map>
#include <set>
#include <talus/mesh.hpp>

#include "support/building.hpp"

namespace talus {
namespace {

using Meshing = BuildingTest;
using Areas = std::map<std::tuple<Block, int, int, int>, double>;

/// By block and by the way that faces are wound, which must be their normal.
void add_areas(const Mesh& mesh, Areas& areas) {
    for (const MeshFace& face : mesh.faces) {
        const auto corner = [&](int i) {
            return Vec3d{face.corners[i].x, face.corners[i].y, face.corners[i].z};
        };
        const Vec3d spanned = cross(corner(1) - corner(0), corner(3) - corner(0));
        if (face.normal != BlockPos{}) {
            EXPECT_LT(length(normalised(spanned) - to_vec3d(face.normal)), 1e-6);
        }
        areas[{face.block, face.normal.x, face.normal.y, face.normal.z}] += length(spanned);
    }
}

TEST_F(Meshing, BoxesThatMeetAndShownChunksCoverWhatAPlainCountDoes) {
    world = must(World::open({.preset = "void", .workers = 0}));
    Random random(3);
    const Box region{{-40, -40, -40}, {40, 40, 40}};
    for (int i = 0; i < 40; ++i)
        must(world.fill(random.box_inside(region),
                        block(std::array{"stone", "air", "bricks"}[i % 3])));
    Areas counted, boxes, chunks;
    for_each_cell(region, [&](BlockPos cell) {
        const Block own = must(world.get(cell));
        for (int side = 0; side < 6 && own != Block::air; ++side) {
            BlockPos way;
            way[side / 2] = side % 2 * 2 - 1;
            if (must(world.get(cell + way)) == Block::air) ++counted[{own, way.x, way.y, way.z}];
        }
    });
    for_each_cell({{-2, -2, -2}, {2, 2, 2}}, [&](BlockPos section) {
        add_areas(must(mesh_box(world, moved(section_box, section * 32))), boxes);
    });
    must(world.settle(Camera{}));
    for (const ShownChunk& chunk : shown_chunks(world))
        add_areas(must(mesh_chunk(world, chunk)), chunks);
    EXPECT_EQ(boxes, counted);
    EXPECT_EQ(chunks, counted);
}

TEST_F(Meshing, ShapesAndPlantsKeepTheirPlaces) {
    set({-3, 40, 2}, "plank_slab");
    set({-5, 1, 2}, "poppy");
    must(world.settle(camera));
    const auto check = [&](const Mesh& mesh) {
        for (const MeshFace& face : mesh.faces) {
            if (face.block != block("plank_slab") || face.normal.y != 1) continue;
            for (const auto corner : face.corners) {
                EXPECT_EQ(mesh.origin.y + double{corner.y}, 40.5);
                EXPECT_EQ(std::abs(mesh.origin.x + double{corner.x} + 2.5), 0.5);
            }
        }
        EXPECT_EQ(std::ranges::count(mesh.faces, block("plank_slab"), &MeshFace::block), 6);
        EXPECT_EQ(std::ranges::count(mesh.faces, block("poppy"), &MeshFace::block), 2);
    };
    check(must(mesh_box(world, {{-9, 0, 0}, {0, 50, 9}})));
    const auto shown = shown_chunks(world);
    check(must(mesh_chunk(world, *std::ranges::find_if(shown, [](const ShownChunk& chunk) {
                              return chunk.box.contains({-3, 40, 2});
                          }))));
    EXPECT_EQ(must(world.texture(block("grass"), {0, 1, 0})).size, (Size{16, 16}));
    EXPECT_NE(must(world.texture(block("grass"), {0, 1, 0})).pixels,
              must(world.texture(block("grass"), {0, -1, 0})).pixels);
    EXPECT_EQ(must(world.texture(block("#102030"), {})).pixels,
              (std::vector<Colour>{{16, 32, 48}}));
}

TEST_F(Meshing, AnEditChangesTheIdsOfTheChunksNearItOnly) {
    must(world.settle(camera));
    const auto before = shown_chunks(world);
    set({16, 1, 16}, "bricks");
    must(world.settle(camera));
    std::set<std::uint64_t> ids;
    for (const ShownChunk& chunk : shown_chunks(world)) EXPECT_TRUE(ids.insert(chunk.id).second);
    for (const ShownChunk& chunk : before) {
        const bool is_edited = chunk.box.contains({16, 0, 16});
        if (is_edited || std::abs(chunk.box.min.x) > 40) {
            EXPECT_EQ(ids.contains(chunk.id), !is_edited);
        }
        EXPECT_EQ(mesh_chunk(world, chunk).has_value(), ids.contains(chunk.id));
    }
    EXPECT_TRUE(fails_with(mesh_box(world, {{}, {257, 1, 1}}), "256"));
    EXPECT_TRUE(must(mesh_box(world, {})).faces.empty());
}

}  // namespace
}  // namespace talus
