#include "world/block_reader.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

Range section_of(BlockPos position) {
    return coarsened(Range{position.y, position.y + 1}, section_shift);
}

}  // namespace

const Column& BlockReader::land(NodeKey key, Range sections) {
    for (const ColumnSlot& slot : recent_) {
        if (slot.key == key && slot.is_made(sections)) return *slot.land;
    }
    constexpr std::size_t columns_kept = 16;
    if (recent_.size() == columns_kept) recent_.pop_back();
    Land made = generator_.generate(key, sections);
    recent_.push_front({.key = key,
                        .land = std::make_shared<const Column>(std::move(made.cells)),
                        .first_exposed = made.first_exposed,
                        .buried = sections});
    return *recent_.front().land;
}

std::optional<BlockId> BlockReader::peek(BlockPos position) const {
    if (!world_box.contains(position)) return air_id;
    const ColumnSlot* slot = loaded_.find(node_at(position));
    if (slot == nullptr || slot->unreadable || !slot->is_made(section_of(position)))
        return std::nullopt;
    return slot->cells->get(position);
}

Result<BlockId> BlockReader::get(BlockPos position) {
    if (const auto loaded = peek(position)) return *loaded;
    return edits_.column(node_at(position)).map([&](const SharedColumn& edits) {
        const BlockId id = edits->get(position);
        return id != untouched_id ? id
                                  : land(node_at(position), section_of(position)).get(position);
    });
}

Result<SharedColumn> BlockReader::column(NodeKey key, Range sections) {
    const ColumnSlot* slot = loaded_.find(key);
    if (slot != nullptr && !slot->unreadable && slot->is_made(sections)) return slot->cells;
    return edits_.column(key).map([&](const SharedColumn& edits) {
        const Column& under = land(key, sections);
        Column cells = under;
        lay_over(under, *edits, edits->extent(), cells);
        return std::make_shared<const Column>(std::move(cells));
    });
}

}  // namespace talus
