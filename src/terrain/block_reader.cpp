#include "terrain/block_reader.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

Range section_of(BlockPos position) {
    return coarsened(Range{position.y, position.y + 1}, section_shift);
}

}  // namespace

Result<const Column*> BlockReader::land(NodeKey key, Range sections) {
    for (const ColumnSlot& slot : recent_) {
        if (slot.key == key && slot.is_made(sections)) return slot.land.get();
    }
    constexpr std::size_t columns_kept = 64;
    if (recent_.size() == columns_kept) recent_.pop_back();
    Land land = generator_.generate(key, sections);
    if (!land.made) return fail(land.made.error());
    recent_.push_front({.key = key,
                        .land = std::make_shared<const Column>(std::move(land.cells)),
                        .first_exposed = land.first_exposed,
                        .buried = sections});
    return recent_.front().land.get();
}

std::optional<BlockId> BlockReader::peek(BlockPos position) const {
    if (!world_box.contains(position)) return air_id;
    const ColumnSlot* slot = loaded_.find(node_at(position));
    if (slot == nullptr || !slot->is_true(section_of(position))) return std::nullopt;
    return slot->cells->get(position);
}

Result<BlockId> BlockReader::get(BlockPos position) {
    if (const auto loaded = peek(position)) return *loaded;
    return edits_.column(node_at(position))
        .and_then([&](const SharedColumn& edits) -> Result<BlockId> {
            if (const BlockId id = edits->get(position); id != untouched_id) return id;
            return land(node_at(position), section_of(position)).map([&](const Column* under) {
                return under->get(position);
            });
        });
}

Result<SharedColumn> BlockReader::column(NodeKey key, Range sections) {
    const ColumnSlot* slot = loaded_.find(key);
    if (slot != nullptr && slot->is_true(sections)) return slot->cells;
    return edits_.column(key).and_then([&](const SharedColumn& edits) {
        return land(key, sections).map([&](const Column* under) {
            Column cells = *under;
            lay_over(*under, *edits, edits->extent(), cells);
            return std::make_shared<const Column>(std::move(cells));
        });
    });
}

}  // namespace talus
