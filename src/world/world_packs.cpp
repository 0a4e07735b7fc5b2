// World: its packs.
#include <algorithm>
#include <tuple>

#include "core/error.hpp"
#include "packs/builtin_blocks.hpp"
#include "packs/pack_loader.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// All that meshes and light depend on. The renderer looks up the rest as it draws.
auto meshed_traits(const BlockRegistry& blocks, std::size_t index) {
    const auto id = static_cast<BlockId>(index);
    const BlockType& type = blocks.type(id);
    return std::tuple(type.kind, type.form, type.glow, blocks.optics()[id].flags);
}

template <class Change>
void redefine_blocks(WorldState& world, Change change) {
    world.streamer.pause();
    std::vector before(world.blocks.size(), meshed_traits(world.blocks, air_id));
    for (std::size_t id = 0; id < before.size(); ++id) before[id] = meshed_traits(world.blocks, id);
    change();
    for (std::size_t id = 0; id < before.size(); ++id) {
        if (before[id] == meshed_traits(world.blocks, id)) continue;
        world.streamer.remesh_everything();
        world.light.forget_around(world_box);
        return;
    }
}

Result<std::vector<std::string>> lay_pack_folder(const std::filesystem::path& folder,
                                                 BlockRegistry& blocks) {
    return PackFiles::list(folder).and_then(
        [&](const PackFiles& files) { return lay_pack(files, blocks); });
}

}  // namespace

Result<std::vector<std::string>> World::load_pack(const std::filesystem::path& folder) {
    Result<std::vector<std::string>> warnings;
    redefine_blocks(*state_, [&] { warnings = lay_pack_folder(folder, state_->blocks); });
    if (warnings) {
        std::erase(state_->packs, folder);
        state_->packs.push_back(folder);
    }
    return warnings;
}

std::vector<std::string> World::reload_packs() {
    std::vector<std::string> all;
    redefine_blocks(*state_, [&] {
        state_->blocks.forget_packs();
        lay_builtin_pack(state_->blocks);
        for (const std::filesystem::path& folder : state_->packs) {
            if (const auto warnings = lay_pack_folder(folder, state_->blocks)) {
                all.insert(all.end(), warnings->begin(), warnings->end());
            } else {
                all.push_back(warnings.error().message);
            }
        }
    });
    return all;
}

}  // namespace talus
