// Kinds of item, recipes, stacks and inventories, as values. Items, in items.hpp, keeps inventories
// in a world.
//
//     talus::ItemBook book;
//     must(book.add_kind({.name = "pick", .stack_limit = 1, .durability = 60, .digs = {"stone"}}));
//     must(book.add_recipe({.makes = {{"pick"}}, .needs = {{"planks", 3}}}));
//     talus::Inventory bag(9);
//     const int left_over = bag.add(book, {"planks", 70});
//     must(bag.craft(book, book.recipes().front()));
//
// Every block is an item too, under its own name, and needs no kind. These are plain values, safe
// on any thread, and need no OpenGL. What takes a World must be called on its thread.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <talus/prop_model.hpp>
#include <talus/ui/slots.hpp>
#include <vector>

namespace talus {

inline constexpr int max_stack = 9'999, max_slots = 256;

struct ItemKind {
    std::string name = {};   ///< Lower-case letters, digits, `_`, `:` and `.`; at most 64 of them.
    std::string title = {};  ///< Empty: from its name. Up to 256 bytes.
    std::string description = {};            ///< For its tooltip. Up to 1,024 bytes.
    std::shared_ptr<const Image> icon = {};  ///< Up to 64 pixels a side. Null: its block's.
    std::string block = {};  ///< What it looks like and places. Empty: the block of its name.
    int stack_limit = 64;    ///< From 1 to `max_stack`.

    // As a tool.
    int durability = 0;  ///< The uses that it lasts, which needs a `stack_limit` of 1. 0: for ever.
    /// The blocks that it suits, by name, by tag or by their key `sound`, such as `stone`.
    std::vector<std::string> digs = {};
    double speed = 1;  ///< How many times faster than a hand it digs those.
    int tier = 1;      ///< Of those, it can dig the ones whose key `tier` is no higher.

    std::map<std::string, std::string, std::less<>> keys = {};  ///< The game's own.
};

struct ItemStack {
    std::string item = {};  ///< The name of a kind or of a block. Empty in an empty slot.
    int count = 1;
    int wear = 0;           ///< How much of its kind's `durability` is gone.
    std::string data = {};  ///< The game's own bytes, up to 1,024. The holder's view sees them.

    [[nodiscard]] bool empty() const { return item.empty() || count <= 0; }
    /// Whether the two may share a slot.
    [[nodiscard]] bool is_like(const ItemStack& other) const {
        return item == other.item && wear == other.wear && data == other.data;
    }
    void fields(auto& f) {
        f(item, count, wear, data);
        f.require(item.size() <= 1'024 && count >= 0 && count <= max_stack && wear >= 0 &&
                  data.size() <= 1'024);
    }
    friend bool operator==(const ItemStack&, const ItemStack&) = default;
};

struct ItemRecipe {
    std::vector<ItemStack> makes = {};  ///< From 1 to 16 stacks.
    std::vector<ItemStack> needs = {};  ///< Likewise. Only their items and counts matter.
    std::string station = {};  ///< The name or a tag of a block that must be within 4 blocks.
    std::string name = {};     ///< Empty: that of the first item that it makes.

    void fields(auto& f) { f(makes, needs, station, name); }
};

/// What it takes to dig a block, and what that gives.
struct DigRule {
    double seconds = 0;
    ItemStack drops = {};  ///< It may be empty.
    bool wears_tool = false;
};

/// A game's kinds and recipes.
class ItemBook {
public:
    static constexpr std::size_t max_kinds = 2'048, max_recipes = 2'048;

    /// Each takes the place of any of the same name.
    [[nodiscard]] Status add_kind(ItemKind kind);
    [[nodiscard]] Status add_recipe(ItemRecipe recipe);
    /// Adds those of a pack's `items.toml`, if it has one. Returns up to 50 warnings of mistakes,
    /// each of which costs only its own line or entry.
    std::vector<std::string> load(const std::filesystem::path& pack);

    /// Null for a block, and for an item whose kind has gone. Both stack to 64.
    [[nodiscard]] const ItemKind* kind(std::string_view item) const;
    [[nodiscard]] const std::map<std::string, ItemKind, std::less<>>& kinds() const {
        return kinds_;
    }
    [[nodiscard]] const ItemRecipe* recipe(std::string_view name) const;
    /// In the order in which they were added.
    [[nodiscard]] const std::vector<ItemRecipe>& recipes() const { return recipes_; }

    [[nodiscard]] int stack_limit(std::string_view item) const;
    [[nodiscard]] std::string title(std::string_view item) const;
    /// Air if it places nothing.
    [[nodiscard]] Block block(World& world, std::string_view item) const;
    [[nodiscard]] SlotLook look(World& world, const ItemStack& stack) const;
    /// One unit across, for a hand or the ground. It is made afresh, so keep it.
    [[nodiscard]] PropModel model(World& world, std::string_view item) const;

    /// By the block's keys: `hardness`, the seconds that a hand takes, which is 1 unless it is not
    /// solid; `tier`; and `drops`, such as `coal 2` or `none`, which is otherwise the block itself.
    /// Empty if the tool cannot dig it, and for air, liquids and a negative hardness.
    [[nodiscard]] std::optional<DigRule> dig_rule(const World& world, Block block,
                                                  std::string_view tool) const;

private:
    std::map<std::string, ItemKind, std::less<>> kinds_;
    std::vector<ItemRecipe> recipes_;
};

/// Slots. What fails changes nothing. A stack that is over its limit, since the limit was lowered,
/// is kept whole.
struct Inventory {
    Inventory() = default;
    /// From 0 to `max_slots` empty slots.
    explicit Inventory(int size);

    std::vector<ItemStack> slots;
    int chosen = 0;  ///< The slot that is in the holder's hand.

    [[nodiscard]] int size() const { return static_cast<int>(slots.size()); }
    /// An empty stack if there is no such slot.
    [[nodiscard]] ItemStack at(int slot) const;
    [[nodiscard]] ItemStack held() const { return at(chosen); }
    [[nodiscard]] int count(std::string_view item) const;

    /// Tops up like stacks, and then fills empty slots. Returns how many did not fit.
    [[nodiscard]] int add(const ItemBook& book, const ItemStack& stack);
    /// From the last slots first. Fails if there are too few.
    [[nodiscard]] Status remove(std::string_view item, int count);
    /// Takes up to `count` out of one slot, and returns them.
    [[nodiscard]] ItemStack split(int slot, int count);
    /// Moves up to `count` from a slot into `range` of `to`, which may be this inventory; what does
    /// not fit stays. A whole stack changes places with an unlike one if the range is one slot.
    /// The range's `holder` is ignored.
    [[nodiscard]] Status move(const ItemBook& book, int slot, int count, Inventory& to,
                              SlotRange range);
    /// Fails if something that it needs is missing, or what it makes has no room.
    [[nodiscard]] Status craft(const ItemBook& book, const ItemRecipe& recipe);

    void fields(auto& f) {
        f(slots, chosen);
        f.require(size() <= max_slots && chosen >= 0 && chosen < max_slots);
    }
    friend bool operator==(const Inventory&, const Inventory&) = default;
};

}  // namespace talus
