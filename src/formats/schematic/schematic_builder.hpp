// What the readers of every format share.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "formats/minecraft/state_name.hpp"
#include "formats/schematic/schematic.hpp"

namespace talus {

class SchematicBuilder {
public:
    /// Call it first.
    [[nodiscard]] Status begin(std::string format, BlockPos size);
    /// Counts a box against the limits, and returns how many cells it has.
    [[nodiscard]] Result<std::size_t> reserve(const Box& box);

    /// Every kind of air is `air_id`, and a structure void is a gap.
    [[nodiscard]] Result<BlockId> state(const std::string& name);
    [[nodiscard]] Result<BlockId> state(const Result<StateName>& name);
    /// From a list of compounds with a `Name` and `Properties`.
    [[nodiscard]] Result<std::vector<BlockId>> palette(Nbt entries);

    /// A reserved box, with x fastest, then z, then y. Its air fills only gaps.
    void put(const Box& box, std::span<const BlockId> cells);
    void set(BlockPos cell, BlockId id);
    /// After the block is there. It is dropped if there is none.
    void add_block_entity(BlockPos cell, Nbt entity);
    /// A list of compounds, each with a position from `corner`.
    void add_block_entities(Nbt list, BlockPos corner);
    void leave_out_entities(Nbt list) { entities_ += list.size(); }

    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] SchematicData finish();

private:
    Column& column(NodeKey key) {
        return data_.columns.try_emplace(key, untouched_id).first->second;
    }

    SchematicData data_;
    Box box_;
    absl::flat_hash_map<std::string, BlockId> ids_;
    double volume_ = 0, sections_ = 0;
    std::size_t entities_ = 0, oversized_ = 0;
};

/// From an array or a list of three numbers, or a compound of `x`, `y` and `z`. Each is clamped to
/// 2²⁸ either way, so that sums of a few cannot overflow.
BlockPos position_in(Nbt tag);
/// From the unsigned shorts `Width`, `Height` and `Length`.
BlockPos size_in(Nbt root);

// Each reads one format into the builder.

Status read_sponge(Nbt root, SchematicBuilder& builder);
Status read_mcedit(Nbt root, SchematicBuilder& builder);
Status read_litematic(Nbt root, SchematicBuilder& builder);
Status read_structure(Nbt root, SchematicBuilder& builder);
Status read_luanti(ByteSpan file, SchematicBuilder& builder);

}  // namespace talus
