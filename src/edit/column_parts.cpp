#include "edit/column_parts.hpp"

#include "core/error.hpp"

namespace talus {

tl::unexpected<Error> outside_the_world() {
    return fail(
        ErrorCode::outside_world,
        "that is outside the world, which reaches {} blocks along x and z and {} along y, either "
        "way from 0",
        max_horizontal, max_vertical);
}

Status for_each_column(const Box& box, ProgressFn advance,
                       absl::FunctionRef<Status(const ColumnPart&)> visit) {
    if (box.empty()) return {};
    if (!contains(world_box, box)) return outside_the_world();
    const Box sections = coarsened(box, section_shift);
    if (volume(sections) > max_sections_at_once) {
        return fail(ErrorCode::too_large,
                    "that touches {:.0f} sections of 32x32x32 blocks, and the limit is {:.0f}",
                    volume(sections), max_sections_at_once);
    }
    const BlockPos size = sections.max - sections.min;
    for (int i = 0; i < size.x * size.z; ++i) {
        const NodeKey key{0, sections.min.x + i % size.x, sections.min.z + i / size.x};
        const Box cells = moved(intersection(box, key.box({box.min.y, box.max.y})),
                                {-key.min_x(), 0, -key.min_z()});
        Status going = advance(static_cast<double>(i) / (size.x * size.z));
        if (going) going = visit({key, cells});
        if (!going) return going;
    }
    return {};
}

}  // namespace talus
