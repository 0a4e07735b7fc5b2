// Schematic: reading one, and pasting it.
#include <set>
#include <talus/schematic.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "edit/brushes.hpp"
#include "formats/minecraft/state_name.hpp"
#include "formats/schematic/schematic.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// With every id but a gap's looked up in `ids`.
Section in_world_ids(const Section& section, std::span<const BlockId> ids) {
    const auto mapped = [&](BlockId id) { return id == untouched_id ? id : ids[id]; };
    if (section.is_uniform()) return Section(mapped(section.floor()));
    DenseSection cells;
    section.unpack(cells);
    std::ranges::transform(cells, cells.begin(), mapped);
    return Section::pack(cells);
}

Result<Region> region_in_world(const SchematicData& schematic, bool has_air,
                               BlockRegistry& blocks) {
    std::vector<BlockId> ids(schematic.states.size(), has_air ? air_id : untouched_id);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (schematic.states[index].count == 0) continue;
        const auto id = blocks.find_or_add_unknown(schematic.states[index].name);
        if (!id) return fail(id.error());
        ids[index] = *id;
    }
    Region region{.box = {{}, schematic.size}, .data = schematic.block_data};
    const Status mapped = for_each_column(region.box, no_progress, [&](const ColumnPart& part) {
        Column column(untouched_id);
        if (const auto own = schematic.columns.find(part.key); own != schematic.columns.end()) {
            for (int y = part.sections().begin; y < part.sections().end; ++y)
                column.put(y, in_world_ids(own->second.section(y), ids));
        }
        region.columns[part.key] = share(std::move(column));
        return Status();
    });
    if (!mapped) return fail(mapped.error());
    return region;
}

}  // namespace

Result<Schematic> Schematic::read(const std::filesystem::path& file) {
    auto data = read_schematic(file);
    if (!data) return fail(data.error());
    return Schematic(std::make_shared<const SchematicData>(std::move(*data)));
}

Result<Schematic> Schematic::decode(std::span<const std::uint8_t> bytes) {
    auto data = parse_schematic(bytes);
    if (!data)
        return fail(data.error().code, "cannot read the schematic: {}", data.error().message);
    return Schematic(std::make_shared<const SchematicData>(std::move(*data)));
}

bool Schematic::recognises(const std::filesystem::path& file) {
    const std::string ending = lower_case(display_name(file.extension()));
    for (const char* known :
         {".schem", ".schematic", ".litematic", ".nbt", ".mts", ".mcstructure"}) {
        if (ending == known) return true;
    }
    // A heightmap with no header can start with any bytes.
    for (const char* other : {".raw", ".r8", ".r16", ".r32", ".hgt", ".bil", ".bip", ".bsq", ".img",
                              ".dat", ".bin", ".flt", ".gz"}) {
        if (ending == other) return false;
    }
    return may_be_schematic(read_file_start(file, 4).value_or(Bytes()));
}

const std::string& Schematic::format() const {
    return data_->format;
}

BlockPos Schematic::size() const {
    return data_->size;
}

Box Schematic::bounds() const {
    return data_->bounds;
}

std::uint64_t Schematic::blocks() const {
    std::uint64_t total = 0;
    for (const SchematicData::State& state : data_->states) total += state.count;
    return total;
}

std::vector<std::string> Schematic::states() const {
    std::vector<std::string> names;
    for (const SchematicData::State& state : data_->states) {
        if (state.count > 0) names.push_back(state.name);
    }
    std::ranges::sort(names);
    return names;
}

std::string_view Schematic::at(BlockPos cell) const {
    const BlockId id = data_->get(cell);
    return id == untouched_id ? std::string_view() : data_->states[id].name;
}

const std::vector<std::string>& Schematic::notices() const {
    return data_->notices;
}

Status Schematic::paste(World& world, BlockPos corner, const SchematicPaste& how) const {
    WorldState& state = *WorldState::of(world);
    return state.edit([&](Draft& draft, ProgressFn advance) -> Status {
        if (state.blocks.room() < data_->states.size())
            make_room_for_colours(state, data_->states.size());
        const auto region = region_in_world(*data_, how.air, state.blocks);
        if (!region) return fail(region.error());
        return paste_region(draft, *region,
                            {corner, how.mirrored, how.quarter_turns, data_->has_gaps || !how.air},
                            state.blocks, advance);
    });
}

Result<std::vector<std::string>> add_imported_blocks(World& world,
                                                     std::span<const std::string> states) {
    BlockRegistry& blocks = WorldState::of(world)->blocks;
    std::set<std::string> guessed;
    for (const std::string& state : states) {
        const auto name = StateName::parse(state);
        if (!name) return fail(name.error());
        const auto id = blocks.find_or_add_unknown(name->text());
        if (!id) return fail(id.error());
        if (blocks.type(*id).unknown) guessed.insert(name->block);
    }
    return std::vector(guessed.begin(), guessed.end());
}

}  // namespace talus
