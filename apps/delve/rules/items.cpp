#include "rules/items.hpp"

#include <algorithm>

#include "rules/sprites.hpp"

namespace delve {

Item item_named(std::string_view name) {
    const auto found = std::ranges::find(item_table, name, &Item::name);
    return found != item_table.end() ? *found : Item{};
}

talus::ItemBook item_book() {
    talus::ItemBook book;
    for (const Item& item : item_table) {
        talus::ItemKind kind{.name = std::string(item.name),
                             .description = std::string(item.description),
                             .block = std::string(item.block),
                             .stack_limit = item.is_gear ? 1 : 99};
        if (item.block.empty()) kind.icon = std::make_shared<talus::Image>(item_sprite(item.name));
        must(book.add_kind(std::move(kind)));
    }
    const auto add = [&](talus::ItemStack made, std::vector<talus::ItemStack> needs) {
        must(book.add_recipe({.makes = {std::move(made)}, .needs = std::move(needs)}));
    };
    add({"pick"}, {{"wood", 3}});
    add({"club"}, {{"wood", 2}});
    add({"stone_sword"}, {{"wood", 1}, {"stone", 4}});
    add({"torch", 4}, {{"wood", 1}, {"coal", 1}});
    add({"roast"}, {{"meat", 1}, {"wood", 1}});
    add({"tonic"}, {{"berries", 6}});
    add({"iron_sword"}, {{"wood", 1}, {"iron", 5}});
    add({"armour"}, {{"iron", 8}});
    return book;
}

}  // namespace delve
