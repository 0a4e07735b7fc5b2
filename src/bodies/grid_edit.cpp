#include "bodies/grid_edit.hpp"

#include "core/error.hpp"

namespace talus {

tl::unexpected<Error> body_too_large() {
    return fail(
        ErrorCode::too_large,
        "a block body may be up to {0} blocks along each axis, all within {0} of its origin",
        BlockGrid::max_side);
}

BlockId GridEdit::get(BlockPos cell) const {
    const auto found = written_.find(BlockGrid::key_of(cell));
    if (found == written_.end()) return base_.get(cell);
    return found->second.get((cell + BlockGrid::bias) & section_mask);
}

void GridEdit::put(BlockPos cell, BlockId id) {
    const BlockId old = get(cell);
    if (old == id) return;
    if (old != air_id && blocks_.type(old).base != blocks_.type(id).base) has_replaced_ = true;
    const SectionKey key = BlockGrid::key_of(cell);
    written_.try_emplace(key, base_.section(key))
        .first->second.set((cell + BlockGrid::bias) & section_mask, id);
}

Neighbours GridEdit::around(BlockPos cell) const {
    return neighbours_by([&](BlockPos at) { return get(at); }, cell);
}

void GridEdit::fit(BlockPos cell) {
    const BlockId id = get(cell);
    const BlockDesc& desc = *blocks_.type(id).desc;
    if (desc.connects || desc.corners) put(cell, fitted_state(blocks_, id, around(cell)));
}

bool GridEdit::is_stranded(BlockPos cell, Facing side) const {
    const BlockId id = get(cell);
    const BlockType& type = blocks_.type(id);
    if (type.other_half && type.other_half->side == side) {
        const BlockType& other = blocks_.type(get(cell + normal_of(side)));
        if (other.base != type.base || !other.other_half ||
            other.other_half->side != opposite(side))
            return true;
    }
    return std::ranges::count(type.supports, side, &BlockType::Support::side) > 0 &&
           !is_supported(blocks_, id, around(cell));
}

Status GridEdit::build(std::span<const Cell> cells) {
    std::vector<BlockPos> changed;
    const auto change = [&](BlockPos cell, BlockId id) {
        if (!BlockGrid::limits.contains(cell)) return id == air_id;
        if (get(cell) != id) changed.push_back(cell);
        put(cell, id);
        return true;
    };
    for (const auto& [cell, id] : cells) {
        const auto& other = blocks_.type(id).other_half;
        if (!change(cell, id) || (other && !change(cell + normal_of(other->side), other->id)))
            return body_too_large();
    }
    for (std::size_t next = 0; next < changed.size();) {
        const BlockPos cell = changed[next++];
        for (int side = 0; side < cube_facings; ++side) {
            const BlockPos beside = cell + normal_of(side);
            if (is_stranded(beside, opposite(side)))
                change(beside, blocks_.type(get(beside)).holds);
        }
    }
    for (const BlockPos cell : changed) {
        // A state that is not as it would stand alone is meant as it is.
        if (const BlockId id = get(cell); fitted_state(blocks_, id, {}) == id) fit(cell);
        for (int side = 0; side < cube_facings; ++side) fit(cell + normal_of(side));
    }
    return {};
}

}  // namespace talus
