#include <set>

#include "core/text.hpp"
#include "formats/vox/vox.hpp"
#include "support/samples.hpp"
#include "support/tree_checks.hpp"
#include "support/vox_writer.hpp"

namespace talus {
namespace {

TEST(Model, TheLaterInstanceWinsAndEmptyCellsChangeNothing) {
    const VoxWriter file = VoxWriter()
                               .model({3, 1, 1}, {{0, 0, 0, 216}, {2, 0, 0, 216}})
                               .model({3, 1, 1}, {{2, 0, 0, 1}})
                               .group(0, {2, 1})
                               .shape(1, 1)
                               .shape(2, 0);
    World world = must(World::open({.preset = "flat"}));
    const Model model = must(Model::read(TempFolder().write("pair.vox", file.bytes())));
    must(world.paste(model, {-1, -9, 31}));
    EXPECT_EQ(world.name(must(world.get({-1, -9, 31}))), "#ee0000");
    EXPECT_EQ(world.name(must(world.get({0, -9, 31}))), "stone");
    EXPECT_EQ(world.name(must(world.get({1, -9, 31}))), "#ffffff");
    EXPECT_TRUE(fails_with(world.paste(model, {max_horizontal, 0, 0}), "outside the world"));
}

TEST(Model, EmissiveVoxelsGiveLightAndGlassIsTranslucentAlsoAfterSaving) {
    const VoxWriter file =
        VoxWriter()
            .model({4, 1, 1}, {{0, 0, 0, 216}, {1, 0, 0, 1}, {2, 0, 0, 2}, {3, 0, 0, 3}})
            .material(216, {{"_type", "_emit"}, {"_emit", "0.64"}})
            .material(1, {{"_type", "_glass"}, {"_trans", "0.5"}})
            .material(2, {{"_type", "_diffuse"}, {"_emit", "1"}, {"_weight", "1"}})
            .material(256, {{"_type", "_emit"}})
            .chunk("MATT", {3, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0x80, 0x3f, 0, 0, 0, 0});
    const TempFolder folder;
    World world = must(World::open({.file = folder / "a.talus", .preset = "void"}));
    must(world.paste(must(Model::read(folder.write("lamp.vox", file.bytes()))), {}));
    reopen(world, {.file = folder / "a.talus"});
    EXPECT_EQ(world.name(must(world.get({0, 0, 0}))), "#ee0000[light=12]");
    EXPECT_EQ(world.name(must(world.get({1, 0, 0}))), "#ffffff80");
    EXPECT_EQ(world.name(must(world.get({2, 0, 0}))), "#ffffcc");
    EXPECT_EQ(world.name(must(world.get({3, 0, 0}))), "#ffff99[light=15]");
    EXPECT_EQ(must(world.light({-1, 0, 0})).red, 11);
    EXPECT_EQ(world.name(must(world.block("#EE0000[light=0]"))), "#ee0000");
    EXPECT_TRUE(fails_with(world.block("#ee0000[light=16]"), "light=12"));
}

TEST(Model, EverySampleGivesItsExpectedVoxelsAndFaces) {
    const auto samples = samples_of_kind("vox");
    if (samples.empty()) GTEST_SKIP() << "no samples folder";
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.file);
        const Model model = VoxScene::without_materials(must(Model::read(sample.file)));
        const Box box = model.bounds();
        World world = must(World::open({.preset = "void"}));
        must(world.paste(model, box.min));
        must(world.settle(Camera{.detail = Camera::max_detail}));

        // The answers are in MagicaVoxel's axes, where y is our -z and z is our y.
        const BlockPos size{box.max.x - box.min.x, box.max.z - box.min.z, box.max.y - box.min.y};
        const BlockPos corner{box.min.x, -box.max.z, box.min.y};
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_EQ(size[axis], sample.numbers.at("/size/" + std::to_string(axis)));
            const auto expected = sample.numbers.find("/min_corner/" + std::to_string(axis));
            EXPECT_TRUE(expected == sample.numbers.end() || expected->second == corner[axis]);
        }
        Bytes records;
        std::set<Block> colours;
        for_each_cell({{0, 0, 0}, {size.z, size.x, size.y}}, [&](BlockPos order) {
            const BlockPos theirs{order.y, order.z, order.x};
            const Block block = must(
                world.get({box.min.x + theirs.x, box.min.y + theirs.z, box.max.z - 1 - theirs.y}));
            if (block == Block::air) return;
            for (int i = 0; i < 12; ++i)
                records.push_back(static_cast<std::uint8_t>(theirs[i / 4] >> (8 * (i % 4))));
            const Colour colour = parse_colour(world.name(block)).value();
            records.insert(records.end(), {colour.r, colour.g, colour.b});
            colours.insert(block);
        });
        EXPECT_EQ(sha256(records), sample.texts.at("/voxels_sha256"));
        EXPECT_EQ(records.size() / 15, sample.numbers.at("/voxels"));
        EXPECT_EQ(colours.size(), sample.numbers.at("/colours"));

        int area = 0;
        for (const auto& [key, node] : shown_nodes(world)) {
            for (const auto& [y, mesh, light] : node->mesh->sections) {
                for (const Quad quad : mesh->groups(0, quad_group::skirts)) area += quad.area();
            }
        }
        EXPECT_EQ(area, sample.numbers.at("/exposed_faces"));
    }
}

}  // namespace
}  // namespace talus
