#include "packs/stand_ins/imported_name.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace talus {
namespace {

/// The value of a property that a file's word stands for. Walls once had flags where they now have
/// heights, and a fence's look serves a mod's wall.
std::optional<std::string_view> value_meant(const BlockProperty& property, std::string_view word) {
    const auto has = [&](std::string_view value) {
        return std::ranges::find(property.values, value) != property.values.end();
    };
    if (has(word)) return word;
    if (!facing_named(property.name) || property.values.size() < 2) return std::nullopt;
    if (word == "false" || word == "none") return has("none") ? "none" : "false";
    if (word != "true" && word != "low" && word != "tall") return std::nullopt;
    return has("true") ? "true" : has("low") ? "low" : "side";
}

/// Luanti keeps a node's direction in `param2`, in one of two ways.
enum class Param2 : std::uint8_t { unused, facedir, wallmounted };

Param2 param2_use(const StateName& state, const BlockDesc& desc) {
    // Files leave out a param2 of 0, so the commonest mods are known by name.
    constexpr auto mods =
        std::to_array<std::string_view>({"default:", "stairs:", "doors:", "mcl_"});
    if (!state.properties.contains("param2") &&
        (!state.properties.empty() ||
         std::ranges::none_of(mods, [&](auto mod) { return state.block.starts_with(mod); })))
        return Param2::unused;
    const StateSpace space(desc.properties);
    const BlockProperty* facing = space.find("facing");
    if (facing != nullptr && facing->placing == Placing::out_of_face && desc.toggles.empty())
        return Param2::wallmounted;
    const bool has_direction =
        facing != nullptr || space.find("axis") != nullptr || space.find("type") != nullptr;
    return has_direction ? Param2::facedir : Param2::unused;
}

int param2_of(const StateName& state) {
    return static_cast<int>(parse_integer(state.value("param2")).value_or(0) & 255);
}

/// Luanti's +z is our north. A facedir is four times the side that the node's top is on (up, north,
/// south, east, west or down), plus its quarter turns about that.
void add_param2_words(StateName& state, const BlockDesc& desc, Param2 use) {
    const int param2 = param2_of(state);
    if (use == Param2::wallmounted) {
        constexpr std::array away_from_wall{"down",  "up",    "west", "east",
                                            "south", "north", "down", "up"};
        state.properties.try_emplace("facing", away_from_wall[param2 & 7]);
        return;
    }
    const int top = (param2 & 31) / 4 % 6;
    const BlockProperty* facing = StateSpace(desc.properties).find("facing");
    const bool has_front = facing != nullptr && facing->placing == Placing::towards_player;
    const int turns = (top == 5 ? -param2 : param2) + (has_front ? 2 : 0);
    state.properties.try_emplace("facing", facing_names[compass[turns & 3]]);
    state.properties.try_emplace("axis", 1, "yzzxxy"[top]);
    for (const char* half : {"half", "type"})
        state.properties.try_emplace(half, top == 5 ? "top" : "bottom");
}

int moved_param2(int param2, Param2 use, bool mirrors) {
    if (use == Param2::wallmounted) {
        constexpr std::array turned{0, 1, 5, 4, 2, 3, 6, 7};
        constexpr std::array mirrored{0, 1, 3, 2, 4, 5, 6, 7};
        return (param2 & ~7) | (mirrors ? mirrored : turned)[param2 & 7];
    }
    constexpr std::array turned_top{0, 3, 4, 2, 1, 5};
    constexpr std::array mirrored_top{0, 1, 2, 4, 3, 5};
    const int top = (param2 & 31) / 4 % 6;
    const int turns = mirrors ? -param2 : param2 + (top == 5 ? -1 : 1);
    return (param2 & ~31) | (mirrors ? mirrored_top : turned_top)[top] * 4 | (turns & 3);
}

ImportedName moved_name(const ImportedName& name, const BlockDesc& desc, bool mirrors) {
    ImportedName moved{mirrors ? name.state.mirrored() : name.state.turned(), name.tint};
    if (const Param2 use = param2_use(name.state, desc); use != Param2::unused) {
        const int param2 = moved_param2(param2_of(name.state), use, mirrors);
        moved.state.properties.erase("param2");
        if (param2 != 0) moved.state.properties["param2"] = std::to_string(param2);
        return moved;
    }
    const StateSpace space(desc.properties);
    const int state = name.state_in(desc);
    return moved.as_state(desc, mirrors ? space.mirrored(state) : space.turned(state));
}

}  // namespace

std::optional<ImportedName> ImportedName::parse(std::string_view text) {
    const std::string_view own = without_tint(text);
    // Salvage gives the second to blocks whose names it could not find.
    if (bare_name(own).find(':') == std::string_view::npos || own.starts_with("lost:"))
        return std::nullopt;
    auto state = StateName::parse(own);
    if (!state) return std::nullopt;
    return ImportedName{std::move(*state),
                        std::string(text.substr(std::min(own.size() + 1, text.size())))};
}

std::string ImportedName::text() const {
    return tint.empty() ? state.text() : state.text() + "@" + tint;
}

int ImportedName::state_in(const BlockDesc& desc) const {
    if (desc.properties.empty()) return 0;
    StateName now = state.modernised();
    if (const Param2 use = param2_use(state, desc); use != Param2::unused)
        add_param2_words(now, desc, use);
    const StateSpace space(desc.properties);
    int number = 0;
    for (const BlockProperty& property : desc.properties) {
        if (const auto value = value_meant(property, now.value(property.name)))
            number = space.with(number, property.name, *value).value_or(number);
    }
    return number;
}

const BlockProperty* ImportedName::misfit_in(const BlockDesc& desc) const {
    for (const BlockProperty& property : desc.properties) {
        const std::string_view word = state.value(property.name);
        if (!word.empty() && !value_meant(property, word)) return &property;
    }
    return nullptr;
}

ImportedName ImportedName::as_state(const BlockDesc& desc, int wanted,
                                    std::span<const std::string_view> spelt) const {
    const StateSpace space(desc.properties);
    const int own = state_in(desc);
    ImportedName changed = *this;
    for (const BlockProperty& property : desc.properties) {
        const std::string_view value = space.value(wanted, property.name);
        if (value != space.value(own, property.name) ||
            std::ranges::find(spelt, property.name) != spelt.end())
            changed.state.properties[property.name] = value;
    }
    return changed;
}

ImportedName ImportedName::turned(const BlockDesc& desc) const {
    return moved_name(*this, desc, false);
}

ImportedName ImportedName::mirrored(const BlockDesc& desc) const {
    return moved_name(*this, desc, true);
}

}  // namespace talus
