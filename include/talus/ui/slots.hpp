// What a slot grid shows, and the move that a player asks for with it.
//
//     ui.slots(world, item_view.looks(talus::container_holder), {.holder = 1});
//     if (const auto move = ui.slot_move()) item_view.move(*move);
//
// A move names inventories only by their places in a list that the owner keeps of those which the
// player has open, so it can reach no other. Items, in items.hpp, is such an owner. These are plain
// values, and need no OpenGL.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <talus/image.hpp>

namespace talus {

struct SlotLook {
    std::string item = {};  ///< Its kind, which a move repeats.
    int count = 0;          ///< 0: the slot is empty.
    std::string tooltip = {};
    std::shared_ptr<const Image> icon = {};  ///< It is drawn unsmoothed.
    Block block = Block::air;                ///< Shown if there is no icon.
    double condition = 1;                    ///< Under 1, it is shown as a bar.
};

/// Neighbouring slots of one inventory.
struct SlotRange {
    int holder = 0;
    int first = 0, count = 0;

    void fields(auto& f) { f(holder, first, count); }
    friend bool operator==(const SlotRange&, const SlotRange&) = default;
};

struct SlotMove {
    static constexpr std::string_view topic = "talus:slot_move";

    int holder = 0, slot = 0;  ///< Where from.
    std::string item = {};     ///< What the player saw there.
    int count = 0;             ///< At most this many.
    SlotRange to = {};         ///< With no slots, they are dropped into the world.

    void fields(auto& f) { f(holder, slot, item, count, to); }
    friend bool operator==(const SlotMove&, const SlotMove&) = default;
};

}  // namespace talus
