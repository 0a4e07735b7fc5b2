// ItemBook: kinds and recipes, how items look, and what digging takes.
#include <algorithm>
#include <talus/block_catalog.hpp>
#include <talus/game/inventory.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "items/item_text.hpp"

namespace talus {
namespace {

bool is_item_name(std::string_view name) {
    return !name.empty() && name.size() <= 64 &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:.") == std::string::npos;
}

Status check_icon(const Image& icon) {
    const auto [width, height] = icon.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_icon_side)
        return fail("its icon is {}x{}, and must have 1 to {} pixels a side", width, height,
                    max_icon_side);
    if (icon.pixels.size() != static_cast<std::size_t>(width) * static_cast<std::size_t>(height))
        return fail("its icon's size is not that of its pixels");
    return {};
}

std::size_t text_bytes_of(const ItemKind& kind) {
    std::size_t bytes = kind.block.size();
    for (const std::string& tag : kind.digs) bytes += tag.size() + 1;
    for (const auto& [key, value] : kind.keys) bytes += key.size() + value.size() + 1;
    return bytes;
}

Status check_kind(const ItemKind& kind) {
    if (!is_item_name(kind.name))
        return fail("its name must be 1 to 64 lower-case letters, digits, '_', ':' and '.'");
    if (kind.title.size() > 256 || kind.description.size() > 1'024 || text_bytes_of(kind) > 4'096)
        return fail("a title may have 256 bytes, a description 1,024, and the rest 4,096");
    if (kind.stack_limit < 1 || kind.stack_limit > max_stack)
        return fail("its stack_limit must be from 1 to {}", max_stack);
    if (kind.durability < 0 || (kind.durability > 0 && kind.stack_limit != 1))
        return fail("its durability must be 0, or more with a stack_limit of 1");
    const bool has_speed = kind.speed >= 0.01 && kind.speed <= 1e6;
    if (!has_speed) return fail("its speed must be from 0.01 to 1,000,000");
    return kind.icon ? check_icon(*kind.icon) : Status();
}

bool are_recipe_stacks(const std::vector<ItemStack>& stacks) {
    return !stacks.empty() && stacks.size() <= 16 &&
           std::ranges::all_of(stacks, [](const ItemStack& stack) {
               return !stack.empty() && stack.count <= max_stack && stack.wear >= 0 &&
                      stack.item.size() <= 128 && stack.data.size() <= 1'024;
           });
}

}  // namespace

std::optional<ItemStack> parse_item_stack(std::string_view text) {
    const std::vector<std::string_view> words = split(text, " \t");
    if (words.empty() || words.size() > 2) return std::nullopt;
    const auto count = words.size() == 2 ? parse_integer(words[1]) : 1;
    if (!count || *count < 1 || *count > max_stack) return std::nullopt;
    return ItemStack{lower_case(words[0]), static_cast<int>(*count)};
}

Status ItemBook::add_kind(ItemKind kind) {
    if (const Status valid = check_kind(kind); !valid)
        return fail("the item '{:.64}' is refused: {}", kind.name, valid.error().message);
    if (kinds_.size() == max_kinds && !kinds_.contains(kind.name))
        return fail(ErrorCode::too_large, "a game may have up to {} kinds of item", max_kinds);
    const std::string name = kind.name;
    kinds_[name] = std::move(kind);
    return {};
}

Status ItemBook::add_recipe(ItemRecipe recipe) {
    if (recipe.name.empty() && !recipe.makes.empty()) recipe.name = recipe.makes.front().item;
    if (!are_recipe_stacks(recipe.makes) || !are_recipe_stacks(recipe.needs))
        return fail("the recipe '{:.64}' must need and make 1 to 16 stacks, of 1 to {} items each",
                    recipe.name, max_stack);
    if (std::max(recipe.name.size(), recipe.station.size()) > 128)
        return fail("the name and the station of a recipe may have up to 128 bytes");
    const auto old = std::ranges::find(recipes_, recipe.name, &ItemRecipe::name);
    if (old != recipes_.end()) {
        *old = std::move(recipe);
    } else if (recipes_.size() < max_recipes) {
        recipes_.push_back(std::move(recipe));
    } else {
        return fail(ErrorCode::too_large, "a game may have up to {} recipes", max_recipes);
    }
    return {};
}

const ItemKind* ItemBook::kind(std::string_view item) const {
    const auto found = kinds_.find(item);
    return found == kinds_.end() ? nullptr : &found->second;
}

const ItemRecipe* ItemBook::recipe(std::string_view name) const {
    const auto found = std::ranges::find(recipes_, name, &ItemRecipe::name);
    return found == recipes_.end() ? nullptr : &*found;
}

int ItemBook::stack_limit(std::string_view item) const {
    const ItemKind* known = kind(item);
    return known != nullptr ? known->stack_limit : 64;
}

std::string ItemBook::title(std::string_view item) const {
    if (const ItemKind* known = kind(item); known != nullptr && !known->title.empty())
        return known->title;
    std::string words(item.substr(item.substr(0, item.find('[')).rfind(':') + 1));
    std::ranges::replace(words, '_', ' ');
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] -= 'a' - 'A';
    return words;
}

Block ItemBook::block(World& world, std::string_view item) const {
    const ItemKind* known = kind(item);
    const std::string_view name = known != nullptr && !known->block.empty() ? known->block : item;
    return name.empty() ? Block::air : world.block(name).value_or(Block::air);
}

SlotLook ItemBook::look(World& world, const ItemStack& stack) const {
    if (stack.empty()) return {};
    SlotLook look{.item = stack.item, .count = stack.count, .tooltip = title(stack.item)};
    if (const ItemKind* known = kind(stack.item)) {
        if (!known->description.empty()) look.tooltip += "\n" + known->description;
        if (known->durability > 0) look.condition = 1 - 1.0 * stack.wear / known->durability;
        look.icon = known->icon;
    }
    if (!look.icon) look.block = block(world, stack.item);
    return look;
}

PropModel ItemBook::model(World& world, std::string_view item) const {
    const SlotLook shown = look(world, {std::string(item)});
    if (shown.icon || shown.block != Block::air) {
        auto made = shown.icon ? PropModel::from_sprite(*shown.icon)
                               : PropModel::from_block(world, shown.block);
        if (made) return *made;
    }
    const std::array parcel{PropBox{{{-0.4, 0, -0.4}, {0.4, 0.6, 0.4}}, {176, 140, 96}},
                            PropBox{{{-0.42, 0, -0.06}, {0.42, 0.62, 0.06}}, {90, 64, 40}}};
    return must(PropModel::from_boxes(parcel));
}

std::optional<DigRule> ItemBook::dig_rule(const World& world, Block block,
                                          std::string_view tool) const {
    const BlockInfo info = world.info(block);
    if (info.base == Block::air || info.liquid) return std::nullopt;
    const BlockCatalog catalog(world);
    const auto number = [&](std::string_view key, double otherwise) {
        return parse_number(catalog.key(block, key).value_or("")).value_or(otherwise);
    };
    const ItemKind* held = kind(tool);
    const bool suits = held != nullptr && std::ranges::any_of(held->digs, [&](const auto& tag) {
                           return catalog.has_tag(block, tag) || catalog.key(block, "sound") == tag;
                       });
    const double hardness = number("hardness", info.solid ? 1 : 0);
    if (hardness < 0 || number("tier", 0) > (suits ? held->tier : 0)) return std::nullopt;

    DigRule rule{.seconds = hardness / (suits ? held->speed : 1),
                 .drops = {world.name(info.base)},
                 .wears_tool = held != nullptr && !held->digs.empty() && hardness > 0};
    if (const auto drops = catalog.key(block, "drops"))
        rule.drops =
            parse_item_stack(*drops == "none" ? "" : *drops).value_or(ItemStack{.count = 0});
    return rule;
}

}  // namespace talus
