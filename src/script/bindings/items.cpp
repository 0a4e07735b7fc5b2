// Bindings: kinds of item, recipes and inventories.
#include <absl/strings/numbers.h>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

int count_in(const Json& table, const char* key, int otherwise) {
    return static_cast<int>(std::clamp(table.value(key, 1.0 * otherwise), -1e9, 1e9));
}

int add_item(Call& c) {
    Registrations& all = c.registering();
    ItemKind kind{.name = c.text()};
    const Json given = c.fields({"title", "description", "icon", "block", "stack_limit",
                                 "durability", "digs", "speed", "tier"});
    kind.title = given.value("title", "");
    kind.description = given.value("description", "");
    kind.block = given.value("block", "");
    kind.durability = count_in(given, "durability", 0);
    kind.stack_limit = count_in(given, "stack_limit", kind.durability > 0 ? 1 : kind.stack_limit);
    kind.digs = given.value("digs", kind.digs);
    kind.speed = given.value("speed", kind.speed);
    kind.tier = count_in(given, "tier", kind.tier);
    if (given.contains("icon"))
        kind.icon = std::make_shared<const Image>(
            must(read_png(must(c.mod.files.path_of(given["icon"].get<std::string>())))));
    must(ItemBook().add_kind(kind));
    all.items.push_back(std::move(kind));
    return 0;
}

/// From such as `{"coal 2", "log"}`.
std::vector<ItemStack> stacks_of(const Json& list) {
    std::vector<ItemStack> stacks;
    for (const std::string& text : list.get<std::vector<std::string>>()) {
        const std::size_t space = text.find(' ');
        ItemStack& stack = stacks.emplace_back(ItemStack{text.substr(0, space)});
        if (space != std::string::npos && !absl::SimpleAtoi(text.substr(space), &stack.count))
            stack.count = 0;
    }
    return stacks;
}

int add_recipe(Call& c) {
    Registrations& all = c.registering();
    const Json given = c.fields({"makes", "needs", "station", "name"});
    ItemRecipe recipe{stacks_of(given.at("makes")), stacks_of(given.at("needs")),
                      given.value("station", ""), given.value("name", "")};
    must(ItemBook().add_recipe(recipe));
    all.recipes.push_back(std::move(recipe));
    return 0;
}

ItemStack stack_from(Call& c) {
    return {c.text(), c.has_more() ? c.whole(1, max_stack) : 1};
}

int take_items(Call& c) {
    const Holder holder = c.holder();
    const ItemStack stack = stack_from(c);
    const bool has_enough = must(c.items().get(holder)).count(stack.item) >= stack.count;
    if (has_enough) must(c.items().take(holder, stack.item, stack.count));
    return c.give(has_enough);
}

int list_items(Call& c) {
    Json stacks = Json::array();
    for (const ItemStack& stack : must(c.items().get(c.holder())).slots) {
        if (!stack.empty()) stacks.push_back({{"item", stack.item}, {"count", stack.count}});
    }
    return c.give(stacks);
}

int transfer_items(Call& c) {
    const Holder from = c.holder();
    const Holder to = c.holder();
    const int most = c.whole(1, max_stack);
    const std::string item = c.has_more() ? c.text() : "";
    const Inventory source = must(c.items().get(from));
    Inventory target = must(c.items().get(to));
    const int size = target.size();
    for (int slot = 0; slot < source.size() && from != to; ++slot) {
        ItemStack stack = source.at(slot);
        if (stack.empty() || (!item.empty() && stack.item != item)) continue;
        stack.count = std::min(stack.count, most);
        const int moved = stack.count - target.add(c.items().book(), stack);
        if (moved == 0) continue;
        must(c.items().move(from, slot, moved, to, {.first = 0, .count = size}));
        return c.give(moved, stack.item);
    }
    return c.give(0);
}

constexpr auto of_items = std::to_array<Binding>({
    {"item", "name:string, desc:table", "",
     "Adds a kind of item, while the mod loads, with a `title`, `description`, `icon`, `block`, "
     "`stack_limit`, `durability`, `digs`, `speed` or `tier`. Every block is an item already.",
     R"lua(talus.item("seeds", {block = "wheat"}))lua", add_item},
    {"recipe", "desc:table", "",
     "Adds a recipe, while the mod loads, which may need a `station` nearby.",
     R"lua(talus.recipe{makes = {"planks 4"}, needs = {"log"}})lua", add_recipe},
    {"give", "holder:Holder, item:string, count?:integer", "",
     "Makes items. A holder is a player, an entity, or `{x, y, z}` of a block with the key "
     "`slots`. What has no room falls beside it.",
     R"lua(talus.give(ada, "torch", 4))lua",
     [](Call& c) {
         const Holder holder = c.holder();
         return c.done(c.items().give(holder, stack_from(c)));
     }},
    {"take", "holder:Holder, item:string, count?:integer", "boolean",
     "Destroys items, or returns false if there are too few.",
     R"lua(local paid = talus.take(ada, "torch", 2))lua", take_items},
    {"count", "holder:Holder, item:string", "integer", "How many it has.",
     R"lua(local torches = talus.count(ada, "torch"))lua",
     [](Call& c) {
         const Inventory bag = must(c.items().get(c.holder()));
         return c.give(bag.count(c.view()));
     }},
    {"inventory", "holder:Holder", "table[]", "The `item` and `count` of each of its stacks.",
     "local stacks = talus.inventory(ada)", list_items},
    {"transfer", "from to:Holder, count:integer, item?:string", "integer, string?",
     "Moves up to that many from one stack, as far as there is room. Returns how many, and of "
     "what.",
     "talus.transfer(ada, {3, 1, 0}, 8)", transfer_items},
    {"drop", "x y z:number, item:string, count?:integer", "", "Makes items that lie on the ground.",
     R"lua(talus.drop(5, 2, 5, "log", 3))lua",
     [](Call& c) {
         const Vec3d at = c.point();
         return c.done(c.items().drop(stack_from(c), at));
     }},
    {"held", "player:string", "string?", "The item in their hand.", "local item = talus.held(ada)",
     [](Call& c) {
         const ItemStack stack = must(c.items().get(c.player())).held();
         return c.give(stack.empty() ? std::nullopt : std::optional(stack.item));
     }},
    {"dig", "player:string, x y z:number", "",
     "Removes a block, wears their tool, and gives them what it drops.", "talus.dig(ada, 1, 0, 1)",
     [](Call& c) {
         const Player& player = c.player();
         return c.done(c.items().dig(player, c.position()));
     }},
    {"open", "player:string, container:Holder, title?:string", "",
     "Shows them a container that is within reach.",
     R"lua(talus.open(ada, {3, 1, 0}, "Larder"))lua",
     [](Call& c) {
         const Player& player = c.player();
         const Holder container = c.holder();
         return c.done(
             c.items().open(player, container, c.has_more() ? c.text().substr(0, 256) : ""));
     }},
});

}  // namespace

std::span<const Binding> item_bindings() {
    return of_items;
}

}  // namespace talus::script
