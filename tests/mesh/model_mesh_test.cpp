// Models and flowing liquids, from a description to its faces.
#include <map>
#include <talus/block_catalog.hpp>
#include <talus/mesh.hpp>

#include "mesh/shaped_faces.hpp"
#include "support/building.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

class ModelMesh : public BuildingTest {
protected:
    /// Over the ground, which is left out.
    std::vector<ExactFace> faces_of(std::string_view name) {
        std::vector<ExactFace> faces = must(exact_mesh_box(world, {{0, 1, 0}, {32, 32, 32}})).faces;
        std::erase_if(faces, [&](const ExactFace& face) {
            return world.info(face.block).base != block(name);
        });
        return faces;
    }
    const SectionMesh& section_at_origin() {
        must(world.settle(camera));
        const auto& sections = shown_nodes(world).at({0, 0, 0})->mesh->sections;
        return *std::ranges::find(sections, 0, &ColumnMesh::Entry::y)->mesh;
    }
    BlockModel random_model() {
        BlockModel model{.x = 90 * random.between(0, 3), .y = 90 * random.between(0, 3)};
        for (int i = random.between(1, 3); i > 0; --i) {
            const Vec3d low = to_vec3d(random.inside({{}, {3, 3, 3}})) * 4;
            ModelElement element{{low, low + to_vec3d(random.inside({{1, 1, 1}, {5, 5, 5}})) * 4}};
            if (random.between(0, 2) == 0) element.rotation.degrees[random.between(0, 2)] = 22.5;
            model.elements.push_back(element);
        }
        return model;
    }

    Random random{5};
};

TEST_F(ModelMesh, FacesThatTouchAreLeftOut) {
    fill({4, 1, 4}, {5, 1, 4}, "stone_slab");
    EXPECT_EQ(faces_of("stone_slab").size(), 8);
    set({6, 1, 4}, "stone_slab[half=top]");
    EXPECT_EQ(faces_of("stone_slab").size(), 14);
}

TEST_F(ModelMesh, TexturesLieAsInBlockbench) {
    const ModelFace face{.texture = "bricks", .uv = {{2, 4, 10, 8}}, .uv_rotation = 90};
    BlockModel model{.elements = {{.box = {{0, 0, 0}, {8, 4, 2}}, .faces = {}}}, .y = 90};
    model.elements[0].faces[static_cast<int>(BlockSide::north)] = face;
    must(world.set({0, 1, 0}, must(world.add_block({.name = "plaque", .parts = {{{model}}}}))));
    // Seen from the north its top left is at x = 8, which a quarter turn takes to z = 8. A texture
    // that is turned clockwise has its bottom left there.
    const ExactFace drawn = faces_of("plaque").at(0);
    EXPECT_EQ(drawn.normal, (Vec3<float>{1, 0, 0}));
    EXPECT_EQ(drawn.corners[0], (Vec3<float>{1, 0.25, 0.5}));
    EXPECT_EQ(drawn.uvs[0], (std::array{2 / 16.0F, 8 / 16.0F}));
    EXPECT_EQ(must(mesh_texture(world, drawn.texture)).pixels,
              must(world.texture(block("bricks"), {0, 1, 0})).pixels);

    set({0, 1, 0}, "stone_stairs[facing=west,half=top,shape=inner_left]");
    for (const ExactFace& locked : faces_of("stone_stairs")) {
        for (int i = 0; i < 4 && locked.normal.y > 0; ++i)
            EXPECT_EQ(locked.uvs[i], (std::array{locked.corners[i].x, locked.corners[i].z}));
    }
}

TEST_F(ModelMesh, TurnedFacesAreRescaledAndAreNotRectanglesOfAMesh) {
    const ModelElement blade{.box = {{0, 0, 8}, {16, 16, 8}},
                             .rotation = {.degrees = {0, 45, 0}, .rescale = true}};
    must(world.set({0, 1, 0}, must(world.add_block({.name = "vane", .parts = {{{{{blade}}}}}}))));
    const std::vector<ExactFace> faces = faces_of("vane");
    ASSERT_EQ(faces.size(), 2);
    for (const Vec3<float> corner : faces[0].corners) {
        EXPECT_NEAR(corner.x + corner.z, 1, 1e-6);
        EXPECT_NEAR(std::abs(corner.x - 0.5), 0.5, 1e-6);
    }
    EXPECT_TRUE(must(mesh_box(world, {{0, 1, 0}, {1, 2, 1}})).faces.empty());
}

TEST_F(ModelMesh, ChoicesComeByTheirWeights) {
    BlockPart part = BlockPart::boxes({{{4, 0, 4}, {12, 4, 12}}});
    part.models.push_back(BlockPart::boxes({{{4, 0, 4}, {12, 8, 12}}}).models[0]);
    part.models[1].weight = 3;
    must(world.add_block({.name = "pebble", .parts = {part}}));
    fill({0, 1, 0}, {31, 1, 31}, "pebble");
    std::map<float, int> tops;
    for (const ExactFace& face : faces_of("pebble")) {
        if (face.normal.y > 0) ++tops[face.corners[0].y];
    }
    EXPECT_EQ(tops[0.25] + tops[0.5], 1024);
    EXPECT_NEAR(tops[0.5], 768, 50);
}

TEST_F(ModelMesh, ALiquidsSurfaceSlopesAndHasNoGaps) {
    const std::array names{"water", "water[level=1]",     "water[level=4]", "water[level=7]",
                           "air",   "water[falling=true]"};
    for_each_cell({{2, 3, 2}, {8, 5, 8}},
                  [&](BlockPos cell) { set(cell, names[random.between(0, 5)]); });
    // The faces of a closed surface, as vectors, add up to nothing.
    Vec3d sum;
    int slopes = 0;
    for (const ExactFace& face : faces_of("water")) {
        sum = sum + area_vector(face.corners);
        slopes += face.normal.y > 0 && face.normal.y < 1 ? 1 : 0;
    }
    EXPECT_LT(length(sum), 1e-6);
    EXPECT_GT(slopes, 5);
}

TEST_F(ModelMesh, AMeshHasStepsWhereALiquidSlopes) {
    set({4, 1, 4}, "water");
    set({5, 1, 4}, "water[level=1]");
    set({6, 1, 4}, "water[level=3]");
    std::map<float, std::pair<float, float>> risers;
    for (const MeshFace& face : must(mesh_box(world, {{0, 1, 0}, {9, 2, 9}})).faces) {
        const auto [low, high] = std::ranges::minmax(face.corners, {}, &Vec3<float>::y);
        if (face.normal.x == 1) risers[low.x] = {8 * low.y, 8 * high.y};
    }
    EXPECT_EQ(risers, (decltype(risers){{5, {7, 8}}, {6, {5, 7}}, {7, {0, 5}}}));
}

TEST_F(ModelMesh, AWaterloggedCellIsPartOfItsPool) {
    set({4, 1, 4}, "water");
    set({5, 1, 4}, "stone_slab[waterlogged=true]");
    double area = 0;
    for (const ExactFace& face : faces_of("water")) area += length(area_vector(face.corners));
    EXPECT_EQ(area, 2 + 6);
}

TEST_F(ModelMesh, OnlyBulkyModelsAreCubesFromAfar) {
    const auto from_afar = [&](const char* name, Bounds box) {
        const Block added =
            must(world.add_block({.name = name, .parts = {BlockPart::boxes({box})}}));
        return WorldState::of(world)->blocks.kinds(1)[static_cast<BlockId>(added)];
    };
    EXPECT_EQ(from_afar("rug", {{}, {16, 1, 16}}), BlockKind::empty);
    EXPECT_EQ(from_afar("post", {{6, 0, 6}, {10, 16, 10}}), BlockKind::empty);
    EXPECT_EQ(from_afar("coffer", {{1, 0, 1}, {15, 14, 15}}), BlockKind::opaque);
}

TEST_F(ModelMesh, ACarpetMakesNoPitInTheGroundFromAfar) {
    must(world.add_block({.name = "rug", .parts = {BlockPart::boxes({{{}, {16, 1, 16}}})}}));
    fill({96, 1, 0}, {111, 1, 15}, "rug");
    must(world.settle(Camera{.distance = 200, .detail = 32}));
    const Node& node = *tree_of(world).shown_at(100, 8);
    ASSERT_GT(node.key.lod, 0);
    EXPECT_EQ(node.column().cells->get(BlockPos{100, 0, 8} >> node.key.lod),
              static_cast<BlockId>(block("grass")));
}

TEST_F(ModelMesh, MeshesAfterEditsAmongRandomModelsEqualAFullRebuild) {
    std::vector<Block> states{Block::air, block("glass"), block("stone"), block("torch")};
    const auto add_states = [&](Block added) {
        const std::vector<Block> all = BlockCatalog(world).states(added);
        for (int i = 0; i < 4; ++i)
            states.push_back(all[random.between(0, static_cast<int>(all.size()) - 1)]);
    };
    for (const char* name : {"water", "stone_stairs", "stone_slab"}) add_states(block(name));
    for (int i = 0; i < 8; ++i) {
        add_states(
            must(world.add_block({.name = "random" + std::to_string(i),
                                  .style = static_cast<BlockStyle>(i % 4),
                                  .properties = {BlockProperty::facing()},
                                  .parts = {{{random_model(), random_model()}}, {{random_model()}}},
                                  .turns_with = "facing",
                                  .opacity = static_cast<BlockOpacity>(i / 2),
                                  .holds = "water"})));
    }
    must(world.settle(camera));
    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 8; ++i) {
            must(world.set(random.inside({{-2, 30, -2}, {2, 34, 2}}),
                           states[random.between(0, static_cast<int>(states.size()) - 1)]));
        }
        must(world.settle(camera));
        ASSERT_TRUE(meshes_are_current(world)) << round;
    }
    double in_box = 0, in_chunks = 0;
    const auto add_areas = [&](const ExactMesh& mesh, double& area) {
        for (const ExactFace& face : mesh.faces) {
            if (mesh.origin.y + double{face.corners[0].y} > 20)
                area += length(area_vector(face.corners));
        }
    };
    add_areas(must(exact_mesh_box(world, {{-2, 30, -2}, {2, 34, 2}})), in_box);
    for (const ShownChunk& chunk : shown_chunks(world)) {
        if (chunk.cell_size == 1) add_areas(must(exact_mesh_chunk(world, chunk)), in_chunks);
    }
    EXPECT_GT(in_box, 50);
    EXPECT_NEAR(in_box, in_chunks, 0.01);
}

TEST_F(ModelMesh, ASectionFullOfTheLargestModelsFitsTheMesher) {
    std::vector<Bounds> grains;
    for_each_cell({{}, {7, 6, 7}}, [&](BlockPos at) {
        grains.push_back({to_vec3d(at) * 2 + Vec3d{1, 1, 1}, to_vec3d(at) * 2 + Vec3d{2, 2, 2}});
    });
    must(world.add_block({.name = "dust", .parts = {BlockPart::boxes(grains)}, .holds = "water"}));
    fill({0, 0, 0}, {31, 31, 31}, "dust[waterlogged=true]");
    const SectionMesh& mesh = section_at_origin();
    EXPECT_GT(mesh.quads.size(), ShapedFaces::max_model_quads);
    EXPECT_LE(mesh.quads.size(), ShapedFaces::max_quads);
    EXPECT_LT(mesh.shades.size(), 1 << 18);
    EXPECT_EQ(
        std::ranges::max(
            mesh.quads, {},
            [](Quad quad) { return quad.is_part() && quad.facing() == south ? quad.part() : 0; })
            .part(),
        6 * grains.size() - 1);
}

}  // namespace
}  // namespace talus
