// Inventories on players, blocks and entities, and items that lie on the ground.
//
//     // In Rules::start:
//     items.emplace(host(), book, talus::ItemsDesc{.player_slots = 27});
//     // In a handler or a tick:
//     must(items->give(player, {"torch", 4}));
//     must(items->open(player, chest_position));
//
// Items belongs to the rules, and handles the commands below by itself. ItemView, in item_view.hpp,
// is the other half. Each call is one transaction, or part of the open one, and is saved with the
// blocks. No undo or paste touches an inventory, and a transaction that changes one is no step of
// undo. When a block or an entity goes, by whatever means, its items fall to the ground.
//
// Use it on the world's thread, while the Host is open. It needs no OpenGL.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <talus/block_body.hpp>
#include <talus/game/host.hpp>
#include <talus/game/inventory.hpp>
#include <variant>

namespace talus {

/// Whose inventory. A block has as many slots as its key `slots` says, and an entity none, until
/// `Items::set` gives it others. An entity must be one that is saved.
struct Holder {
    Holder(const Player& player) : who(player.id) {}
    Holder(BlockPos block) : who(block) {}
    Holder(Entity entity) : who(entity) {}
    Holder(BlockAboard block) : who(block) {}

    std::variant<PlayerId, BlockPos, Entity, BlockAboard> who;
    friend bool operator==(const Holder&, const Holder&) = default;
};

struct ItemsDesc {
    int player_slots = 36;  ///< From 1 to `max_slots`. A player who was saved with more keeps them.
    int hotbar_slots = 9;   ///< The first of those, from which one is chosen.
    /// From a player's eye to a container, in blocks. Beyond it, the container closes.
    double reach = 8;
    double pickup_reach = 1;  ///< Around a player's body, up to 16. At 0 nothing is picked up.
    /// Whether a player may use a container or, if the holder is they, move, craft and pick up.
    /// Empty: always. A guest never may.
    std::function<bool(const Player&, const Holder&)> may_use = {};
};

/// The kind of entity that lies on the ground. Its data is an encoded ItemStack.
inline constexpr std::string_view dropped_item_kind = "talus:item";

struct ItemsState;

/// Copies are views of the same items. Make one for a Host.
class Items {
public:
    /// Values of `desc` that are out of range are brought into it.
    Items(Host& host, ItemBook book, ItemsDesc desc = {});
    // Moving copies, so that it is never left empty.
    Items(const Items&) = default;
    Items& operator=(const Items&) = default;

    [[nodiscard]] const ItemBook& book() const;
    /// As after packs are reloaded. Items whose kinds have gone are kept.
    void set_book(ItemBook book);

    /// Fails if there is no such holder, or its record cannot be read.
    [[nodiscard]] Result<Inventory> get(const Holder& holder) const;

    /// The name of what a player held after the last tick. It is cheap, for `Rules::public_state`.
    [[nodiscard]] std::string shown_in_hand(const Player& player) const;

    // These make or destroy items.

    /// Replaces an inventory, and its number of slots.
    [[nodiscard]] Status set(const Holder& holder, Inventory inventory);
    /// What has no room falls beside the holder. Fails if the item is neither a kind nor a block.
    [[nodiscard]] Status give(const Holder& holder, const ItemStack& stack);
    /// Fails if there are too few.
    [[nodiscard]] Status take(const Holder& holder, std::string_view item, int count = 1);
    /// Out of the chosen slot, as for eating or placing. Fails if there are too few.
    [[nodiscard]] Status use_held(const Holder& holder, int count = 1);
    /// Wears what is in the chosen slot, if its kind has a durability. Worn out, it vanishes.
    [[nodiscard]] Status wear_held(const Holder& holder, int uses = 1);
    [[nodiscard]] Status craft(const Holder& holder, std::string_view recipe);
    /// Puts new items on the ground, in stacks no larger than their limit.
    [[nodiscard]] Status drop(const ItemStack& stack, Vec3d position, Vec3d velocity = {});
    /// Removes a block as `ItemBook::dig_rule` says for what the player holds, wears that, and
    /// gives them what it drops. Reach and time are for the caller to check.
    [[nodiscard]] Status dig(const Player& player, BlockPos position);

    // These only move them.

    /// As `Inventory::move`.
    [[nodiscard]] Status move(const Holder& from, int slot, int count, const Holder& to,
                              SlotRange range);
    /// As if the player had sent it, with the same checks, as for a move in a layout.
    [[nodiscard]] Status apply(const Player& player, const SlotMove& move);
    /// Lets all of an inventory fall to the ground, as on a death.
    [[nodiscard]] Status spill(const Holder& holder);
    /// As those of BlockBodies, and containers keep their items. With the plain ones they spill.
    [[nodiscard]] Result<Entity> lift(const LiftDesc& desc);
    [[nodiscard]] Result<Box> set_down(Entity body);

    /// Shows a player the inventory of a block or an entity, in place of any other, and lets them
    /// move its items. Fails unless it is within reach, has slots and `may_use` allows it. A block
    /// with a flag `open` has it set for as long as anyone looks in.
    [[nodiscard]] Status open(const Player& player, const Holder& container,
                              std::string title = {});
    void close(const Player& player);
    [[nodiscard]] std::optional<Holder> opened(const Player& player) const;

private:
    std::shared_ptr<ItemsState> state_;
};

// Commands, besides SlotMove.

/// What a SlotMove calls the player's inventory, and the container that they have open.
inline constexpr int own_holder = 0, container_holder = 1;

struct ChooseSlot {
    static constexpr std::string_view topic = "talus:choose_slot";
    int slot = 0;
    void fields(auto& f) { f(slot); }
};

struct CraftRecipe {
    static constexpr std::string_view topic = "talus:craft";
    std::string recipe = {};
    void fields(auto& f) { f(recipe); }
};

/// Only for a block that has the key `slots`, and that the player can see.
struct OpenContainer {
    static constexpr std::string_view topic = "talus:open_container";
    BlockPos block = {};
    void fields(auto& f) { f(block); }
};

struct CloseContainer {
    static constexpr std::string_view topic = "talus:close_container";
    std::uint64_t opening = 0;  ///< As in OpenedContainer. It does nothing to a later one.
    void fields(auto& f) { f(opening); }
};

// Events.

/// A player has picked these up, or been given them.
struct ItemsGained {
    static constexpr std::string_view topic = "talus:items_gained";
    ItemStack stack = {};
    void fields(auto& f) { f(stack); }
};

struct OpenedContainer {
    std::uint64_t opening = 0;  ///< It differs each time that one is opened.
    std::string title = {};
    Inventory inventory = {};
    void fields(auto& f) { f(opening, title, inventory); }
};

/// All that one player is told of inventories. It is sent on joining, and whenever it changes.
struct KnownItems {
    static constexpr std::string_view topic = "talus:known_items";
    Inventory own = {};
    int hotbar_slots = 0;
    std::optional<OpenedContainer> container = {};
    void fields(auto& f) { f(own, hotbar_slots, container); }
};

/// A player's copy of the book and of their inventories, for a view or a bot.
struct ItemsClient {
    ItemBook book;
    KnownItems known;

    /// Give it every event. True if that changed the book or what is known.
    bool receive(const Message& event);
};

}  // namespace talus
