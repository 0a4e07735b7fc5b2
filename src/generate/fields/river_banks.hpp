// What the rivers near one cell of their grid make of the points in it.
#pragma once

#include "generate/fields/rivers.hpp"

namespace talus {

struct RiverSurroundings {
    float spacing;
    int step;
    /// From the middle of the cell. Lakes are among them.
    std::vector<Rivers::Reach> reaches = {};
    std::array<float, 9> bases = {};  ///< Of the nine nearest junctions, row by row.
};

/// Points from the middle of the cell, and what is found at them.
struct RiverBatch {
    int count = 0;
    Field x{}, z{};
    Field distance, level, water;
};

/// The level is Shepard's interpolation between the banks.
void sample_banks(const RiverSurroundings& surroundings, RiverBatch& batch);

}  // namespace talus
