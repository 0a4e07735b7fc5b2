#pragma once

#include <absl/container/node_hash_map.h>

#include <climits>
#include <cstdint>
#include <vector>

#include "edit/region.hpp"

namespace talus {

/// Identifies one dispatch of a job, so that a result nobody waits for any more is known as such.
using Ticket = std::uint64_t;
inline constexpr Ticket no_ticket = 0;

/// The cells of one node, for as long as an interest or the view has it pinned. It is pending until
/// it has `land`.
struct ColumnSlot {
    NodeKey key;
    SharedColumn land;                    ///< As generated.
    SharedColumn cells;                   ///< With the edits; the same object if there are none.
    SharedColumn lamps, generated_lamps;  ///< See Surroundings. Each may be null.
    BlockDataList generated_data;
    int first_exposed = INT_MAX, unseen_top = INT_MIN;
    Range buried;  ///< The buried sections that were made in full.
    /// The buried sections that the view and the interests ask for.
    Range viewed, of_interest;
    int top = INT_MIN;          ///< No block at any LOD is as high as this. INT_MIN if all is air.
    int lift = 0;               ///< See Land.
    std::uint64_t version = 0;  ///< Of `cells`, which may be changed in place. It is never reused.
    std::size_t bytes = 0;
    bool unreadable = false;  ///< Its edits could not be read, so `cells` is only the land.
    bool failed = false;      ///< A game's generator failed, so `land` is only the preset's.
    int pins = 0;
    Ticket job = no_ticket;

    /// False for rock that only stands in for what is buried.
    [[nodiscard]] bool is_made(Range sections) const {
        return land && buried.covers(intersection(sections, {INT_MIN, first_exposed}));
    }
    [[nodiscard]] bool is_true(Range sections) const {
        return !unreadable && !failed && is_made(sections);
    }
};

/// The resident columns, at every LOD.
class ColumnCache {
public:
    /// The slot stays where it is until its last pin goes.
    ColumnSlot& pin(NodeKey key) {
        ColumnSlot& slot = slots_[key];
        slot.key = key;
        ++slot.pins;
        return slot;
    }

    void unpin(ColumnSlot& slot) {
        if (--slot.pins > 0) return;
        bytes_ -= slot.bytes;
        released_.push_back(slot.key);
        slots_.erase(released_.back());
    }

    void set_cells(ColumnSlot& slot, SharedColumn cells) {
        slot.cells = std::move(cells);
        slot.version = ++last_version_;
        bytes_ -= slot.bytes;
        slot.bytes = slot.land->bytes() + (slot.cells == slot.land ? 0 : slot.cells->bytes());
        bytes_ += slot.bytes;
    }

    [[nodiscard]] ColumnSlot* find(NodeKey key) {
        const auto found = slots_.find(key);
        return found == slots_.end() ? nullptr : &found->second;
    }
    [[nodiscard]] const ColumnSlot* find(NodeKey key) const {
        const auto found = slots_.find(key);
        return found == slots_.end() ? nullptr : &found->second;
    }
    /// The columns that have lost their last pin since the last call.
    [[nodiscard]] std::vector<NodeKey> take_released() { return std::exchange(released_, {}); }

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    absl::node_hash_map<NodeKey, ColumnSlot> slots_;
    std::vector<NodeKey> released_;
    std::size_t bytes_ = 0;
    std::uint64_t last_version_ = 0;
};

}  // namespace talus
