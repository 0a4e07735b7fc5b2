// Inventory: adding, splitting, moving and crafting.
#include <algorithm>
#include <talus/game/inventory.hpp>

#include "core/error.hpp"

namespace talus {
namespace {

const ItemStack empty_slot{.count = 0};

/// Adds to the slots of `range`, all but `skipped`. Returns how many did not fit.
int add_to_slots(const ItemBook& book, std::span<ItemStack> range, const ItemStack& stack,
                 const ItemStack* skipped = nullptr) {
    if (stack.empty()) return 0;
    const int limit = book.stack_limit(stack.item);
    int left = stack.count;
    for (const bool fills_empty_slots : {false, true}) {
        for (ItemStack& slot : range) {
            if (left == 0) return 0;
            if (&slot == skipped || slot.empty() != fills_empty_slots) continue;
            if (slot.empty()) slot = {stack.item, 0, stack.wear, stack.data};
            const int added = slot.is_like(stack) ? std::clamp(limit - slot.count, 0, left) : 0;
            slot.count += added;
            left -= added;
        }
    }
    return left;
}

}  // namespace

Inventory::Inventory(int size)
    : slots(static_cast<std::size_t>(std::clamp(size, 0, max_slots)), ItemStack{.count = 0}) {}

ItemStack Inventory::at(int slot) const {
    return slot >= 0 && slot < size() && !slots[slot].empty() ? slots[slot] : empty_slot;
}

int Inventory::count(std::string_view item) const {
    int total = 0;
    for (const ItemStack& slot : slots)
        total += !slot.empty() && slot.item == item ? slot.count : 0;
    return total;
}

int Inventory::add(const ItemBook& book, const ItemStack& stack) {
    return add_to_slots(book, slots, ItemStack(stack));  // It may be one of the slots.
}

ItemStack Inventory::split(int slot, int count) {
    ItemStack taken = at(slot);
    taken.count = std::min(taken.count, count);
    if (taken.empty()) return empty_slot;
    slots[slot].count -= taken.count;
    if (slots[slot].empty()) slots[slot] = empty_slot;
    return taken;
}

Status Inventory::remove(std::string_view item, int count) {
    if (count < 0) return fail("{} items cannot be taken", count);
    const std::string name(item);  // It may point into a slot.
    if (const int present = this->count(name); present < count)
        return fail(ErrorCode::not_found, "that needs {} more {}", count - present, name);
    for (int slot = size() - 1; slot >= 0; --slot) {
        if (slots[slot].item == name) count -= split(slot, count).count;
    }
    return {};
}

Status Inventory::move(const ItemBook& book, int slot, int count, Inventory& to, SlotRange range) {
    if (range.first < 0 || range.count < 1 || range.count > to.size() - range.first)
        return fail("there is no such slot");
    ItemStack moved = at(slot);
    if (moved.empty()) return fail(ErrorCode::not_found, "there is nothing in that slot");
    if (count < 1) return fail("{} items cannot be moved", count);

    ItemStack& first = to.slots[range.first];
    if (range.count == 1 && count >= moved.count && !first.empty() && !first.is_like(moved)) {
        std::swap(slots[slot], first);
        return {};
    }
    moved.count = std::min(moved.count, count);
    const int left =
        add_to_slots(book, {&first, static_cast<std::size_t>(range.count)}, moved, &slots[slot]);
    std::ignore = split(slot, moved.count - left);
    return {};
}

Status Inventory::craft(const ItemBook& book, const ItemRecipe& recipe) {
    Inventory after = *this;
    for (const ItemStack& need : recipe.needs) {
        if (const int lacking = need.count - after.count(need.item); lacking > 0)
            return fail(ErrorCode::not_found, "that needs {} more {}", lacking,
                        book.title(need.item));
        if (Status removed = after.remove(need.item, need.count); !removed) return removed;
    }
    for (const ItemStack& made : recipe.makes) {
        if (after.add(book, made) > 0) return fail(ErrorCode::too_large, "there is no room for it");
    }
    *this = std::move(after);
    return {};
}

}  // namespace talus
