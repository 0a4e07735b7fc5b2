#include "formats/minecraft/state_name.hpp"

#include <fmt/ranges.h>

#include <array>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

using WordPairs = std::span<const std::pair<std::string_view, std::string_view>>;

bool is_state_word(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '-' && c <= '9') || (c >= 'A' && c <= 'Z') ||
               c == '_' || c == '+';
    });
}

tl::unexpected<Error> not_a_state(std::string_view text) {
    std::string shown(text.substr(0, 80));
    std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return fail("'{}' is not the name of a block state", shown);
}

std::string_view swapped_word(WordPairs pairs, std::string_view word) {
    for (const auto& [from, to] : pairs) {
        if (from == word) return to;
    }
    return word;
}

std::string swapped_words(WordPairs pairs, std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start <= text.size(); start += words.back().size() + 1)
        words.push_back(text.substr(start, text.find('_', start) - start));
    for (std::string_view& word : words) word = swapped_word(pairs, word);
    // A rail is `north_south` or `south_east`, and never the other way round.
    constexpr auto order = std::to_array<std::string_view>({"north", "south", "east", "west"});
    const auto rank = [&](std::string_view word) {
        return std::ranges::find(order, word) - order.begin();
    };
    if (words.size() == 2 && rank(words[0]) < std::ssize(order) && rank(words[1]) < rank(words[0]))
        std::swap(words[0], words[1]);
    return fmt::to_string(fmt::join(words, "_"));
}

/// A `rotation` of sixteen steps becomes `sign` times itself, plus `offset`.
StateName with_symmetry(const StateName& state, WordPairs pairs, int sign, int offset) {
    StateName result{state.block};
    for (const auto& [name, value] : state.properties) {
        const long long step = name == "rotation" ? parse_integer(value).value_or(-1) : -1;
        const bool is_axis = value == "x" || value == "z";
        std::string& changed =
            result.properties[name.size() == 1 ? name : swapped_words(pairs, name)];
        if (step >= 0 && step < 16) {
            changed = std::to_string((sign * step + offset) % 16);
        } else {
            changed = is_axis && name != "axis" ? value : swapped_words(pairs, value);
        }
    }
    return result.properties.size() == state.properties.size() ? result : state;
}

constexpr auto renamed_blocks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"brick_block", "bricks"},
    {"chain", "iron_chain"},
    {"deadbush", "dead_bush"},
    {"end_bricks", "end_stone_bricks"},
    {"fence", "oak_fence"},
    {"fence_gate", "oak_fence_gate"},
    {"flowing_lava", "lava"},
    {"flowing_water", "water"},
    {"golden_rail", "powered_rail"},
    {"grass", "short_grass"},
    {"grass_path", "dirt_path"},
    {"hardened_clay", "terracotta"},
    {"lit_pumpkin", "jack_o_lantern"},
    {"magma", "magma_block"},
    {"melon_block", "melon"},
    {"mob_spawner", "spawner"},
    {"nether_brick", "nether_bricks"},
    {"noteblock", "note_block"},
    {"portal", "nether_portal"},
    {"quartz_ore", "nether_quartz_ore"},
    {"red_flower", "poppy"},
    {"red_nether_brick", "red_nether_bricks"},
    {"reeds", "sugar_cane"},
    {"sign", "oak_sign"},
    {"slime", "slime_block"},
    {"snow_layer", "snow"},
    {"stained_hardened_clay", "terracotta"},
    {"standing_sign", "oak_sign"},
    {"stonebrick", "stone_bricks"},
    {"tallgrass", "short_grass"},
    {"trapdoor", "oak_trapdoor"},
    {"wall_sign", "oak_wall_sign"},
    {"waterlily", "lily_pad"},
    {"web", "cobweb"},
    {"wooden_button", "oak_button"},
    {"wooden_door", "oak_door"},
    {"wooden_pressure_plate", "oak_pressure_plate"},
    {"yellow_flower", "dandelion"},
});

}  // namespace

Result<StateName> StateName::parse(std::string_view text) {
    const std::string_view name = text.substr(0, text.find('['));
    const std::size_t colon = name.find(':');
    const bool has_namespace = colon != std::string_view::npos;
    StateName state{has_namespace ? std::string(name) : "minecraft:" + std::string(name)};
    std::string_view list = text.substr(name.size());
    if (state.block.size() + list.size() > max_bytes || !is_state_word(state.path()) ||
        (has_namespace && !is_state_word(name.substr(0, colon))) ||
        (!list.empty() && !list.ends_with(']')))
        return not_a_state(text);
    if (!list.empty()) list = list.substr(1, list.size() - 2);
    for (const std::string_view term : split(list, ",")) {
        const std::size_t equals = term.find('=');
        const std::string_view key = trimmed(term.substr(0, equals));
        const std::string_view value = trimmed(term.substr(equals + 1));
        if (equals == std::string_view::npos || !is_state_word(key) || !is_state_word(value) ||
            state.properties.size() == max_properties)
            return not_a_state(text);
        state.properties[std::string(key)] = value;
    }
    return state;
}

Result<StateName> StateName::of(Nbt entry) {
    std::string text(entry["Name"].text());
    text += '[';
    for (const Nbt property : entry["Properties"]) {
        if (text.size() > max_bytes) break;
        if (text.back() != '[') text += ',';
        text.append(property.name()).append("=");
        text += is_nbt_number(property.type()) ? std::to_string(property.integer())
                                               : std::string(property.text());
    }
    return parse(text += ']');
}

std::string StateName::text() const {
    std::string all = block;
    for (const auto& [name, value] : properties)
        all.append(all.size() == block.size() ? "[" : ",").append(name).append("=").append(value);
    if (!properties.empty()) all += ']';
    return all;
}

std::string_view StateName::value(std::string_view property) const {
    const auto found = properties.find(property);
    return found == properties.end() ? std::string_view() : found->second;
}

StateName StateName::turned() const {
    static constexpr auto pairs = std::to_array<WordPairs::value_type>({{"north", "east"},
                                                                        {"east", "south"},
                                                                        {"south", "west"},
                                                                        {"west", "north"},
                                                                        {"x", "z"},
                                                                        {"z", "x"}});
    return with_symmetry(*this, pairs, 1, 4);
}

StateName StateName::mirrored() const {
    static constexpr auto pairs = std::to_array<WordPairs::value_type>(
        {{"east", "west"}, {"west", "east"}, {"left", "right"}, {"right", "left"}});
    return with_symmetry(*this, pairs, -1, 16);
}

StateName StateName::modernised() const {
    if (!is_vanilla()) return *this;
    std::string name(swapped_word(renamed_blocks, path()));
    StateName now = *this;
    // Before 1.13 a block's colour or wood was a property, and so were a slab's half and a torch's
    // wall.
    const bool is_slab = name.find("slab") != std::string::npos;
    if (is_slab && !now.properties.contains("type"))
        now.properties["type"] =
            name.find("double") == std::string::npos ? value("half") : "double";
    if (name.ends_with("torch") && name.find("wall") == std::string::npos &&
        !value("facing").empty() && value("facing") != "up")
        name.insert(name.size() - 5, "wall_");
    if (path() == "grass" && !value("snowy").empty()) name = "grass_block";
    if (name.ends_with('2')) name.pop_back();
    const std::string kind(value("color").empty() ? value("variant") : value("color"));
    if (name == "stone" || name == "dirt" || name == "sand" || name == "double_plant") {
        if (!kind.empty()) name = kind;
    } else if (!kind.empty() && kind != "default") {
        name = (kind == "silver" ? "light_gray" : kind) + "_" + (is_slab ? "slab" : name);
    }
    now.block = "minecraft:" + name;
    return now;
}

bool is_minecraft_air(std::string_view state) {
    return state == "minecraft:air" || state == "minecraft:cave_air" ||
           state == "minecraft:void_air";
}

}  // namespace talus
