// The LOD pyramid of converted land, which is built once, from the bottom up. Safe on any thread.
#pragma once

#include <climits>

#include "blocks/column.hpp"
#include "exchange/minecraft/state_table.hpp"
#include "store/store.hpp"

namespace talus {

/// In the ids of the file. Air is untouched, since the land under a converted world is void.
struct LodNode {
    NodeKey key;
    Column cells{untouched_id};
    Column lamps{untouched_id};  ///< Only above LOD 0.
    int top = INT_MIN;           ///< No block lies this high.
};

/// The parent of one to four siblings. A cell is built if two of its eight are, as for edits, but
/// it is made of what is seen from above: most votes would go to the soil, and turn distant land
/// brown.
LodNode downsampled(std::span<const LodNode> children, const StateTable& states);

/// Nodes on their way to the store.
struct EncodedNodes {
    std::map<NodeKey, EncodedBatch::Node> nodes;
    std::vector<BlockId> uses;  ///< An id for each section that uses it.
    std::size_t bytes = 0;

    void add(const LodNode& node, RecordChanges records = {});
    void add(EncodedNodes others);
};

/// An empty node if it is not stored.
Result<LodNode> read_lod_node(const Store& store, NodeKey key);

}  // namespace talus
