#pragma once

#include "mesh/cell_grid.hpp"

namespace talus {

/// Expands some layers of a section and its rim into a CellGrid's cells, a row of bricks at a time.
/// `origin` is where cell (0, 0, 0) goes.
void unpack_layers(const Neighbourhood& around, Range layers, BlockId* origin);

}  // namespace talus
