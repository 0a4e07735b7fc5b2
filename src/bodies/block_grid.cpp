#include "bodies/block_grid.hpp"

#include "core/hash.hpp"

namespace talus {

const Section& BlockGrid::section(SectionKey key) const {
    static const Section all_air;
    const auto found = parts_.find(key);
    return found == parts_.end() ? all_air : found->second.cells;
}

BlockId BlockGrid::get(BlockPos cell) const {
    return box_.contains(cell) ? section(key_of(cell)).get((cell + bias) & section_mask) : air_id;
}

std::uint64_t BlockGrid::version() const {
    std::uint64_t version = 0;
    for (const auto& [key, part] : parts_) version = mix64(version + part.hash);
    return version | 1;
}

bool BlockGrid::may_have_blocks(const Box& cells) const {
    const Box inside = intersection(cells, box_);
    if (inside.empty()) return false;
    bool any = false;
    for_each_cell(coarsened(moved(inside, bias), brick_shift), [&](BlockPos brick) {
        if (any) return;
        const BlockPos corner = brick * brick_size;
        section(section_at(corner))
            .for_each_part(corner & section_mask, [&](BrickMask mask, BlockId id) {
                any = any || (mask != 0 && id != air_id);
            });
    });
    return any;
}

bool BlockGrid::is_inside_hull(BlockPos cell, const BlockRegistry& blocks) const {
    return std::ranges::all_of(std::array{down, west, east, north, south}, [&](Facing side) {
        for (BlockPos at = cell; box_.contains(at); at = at + normal_of(side)) {
            if (blocks.type(get(at)).is_solid()) return true;
        }
        return false;
    });
}

void BlockGrid::for_each_block(absl::FunctionRef<void(BlockPos, BlockId)> visit) const {
    for (const auto& [key, part] : parts_) {
        for_each_cell(part.box, [&](BlockPos cell) {
            const BlockId id = part.cells.get((cell + bias) & section_mask);
            if (id != air_id) visit(cell, id);
        });
    }
}

void BlockGrid::put(SectionKey key, Part part) {
    if (part.box.empty()) {
        parts_.erase(key);
    } else {
        parts_.insert_or_assign(key, std::move(part));
    }
    box_ = {};
    for (const auto& [other_key, other] : parts_) box_ = enclosing(box_, other.box);
}

Box differing_cells(const Section& a, const Section& b) {
    const auto both = std::make_unique_for_overwrite<std::array<DenseSection, 2>>();
    auto& [first, second] = *both;
    a.unpack(first);
    b.unpack(second);
    Box box;
    for (int row = 0; row < section_volume; row += section_size) {
        if (std::equal(&first[row], &first[row] + section_size, &second[row])) continue;
        for (int i = row; i < row + section_size; ++i) {
            if (first[i] != second[i]) box = enclosing(box, box_of(cell_at(i)));
        }
    }
    return box;
}

}  // namespace talus
