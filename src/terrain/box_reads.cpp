#include "terrain/box_reads.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace talus {
namespace {

/// Visits each block of each brick in the box, with the brick's corner and that block's cells.
/// Sections that are all one block go to `whole` first, which returns whether it has dealt with
/// them.
template <class Whole, class Part>
Status for_each_brick_part(BlockReader& reader, const Box& box, ProgressFn advance, Whole whole,
                           Part visit) {
    return for_each_column(box, advance, [&](const ColumnPart& part) {
        return reader.column(part.key, part.sections()).map([&](const SharedColumn& column) {
            for (int y = part.sections().begin; y < part.sections().end; ++y) {
                const Section& section = column->section(y);
                const Box cells = part.in_section(y);
                if (section.is_uniform() && whole(section.floor(), cells)) continue;
                for_each_cell(coarsened(cells, brick_shift), [&](BlockPos position) {
                    const BlockPos corner = position * brick_size;
                    const Brick brick = section.brick(corner);
                    for (const Brick::Part& block : brick.parts()) {
                        visit(part.corner(y) + corner, block.id,
                              block.cells & brick_mask(cells, corner));
                    }
                });
            }
        });
    });
}

}  // namespace

Result<std::vector<Block>> read_array(BlockReader& reader, const Box& box, ProgressFn advance) {
    constexpr double most_blocks = 1 << 27;
    if (volume(box) > most_blocks) {
        return fail(ErrorCode::too_large, "that box holds {:.0f} blocks, and the limit is {:.0f}",
                    volume(box), most_blocks);
    }
    std::vector<Block> blocks(static_cast<std::size_t>(volume(box)));
    const Status read = for_each_column(box, advance, [&](const ColumnPart& part) -> Status {
        const auto column = reader.column(part.key, part.sections());
        if (!column) return fail(column.error());
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            DenseSection cells;
            (*column)->section(y).unpack(cells);
            for_each_cell(part.in_section(y), [&](BlockPos cell) {
                blocks[index_in(box, part.corner(y) + cell)] =
                    static_cast<Block>(cells[cell_index(cell)]);
            });
        }
        return {};
    });
    if (!read) return fail(read.error());
    return blocks;
}

Result<Region> copy_region(BlockReader& reader, const Box& box, ProgressFn advance) {
    Region region{.box = box.empty() ? Box{} : box};
    const Status copied = for_each_column(box, advance, [&](const ColumnPart& part) -> Status {
        auto column = reader.column(part.key, part.sections());
        if (!column) return fail(column.error());
        region.columns[part.key] = std::move(*column);
        auto data = reader.data(moved(part.cells, part.corner(0)));
        if (!data) return fail(data.error());
        std::ranges::move(*data, std::back_inserter(region.data));
        return {};
    });
    if (!copied) return fail(copied.error());
    return region;
}

Result<std::uint64_t> count_blocks(BlockReader& reader, const Box& box,
                                   std::span<const BlockId> ids, ProgressFn advance) {
    std::uint64_t total = 0;
    const auto counts = [&](BlockId id) { return std::ranges::find(ids, id) != ids.end(); };
    return for_each_brick_part(
               reader, box, advance,
               [&](BlockId id, const Box& cells) {
                   if (counts(id)) total += static_cast<std::uint64_t>(volume(cells));
                   return true;
               },
               [&](BlockPos /*corner*/, BlockId id, BrickMask cells) {
                   total += counts(id) ? std::popcount(cells) : 0;
               })
        .map([&] { return total; });
}

Result<std::uint64_t> hash_blocks(BlockReader& reader, const Box& box, const BlockRegistry& blocks,
                                  ProgressFn advance) {
    std::vector<std::uint64_t> names(blocks.size());
    for (std::size_t id = 0; id < names.size(); ++id) {
        for (const char c : without_tint(blocks.type(static_cast<BlockId>(id)).name))
            names[id] = mix64(names[id] + static_cast<std::uint8_t>(c));
    }
    const auto width = static_cast<std::uint64_t>(std::int64_t{box.max.x} - box.min.x);
    const auto height = static_cast<std::uint64_t>(std::int64_t{box.max.y} - box.min.y);
    const auto depth = static_cast<std::uint64_t>(std::int64_t{box.max.z} - box.min.z);
    // A sum, so that the order in which sections cut the box makes no difference.
    std::uint64_t sum = mix64(mix64(mix64(width) + height) + depth);
    return for_each_brick_part(
               reader, box, advance, [](BlockId id, const Box& /*cells*/) { return id == air_id; },
               [&](BlockPos corner, BlockId id, BrickMask cells) {
                   for (; id != air_id && cells != 0; cells &= cells - 1) {
                       const BlockPos at = corner + brick_cell(std::countr_zero(cells)) - box.min;
                       sum += mix64(names[id] + at.x + width * (at.z + depth * at.y));
                   }
               })
        .map([&] { return sum; });
}

Result<std::optional<int>> highest_block(BlockReader& reader, int x, int z) {
    if (!world_box.contains({x, 0, z})) return outside_the_world();
    Range made;
    SharedColumn column;
    for (int y = max_vertical; y >= -max_vertical; --y) {
        if (column && column->section(y >> section_shift).is_all(air_id)) y &= ~section_mask;
        if (column && column->get({x, y, z}) == air_id) continue;
        if (made.contains(y >> section_shift)) return y;
        // It may be only the rock that stands in for a buried cave, so that section is asked for.
        made = coarsened(Range{y, y + 1}, section_shift);
        auto read = reader.column(node_at({x, y, z}), made);
        if (!read) return fail(read.error());
        column = std::move(*read);
        if (column->get({x, y, z}) != air_id) return y;
    }
    return std::nullopt;
}

}  // namespace talus
