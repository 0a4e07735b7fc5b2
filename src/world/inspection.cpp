#include "world/inspection.hpp"

#include <talus/prop.hpp>

#include "entities/entity_search.hpp"
#include "exchange/export.hpp"
#include "exchange/minecraft/conversion_record.hpp"
#include "world/world_state.hpp"

namespace talus {

StreamingFigures streaming_figures(const World& world) {
    const WorldState& state = *WorldState::of(world);
    const Quadtree& tree = state.streamer.tree();
    const JobPool::Load jobs = state.streamer.load();
    return {.columns = tree.columns().size(),
            .block_bytes = tree.columns().bytes() + state.edits.bytes(),
            .mesh_bytes = tree.mesh_bytes(),
            .jobs_waiting = jobs.waiting,
            .jobs_running = jobs.running,
            .jobs_finished = jobs.finished,
            .backlog = state.streamer.backlog(),
            .detail_scale = state.streamer.view().detail_scale(),
            .reaches_horizon = tree.is_whole()};
}

LandFigures land_figures(const World& world) {
    const Recipe& recipe = WorldState::of(world)->recipe;
    return {recipe.preset, recipe.seed};
}

LooksVersion looks_version(const World& world) {
    const BlockRegistry& blocks = WorldState::of(world)->blocks;
    return {&blocks, blocks.redefinitions(), blocks.textures().revision()};
}

WorldFigures describe(const World& world) {
    WorldState& state = *WorldState::of(world);
    WorldFigures figures{state.archive ? state.archive->format() : world_format,
                         state.recipe.preset,
                         state.recipe.seed,
                         state.recipe.version,
                         state.edits.edited_sections().value_or(0),
                         {}};
    figures.props = all_props(state.entities).size();
    for (std::size_t id = 0; id < state.blocks.size(); ++id) {
        const BlockType& type = state.blocks.type(static_cast<BlockId>(id));
        // The states of an imported block are listed once, under its bare name.
        if (type.unknown && (!type.imported || type.base == id))
            figures.unknown_blocks.emplace_back(type.imported ? bare_name(type.name) : type.name);
    }
    return figures;
}

std::optional<Bounds> overview_of_conversion(World& world) {
    const auto record = ConversionRecord::parse(
        WorldState::of(world)->records.get(ConversionRecord::key).value_or(""));
    if (!record || record->overview.empty() || (record->has_roof && world.player()))
        return std::nullopt;
    return Bounds{to_vec3d(record->overview.min), to_vec3d(record->overview.max)};
}

std::optional<Bounds> contents_of_void(World& world) {
    WorldState& state = *WorldState::of(world);
    if (state.recipe.preset != "void") return std::nullopt;
    if (const auto built = box_around_edits(state.edits))
        return Bounds{to_vec3d(built->min), to_vec3d(built->max)};
    const std::vector<Prop> props = Props(world).all();
    return props.empty() ? std::nullopt : std::optional(*Props(world).bounds(props.front()));
}

}  // namespace talus
