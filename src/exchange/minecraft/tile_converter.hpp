// Turns the chunks of one tile into encoded nodes, at each LOD up to the tile's own.
#pragma once

#include "exchange/minecraft/conversion_record.hpp"
#include "exchange/minecraft/lod_node.hpp"
#include "exchange/minecraft/tile_plan.hpp"
#include "formats/anvil/chunk_reader.hpp"

namespace talus {

struct ConvertedTile {
    ChunkTally tally;
    std::vector<std::string> notices;
    EncodedNodes encoded;
    LodNode node;  ///< The tile's own, for the LODs above it.
};

/// One for each thread.
class TileConverter {
public:
    /// If it `only_counts`, it makes no nodes.
    TileConverter(const std::filesystem::path& region_folder, StateTable& states, bool only_counts)
        : states_(states), reader_(region_folder, states), only_counts_(only_counts) {}

    /// A chunk that cannot be read is named in the notices, and left out.
    ConvertedTile convert(const Tile& tile);

private:
    /// A column at LOD 0, while its four chunks come in.
    struct OpenColumn {
        std::map<int, std::unique_ptr<DenseSection>> sections;
        RecordChanges records;
        int top = INT_MIN;
    };

    LodNode convert_node(NodeKey key, const Tile& tile, ConvertedTile& result);
    void add_chunk(GridPos position, OpenColumn& column, ConvertedTile& result);
    void add_section(const ChunkSection& section, BlockPos corner, OpenColumn& column);
    void add_block_entities(Nbt list, GridPos position, OpenColumn& column, ConvertedTile& result);
    BlockId tinted(BlockId id, BlockId tint);

    StateTable& states_;
    ChunkReader reader_;
    bool only_counts_;
    std::vector<std::unique_ptr<DenseSection>> spare_sections_;
    absl::flat_hash_map<int, BlockId> tinted_;
};

}  // namespace talus
