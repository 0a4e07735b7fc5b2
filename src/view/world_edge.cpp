#include "view/world_edge.hpp"

namespace talus {
namespace {

/// The part of any of the node's sections that is in the world.
Box cells_in_world(NodeKey key) {
    const auto first_from = [&](int block, int node_start) {
        const std::int64_t past_first_middle =
            std::int64_t{block} - node_start - (1 << key.lod >> 1);
        return static_cast<int>(
            std::clamp<std::int64_t>(-(-past_first_middle >> key.lod), 0, section_size));
    };
    return {{first_from(world_box.min.x, key.min_x()), 0, first_from(world_box.min.z, key.min_z())},
            {first_from(world_box.max.x, key.min_x()), section_size,
             first_from(world_box.max.z, key.min_z())}};
}

}  // namespace

std::shared_ptr<const Column> clipped_to_world(NodeKey key, std::shared_ptr<const Column> cells) {
    const Box kept = cells_in_world(key);
    if (!cells || kept == section_box) return cells;
    auto clipped = std::make_shared<Column>();
    if (kept.empty()) return clipped;
    // The endless rock under a column is uniform and cannot be cut, so one section stands for it.
    const Range extent = cells->extent();
    DenseSection dense;
    for (int y = extent.begin - 1; y < extent.end; ++y) {
        if (cells->section(y).is_all(air_id)) continue;
        cells->section(y).unpack(dense);
        for_each_cell(section_box, [&](BlockPos cell) {
            if (!kept.contains(cell)) dense[cell_index(cell.x, cell.y, cell.z)] = air_id;
        });
        clipped->put(y, Section::pack(dense));
    }
    return clipped;
}

bool is_mostly_in_world(NodeKey key) {
    return cells_in_world(key).contains({section_size / 2, 0, section_size / 2});
}

}  // namespace talus
