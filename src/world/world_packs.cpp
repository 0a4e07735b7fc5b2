// World: its packs.
#include <algorithm>
#include <talus/packs.hpp>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"
#include "packs/pack_list.hpp"
#include "packs/pack_loader.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Models are equal if their faces are.
struct ModelValue {
    std::shared_ptr<const BakedModel> model;

    friend bool operator==(const ModelValue& a, const ModelValue& b) {
        return a.model == b.model || (a.model && b.model && *a.model == *b.model);
    }
};

/// All that meshes and light depend on. The renderer looks up the rest as it draws.
auto meshed_traits(const BlockRegistry& blocks, std::size_t index) {
    const auto id = static_cast<BlockId>(index);
    const BlockType& type = blocks.type(id);
    return std::tuple(type.kind, type.form, ModelValue{type.model}, type.glow,
                      blocks.optics()[id].flags);
}

constexpr const char* packs_record_key = "packs";

PackStack& packs_of(WorldState& world) {
    if (world.packs) return *world.packs;
    return world.packs.emplace(world.records.get(packs_record_key).value_or(""));
}

/// Returns what `change(packs)` does, and has the world remember the outcome.
template <class Change>
auto change_packs(WorldState& world, Change change) {
    PackStack& packs = packs_of(world);
    // How many states the packs have is not known until they are read.
    make_room_for_colours(world, BlockRegistry::max_blocks / 2, ForgetsUndo::no);
    const std::string before = packs_record(packs.list());
    decltype(change(packs)) result;
    redefine_blocks(world, [&] { result = change(packs); });
    const std::string record = packs_record(packs.list());
    if (record == before) return result;
    // This fails only in a world that may not be written to, which keeps the record that it has.
    std::ignore =
        world.set_record(packs_record_key, record.empty() ? std::nullopt : std::optional(record));
    return result;
}

}  // namespace

void redefine_blocks(WorldState& world, absl::FunctionRef<void()> change) {
    world.streamer.pause();
    std::vector before(world.blocks.size(), meshed_traits(world.blocks, air_id));
    for (std::size_t id = 0; id < before.size(); ++id) before[id] = meshed_traits(world.blocks, id);
    change();
    world.blocks.refresh_imported();
    for (std::size_t id = 0; id < before.size(); ++id) {
        if (before[id] == meshed_traits(world.blocks, id)) continue;
        world.streamer.view().remesh_everything();
        world.light.forget_around(world_box);
        return;
    }
}

Result<std::vector<std::string>> World::load_pack(const std::filesystem::path& folder) {
    return change_packs(*state_,
                        [&](PackStack& packs) { return packs.load(folder, state_->blocks); });
}

std::vector<std::string> World::reload_packs() {
    return change_packs(*state_, [&](PackStack& packs) { return packs.reload(state_->blocks); });
}

WorldPacks::WorldPacks(World& world, std::filesystem::path list_file)
    : state_(WorldState::of(world).get()), list_file_(std::move(list_file)) {}

Result<std::vector<std::string>> WorldPacks::load(
    const std::vector<std::filesystem::path>& folders) {
    return change_packs(*state_, [&](PackStack& packs) {
        return packs.restore(list_file_, folders, state_->blocks);
    });
}

Result<std::vector<std::string>> WorldPacks::define(const PackContents& pack,
                                                    std::string_view toml) {
    PackFiles files = *pack.files_;
    files.paths[pack_list_name] = pack_list_name;
    files.open = [&](const std::filesystem::path& file) {
        return file == pack_list_name ? Result<Bytes>(Bytes(toml.begin(), toml.end()))
                                      : pack.files_->open(file);
    };
    Result<std::vector<std::string>> warnings;
    redefine_blocks(*state_, [&] { warnings = lay_pack(files, state_->blocks); });
    return warnings;
}

std::vector<PackInfo> WorldPacks::list() const {
    return packs_of(*state_).list();
}

Status WorldPacks::drop(std::string_view name) {
    return change_packs(*state_,
                        [&](PackStack& packs) { return packs.drop(name, state_->blocks); });
}

}  // namespace talus
