#pragma once

#include "core/jobs.hpp"
#include "edit/edit_layer.hpp"
#include "generate/land_maker.hpp"
#include "terrain/column_cache.hpp"

namespace talus {

/// Keeps the resident columns true: it loads them on workers, and lays each commit over them. It
/// knows nothing of light or meshes.
class Terrain {
public:
    /// A column has been loaded, or loaded again with more of what is buried.
    struct Arrival {
        NodeKey key;
        Range changed;  ///< The sections that differ, if it was there before.
    };

    Terrain(const LandMaker& generator, EditLayer& edits) : generator_(generator), edits_(edits) {}

    /// False while a replica is waiting for the column's edits.
    [[nodiscard]] bool can_load(NodeKey key) {
        return edits_.request(key) && edits_.request(lamps_of(key));
    }
    /// A job that generates a column and reads its edits, with all the buried sections asked for.
    [[nodiscard]] std::unique_ptr<Job> load(ColumnSlot& slot);
    /// To be told of every commit at once, since reads must see it.
    void follow(const Commit& commit);

    [[nodiscard]] std::vector<Arrival> take_arrivals() { return std::exchange(arrivals_, {}); }
    /// Lets go of the edits of columns that are no longer pinned.
    void release_unpinned();
    /// The columns at LOD 0 that have come or gone since the last call.
    [[nodiscard]] std::vector<NodeKey> take_come_or_gone() {
        return std::exchange(come_or_gone_, {});
    }
    /// Those that have come since the last call, for waking their entities.
    [[nodiscard]] std::vector<NodeKey> take_loaded() { return std::exchange(loaded_, {}); }
    /// Whether a resident column depends on that node of the edit layer staying in memory.
    [[nodiscard]] bool uses_edits_of(NodeKey key) const {
        return columns_.find(key.lod < 0 ? lamps_of(key) : key) != nullptr;
    }

    /// The first failure to read edits from the store.
    [[nodiscard]] const Status& read_status() const { return read_status_; }
    /// Fails if land has failed to be made since the last call.
    [[nodiscard]] Status take_land_status() { return std::exchange(land_status_, {}); }

    [[nodiscard]] const LandMaker& generator() const { return generator_; }
    [[nodiscard]] const EditLayer& edits() const { return edits_; }
    [[nodiscard]] ColumnCache& columns() { return columns_; }
    [[nodiscard]] const ColumnCache& columns() const { return columns_; }

private:
    class LoadJob;

    void lay_deltas(std::span<const SectionDelta> deltas);
    /// All of one column.
    void lay_deltas(ColumnSlot& slot, std::span<const SectionDelta> deltas);

    const LandMaker& generator_;
    EditLayer& edits_;
    ColumnCache columns_;
    std::vector<Arrival> arrivals_;
    std::vector<NodeKey> come_or_gone_, loaded_;
    Status read_status_, land_status_;
    Ticket last_ticket_ = no_ticket;
};

}  // namespace talus
