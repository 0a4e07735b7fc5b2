#include "formats/vox/vox.hpp"

#include <fstream>
#include <set>

#include "support/testing.hpp"
#include "support/vox_writer.hpp"

namespace talus {
namespace {

using Cell = std::array<int, 3>;
using Matrix = std::array<Cell, 3>;

std::map<Cell, int> flattened(const VoxWriter& file) {
    const VoxScene scene = must(parse_vox(file.bytes()));
    std::map<Cell, int> cells;
    for (const VoxInstance& instance : scene.instances) {
        for (const VoxVoxel voxel : scene.models[instance.model].voxels) {
            const BlockPos at = instance.place(BlockPos{voxel.x, voxel.y, voxel.z});
            cells[{at.x, at.y, at.z}] = voxel.colour_index;
        }
    }
    return cells;
}

VoxWriter one_voxel() {
    return VoxWriter().model({1, 1, 1}, {{0, 0, 0, 1}});
}

/// Turns and moves a point, as the format's description has it.
Vec3d transformed(Vec3d point, int rotation, Vec3d shift) {
    const Cell columns{rotation & 3, rotation >> 2 & 3, 3 - (rotation & 3) - (rotation >> 2 & 3)};
    for (int row = 0; row < 3; ++row)
        shift[row] += point[columns[row]] * ((rotation >> (4 + row) & 1) != 0 ? -1 : 1);
    return shift;
}

TEST(Vox, AllOrientationsInsideARotatedGroupMatchTheCubesCentres) {
    std::vector<VoxVoxel> voxels;
    voxels.reserve(30);
    for (std::uint8_t i = 0; i < 30; ++i) {
        voxels.push_back({static_cast<std::uint8_t>(i % 2), static_cast<std::uint8_t>(i / 2 % 3),
                          static_cast<std::uint8_t>(i / 6), static_cast<std::uint8_t>(i + 1)});
    }
    constexpr int group_rotation = 17;
    int orientations = 0;
    for (int code = 0; code < 128; ++code) {
        if ((code & 3) == 3 || (code >> 2 & 3) == 3 || (code & 3) == (code >> 2 & 3)) continue;
        ++orientations;
        std::map<Cell, int> expected;
        for (const VoxVoxel v : voxels) {
            const Vec3d from_pivot{v.x + 0.5 - 1, v.y + 0.5 - 1, v.z + 0.5 - 2};
            const Vec3d p = transformed(transformed(from_pivot, code, {3, -7, 2}), group_rotation,
                                        {-20, 5, -1});
            const BlockPos cell = block_at({p.x, p.z, -p.y});
            expected[{cell.x, cell.y, cell.z}] = v.colour_index;
        }
        EXPECT_EQ(flattened(VoxWriter()
                                .model({2, 3, 5}, voxels)
                                .shape(3, 0)
                                .transform(2, 3, {{{"_r", std::to_string(code)}, {"_t", "3 -7 2"}}})
                                .group(1, {2})
                                .transform(0, 1,
                                           {{{"_r", std::to_string(group_rotation)},
                                             {"_t", "-20 5 -1"}}})),
                  expected)
            << code;
    }
    EXPECT_EQ(orientations, 48);
}

TEST(Vox, ColourIndicesStartAtOne) {
    std::array<Colour, 256> entries{};
    entries[0] = {1, 2, 3, 0};
    entries[254] = {4, 5, 6};
    const auto palette = must(parse_vox(one_voxel().palette(entries).bytes())).palette;
    EXPECT_EQ(palette[1], (Colour{1, 2, 3}));
    EXPECT_EQ(palette[255], (Colour{4, 5, 6}));

    const auto standard = must(parse_vox(one_voxel().bytes())).palette;
    EXPECT_EQ(standard[1], (Colour{0xff, 0xff, 0xff}));
    EXPECT_EQ(standard[2], (Colour{0xff, 0xff, 0xcc}));
    EXPECT_EQ(standard[216], (Colour{0xee, 0, 0}));
    EXPECT_EQ(standard[255], (Colour{0x11, 0x11, 0x11}));
}

TEST(Vox, HiddenNodesAndLayersAreLeftOutAndFrameZeroIsShown) {
    const auto cells = flattened(
        one_voxel()
            .model({1, 1, 1}, {{0, 0, 0, 2}})
            .chunk("NOTE", {1, 2, 3})
            .group(0, {1, 2, 3})
            .transform(1, 4, {{{"_t", "10 0 0"}}}, -1, {{"_hidden", "1"}})
            .transform(2, 4, {{{"_t", "20 0 0"}}}, 5)
            .transform(3, 4, {{{"_f", "9"}, {"_t", "40 0 0"}}, {{"_f", "7"}, {"_t", "30 0 0"}}})
            .shape(4, {{0, {{"_f", "3"}}}, {1, {{"_f", "0"}}}})
            .layer(5, {{"_hidden", "1"}}));
    EXPECT_EQ(cells, (std::map<Cell, int>{{{30, 0, -1}, 2}}));
}

TEST(Vox, WithoutAGraphOnlyTheFirstModelIsShown) {
    EXPECT_EQ(flattened(one_voxel().model({1, 1, 1}, {{0, 0, 0, 2}})),
              (std::map<Cell, int>{{{0, 0, -1}, 1}}));
    EXPECT_TRUE(flattened(VoxWriter()).empty());
}

TEST(Vox, EveryTruncationIsAnErrorAndNoCorruptionCrashes) {
    const Bytes whole =
        one_voxel().transform(0, 1, {{{"_t", "1 2 3"}}}).group(1, {2}).shape(2, 0).bytes();
    ASSERT_TRUE(parse_vox(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_FALSE(
            parse_vox(Bytes(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size))))
            << size;
        for (const int value : {0, 1, 0x7f, 0x80, 0xff}) {
            Bytes damaged = whole;
            damaged[size] = static_cast<std::uint8_t>(value);
            const auto scene = parse_vox(damaged);
            EXPECT_TRUE(scene ? scene->instances.size() <= 1 : !scene.error().message.empty());
        }
    }
}

TEST(Vox, DamageIsNamed) {
    const auto parsed = [](const VoxWriter& file) { return parse_vox(file.bytes()); };
    EXPECT_TRUE(fails_with(parse_vox(Bytes(40, 7)), "not a MagicaVoxel"));
    EXPECT_TRUE(
        fails_with(parsed(VoxWriter().model({2, 2, 2}, {{2, 0, 0, 1}})), "outside its size"));
    EXPECT_TRUE(fails_with(parsed(one_voxel().transform(0, 1).group(1, {0})), "contains itself"));
    EXPECT_TRUE(fails_with(parsed(one_voxel().transform(0, 9)), "node 9 is missing"));
    EXPECT_TRUE(fails_with(parsed(one_voxel().shape(0, 3)), "model 3"));
    EXPECT_TRUE(
        fails_with(parsed(one_voxel().transform(0, 1, {{{"_r", "0"}}}).shape(1, 0)), "rotation"));
    EXPECT_TRUE(fails_with(parsed(one_voxel().transform(0, 1, {{{"_t", "1 2"}}}).shape(1, 0)),
                           "translation"));
}

/// Groups that each hold the next one twice.
VoxWriter doubled(VoxWriter file, int times) {
    for (int id = 0; id < times; ++id) file.group(id, {id + 1, id + 1});
    return file;
}

TEST(Vox, AbsurdScenesAreRefusedWithoutBeingExpanded) {
    const auto parsed = [](const VoxWriter& file) { return parse_vox(file.bytes()); };
    EXPECT_EQ(must(parsed(doubled(one_voxel(), 16).shape(16, 0))).instances.size(), 65'536);
    EXPECT_TRUE(fails_with(parsed(doubled(one_voxel(), 100).shape(100, 0)), "65536 instances"));
    EXPECT_TRUE(must(parsed(doubled(one_voxel(), 100).group(100, {}))).instances.empty());
    EXPECT_TRUE(fails_with(parsed(doubled(one_voxel(), 5000).group(5000, {})), "deep"));
    EXPECT_TRUE(
        fails_with(parsed(one_voxel().transform(0, 1, {{{"_t", "2000000000 0 0"}}}).shape(1, 0)),
                   "from the origin"));

    const VoxWriter heavy = VoxWriter().model({1, 1, 1}, std::vector<VoxVoxel>(5000, {0, 0, 0, 1}));
    EXPECT_TRUE(fails_with(parsed(doubled(heavy, 16).shape(16, 0)), "voxels, which is the limit"));
    std::vector<VoxVoxel> corners(40, {255, 255, 255, 1});
    corners[0] = {0, 0, 0, 1};
    EXPECT_TRUE(fails_with(
        parsed(doubled(VoxWriter().model({256, 256, 256}, corners), 16).shape(16, 0)), "regions"));
}

TEST(Vox, AnOversizedFileIsNotRead) {
    const TempFolder folder;
    const auto file = folder.write("huge.vox", one_voxel().bytes());
    std::filesystem::resize_file(file, vox_limits::file_bytes + 1);
    EXPECT_TRUE(fails_with(read_vox(file), "huge.vox is too large"));
    EXPECT_TRUE(fails_with(read_vox(folder / "absent.vox"), "No such file"));
    EXPECT_TRUE(fails_with(read_vox(folder.path()), "folder"));
}

TEST(Vox, AShortPaletteGivesItsColoursAndLeavesTheRestAsTheyAre) {
    const VoxScene usual = must(parse_vox(one_voxel().bytes()));
    const VoxScene scene =
        must(parse_vox(one_voxel().chunk("RGBA", {255, 0, 0, 255, 0, 255, 0, 255}).bytes()));
    EXPECT_EQ(scene.palette[1], (Colour{255, 0, 0}));
    EXPECT_EQ(scene.palette[2], (Colour{0, 255, 0}));
    EXPECT_EQ(scene.palette[3], usual.palette[3]);
}

}  // namespace
}  // namespace talus
