#include <set>
#include <thread>

#include "core/hash.hpp"
#include "support/designed_land.hpp"

namespace talus {
namespace {

LandProbe frontier(std::uint64_t seed) {
    return LandProbe({.preset = "frontier", .seed = seed});
}

NodeKey starting_node(const LandProbe& probe, int lod = 0) {
    const BlockPos eye = block_at(probe.land().viewpoint().eye) >> (section_shift + lod);
    return {lod, eye.x, eye.z};
}

/// Up to `most` places of a wide grid, in a biome.
std::vector<BlockPos> places_in(const LandProbe& probe, std::string_view biome, std::size_t most) {
    std::vector<BlockPos> places;
    for (int i = 0; i < 120 * 120 && places.size() < most; ++i) {
        const int x = i * 7 % 120 * 173, z = i / 120 * 173;
        if (probe.land().biome(x, z) == biome)
            places.push_back({x, probe.land().ground_at(x, z), z});
    }
    return places;
}

TEST(Frontier, IsTheSameInAnyOrderOnAnyThreadAndOnEverySimdTarget) {
    constexpr int count = 32;
    const NodeKey start = starting_node(frontier(1));
    const auto make = [&](const LandProbe& probe, int n) {
        const int lod = n < 22 ? 0 : n - 21;
        const NodeKey key = NodeKey{lod, start.x >> lod, start.z >> lod}.beside(n % 4, n % 22 / 4);
        return probe.land().generate(key, {-5, 0}).cells;
    };
    const LandProbe first = frontier(1), second = frontier(1), third = frontier(1);
    std::vector<Column> forwards(count), backwards(count), threaded(count);
    for (int n = 0; n < count; ++n) forwards[n] = make(first, n);
    for (int n = count - 1; n >= 0; --n) backwards[n] = make(second, n);
    {
        std::array<std::jthread, 4> threads;
        for (int from = 0; from < 4; ++from) {
            threads[from] = std::jthread([&, from] {
                for (int n = from; n < count; n += 4) threaded[n] = make(third, n);
            });
        }
    }
    EXPECT_TRUE(forwards == backwards);
    EXPECT_TRUE(forwards == threaded);
    EXPECT_FALSE(forwards[0] == forwards[1]);
    on_every_simd_target([&] {
        const LandProbe fresh = frontier(1);
        for (const int n : {0, 9, 23, 26}) EXPECT_TRUE(make(fresh, n) == forwards[n]) << n;
    });
}

TEST(Frontier, NeverChanges) {
    const auto hash_of = [](std::uint64_t seed) {
        LandProbe probe = frontier(seed);
        probe.buried = {-5, 0};
        std::vector<std::uint64_t> names(probe.blocks.size());
        for (std::size_t id = 0; id < names.size(); ++id) {
            for (const char letter : probe.blocks.type(static_cast<BlockId>(id)).name)
                names[id] = mix64(names[id] + static_cast<unsigned char>(letter));
        }
        std::uint64_t hash = 0;
        for (int n = 0; n < 24; ++n) {
            const int lod = n < 14 ? 0 : n - 13;
            const int x = n == 13 ? 30'000'000 : n * 37 % 101 - 50, z = n * 53 % 97 - 48;
            const Column& cells = probe.node({lod, x, z}).cells;
            for_each_cell({{0, -160 >> lod, 0}, {32, (800 >> lod) + 1, 32}},
                          [&](BlockPos at) { hash = hash * 31 + names[cells.get(at)]; });
        }
        return hash;
    };
    EXPECT_EQ(hash_of(1), 8'918'239'144'937'166'573U);
    EXPECT_EQ(hash_of(20'261'231), 7'179'517'385'543'695'787U);
}

TEST(Frontier, FollowedDownstreamARiverNeverRisesAndReachesTheSea) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const LandProbe probe = frontier(seed);
        const Rivers& rivers = *probe.land().programs().rivers;
        int sources = 0, to_the_sea = 0, falls = 0, high_lakes = 0;
        // The square spans several of the tiles in which reaches are worked out.
        for (int i = 0; i < 60 * 60; ++i) {
            int x = i % 60 - 30, z = i / 60 - 30;
            Rivers::Reach reach = rivers.reach_from(x, z);
            if (reach.is_sea || reach.radius == 0) continue;
            ++sources;
            falls += reach.lower < reach.upper;
            high_lakes += reach.lake > 0 && reach.upper > 0;
            for (int steps = 0; !reach.is_sea && (reach.to_x != 0 || reach.to_z != 0); ++steps) {
                ASSERT_LT(steps, 200) << "it runs in a circle";
                ASSERT_LE(reach.lower, reach.upper);
                const Rivers::Reach next = rivers.reach_from(x += reach.to_x, z += reach.to_z);
                ASSERT_EQ(next.upper, reach.lower) << x << ", " << z;
                ASSERT_TRUE(next.is_sea || next.radius > 0) << "it dries up at " << x << ", " << z;
                reach = next;
            }
            to_the_sea += reach.is_sea;
        }
        EXPECT_GT(sources, 300);
        EXPECT_GE(to_the_sea, sources * 95 / 100);
        EXPECT_GT(falls, 30);
        EXPECT_GT(high_lakes, 10);
    }
}

TEST(Frontier, NoLiquidStandsBesideOrOverOpenAir) {
    int highest_water = 0, liquid_cells = 0;
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        LandProbe probe = frontier(seed);
        probe.buried = {-6, 20};
        const BlockId fall = probe.land().design().falls;
        std::vector<BlockPos> places = places_in(probe, "fresh water", 400);
        std::ranges::sort(places, {}, &BlockPos::y);
        places.erase(places.begin() + 4, places.end() - 8);
        std::ranges::copy(places_in(probe, "beach", 3), std::back_inserter(places));
        for (const BlockPos place : places) {
            const Box around{{place.x - 20, -170, place.z - 20},
                             {place.x + 20, place.y + 40, place.z + 20}};
            for_each_cell(around, [&](BlockPos at) {
                const BlockId id = probe.cell(0, at);
                if (id == fall || !probe.blocks.type(id).liquid) return;
                ++liquid_cells;
                highest_water = std::max(highest_water, at.y);
                for (const BlockPos step :
                     {BlockPos{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}})
                    ASSERT_NE(probe.cell(0, at + step), air_id) << at << " in seed " << seed;
            });
        }
    }
    EXPECT_GT(liquid_cells, 50'000);
    EXPECT_GT(highest_water, 20);
}

TEST(Frontier, RiversKeepTheirHeightsAtCoarseLevels) {
    LandProbe probe = frontier(1);
    int compared = 0, equal = 0;
    for (const BlockPos place : places_in(probe, "fresh water", 40)) {
        const BlockPos fine = probe.top(0, place.x, place.z);
        for (int lod = 1; lod <= 3 && probe.kind(0, fine) == "water"; ++lod) {
            const BlockPos coarse = probe.top(lod, place.x >> lod, place.z >> lod);
            if (probe.kind(lod, coarse) != "water") continue;
            ++compared;
            const int lift =
                probe.node({lod, coarse.x >> section_shift, coarse.z >> section_shift}).lift;
            equal += ((coarse.y + 1) << lod) + lift == fine.y + 1;
        }
    }
    EXPECT_GT(compared, 80);
    // A coarse cell's middle may lie on the other side of a fall.
    EXPECT_GE(equal, compared * 95 / 100);
}

TEST(Frontier, CoarseLevelsAgreeWithTheLandUnderThem) {
    LandProbe probe = frontier(2);
    const NodeKey start = starting_node(probe);
    constexpr int samples = 400;
    const auto is_tree = [](const std::string& kind) {
        return kind.ends_with("leaves") || kind.ends_with("log");
    };
    for (const int lod : {1, 3, 5}) {
        int near_enough = 0, fine_wet = 0, coarse_wet = 0, fine_wood = 0, coarse_wood = 0;
        for (int i = 0; i < samples; ++i) {
            const BlockPos cell = BlockPos{start.min_x() + (i % 20 - 10) * 330, 0,
                                           start.min_z() + (i / 20 - 10) * 330} >>
                                  lod;
            const BlockPos coarse = probe.top(lod, cell.x, cell.z);
            const int half = 1 << lod >> 1;
            const BlockPos fine = probe.top(0, (cell.x << lod) + half, (cell.z << lod) + half);
            const std::string &far = probe.kind(lod, coarse), &close = probe.kind(0, fine);
            const int tolerance = (1 << lod) + (is_tree(far) || is_tree(close) ? 32 : 2);
            near_enough += std::abs(((coarse.y + 1) << lod) - (fine.y + 1)) <= tolerance;
            fine_wet += close == "water";
            coarse_wet += far == "water";
            fine_wood += is_tree(close);
            coarse_wood += is_tree(far);
        }
        SCOPED_TRACE(lod);
        EXPECT_GE(near_enough, samples * 97 / 100);
        EXPECT_GT(std::min(fine_wet, fine_wood), 10);
        EXPECT_NEAR(coarse_wet, fine_wet, 4 + fine_wet / 5.0);
        EXPECT_NEAR(coarse_wood, fine_wood, 4 + fine_wood / 2.0);
    }
}

TEST(Frontier, HasADozenBiomesAndStartsOnDryLand) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const World world = must(World::open({.preset = "frontier", .seed = seed, .workers = 0}));
        std::set<std::string> biomes;
        for (int i = 0; i < 50 * 50; ++i) biomes.emplace(world.biome(i % 50 * 700, i / 50 * 700));
        EXPECT_GE(biomes.size(), 12) << seed;
        const BlockPos eye = block_at(world.viewpoint().position);
        EXPECT_EQ(must(world.get(eye)), Block::air) << seed;
        EXPECT_GE(world.ground(eye.x, eye.z), 0) << seed;
    }
}

}  // namespace
}  // namespace talus
