#pragma once

#include <vector>

#include "light/lighter.hpp"

namespace talus {

/// One section's light and its rim, a byte for each cell and channel. See LitBrick for the
/// channels.
class LightGrid {
public:
    static constexpr std::ptrdiff_t z_stride = section_size + 2 * brick_size;
    static constexpr std::ptrdiff_t y_stride = z_stride * z_stride;
    /// `twilight` is shade that is not yet pitch dark.
    enum Content : std::uint8_t { daylight = 0, shade = 1, lamplight = 2, twilight = 4 };

    /// The cells whose light shows on the faces in some layers of a section.
    static constexpr Box cells_for(int section_y, Range layers) {
        const int floor = section_y * section_size;
        return grown(
            {{0, floor + layers.begin, 0}, {section_size, floor + layers.end, section_size}}, 1);
    }

    /// The rest becomes plain daylight.
    void assign(const Lighter& lighter, int section_y, Range layers);

    [[nodiscard]] const std::uint8_t* at(int channel, BlockPos cell) const {
        return &channels_[channel][offset(cell)];
    }
    /// Bits of Content, for the whole grid or for the bricks that a box touches.
    [[nodiscard]] unsigned content() const { return content_; }
    [[nodiscard]] unsigned content(const Box& cells) const {
        const Box bricks = coarsened(cells, brick_shift);
        const BlockPos last = bricks.max - bricks.min - BlockPos{1, 1, 1};
        const std::uint8_t* first = &bricks_[brick_index(bricks.min)];
        unsigned content = daylight;
        if ((last.x | last.y | last.z) > 1) {
            for_each_cell(bricks, [&](BlockPos brick) { content |= bricks_[brick_index(brick)]; });
            return content;
        }
        // Most boxes are this small, and their corners need no branches.
        for (const int y : {0, last.y * bricks_a_side * bricks_a_side}) {
            for (const int z : {0, last.z * bricks_a_side})
                content |= first[y + z] | first[y + z + last.x];
        }
        return content;
    }

private:
    static constexpr int bricks_a_side = z_stride / brick_size;

    static constexpr std::ptrdiff_t offset(BlockPos cell) {
        return (cell.x + brick_size) + (cell.z + brick_size) * z_stride +
               (cell.y + brick_size) * y_stride;
    }
    static constexpr int brick_index(BlockPos brick) {
        return (brick.x + 1) + bricks_a_side * ((brick.z + 1) + bricks_a_side * (brick.y + 1));
    }
    void write(int channel, BlockPos corner, const LightPlanes& planes);

    std::array<std::array<std::uint8_t, y_stride * z_stride>, light_channels> channels_{};
    std::array<std::uint8_t, std::size_t{bricks_a_side} * bricks_a_side * bricks_a_side> bricks_{};
    unsigned content_ = daylight;
};

}  // namespace talus
