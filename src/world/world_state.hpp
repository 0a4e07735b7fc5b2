#pragma once

#include <talus/world.hpp>

#include "edit/brushes.hpp"
#include "edit/change_log.hpp"
#include "edit/history.hpp"
#include "entities/prop_loader.hpp"
#include "generate/recipe.hpp"
#include "packs/pack_stack.hpp"
#include "simulate/simulation.hpp"
#include "store/record_table.hpp"
#include "terrain/light_reader.hpp"
#include "view/streamer.hpp"

namespace talus {

/// What is behind a World. A Renderer shares it, so the two may be destroyed in either order.
struct WorldState {
    WorldState(const WorldDesc& desc, int workers, BlockRegistry registry, Recipe its_recipe,
               std::unique_ptr<LandMaker> land, std::unique_ptr<Archive> file);

    static const std::shared_ptr<WorldState>& of(const World& world) { return world.state_; }

    /// Runs a brush and commits what it gives, as one step of undo.
    Status edit(absl::FunctionRef<EditResult(ProgressFn)> brush);
    Status step(History::Direction way);
    Status tick();
    /// Tells the host's progress callback, which may ask to stop.
    [[nodiscard]] Status report(double share) const;

    Status set_record(std::string key, std::optional<std::string> value);
    /// Marks the present as a state that may be saved. Between two calls, nothing is saved in part.
    void hand_to_saver();
    /// For an archive that is new, or has lost something: all that is in memory becomes unsaved.
    void mark_all_unsaved();
    [[nodiscard]] Result<BlockId> id_of(Block block) const;
    [[nodiscard]] Status check_prepared() const;
    [[nodiscard]] Status check_writable() const;
    [[nodiscard]] Status file_status() const;
    [[nodiscard]] Saver* saver() const { return archive ? archive->saver() : nullptr; }

    BlockRegistry blocks;
    std::optional<PackStack> packs;  ///< Read from its record when first wanted.
    Recipe recipe;
    std::unique_ptr<LandMaker> generator;
    std::unique_ptr<Archive> archive;  ///< Null if the world lives only in memory.
    EditLayer edits;
    Streamer streamer;
    BlockReader reader;
    LightReader light{reader, blocks};
    Simulation simulation{blocks, reader, edits};
    History history;
    RecordTable records{archive.get()};
    PropGraph props;  ///< Lacks the saved ones until `prop_loader` has finished.
    PropLoader prop_loader{archive.get(), props};
    std::vector<std::string> file_notices;
    ChangeLog changes;
    std::function<bool(double)> progress;
    bool is_preparing = false;  ///< Inside `Generator::prepare`.

private:
    /// Returns the step that reverses it.
    Result<History::Step> commit(std::vector<ColumnEdit> columns, ProgressFn advance);
    /// The same for an edit, which may be stopped, and which wakes what is around it.
    Result<History::Step> commit_and_wake(std::vector<ColumnEdit> columns, int margin);

    std::size_t edit_budget_;
    bool ticks_have_edited_ = false;
};

}  // namespace talus
