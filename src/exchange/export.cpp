#include "exchange/export.hpp"

#include <bit>
#include <talus/export.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

Box edited_cells(const Section& section) {
    if (section.is_uniform()) return section.is_all(untouched_id) ? Box{} : section_box;
    Box around;
    for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
        const BlockPos corner = position * brick_size;
        if (contains(around, {corner, corner + BlockPos{brick_size, brick_size, brick_size}}))
            return;
        for (BrickMask left = ~section.brick(corner).cells_of(untouched_id); left != 0;
             left &= left - 1) {
            const BlockPos cell = corner + brick_cell(std::countr_zero(left));
            around = enclosing(around, Box::spanning(cell, cell));
        }
    });
    return around;
}

Status check_export_box(const Box& box) {
    if (box.empty()) return nothing_to_export();
    if (!contains(world_box, box)) return outside_the_world();
    const BlockPos size = box.max - box.min;
    if (std::max({size.x, size.y, size.z}) > export_limits::side ||
        volume(coarsened(box, section_shift)) > max_sections_at_once) {
        return fail(
            ErrorCode::too_large,
            "it spans at least {}x{}x{} blocks, and the limits are {} a side and {:.0f} sections "
            "of 32x32x32: give a smaller box",
            size.x, size.y, size.z, export_limits::side, max_sections_at_once);
    }
    return {};
}

}  // namespace

Result<Box> box_around_edits(EditLayer& edits) {
    Box around;
    const auto keys = edits.edited_columns();
    if (!keys) return fail(keys.error());
    for (const NodeKey key : *keys) {
        const auto column = edits.node(key).map([](const NodeEdits* node) { return node->cells; });
        if (!column) return fail(column.error());
        for (int y = (*column)->extent().begin; y < (*column)->extent().end; ++y) {
            around = enclosing(around, moved(edited_cells((*column)->section(y)),
                                             {key.min_x(), y * section_size, key.min_z()}));
        }
        if (!around.empty() && !check_export_box(around)) break;
    }
    if (around.empty())
        return fail(ErrorCode::empty, "nothing has been built, so give the box to export");
    return around;
}

tl::unexpected<Error> nothing_to_export() {
    return fail(ErrorCode::empty, "there is nothing to export: the box is empty, holding only air");
}

Result<Bytes> encode_box(BlockReader& reader, const BlockRegistry& blocks,
                         const std::filesystem::path& file, Exported& exported,
                         ProgressFn advance) {
    const std::string ending = lower_case(display_name(file.extension()));
    if (ending != ".vox" && ending != ".glb" && ending != ".schem")
        return fail("its name must end in .schem, .vox or .glb");
    if (const Status usable = check_export_box(exported.box); !usable) return fail(usable.error());
    if (ending == ".schem") return export_schem(reader, blocks, exported.box, advance);
    return ending == ".vox" ? export_vox(reader, blocks, exported, advance)
                            : export_glb(reader, blocks, exported.box, advance);
}

}  // namespace talus
