#include "core/error.hpp"
#include "exchange/export.hpp"
#include "formats/schematic/sponge_encoder.hpp"
#include "packs/stand_ins/minecraft_names.hpp"

namespace talus {
namespace {

/// Numbers Minecraft's names as they are met. Several blocks of ours may share one.
class SchemPalette {
public:
    SchemPalette(const BlockRegistry& blocks, std::vector<std::string>& names)
        : blocks_(blocks), names_(names) {}

    std::uint16_t index_of(BlockId id) {
        if (by_id_[id] == untouched_id) [[unlikely]] {
            const auto [entry, is_new] = by_name_.try_emplace(
                minecraft_state(blocks_, id), static_cast<std::uint16_t>(names_.size()));
            if (is_new) names_.push_back(entry->first);
            by_id_[id] = entry->second;
        }
        return by_id_[id];
    }

private:
    const BlockRegistry& blocks_;
    std::vector<std::string>& names_;
    std::vector<std::uint16_t> by_id_ = std::vector<std::uint16_t>(1 << 16, untouched_id);
    absl::flat_hash_map<std::string, std::uint16_t> by_name_;
};

}  // namespace

Result<Bytes> export_schem(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                           ProgressFn advance) {
    if (volume(box) > schematic_limits::volume) {
        return fail(
            ErrorCode::too_large,
            "the box has a volume of {:.0f} blocks, and the limit is {:.0f}: give a smaller box",
            volume(box), schematic_limits::volume);
    }
    SpongeContents contents{box.max - box.min, {}, {}};
    contents.cells.resize(static_cast<std::size_t>(volume(box)));
    SchemPalette palette(blocks, contents.palette);
    palette.index_of(air_id);
    const Status read = for_each_column(box, advance, [&](const ColumnPart& part) -> Status {
        const auto column = reader.column(part.key, part.sections());
        if (!column) return fail(column.error());
        DenseSection cells;
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            if ((*column)->section(y).is_all(air_id)) continue;
            (*column)->section(y).unpack(cells);
            for_each_cell(part.in_section(y), [&](BlockPos cell) {
                contents.cells[index_in(box, part.corner(y) + cell)] =
                    palette.index_of(cells[cell_index(cell)]);
            });
        }
        auto data = reader.data(moved(part.cells, part.corner(0)));
        if (!data) return fail(data.error());
        for (auto& [position, value] : *data)
            contents.block_data.emplace_back(position - box.min, std::move(value));
        return {};
    });
    if (!read) return fail(read.error());
    if (contents.palette.size() == 1) return nothing_to_export();
    return encode_sponge(contents);
}

}  // namespace talus
