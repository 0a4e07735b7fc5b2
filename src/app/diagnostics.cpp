#include "app/diagnostics.hpp"

#include <bit>
#include <bitset>
#include <fstream>

#include "core/error.hpp"
#include "render/renderer_state.hpp"

namespace talus {
namespace {

void count_voxels(const Column& column, ModelFigures& figures, std::bitset<1 << 16>& used) {
    for (int y = column.extent().begin; y < column.extent().end; ++y) {
        const Section& section = column.section(y);
        if (section.is_all(air_id)) continue;
        for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
            const Brick brick = section.brick(position * brick_size);
            for (const Brick::Part& part : brick.parts()) {
                if (part.id == air_id) continue;
                figures.voxels += std::popcount(part.cells);
                used.set(part.id);
            }
        });
    }
}

}  // namespace

ProcessMemory process_memory() {
    ProcessMemory memory;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> memory.peak;
        if (word == "VmRSS:" && status >> memory.resident) break;
    }
    return {memory.resident * 1024, memory.peak * 1024};
}

Result<ModelFigures> measure(const Model& model) {
    auto world = World::open({.preset = "void", .workers = 0});
    if (!world) return fail(world.error());
    if (const Status pasted = world->paste(model, {0, model.bounds().min.y, 0}); !pasted)
        return fail(pasted.error());
    WorldState& state = *WorldState::of(*world);

    absl::flat_hash_map<NodeKey, Column> columns;
    for (const NodeKey key : state.edits.edited_columns())
        columns[key] = *state.reader.column(key, {}).value();
    ModelFigures figures;
    std::bitset<1 << 16> used;
    const Column air;
    for (const auto& [key, column] : columns) {
        count_voxels(column, figures, used);
        ColumnNeighbourhood around;
        for (int i = 0; i < 9; ++i) {
            const auto found = columns.find(key.beside(i % 3 - 1, i / 3 - 1));
            around[i] = found == columns.end() ? &air : &found->second;
        }
        for (const auto& section :
             mesh_column({around, state.blocks.optics()}, state.blocks.kinds()).sections) {
            for (const Quad quad : section.mesh->groups(0, quad_group::walls)) {
                figures.exposed_faces += quad.area();
                ++figures.quads;
            }
        }
    }
    figures.colours = used.count();
    return figures;
}

WorldFigures describe(const World& world) {
    const WorldState& state = *WorldState::of(world);
    WorldFigures figures{world_format,         state.recipe.preset,           state.recipe.seed,
                         state.recipe.version, state.edits.edited_sections(), {}};
    for (std::size_t id = 0; id < state.blocks.size(); ++id) {
        const BlockType& type = state.blocks.type(static_cast<BlockId>(id));
        if (type.unknown) figures.unknown_blocks.push_back(type.name);
    }
    return figures;
}

bool reaches_horizon(const World& world) {
    return WorldState::of(world)->streamer.tree().is_whole();
}

std::vector<PassTime> pass_times(const Renderer& renderer) {
    std::vector<PassTime> times;
    for (const auto& [name, ms] : RendererState::of(renderer).clock.laps())
        times.push_back({name, ms});
    return times;
}

void time_passes_on_gpu(Renderer& renderer, bool on) {
    RendererState::of(renderer).clock.waits_for_gpu = on;
}

Status draw_offscreen(Renderer& renderer, const Camera& camera, Size size) {
    Canvas& canvas = RendererState::of(renderer).capture_canvas;
    return canvas.resize(size, {})
        .and_then([&] { return renderer.draw(camera, {size, canvas.framebuffer()}); })
        .map([] { glFinish(); });
}

}  // namespace talus
