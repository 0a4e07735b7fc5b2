#include "formats/schematic/schematic_builder.hpp"

#include <bit>

#include "core/error.hpp"
#include "formats/minecraft/block_entity.hpp"

namespace talus {
namespace {

double sections_in(const Box& box) {
    return box.empty() ? 0 : volume(coarsened(box, section_shift));
}

tl::unexpected<Error> too_many_sections() {
    return fail(ErrorCode::too_large, "it touches over {:.0f} sections of 32x32x32 blocks",
                schematic_limits::sections);
}

/// Adds a section to the counts and the bounds. Air is counted as the first state.
void measure_section(const Section& section, BlockPos corner, SchematicData& data) {
    if (section.is_all(untouched_id)) return;
    for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos brick) {
        const BlockPos first = corner + brick * brick_size;
        const bool is_within =
            contains(data.bounds, {first, first + BlockPos{1, 1, 1} * brick_size});
        section.for_each_part(brick * brick_size, [&](BrickMask cells, BlockId id) {
            if (cells == 0 || id == untouched_id) return;
            data.states[id].count += std::popcount(cells);
            for (; id != air_id && !is_within && cells != 0; cells &= cells - 1)
                data.bounds =
                    enclosing(data.bounds, box_of(first + brick_cell(std::countr_zero(cells))));
        });
    });
}

}  // namespace

BlockPos position_in(Nbt tag) {
    constexpr std::int64_t reach = 1 << 28;
    BlockPos position;
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t value = tag.type() == NbtType::compound
                                       ? tag[std::string_view("xyz").substr(axis, 1)].integer()
                                       : tag.integer_at(axis);
        position[axis] = static_cast<int>(std::clamp(value, -reach, reach));
    }
    return position;
}

BlockPos size_in(Nbt root) {
    const auto side = [&](std::string_view name) {
        const std::int64_t value = root[name].integer();
        return static_cast<int>(root[name].type() == NbtType::int16
                                    ? value & 0xffff
                                    : std::clamp<std::int64_t>(value, -1, INT32_MAX));
    };
    return {side("Width"), side("Height"), side("Length")};
}

Status SchematicBuilder::begin(std::string format, BlockPos size) {
    if (std::min({size.x, size.y, size.z}) < 0) return fail("its size is negative");
    if (std::max({size.x, size.y, size.z}) > schematic_limits::side) {
        return fail(ErrorCode::too_large, "it is {}x{}x{} blocks, and the limit is {} a side",
                    size.x, size.y, size.z, schematic_limits::side);
    }
    box_ = {{}, size};
    if (sections_in(box_) > schematic_limits::sections) return too_many_sections();
    data_ = {.format = std::move(format), .size = size, .states = {{"air"}}};
    return {};
}

Result<std::size_t> SchematicBuilder::reserve(const Box& box) {
    volume_ += volume(box);
    sections_ += sections_in(box);
    if (volume_ > schematic_limits::volume) {
        return fail(ErrorCode::too_large, "its volume is {:.0f} blocks, and the limit is {:.0f}",
                    volume_, schematic_limits::volume);
    }
    if (sections_ > schematic_limits::sections) return too_many_sections();
    return static_cast<std::size_t>(volume(box));
}

Result<BlockId> SchematicBuilder::state(const std::string& name) {
    if (is_minecraft_air(name)) return air_id;
    if (name == structure_void) return untouched_id;
    if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
    if (data_.states.size() == schematic_limits::states)
        return fail(ErrorCode::too_large, "it has over {} block states", schematic_limits::states);
    data_.states.push_back({name});
    return ids_[name] = static_cast<BlockId>(data_.states.size() - 1);
}

Result<BlockId> SchematicBuilder::state(const Result<StateName>& name) {
    if (!name) return fail(name.error());
    return state(name->text());
}

Result<std::vector<BlockId>> SchematicBuilder::palette(Nbt entries) {
    std::vector<BlockId> ids;
    for (const Nbt entry : entries) {
        const auto id = state(StateName::of(entry));
        if (!id) return fail(id.error());
        ids.push_back(*id);
    }
    return ids;
}

void SchematicBuilder::put(const Box& box, std::span<const BlockId> cells) {
    if (box.empty()) return;
    const BlockPos size = box.max - box.min;
    DenseSection dense;
    for_each_cell(coarsened(box, section_shift), [&](BlockPos section) {
        const BlockPos corner = section * section_size;
        Column& stack = column(node_at(corner));
        stack.section(section.y).unpack(dense);
        for_each_cell(intersection(box, moved(section_box, corner)), [&](BlockPos cell) {
            const auto [x, y, z] = cell - box.min;
            const BlockId id = cells[x + size.x * (z + size.z * static_cast<std::size_t>(y))];
            BlockId& old = dense[cell_index(cell - corner)];
            if (old == untouched_id || (id != air_id && id != untouched_id)) old = id;
        });
        stack.put(section.y, Section::pack(dense));
    });
}

void SchematicBuilder::set(BlockPos cell, BlockId id) {
    column(node_at(cell)).set({cell.x & section_mask, cell.y, cell.z & section_mask}, id);
}

void SchematicBuilder::add_block_entity(BlockPos cell, Nbt entity) {
    const BlockId id = data_.get(cell);
    if (id == air_id || id == untouched_id || entity.type() != NbtType::compound) return;
    auto json = block_entity_json(entity, data_.states[id].name);
    if (json) {
        data_.block_data.emplace_back(cell, std::move(*json));
    } else {
        ++oversized_;
    }
}

void SchematicBuilder::add_block_entities(Nbt list, BlockPos corner) {
    for (const Nbt entity : list)
        add_block_entity(corner + position_in(entity["Pos"] ? entity["Pos"] : entity), entity);
}

SchematicData SchematicBuilder::finish() {
    std::uint64_t filled = 0;
    for (const auto& [key, cells] : data_.columns) {
        for (int y = cells.extent().begin; y < cells.extent().end; ++y)
            measure_section(cells.section(y), SectionKey{key, y}.corner(), data_);
    }
    for (const SchematicData::State& one : data_.states) filled += one.count;
    data_.states[air_id].count = 0;
    data_.has_gaps = static_cast<double>(filled) < volume(box_);
    // A later region or entry may have put a gap or air there.
    std::erase_if(data_.block_data, [&](const auto& entry) {
        return data_.get(entry.first) == air_id || data_.get(entry.first) == untouched_id;
    });
    if (entities_ > 0) {
        data_.notices.push_back(fmt::format(
            "entities, such as animals and paintings, are left out: it has {}", entities_));
    }
    if (oversized_ > 0) {
        data_.notices.push_back(
            fmt::format("data of over 1 MiB a block is left out: it has {} such", oversized_));
    }
    return std::move(data_);
}

}  // namespace talus
