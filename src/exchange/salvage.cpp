#include "exchange/salvage.hpp"

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "edit/edit_layer.hpp"
#include "entities/entity_salvage.hpp"
#include "packs/builtin_blocks.hpp"
#include "store/recipe_records.hpp"
#include "store/sqlite/inspection.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace talus {
namespace {

/// Registers the blocks that the sound sections use. One whose name is lost gets a name of its own,
/// so that `replace` can mend it.
Result<std::unique_ptr<IdMap>> register_used_blocks(Inspection& found, BlockRegistry& blocks) {
    const std::vector<std::string> names = block_names_from(found.records[record_key::blocks]);
    if (found.is_format_1) found.records[record_key::own_blocks] = own_blocks_record(names);
    if (const auto own = found.records.find(record_key::own_blocks); own != found.records.end())
        withdraw_own_blocks(own->second, blocks);
    std::set<BlockId> used;
    for (const auto& [key, column] : found.columns) {
        for (const auto& [y, cells] : column.sections) {
            for (const BlockId id : ids_in_section(cells).value_or(std::vector<BlockId>()))
                used.insert(id);
        }
    }
    auto from_stored = same_ids();
    bool has_lost_names = false;
    for (const BlockId stored : used) {
        const bool is_named = stored < names.size() && !names[stored].empty();
        has_lost_names = has_lost_names || !is_named;
        const auto id =
            blocks.find_or_add_unknown(is_named ? names[stored] : fmt::format("lost:{}", stored));
        if (!id) return fail(id.error());
        (*from_stored)[stored] = *id;
    }
    if (has_lost_names)
        found.problems.emplace_back("some block names are lost; a salvage calls them lost:N");
    return from_stored;
}

/// A prop's place is given within its parent, so without that it would turn up somewhere else.
void drop_orphaned_props(Inspection& found) {
    if (found.knows_every_record && found.lost_records.empty()) return;
    // In the order of their ids, which puts parents first.
    std::map<long long, std::string> keys;
    for (const auto& [key, value] : found.records) {
        if (key.starts_with(record_key::prop_prefix))
            keys[parse_integer(key.substr(record_key::prop_prefix.size())).value_or(0)] = key;
    }
    for (const auto& [id, key] : keys) {
        std::uint64_t parent = 0;
        found.records.at(key).copy(reinterpret_cast<char*>(&parent), sizeof(parent));
        if (parent == 0 ||
            found.records.contains(fmt::format("{}{}", record_key::prop_prefix, parent)))
            continue;
        found.problems.push_back(fmt::format(
            "prop {} has lost its place with its parent, prop {}; a salvage leaves it out", id,
            parent));
        found.records.erase(key);
    }
}

/// The batch that stores these LOD 0 columns, with the whole pyramid above them.
Result<SaveBatch> with_distant_views(const std::map<NodeKey, Column>& columns,
                                     const BlockRegistry& blocks) {
    std::vector<SectionWrite> writes;
    for (const auto& [key, column] : columns) {
        for (int y = column.extent().begin; y < column.extent().end; ++y) {
            const Section& section = column.section(y);
            if (!section.is_all(untouched_id))
                writes.push_back(
                    {{{key, y}, section_box, Section(untouched_id), section}, section});
        }
    }
    EditLayer layer;
    const auto committed =
        layer.commit(std::move(writes), {}, {blocks.kinds(), blocks.optics()}, no_progress);
    if (!committed) return fail(committed.error());
    SaveBatch batch;
    layer.take_unsaved(batch, 1);
    return batch;
}

Status write_salvage(Inspection found, const IdMap& from_stored, const BlockRegistry& blocks,
                     const std::filesystem::path& file) {
    std::map<NodeKey, Column> columns;
    for (auto& [key, encoded] : found.columns) {
        Column& column = columns.try_emplace(key, untouched_id).first->second;
        for (const auto& [y, cells] : std::exchange(encoded.sections, {}))
            column.put(y, decode_section(cells, from_stored).value_or(Section(untouched_id)));
    }
    auto batch = with_distant_views(columns, blocks);
    if (!batch) return fail(batch.error());
    for (auto& [key, encoded] : found.columns) {
        for (auto& [name, value] : encoded.records)
            batch->nodes[key].records[name] = std::move(value);
    }
    for (const char* made_afresh : {record_key::blocks, record_key::block_uses})
        found.records.erase(made_afresh);
    for (auto& [key, value] : found.records) batch->records[key] = std::move(value);
    for (std::size_t id = 0; id < blocks.size(); ++id)
        batch->block_names[static_cast<BlockId>(id)] = blocks.type(static_cast<BlockId>(id)).name;
    return create_world_file(file, [&](Store& store) { return BlockTable().write(store, *batch); });
}

}  // namespace

Result<CheckReport> check_world(const std::filesystem::path& file,
                                const std::filesystem::path& salvage_to) {
    auto found = inspect(file);
    if (!found) return fail(found.error());
    if (found->records.empty() && found->columns.empty()) {
        return fail(ErrorCode::damaged, "{} is not a Talus world, or nothing in it can be read",
                    display_name(file));
    }
    BlockRegistry blocks = builtin_blocks();
    if (const auto recipe = recipe_from(found->records); !recipe) {
        found->problems.push_back(recipe.error().message +
                                  "; a salvage keeps the edits in an empty world");
        found->records[record_key::world] = to_records({"void"}).at(record_key::world);
    } else if (const auto usable = make_preset(*recipe, blocks); !usable) {
        return fail(about_file(file, usable.error()));
    }
    const auto from_stored = register_used_blocks(*found, blocks);
    if (!from_stored) return fail(about_file(file, from_stored.error()));
    drop_orphaned_props(*found);

    CheckReport report{.problems = found->problems, .notices = found->notices};
    for (const auto& [key, column] : found->columns)
        report.sound_sections += column.sections.size();
    const EntityCensus census = salvage_entities(found->records, found->columns, report.problems);
    report.sound_props = census.props;
    report.sound_entities = census.others;
    if (salvage_to.empty()) return report;
    const Status written = write_salvage(std::move(*found), **from_stored, blocks, salvage_to);
    if (!written) return fail(written.error());
    return report;
}

}  // namespace talus
