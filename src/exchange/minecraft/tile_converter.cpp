#include "exchange/minecraft/tile_converter.hpp"

#include <fmt/format.h>

#include "edit/column_records.hpp"
#include "formats/minecraft/block_entity.hpp"

namespace talus {
namespace {

constexpr int chunk_area = chunk_size * chunk_size;

std::string chunk_name(GridPos chunk) {
    return fmt::format("chunk {},{} of {}", chunk.x, chunk.z, region_name(region_of(chunk)));
}

/// Counts a section's blocks, and returns the layers that hold any.
Range count_section(const ChunkSection& section, std::uint64_t& blocks) {
    Range layers;
    for (int y = 0; y < chunk_size; ++y) {
        std::uint16_t filled = 0;
        for (int i = 0; i < chunk_area; ++i)
            filled += section.cells[y * chunk_area + i] != untouched_id;
        blocks += filled;
        if (filled > 0) layers = enclosing(layers, {y, y + 1});
    }
    return layers;
}

}  // namespace

BlockId TileConverter::tinted(BlockId id, BlockId tint) {
    const auto [known, is_new] = tinted_.try_emplace(id << 8 | tint);
    // The table remembers a failure, which ends the conversion.
    if (is_new) known->second = states_.tinted(id, static_cast<std::uint8_t>(tint)).value_or(id);
    return known->second;
}

void TileConverter::add_section(const ChunkSection& section, BlockPos corner, OpenColumn& column) {
    std::unique_ptr<DenseSection>& dense = column.sections[corner.y >> section_shift];
    if (!dense) {
        if (spare_sections_.empty()) spare_sections_.push_back(std::make_unique<DenseSection>());
        dense = std::move(spare_sections_.back());
        spare_sections_.pop_back();
        dense->fill(untouched_id);
    }
    const bool has_tints = std::ranges::max(section.tints) != 0;
    for (int row = 0; row < chunk_area; ++row) {
        const int y = row / chunk_size, z = row % chunk_size;
        BlockId* out = &(*dense)[cell_index((corner & section_mask) + BlockPos{0, y, z})];
        std::copy_n(&section.cells[row * std::size_t{chunk_size}], chunk_size, out);
        for (int x = 0; has_tints && x < chunk_size; ++x) {
            if (!states_.traits(out[x]).takes_tint) continue;
            if (const BlockId tint = section.tints[x / 4 + 4 * (z / 4) + 16 * (y / 4)])
                out[x] = tinted(out[x], tint);
        }
    }
}

void TileConverter::add_block_entities(Nbt list, GridPos position, OpenColumn& column,
                                       ConvertedTile& result) {
    for (const Nbt entity : list) {
        const auto within = [&](const char* axis) {
            return static_cast<int>(entity[axis].integer() & (chunk_size - 1));
        };
        const BlockPos at{position.x * chunk_size + within("x"),
                          static_cast<int>(entity["y"].integer()),
                          position.z * chunk_size + within("z")};
        const auto section = column.sections.find(at.y >> section_shift);
        if (section == column.sections.end()) continue;
        const BlockId id = (*section->second)[cell_index(at & section_mask)];
        if (id == untouched_id) continue;
        if (auto json = block_entity_json(entity, states_.name(id))) {
            column.records[record_name(RecordKind::data, at)] = std::move(json);
        } else {
            result.notices.push_back(
                fmt::format("the data of the block at {},{},{} is left out: it is over 1 MiB", at.x,
                            at.y, at.z));
        }
    }
}

void TileConverter::add_chunk(GridPos position, OpenColumn& column, ConvertedTile& result) {
    ChunkTally& tally = result.tally;
    const auto chunk = reader_.read(position);
    if (!chunk) {
        ++tally.damaged;
        result.notices.push_back(
            fmt::format("{} is left out: {}", chunk_name(position), chunk.error().message));
        return;
    }
    if (*chunk == nullptr) return;
    ++((*chunk)->is_finished ? tally.chunks : tally.unfinished);
    if (!(*chunk)->is_finished) return;
    for (const ChunkSection& section : (*chunk)->sections) {
        const Range layers = count_section(section, tally.blocks);
        if (layers.empty()) continue;
        const BlockPos corner = BlockPos{position.x, section.y, position.z} * chunk_size;
        tally.bounds =
            enclosing(tally.bounds,
                      moved({{0, layers.begin, 0}, {chunk_size, layers.end, chunk_size}}, corner));
        if (only_counts_) continue;
        column.top = std::max(column.top, corner.y + layers.end);
        add_section(section, corner, column);
    }
    add_block_entities((*chunk)->block_entities, position, column, result);
}

LodNode TileConverter::convert_node(NodeKey key, const Tile& tile, ConvertedTile& result) {
    if (key.lod > 0) {
        std::vector<LodNode> children;
        children.reserve(4);
        for (int quarter = 0; quarter < 4; ++quarter)
            children.push_back(convert_node(key.child(quarter), tile, result));
        LodNode node = downsampled(children, states_);
        result.encoded.add(node);
        return node;
    }
    OpenColumn column;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const GridPos chunk{2 * key.x + quarter % 2, 2 * key.z + quarter / 2};
        const int bit = (chunk.x & (tile_chunks - 1)) + tile_chunks * (chunk.z & (tile_chunks - 1));
        if ((tile.chunks >> bit & 1) != 0) add_chunk(chunk, column, result);
    }
    LodNode node{.key = key, .top = column.top};
    for (auto& [y, dense] : column.sections) {
        node.cells.put(y, Section::pack(*dense));
        spare_sections_.push_back(std::move(dense));
    }
    result.encoded.add(node, std::move(column.records));
    return node;
}

ConvertedTile TileConverter::convert(const Tile& tile) {
    ConvertedTile result;
    result.node = convert_node(tile.key, tile, result);
    return result;
}

}  // namespace talus
