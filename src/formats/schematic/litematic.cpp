// Litematica's .litematic: any number of regions, each with a palette of its own.
#include <bit>

#include "core/error.hpp"
#include "formats/minecraft/packed_indices.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {
namespace {

constexpr std::size_t max_litematic_regions = 4096;

/// A negative size moves the lowest corner, and mirrors nothing.
Box litematic_box(Nbt region) {
    const BlockPos position = position_in(region["Position"]), size = position_in(region["Size"]);
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = position[axis] + std::min(0, size[axis] + 1);
        box.max[axis] = box.min[axis] + std::abs(size[axis]);
    }
    return box;
}

Status read_litematic_region(Nbt region, const Box& box, SchematicBuilder& builder) {
    const auto palette = builder.palette(region["BlockStatePalette"]);
    if (!palette) return fail(palette.error());
    if (palette->empty()) return fail("one of its regions has no palette");
    const auto count = static_cast<std::size_t>(volume(box));
    const PackedIndices indices{region["BlockStates"].elements(NbtType::int64),
                                std::max(2, bits_for(palette->size())), /*spans_longs=*/true};
    if (indices.capacity() < count)
        return fail("a region's block data does not hold the {} cells of its size", count);
    std::vector<BlockId> cells(count);
    if (!indices.unpack(*palette, cells))
        return fail("a region uses an entry that its palette lacks");
    builder.put(box, cells);
    builder.add_block_entities(region["TileEntities"], box.min);
    builder.leave_out_entities(region["Entities"]);
    return {};
}

}  // namespace

Status read_litematic(Nbt root, SchematicBuilder& builder) {
    const Nbt regions = root["Regions"];
    if (regions.size() > max_litematic_regions)
        return fail(ErrorCode::too_large, "it has over {} regions", max_litematic_regions);
    Box whole;
    for (const Nbt region : regions) whole = enclosing(whole, litematic_box(region));
    if (whole.empty()) whole = {};
    const std::string format = fmt::format("Litematica {}", root["Version"].integer());
    if (Status begun = builder.begin(format, whole.max - whole.min); !begun) return begun;
    const auto box_of_region = [&](Nbt region) {
        return moved(litematic_box(region), whole.min * -1);
    };
    for (const Nbt region : regions) {
        if (const auto count = builder.reserve(box_of_region(region)); !count)
            return fail(count.error());
    }
    for (const Nbt region : regions) {
        const Box box = box_of_region(region);
        if (box.empty()) continue;
        if (Status read = read_litematic_region(region, box, builder); !read) return read;
    }
    return {};
}

}  // namespace talus
