#include <fmt/format.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <talus/console.hpp>
#include <talus/export.hpp>

#include "core/text.hpp"
#include "formats/vox/vox.hpp"
#include "support/samples.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

World built(std::initializer_list<const char*> commands) {
    World world = must(World::open({.preset = "void", .workers = 0}));
    for (const char* command : commands) must(run_command(world, command));
    return world;
}

std::string digest(World& world, const Box& box) {
    return must(
        run_command(world, fmt::format("hash {} {} {} {} {} {}", box.min.x, box.min.y, box.min.z,
                                       box.max.x - 1, box.max.y - 1, box.max.z - 1)));
}

World by_way_of_vox(const World& world, Exported& exported) {
    const TempFolder folder;
    exported = must(export_blocks(world, folder / "OUT.VOX"));
    World again = built({});
    must(again.paste(must(Model::read(folder / "OUT.VOX")), exported.box.min));
    return again;
}

TEST(ExportVox, ALargeBuildIsSplitAndComesBackTheSame) {
    World world =
        built({"fill -300 -5 -7 300 -4 -6 #102030", "fill 3 -5 -270 3 -5 9 #ff8000[light=9]",
               "fill 7 -9 7 8 290 7 #4080ff60", "set 9 9 9 #20ff2080[light=3]"});
    Exported exported;
    World again = by_way_of_vox(world, exported);
    EXPECT_EQ(exported.box, Box::spanning({-300, -9, -270}, {300, 290, 9}));
    EXPECT_EQ(digest(again, exported.box), digest(world, exported.box));
}

TEST(ExportVox, EverySampleComesBackTheSame) {
    const auto samples = samples_of_kind("vox");
    if (samples.empty()) GTEST_SKIP() << "no samples folder";
    for (const Sample& sample : samples) {
        const Model model = must(Model::read(sample.file));
        if (model.bounds().empty()) continue;
        World world = built({});
        must(world.paste(model, {-7, -3, 20}));
        Exported exported;
        World again = by_way_of_vox(world, exported);
        EXPECT_EQ(digest(again, exported.box), digest(world, exported.box)) << sample.file;
    }
}

TEST(ExportVox, ManyColoursAreReducedClosely) {
    World world = built({"set 0 1 0 #808080[light=7]", "set 1 1 0 grass"});
    const auto colour_at = [](int x, int z) { return BlockPos{x * 8, z * 8, 255 - 4 * x - 4 * z}; };
    for_each_cell({{}, {32, 1, 32}}, [&](BlockPos cell) {
        const auto [r, g, b] = colour_at(cell.x, cell.z);
        must(world.set(cell, must(world.block(fmt::format("#{:02x}{:02x}{:02x}", r, g, b)))));
    });
    Exported exported;
    const World again = by_way_of_vox(world, exported);
    EXPECT_EQ(exported.colours, 1026);
    EXPECT_EQ(exported.colours_kept, 255);
    for_each_cell({{}, {32, 1, 32}}, [&](BlockPos cell) {
        const Colour kept = parse_colour(again.name(must(again.get(cell)))).value();
        EXPECT_LT(length(to_vec3d(BlockPos{kept.r, kept.g, kept.b} - colour_at(cell.x, cell.z))),
                  16);
    });
    EXPECT_EQ(again.name(must(again.get({0, 1, 0}))), "#808080[light=7]");
    const Colour grass = parse_colour(again.name(must(again.get({1, 1, 0})))).value();
    EXPECT_GT(grass.g, std::max(grass.r, grass.b));
}

/// What a .glb holds, worked out from its triangles.
struct GlbContents {
    nlohmann::json json;
    std::size_t triangles = 0;
    double area = 0, volume = 0;

    explicit GlbContents(const World& world, std::optional<Box> box = {}) {
        const TempFolder folder;
        must(export_blocks(world, folder / "a.glb", box));
        file_ = must(read_file(folder / "a.glb", 1 << 30));
        EXPECT_EQ(read<std::uint32_t>(8), file_.size());
        const auto text = ByteSpan(file_).subspan(20, read<std::uint32_t>(12));
        json = nlohmann::json::parse(text.begin(), text.end());
        data_start_ = 28 + text.size();
        for (const auto& primitive : json["meshes"][0]["primitives"]) add(primitive);
    }

private:
    template <class T>
    [[nodiscard]] T read(std::size_t place) const {
        T value{};
        std::memcpy(&value, &file_.at(place), sizeof(T));
        return value;
    }
    template <class T>
    [[nodiscard]] T element(std::size_t accessor, std::size_t index) const {
        const std::size_t view = json["accessors"][accessor]["bufferView"];
        const std::size_t offset = json["bufferViews"][view]["byteOffset"];
        return read<T>(data_start_ + offset + index * sizeof(T));
    }
    void add(const nlohmann::json& primitive) {
        EXPECT_LT(primitive["material"], json["materials"].size());
        const std::size_t indices = primitive["indices"];
        const auto vector = [&](const char* attribute, std::size_t index) {
            const auto v = element<std::array<float, 3>>(primitive["attributes"][attribute],
                                                         element<std::uint32_t>(indices, index));
            return Vec3d{v[0], v[1], v[2]};
        };
        for (std::size_t i = 0; i < json["accessors"][indices]["count"]; i += 3, ++triangles) {
            const Vec3d first = vector("POSITION", i);
            const Vec3d facing =
                cross(vector("POSITION", i + 1) - first, vector("POSITION", i + 2) - first);
            EXPECT_NEAR(dot(facing, vector("NORMAL", i)), length(facing), 1e-5);
            area += length(facing) / 2;
            volume += dot(first, facing) / 6;
        }
    }

    Bytes file_;
    std::size_t data_start_ = 0;
};

TEST(ExportGlb, FacesMergeAcrossSectionsAndCloseTheBox) {
    const GlbContents cut(must(World::open({.preset = "flat"})),
                          Box{{999'999'000, -140, -50}, {999'999'100, -30, 70}});
    EXPECT_EQ(cut.triangles, 12);
    EXPECT_NEAR(cut.volume, 100 * 110 * 120, 1e-3);
    EXPECT_EQ(cut.json["samplers"][0]["magFilter"], 9728);
    EXPECT_FALSE(cut.json.contains("extensionsRequired"));
}

TEST(ExportGlb, ShapesAreTrue) {
    const GlbContents stairs(built({"fill 30 0 0 33 0 0 stone_stairs", "set 40 0 0 stone_slab"}));
    EXPECT_NEAR(stairs.volume, 3.5, 1e-6);
    EXPECT_NEAR(stairs.area, 17.5 + 4, 1e-6);
    EXPECT_NEAR(GlbContents(built({"set 0 0 0 water[level=4]"})).volume, 0.5, 0.2);
    EXPECT_LT(GlbContents(built({"set 0 0 0 torch"})).volume, 0.05);
    EXPECT_EQ(GlbContents(built({"set 0 0 0 poppy"})).triangles, 4);
}

TEST(ExportGlb, MaterialsKeepAlphaAndGlow) {
    const auto material = [](const char* command) {
        return GlbContents(built({command})).json["materials"][0];
    };
    EXPECT_EQ(material("set 0 0 0 stone")["alphaMode"], "OPAQUE");
    EXPECT_EQ(material("set 0 0 0 leaves")["alphaMode"], "MASK");
    EXPECT_EQ(material("set 0 0 0 #ff000080")["alphaMode"], "BLEND");
    EXPECT_TRUE(material("set 0 0 0 lamp").contains("emissiveTexture"));
    EXPECT_EQ(material("set 0 0 0 #ff0000[light=15]")["emissiveFactor"][0], 1);
}

TEST(ExportGlb, HoldsMoreVerticesThanSixteenBitsCount) {
    World world = built({"set 0 0 0 stone"});
    for (int axis = 0; axis < 3; ++axis) {
        const Clipboard part = must(world.copy({{}, {axis > 0 ? 30 : 1, axis > 1 ? 30 : 1, 1}}));
        for (int step = 1; step < 15; ++step) {
            BlockPos corner;
            corner[axis] = 2 * step;
            must(world.paste(part, corner));
        }
    }
    const GlbContents lattice(world);
    EXPECT_EQ(lattice.triangles, 15 * 15 * 15 * 12);
    EXPECT_NEAR(lattice.volume, 15 * 15 * 15, 1e-3);
}

TEST(Export, WhatCannotBeDoneLeavesNoFile) {
    const TempFolder folder;
    World world = must(World::open({.preset = "flat", .workers = 0}));
    for (const auto& file : {folder / "a.vox", folder / "a.glb"}) {
        EXPECT_TRUE(fails_with(export_blocks(world, file), "give the box to export"));
        EXPECT_TRUE(fails_with(export_blocks(world, file, Box{{0, 5, 0}, {9, 9, 9}}), "only air"));
        EXPECT_TRUE(fails_with(export_blocks(world, file, Box{{}, {9000, 9000, 9000}}), "smaller"));
        EXPECT_TRUE(fails_with(export_blocks(world, file, Box{{0, -20'000, 0}, {1, 1, 1}}),
                               "outside the world"));
        world.on_progress([](double share) { return share < 0.3; });
        EXPECT_TRUE(fails_with(export_blocks(world, file, Box{{}, {99, 1, 99}}), "stopped"));
        world.on_progress({});
    }
    EXPECT_TRUE(fails_with(export_blocks(world, folder / "a.vox", Box{{0, -999, 0}, {999, 0, 999}}),
                           "50000000"));
    EXPECT_TRUE(
        fails_with(export_blocks(world, folder / "a.obj", Box{{}, {1, 1, 1}}), ".vox or .glb"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace talus
