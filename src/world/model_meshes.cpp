#include "world/model_meshes.hpp"

#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {

Status for_each_model_column(
    const Model& model,
    absl::FunctionRef<void(NodeKey, const Column&, const ColumnMesh&, const BlockRegistry&)>
        visit) {
    auto world = World::open({.preset = "void", .workers = 0});
    if (!world) return fail(world.error());
    if (Status pasted = world->paste(model, {0, model.bounds().min.y, 0}); !pasted) return pasted;
    WorldState& state = *WorldState::of(*world);
    std::map<NodeKey, Column> columns;
    const auto keys = state.edits.edited_columns();
    for (const NodeKey key : *keys) columns[key] = *state.reader.column(key, {}).value();

    const Column air;
    // Where nothing stops light, there is none to work out.
    const auto clear = std::make_unique<BlockOptics>();
    for (const auto& [key, column] : columns) {
        ColumnNeighbourhood around;
        for (int i = 0; i < 9; ++i) {
            const auto found = columns.find(key.beside(i % 3 - 1, i / 3 - 1));
            around[i] = found == columns.end() ? &air : &found->second;
        }
        visit(key, column, mesh_column({around, *clear}, state.blocks.kinds()), state.blocks);
    }
    return {};
}

}  // namespace talus
