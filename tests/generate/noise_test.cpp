#include "generate/noise.hpp"

#include <cstring>

#include "generate/field.hpp"
#include "generate/lattice.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

Vec3d gradient(std::uint32_t hash, bool in_3d) {
    const auto sign = [&](int bit) { return (hash >> bit & 1) != 0 ? -1.0 : 1.0; };
    if (!in_3d) {
        const bool long_x = (hash >> 29 & 1) != 0;
        return {sign(31) * (long_x ? 1 : 0.5), 0, sign(30) * (long_x ? 0.5 : 1)};
    }
    Vec3d edge{sign(31), sign(30), sign(29)};
    edge[static_cast<int>((hash >> 16 & 0x1fff) * 3 >> 13)] = 0;
    return edge;
}

/// Perlin noise as the textbook has it: every corner of the cell, for every sample.
double plain_perlin(const Octaves& octaves, BlockPos block, bool in_3d) {
    constexpr std::array primes{lattice::prime_x, lattice::prime_y, lattice::prime_z};
    double sum = 0;
    for (int octave = 0; octave < octaves.count; ++octave) {
        const std::uint32_t seed = lattice::octave_seed(octaves.seed, octave);
        for_each_cell({{0, 0, 0}, {2, in_3d ? 2 : 1, 2}}, [&](BlockPos corner) {
            std::uint32_t key = seed;
            double weight = 1.0 / (1 << octave);
            Vec3d offset;
            for (int axis = 0; axis < 3; axis += in_3d ? 1 : 2) {
                const auto position =
                    lattice::Axis(octaves.frequency * (1 << octave), seed, primes[axis])
                        .position(block[axis]);
                const float fraction = lattice::Axis::fraction(position);
                key += (lattice::Axis::cell(position) + corner[axis]) * primes[axis];
                weight *= corner[axis] == 1 ? lattice::fade(fraction) : 1 - lattice::fade(fraction);
                offset[axis] = double{fraction} - corner[axis];
            }
            sum += weight * dot(gradient(mix(key), in_3d), offset);
        });
    }
    return sum;
}

constexpr Octaves octaves{.seed = 5, .frequency = 0.01, .count = 4};
constexpr std::array<BlockPos, 3> origins{
    {{-13, -7, 40}, {999'999'000, 15'000, -999'999'900}, {5000, 0, 77}}};

std::vector<NoiseTile> sampled(BlockPos origin, int stride) {
    std::vector<NoiseTile> tiles(section_size + 1);
    perlin_3d(octaves, origin, stride, std::span(tiles).first(section_size));
    perlin_2d(octaves, origin.x, origin.z, stride, tiles.back());
    return tiles;
}

TEST(Noise, MatchesThePlainFormulaNearAndFarAndAtAnyStride) {
    for (const BlockPos origin : origins) {
        for (const int stride : {1, 16, 512}) {
            const auto tiles = sampled(origin, stride);
            double worst = 0;
            double largest = 0;
            for_each_cell(section_box, [&](BlockPos p) {
                if ((p.x + p.y + p.z) % 5 != 0) return;
                const int i = cell_index(p.x, 0, p.z);
                worst = std::max(
                    {worst,
                     std::abs(tiles[p.y][i] - plain_perlin(octaves, origin + p * stride, true)),
                     std::abs(tiles.back()[i] -
                              plain_perlin(octaves, origin + p * stride, false))});
                largest = std::max<double>(largest, std::abs(tiles[p.y][i]));
            });
            EXPECT_LT(worst, 1e-5) << origin << " " << stride;
            EXPECT_GT(largest, 0.1);
        }
    }
}

TEST(Noise, ASampleDoesNotDependOnTheGridThatAskedForIt) {
    const auto fine = sampled({-13, -7, 40}, 1);
    const auto coarse = sampled({-15, -11, 34}, 2);
    for_each_cell({{0, 0, 0}, {16, 16, 16}}, [&](BlockPos p) {
        ASSERT_EQ(fine[p.y + p.y][cell_index(2 * p.x, 0, 2 * p.z)],
                  coarse[p.y + 2][cell_index(p.x + 1, 0, p.z + 3)]);
        ASSERT_EQ(fine.back()[cell_index(2 * p.x, 0, 2 * p.z)],
                  coarse.back()[cell_index(p.x + 1, 0, p.z + 3)]);
    });
}

TEST(Noise, IsBitIdenticalOnEverySimdTarget) {
    Points points;
    Warp warp;
    Random random(1);
    while (points.count < 1001) {
        warp.x[points.count] = static_cast<float>(random.real(-400, 400));
        warp.z[points.count] = static_cast<float>(random.real(-400, 400));
        const BlockPos at = random.inside(world_box);
        points.add(at.x, at.z);
    }
    std::vector<std::uint32_t> first;
    int targets = 0;
    on_every_simd_target([&] {
        std::vector<std::uint32_t> bits;
        const auto keep = [&](const auto& values) {
            for (const float value : values) bits.push_back(std::bit_cast<std::uint32_t>(value));
        };
        for (const BlockPos origin : origins) {
            for (const int stride : {1, 64}) std::ranges::for_each(sampled(origin, stride), keep);
        }
        keep(Fractal(3, 900, 6).sum(points, 0, &warp));
        keep(Fractal(4, 900, 6).ridges(points, 0));
        if (targets++ == 0) first = bits;
        EXPECT_TRUE(bits == first);
    });
#ifdef __x86_64__  // ARM has NEON alone, which the pinned hashes check
    EXPECT_GE(targets, 2);
#endif
}

TEST(Noise, ScatteredSamplesAreSmoothEvenAtTheEdgeOfTheWorld) {
    for (const int start : {-500, max_horizontal - 1000}) {
        Points line;
        for (int i = 0; i < 1000; ++i) line.add(start + i, -start);
        const Field values = Fractal(9, 100, 1).sum(line, 0);
        for (int i = 1; i < 999; ++i)
            ASSERT_LT(std::abs(values[i - 1] - 2 * values[i] + values[i + 1]), 0.003F);
        EXPECT_GT(std::ranges::max(values), 0.2F);
    }
}

}  // namespace
}  // namespace talus
