#include "exchange/salvage.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "edit/edit_layer.hpp"
#include "packs/builtin_blocks.hpp"
#include "store/recipe_records.hpp"
#include "store/sqlite/inspection.hpp"

namespace talus {
namespace {

/// Names any block that the sections use and the list has lost, so that `replace` can mend it.
/// Returns whether there was one.
bool name_lost_blocks(Inspection& found) {
    int highest = -1;
    for (const auto& [key, column] : found.columns) {
        for (const Column::Run& run : column.runs()) {
            run.section.for_each_id([&](BlockId id) {
                highest = id == untouched_id ? highest : std::max<int>(highest, id);
            });
        }
    }
    std::string& names = found.records[record_key::blocks];
    const auto named = static_cast<int>(split(names, "\n").size());
    for (int id = named; id <= highest; ++id) names += fmt::format("lost:{}\n", id);
    return named <= highest;
}

Status write_salvage(Inspection found, const std::filesystem::path& file) {
    // Everything stays in the file's own ids, and only the traits are looked up by name.
    BlockRegistry blocks = builtin_blocks();
    const auto kinds = std::make_unique<BlockKinds>();
    const auto optics = std::make_unique<BlockOptics>();
    std::size_t file_id = 0;
    for (const std::string_view name : split(found.records[record_key::blocks], "\n")) {
        const auto id = blocks.find_or_add_unknown(name);
        if (!id || file_id == untouched_id) return fail("it names too many blocks to be salvaged");
        (*optics)[file_id] = blocks.optics()[*id];
        kinds->forms[file_id] = blocks.kinds().forms[*id];
        (*kinds)[file_id++] = blocks.kinds()[*id];
    }
    std::vector<ColumnEdit> columns;
    for (auto& [key, column] : found.columns) {
        const Range sections = column.extent();
        if (sections.empty()) continue;
        columns.push_back({key,
                           std::make_shared<const Column>(std::move(column)),
                           {{0, sections.begin * section_size, 0},
                            {section_size, sections.end * section_size, section_size}}});
    }
    EditLayer layer;
    if (const auto committed =
            layer.commit(std::move(columns), {*kinds, *optics}, [](double) { return Status(); });
        !committed) {
        return fail(committed.error());
    }
    SaveBatch batch;
    layer.take_unsaved(batch);
    for (auto& [key, value] : found.records) batch.records[key] = std::move(value);
    return WorldFile::create(file, batch, *same_ids());
}

}  // namespace

Result<CheckReport> check_world(const std::filesystem::path& file,
                                const std::filesystem::path& salvage_to) {
    auto found = inspect(file);
    if (!found) return fail(found.error());
    const bool holds_nothing = found->records.empty() && found->columns.empty();
    if (holds_nothing)
        return fail("{} is not a Talus world, or nothing in it can be read", display_name(file));

    if (name_lost_blocks(*found))
        found->problems.emplace_back("some block names are lost; a salvage calls them lost:N");
    if (const auto recipe = recipe_from(found->records); !recipe) {
        found->problems.push_back(recipe.error().message +
                                  "; a salvage keeps the edits in an empty world");
        found->records[record_key::world] = to_records({"void"}).at(record_key::world);
    } else if (const auto usable = make_preset(*recipe, builtin_blocks()); !usable) {
        return fail(about_file(file, usable.error()));
    }
    CheckReport report{found->problems, found->sound_sections};
    for (const auto& [key, value] : found->records)
        report.sound_props += key.starts_with("prop/") ? 1 : 0;
    if (salvage_to.empty()) return report;
    return write_salvage(std::move(*found), salvage_to).map([&] { return report; });
}

}  // namespace talus
