#pragma once

#include <absl/container/node_hash_map.h>

#include <array>
#include <climits>
#include <memory>

#include "blocks/column.hpp"

namespace talus {

/// Identifies one dispatch of a job, so that a result nobody waits for any more is known as such.
using Ticket = std::uint64_t;
inline constexpr Ticket no_ticket = 0;

/// The cells of one node, for as long as it or a neighbour is in the tree.
struct ColumnSlot {
    NodeKey key;
    std::shared_ptr<const Column> land;   ///< As generated. Null until then.
    std::shared_ptr<const Column> cells;  ///< With the edits; the same object if there are none.
    std::shared_ptr<const Column> lamps;  ///< See Surroundings. May be null.
    int first_exposed = INT_MAX, unseen_top = INT_MIN;
    Range buried;       ///< The buried sections that were made in full.
    int top = INT_MIN;  ///< No block at any LOD is as high as this. INT_MIN if all is air.
    int lift = 0;       ///< See Land.
    std::size_t bytes = 0;
    bool unreadable = false;     ///< Its edits could not be read, so `cells` is only the land.
    bool failed = false;         ///< A game's generator failed, so `land` is only the preset's.
    std::uint64_t shown_in = 0;  ///< The last version of the tree in which its node was drawn.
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

class ColumnCache {
public:
    /// A node's column and the eight around it, x fastest.
    using Pins = std::array<ColumnSlot*, 9>;

    Pins pin_around(NodeKey key) {
        Pins pins;
        for (int i = 0; i < 9; ++i) {
            const NodeKey beside = key.beside(i % 3 - 1, i / 3 - 1);
            pins[i] = &slots_[beside];
            pins[i]->key = beside;
            ++pins[i]->pins;
        }
        return pins;
    }

    void unpin(const Pins& pins) {
        for (ColumnSlot* slot : pins) {
            if (--slot->pins > 0) continue;
            bytes_ -= slot->bytes;
            slots_.erase(NodeKey(slot->key));
        }
    }

    void set_cells(ColumnSlot& slot, std::shared_ptr<const Column> cells) {
        slot.cells = std::move(cells);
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
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    absl::node_hash_map<NodeKey, ColumnSlot> slots_;
    std::size_t bytes_ = 0;
};

}  // namespace talus
