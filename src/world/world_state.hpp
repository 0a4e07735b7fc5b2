#pragma once

#include <bitset>
#include <talus/prop.hpp>
#include <talus/world.hpp>

#include "bodies/body_layer.hpp"
#include "generate/recipe.hpp"
#include "packs/pack_stack.hpp"
#include "world/remote_world.hpp"
#include "world/ticking_places.hpp"
#include "world/transactions.hpp"

namespace talus {

/// What is behind a World: it makes the parts, and gives each only the others that it uses. Views
/// such as a Renderer share it, so they may be destroyed in any order.
struct WorldState {
    WorldState(const WorldDesc& desc, int workers, BlockRegistry registry, Recipe its_recipe,
               std::unique_ptr<LandMaker> land, std::unique_ptr<Archive> file);

    static const std::shared_ptr<WorldState>& of(const World& world) { return world.state_; }
    /// As `World::open`, with a recipe in place of the preset, seed and heightmap.
    static Result<World> open(const WorldDesc& desc, Recipe recipe);

    /// Runs `writes(draft, advance)` as a transaction, if the world may be edited.
    Status edit(absl::FunctionRef<Status(Draft&, ProgressFn)> writes,
                const Transactions::Author& author = {});
    /// Runs writes to entities of one scope, and to what is attached to them, all or nothing.
    Status edit_entities(Scope scope, absl::FunctionRef<Status()> writes);
    Status step(std::uint32_t editor, History::Direction way);
    /// Tells the host's progress callback, which may ask to stop.
    [[nodiscard]] Status report(double share) const;

    Status set_record(std::string key, std::optional<std::string> value);
    /// Marks the present as a state that may be saved. Between two calls, nothing is saved in part.
    void hand_to_saver();
    /// The clock is otherwise saved only with something else, so that an idle world writes nothing.
    void record_clock();
    /// For an archive that is new, or has lost something: all that is in memory becomes unsaved.
    void mark_all_unsaved();

    [[nodiscard]] Result<BlockId> id_of(Block block) const;
    /// The program may keep it, so its id is never given to another colour.
    [[nodiscard]] Block lend(BlockId id) const {
        lent[id] = true;
        return static_cast<Block>(id);
    }
    [[nodiscard]] Status check_prepared() const;
    [[nodiscard]] Status check_writable() const;
    [[nodiscard]] Status file_status() const;
    [[nodiscard]] Saver* saver() const { return archive ? archive->saver() : nullptr; }

    // What it is made of.
    BlockRegistry blocks;
    std::optional<PackStack> packs;  ///< Read from its record when first wanted.
    Recipe recipe;
    std::unique_ptr<LandMaker> generator;

    // What is kept.
    std::unique_ptr<Archive> archive;  ///< Null if the world lives only in memory.
    EditLayer edits;
    RecordTable records{archive.get()};
    std::vector<std::string> file_notices;
    std::unique_ptr<RemoteWorld> remote;  ///< Null unless it is a replica.

    // How it is read and changed.
    Journal journal;
    Streamer streamer;
    BlockReader reader{*generator, edits, streamer.terrain().columns(), blocks};
    LightReader light{reader, blocks};
    Simulation simulation{blocks, reader, light, edits, streamer.terrain(), journal, recipe.seed};
    ChangedBoxes changes;
    WorldEntities entities{archive, records, edits,   streamer.terrain(),
                           reader,  blocks,  changes, recipe.seed};
    BodyLayer bodies{blocks, archive, reader, records, entities};
    Transactions transactions;
    TickingPlaces ticking_places{edits, journal, streamer, simulation};

    // What the program holds.
    mutable std::bitset<1 << 16> lent;
    std::vector<std::weak_ptr<const Region>> clipboards;
    std::function<bool(double)> progress;
    bool is_preparing = false;  ///< Inside `Generator::prepare`.

private:
    void resume();

    std::size_t edit_budget_;
    std::uint64_t batches_ = 0;
    std::int64_t recorded_clock_ = 0;
};

/// Calls `change` while no job runs, and then remeshes the world if any block's look needs it.
void redefine_blocks(WorldState& world, absl::FunctionRef<void()> change);

/// As `World::replace`, for any number of old states.
Status replace_blocks(WorldState& world, const Box& box, std::span<const BlockId> old_ids,
                      BlockId id);

/// As `World::block`, but a colour is free to give up its id once it has been erased.
Result<BlockId> resolve_block(WorldState& world, std::string_view name);

enum class ForgetsUndo : std::uint8_t { no, if_needed };

/// If the registry has room for fewer blocks than that, frees the ids of plain colours that nothing
/// holds any more. It may forget old steps of undo, and it waits for the saver.
void make_room_for_colours(WorldState& world, std::size_t wanted,
                           ForgetsUndo forgets = ForgetsUndo::if_needed);

}  // namespace talus
