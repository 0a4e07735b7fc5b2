#include "edit/downsample.hpp"

#include <algorithm>

namespace talus {

// The upper four win ties, since a thing is mostly seen from above.
BlockId vote_for_block(const Octet& cells, const BlockKinds& kinds) {
    if (std::ranges::count(cells, cells[0]) == 8 && !kinds.is_slight(cells[0])) return cells[0];
    int built = 0;
    int dug = 0;
    BlockId winner = untouched_id;
    std::ptrdiff_t most = 0;
    for (const BlockId id : cells) {
        if (id == untouched_id) continue;
        if (kinds[id] == BlockKind::empty || kinds.is_slight(id)) {
            ++dug;
            continue;
        }
        ++built;
        if (const auto votes = std::ranges::count(cells, id); votes > most) {
            most = votes;
            winner = id;
        }
    }
    if (built >= 2) return winner;
    return dug >= 4 ? air_id : untouched_id;
}

BlockId vote_for_lamp(const Octet& cells, const BlockOptics& optics, int parent_lod) {
    constexpr int last_lod_of_a_lone_lamp = 4;
    const auto brightness = [&](BlockId id) { return optics[id].brightness(); };
    const auto lamps = std::ranges::count_if(cells, brightness);
    return lamps > (parent_lod > last_lod_of_a_lone_lamp ? 1 : 0)
               ? std::ranges::max(cells, {}, brightness)
               : untouched_id;
}

namespace {

/// The brick that stands for the 8³ cells from `corner`.
Brick halved(const Section& fine, BlockPos corner, absl::FunctionRef<BlockId(const Octet&)> vote) {
    const auto of_one = [&](BlockId id) { return Brick(vote({id, id, id, id, id, id, id, id})); };
    if (fine.is_uniform()) return of_one(fine.floor());

    constexpr Box halves{{0, 0, 0}, {2, 2, 2}};
    const BlockId first = fine.get(corner);
    bool is_plain = true;
    for_each_cell(halves, [&](BlockPos half) {
        is_plain =
            is_plain && fine.brick(corner + half * brick_size).cells_of(first) == whole_brick;
    });
    if (is_plain) return of_one(first);

    constexpr std::ptrdiff_t side = 8;
    std::array<BlockId, side * side * side> cells;
    for_each_cell(halves, [&](BlockPos half) {
        const BlockPos at = half * brick_size;
        fine.brick(corner + at)
            .to_grid(&cells[at.x + side * (at.z + side * at.y)], side, side * side);
    });

    Brick brick(untouched_id);
    Octet last{};
    BlockId winner = untouched_id;
    for (int bit = 0; bit < brick_volume; ++bit) {
        const BlockPos at = brick_cell(bit) * 2;
        const BlockId* low = &cells[at.x + side * (at.z + side * at.y)];
        const BlockId* high = low + side * side;
        const Octet octet{high[0], high[1], high[side], high[side + 1],
                          low[0],  low[1],  low[side],  low[side + 1]};
        if (bit == 0 || octet != last) winner = vote(last = octet);
        brick.paint(BrickMask{1} << bit, winner);
    }
    return brick;
}

bool same_cells(const Brick& a, const Brick& b) {
    return std::ranges::all_of(
        a.parts(), [&](const Brick::Part& part) { return b.cells_of(part.id) == part.cells; });
}

}  // namespace

bool downsample(const std::array<const Column*, 4>& children, const Box& cells,
                absl::FunctionRef<BlockId(const Octet&)> vote, Column& parent) {
    const Section unedited(untouched_id);
    bool changed = false;
    const Range sections = coarsened(Range{cells.min.y, cells.max.y}, section_shift);
    for (int y = sections.begin; y < sections.end; ++y) {
        const auto fresh = [&](BlockPos corner) {
            const Column* child = children[corner.x >> 4 | (corner.z >> 4) << 1];
            const Section& fine =
                child != nullptr ? child->section(2 * y + (corner.y >> 4)) : unedited;
            return halved(fine, (corner * 2) & section_mask, vote);
        };
        const Section& old = parent.section(y);
        const Box bricks = coarsened(
            intersection(moved(cells, {0, -y * section_size, 0}), section_box), brick_shift);
        bool differs = false;
        for_each_cell(bricks, [&](BlockPos brick) {
            differs =
                differs || !same_cells(fresh(brick * brick_size), old.brick(brick * brick_size));
        });
        if (!differs) continue;
        changed = true;
        parent.put(y, Section::build([&](BlockPos corner) {
                       return bricks.contains(corner >> brick_shift) ? fresh(corner)
                                                                     : old.brick(corner);
                   }));
    }
    return changed;
}

}  // namespace talus
