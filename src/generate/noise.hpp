// Perlin noise on grids of whole blocks.
//
// A sample depends only on the seed and its block, never on the grid that asked for it or on the
// SIMD target: there is no fused multiply-add, and the lattice position is an integer, so noise is
// as fine a billion blocks out as at the origin.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/coords.hpp"

namespace talus {

/// Each octave has twice the frequency and half the amplitude of the one before.
struct Octaves {
    std::uint32_t seed = 0;
    double frequency = 0.01;  ///< Of the first, in cycles per block.
    int count = 1;
};

/// 32 × 32 samples, x fastest.
using NoiseTile = std::array<float, section_area>;

/// Samples block (x + i * stride, z + j * stride) for i and j below 32.
void perlin_2d(const Octaves& octaves, int x, int z, int stride, NoiseTile& out);

/// The same for each of up to 32 layers, from `origin.y` upwards.
void perlin_3d(const Octaves& octaves, BlockPos origin, int stride, std::span<NoiseTile> out);

/// The same for any number of layers.
inline void perlin_layers(const Octaves& octaves, BlockPos origin, int stride,
                          std::span<NoiseTile> out) {
    for (; !out.empty(); origin.y += section_size * stride) {
        const std::size_t layers = std::min<std::size_t>(out.size(), section_size);
        perlin_3d(octaves, origin, stride, out.first(layers));
        out = out.subspan(layers);
    }
}

}  // namespace talus
