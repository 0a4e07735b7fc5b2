// Sky light, and red, green and blue light from lamps, each from 0 to 15.
//
// The sky is 15 straight down to the first leaves or water, and `dappled_light` from there down to
// the ground. All light then floods outwards, losing 1 a block. It never reaches 16 blocks, so a
// column's light is a pure function of its own blocks and its eight neighbours'. That is why the
// order of loading cannot matter, and why an edit relights only what is near or under it.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "blocks/column.hpp"
#include "blocks/optics.hpp"

namespace talus {

inline constexpr int dappled_light = 11;
inline constexpr int light_channels = 1 + colour_channels;

/// What light loses for each cell. Coarse cells lose less than their size would say, or a lit town
/// would shrink to nothing.
constexpr int light_step(int lod) {
    return std::min(1 << lod, 5);
}
/// How many cells away a change can alter the light on a face.
constexpr int light_reach(int lod) {
    return (full_light - 1) / light_step(lod) + 1;
}

/// All that decides a column's light.
struct Surroundings {
    ColumnNeighbourhood cells;
    const BlockOptics& optics;
    int lod = 0;
    /// Lamps too small for a coarse LOD's cells. Any may be null.
    ColumnNeighbourhood lamps = {};
};

using LightPlanes = std::array<BrickMask, 4>;
/// A brick's light, as four bit planes for each channel. Channel 0 is how much of the sky's light
/// is missing, so plain daylight is all zero. So is any cell that light cannot enter. Where no lamp
/// is near, it is the only channel.
using LitBrick = std::span<const LightPlanes>;

/// Floods light 64 cells at a time. It holds scratch memory, so keep one for each thread.
class Lighter {
public:
    static constexpr int max_height = 4 * section_size + 2;

    Lighter();
    Lighter(const Lighter&) = delete;
    Lighter& operator=(const Lighter&) = delete;
    ~Lighter();
    static Lighter& for_this_thread();

    /// Lights the middle column, with a rim of one cell, between heights up to `max_height` apart
    /// that lie within one cell of four sections.
    void light(const Surroundings& around, Range heights);

    /// Visits the bricks of a box within what was just lit, by their lowest corners, unless they
    /// are in plain daylight. Cells outside the box read as zero.
    void for_each_brick(const Box& cells, absl::FunctionRef<void(BlockPos, LitBrick)> visit) const;
    /// Zero for plain daylight.
    [[nodiscard]] std::uint64_t digest(const Box& cells) const;

private:
    class Flood;
    std::unique_ptr<Flood> flood_;
};

}  // namespace talus
