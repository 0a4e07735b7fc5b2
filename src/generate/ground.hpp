// Ground as a height and a few layers for each column of cells.
#pragma once

#include <array>

#include "blocks/column.hpp"

namespace talus {

template <class T>
using PerColumn = std::array<T, section_area>;

/// The highest cell of ground whose highest block is at `top`: the nearest whole number of cells.
constexpr int top_cell(int top, int lod) {
    return ((top + 1 + (1 << lod >> 1)) >> lod) - 1;
}

/// A node's cells are sampled in their middles, so coarse land is not shifted.
constexpr int first_sample(int node_coordinate, int lod) {
    return (node_coordinate * section_size << lod) + (1 << lod >> 1);
}

struct Ground {
    /// Each layer reaches from its own top cell down to the next layer's.
    PerColumn<std::int16_t> top, soil_top, rock_top;
    PerColumn<BlockId> cover, soil;
    BlockId rock = air_id;
    /// What fills the open cells under y = 0.
    BlockId sea = air_id;

    /// The sections under which all is rock, and over which all is air.
    [[nodiscard]] Range sections() const;
    void paint(int section_y, DenseSection& cells) const;
    [[nodiscard]] Column to_column() const;
};

}  // namespace talus
