#include <set>
#include <thread>

#include "generate/landscape.hpp"
#include "generate/wilds_relief.hpp"
#include "packs/builtin_blocks.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

class Wilds {
public:
    explicit Wilds(std::uint64_t seed)
        : land(std::make_unique<WildsRelief>(seed), seed, false, blocks) {}

    /// The node, at LOD 0, of the point on a wide grid that scores highest.
    template <class Score>
    [[nodiscard]] NodeKey best(Score score) const {
        Points grid;
        for (int i = 0; i < section_area; ++i) grid.add(i % 32 * 1100, i / 32 * 1100);
        const auto sites = land.survey().sites(grid, 0);
        const auto i = std::ranges::max_element(sites, {}, score) - sites.begin();
        return {0, grid.x[i] >> section_shift, grid.z[i] >> section_shift};
    }
    [[nodiscard]] NodeKey forest() const {
        return best([](const Site& s) {
            return s.height > 12 && s.height < 60 ? s.woods - s.openness * 0.1F : -1.0F;
        });
    }

    /// `at` is in the LOD's cells.
    BlockId cell(int lod, BlockPos at) {
        const NodeKey key{lod, at.x >> section_shift, at.z >> section_shift};
        if (!cache_.contains(key)) cache_[key] = land.generate(key, {}).cells;
        return cache_[key].get(at);
    }
    BlockPos top_cell(int lod, int x, int z) {
        BlockPos at{x, 1700 >> lod, z};
        while (cell(lod, at) == air_id || blocks.kinds()[cell(lod, at)] == BlockKind::plant) --at.y;
        return at;
    }
    const std::string& name(int lod, BlockPos at) { return blocks.type(cell(lod, at)).name; }

    BlockRegistry blocks = builtin_blocks();
    Landscape land;

private:
    std::map<NodeKey, Column> cache_;
};

TEST(Wilds, AForestIsTheSameInAnyOrderOnAnyThreadAndOnEverySimdTarget) {
    const Wilds wilds(1);
    const NodeKey corner = wilds.forest();
    const auto make = [&](int n) {
        return wilds.land.generate(corner.beside(n % 8, n / 8), {-3, 0}).cells;
    };
    std::vector<Column> forwards(64), backwards(64), threaded(64);
    for (int n = 0; n < 64; ++n) forwards[n] = make(n);
    for (int n = 63; n >= 0; --n) backwards[n] = make(n);
    {
        std::array<std::jthread, 8> threads;
        for (int first = 0; first < 8; ++first) {
            threads[first] = std::jthread([&, first] {
                for (int n = first; n < 64; n += 8) threaded[n] = make(n);
            });
        }
    }
    EXPECT_TRUE(forwards == backwards);
    EXPECT_TRUE(forwards == threaded);
    EXPECT_FALSE(forwards[0] == forwards[1]);
    on_every_simd_target([&] { EXPECT_TRUE(make(0) == forwards[0] && make(9) == forwards[9]); });
}

TEST(Wilds, NoCrownIsCutAtABorder) {
    Wilds wilds(1);
    const NodeKey corner = wilds.forest();
    int straddling = 0;
    for (int n = 0; n < 9; ++n) {
        for (const Tree& tree : wilds.land.trees().around(corner.beside(n % 3, n / 3))) {
            const Box sections = coarsened(tree.bounds(), section_shift);
            straddling += sections.max.x - sections.min.x > 1;
            // Whatever the tree would fill in empty air is filled, by it or by something else.
            for_each_cell(sections, [&](BlockPos section) {
                DenseSection alone{};
                wilds.land.trees().draw(tree, {0, section.x, section.z}, section.y, alone);
                for_each_cell(
                    intersection(tree.bounds(), moved(section_box, section * section_size)),
                    [&](BlockPos at) {
                        if (alone[cell_index(at.x & 31, at.y & 31, at.z & 31)] == air_id) return;
                        ASSERT_NE(wilds.cell(0, at), air_id) << at;
                    });
            });
        }
    }
    EXPECT_GT(straddling, 10);
}

TEST(Wilds, TreesStandOnTheGroundAndInTheSamePlacesAtEveryLevel) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        Wilds wilds(seed);
        const auto trees = wilds.land.trees().around(wilds.forest());
        ASSERT_GT(trees.size(), 3);
        std::size_t in_canopy = 0;
        for (const Tree& tree : trees) {
            EXPECT_TRUE(wilds.name(0, tree.foot).ends_with("log"));
            EXPECT_TRUE(wilds.name(0, tree.foot - BlockPos{0, 1, 0}).ends_with("grass"));
            for (int lod = 0; lod <= 3; ++lod) {
                const BlockPos top = wilds.top_cell(lod, tree.foot.x >> lod, tree.foot.z >> lod);
                const bool leafy = wilds.name(lod, top).ends_with("leaves");
                EXPECT_TRUE(leafy || lod == 3) << tree.foot << " at level " << lod;
                in_canopy += lod == 3 && leafy;
            }
        }
        // A canopy cell judges the ground at its middle rather than at the trunk.
        EXPECT_GE(in_canopy, trees.size() * 3 / 4);
    }
}

TEST(Wilds, DistantLandKeepsItsCoverAndItsWaterLevel) {
    Wilds wilds(1);
    const NodeKey peak = wilds.best([](const Site& site) { return site.height; });
    constexpr int samples = 900;
    const auto census = [&](int lod) {
        std::map<std::string, double> share;
        for (int i = 0; i < samples; ++i) {
            const BlockPos top = wilds.top_cell(lod, (peak.min_x() + (i % 30 - 15) * 410) >> lod,
                                                (peak.min_z() + (i / 30 - 15) * 410) >> lod);
            const std::string name = wilds.name(lod, top);
            EXPECT_TRUE(name != "water" || top.y == -1) << top;
            EXPECT_TRUE(lod == 0 || name != "dirt");
            share[name.ends_with("leaves") || name == "forest_grass" ? "woodland" : name] +=
                1.0 / samples;
        }
        return share;
    };
    auto close = census(0);
    for (const int lod : {2, 4, 6}) {
        auto distant = census(lod);
        for (const char* cover : {"water", "snow", "stone", "woodland"}) {
            EXPECT_GT(close[cover], 0.01) << cover;
            EXPECT_NEAR(distant[cover], close[cover], 0.02 + 0.3 * close[cover])
                << cover << " at level " << lod;
        }
    }
}

TEST(Wilds, HasEveryKindOfLandAndMountainsOfTheRightHeight) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Wilds wilds(seed);
        std::set<std::string> names;
        int highest = 0;
        for (int i = 0; i < 250 * 250; ++i) {
            const BlockPos top = wilds.top_cell(8, i % 250, i / 250);
            names.insert(wilds.name(8, top));
            highest = std::max(highest, (top.y + 1) << 8);
        }
        for (const char* name :
             {"water", "sand", "grass", "dry_grass", "leaves", "pine_leaves", "stone", "snow"}) {
            EXPECT_TRUE(names.contains(name)) << name << " in seed " << seed;
        }
        EXPECT_GE(highest, 1000);
        EXPECT_LE(highest, 1536);
    }
}

TEST(Wilds, BuriedRockIsMadeOnlyOnRequestAndHoldsCavesAndOres) {
    const Wilds wilds(1);
    std::set<std::string> names;
    for (int n = 0; n < 6; ++n) {
        const NodeKey key = wilds.forest().beside(n, 0);
        const Land shallow = wilds.land.generate(key, {});
        const Land deep = wilds.land.generate(key, {-8, -4});
        for (int y = -8; y < -4; ++y) {
            EXPECT_TRUE(shallow.cells.section(y).is_all(wilds.blocks.builtin("stone")));
            deep.cells.section(y).for_each_id(
                [&](BlockId id) { names.insert(wilds.blocks.type(id).name); });
        }
        for (int y = shallow.first_exposed; y < 10; ++y)
            EXPECT_TRUE(shallow.cells.section(y) == deep.cells.section(y));
    }
    EXPECT_EQ(names, (std::set<std::string>{"air", "stone", "coal_ore", "iron_ore", "gold_ore"}));
}

TEST(Wilds, CavesOpenToTheSurfaceButNeverIntoWater) {
    Wilds wilds(1);
    const NodeKey shore = wilds.best([](const Site& s) { return -std::abs(s.height + 2); });
    const NodeKey hill = wilds.best(
        [](const Site& s) { return s.height > 20 && s.height < 200 ? s.openness : -1.0F; });
    int mouths = 0;
    for (int n = 0; n < 200 * 200; ++n) {
        Points point;
        point.add(hill.min_x() + n % 200 - 100, hill.min_z() + n / 200 - 100);
        if (n % 7 == 0)
            mouths += wilds.cell(0, {point.x[0], wilds.land.survey().sites(point, 0)[0].top(),
                                     point.z[0]}) == air_id;
    }
    EXPECT_GT(mouths, 0);

    int water = 0;
    for_each_cell(grown(shore.box({-20, -20}), 20), [&](BlockPos at) {
        if (wilds.name(0, at) != "water") return;
        ++water;
        for (const BlockPos way :
             {BlockPos{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}) {
            ASSERT_NE(wilds.cell(0, at + way), air_id) << at;
        }
    });
    EXPECT_GT(water, 0);
}

TEST(Wilds, EverySeedStartsOnDryLandInTheOpen) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Wilds wilds(seed * 0x9e37'79b9'7f4a'7c15);
        const BlockPos eye = block_at(wilds.land.viewpoint().eye);
        const BlockPos ground = wilds.top_cell(0, eye.x, eye.z);
        EXPECT_EQ(ground.y, eye.y - 2) << seed;
        EXPECT_GE(ground.y, 0) << seed;
        EXPECT_EQ(wilds.blocks.kinds()[wilds.cell(0, ground)], BlockKind::opaque) << seed;
    }
}

}  // namespace
}  // namespace talus
