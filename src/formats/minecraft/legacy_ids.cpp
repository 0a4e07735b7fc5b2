#include "formats/minecraft/legacy_ids.hpp"

#include <bit>

#include "blocks/properties.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/minecraft/legacy_table.hpp"
#include "formats/minecraft/state_name.hpp"

namespace talus {
namespace {

/// What a block is to its neighbours. Those from `fence` on have a context.
enum class LegacyKind : std::uint8_t {
    solid,
    slight,
    gate,
    switching,
    fence,
    pane,
    wall,
    stairs,
    door,
    tall_plant,
    chest,
    wire,
};

constexpr auto legacy_kinds = [] {
    std::array<LegacyKind, 4096> kinds{};
    const auto are = [&](LegacyKind kind, std::initializer_list<int> ids) {
        for (const int id : ids) kinds[id] = kind;
    };
    are(LegacyKind::slight,
        {0,   6,   8,   9,   10,  11,  18,  26,  27,  28,  30,  31,  32,  34,  36,
         37,  38,  39,  40,  44,  50,  51,  59,  60,  63,  65,  66,  68,  78,  81,
         83,  86,  90,  91,  92,  96,  103, 104, 105, 106, 111, 115, 116, 117, 118,
         119, 120, 122, 126, 127, 130, 131, 132, 140, 141, 142, 144, 145, 154, 157,
         161, 166, 167, 171, 176, 177, 182, 198, 199, 200, 205, 207, 208, 209, 217});
    are(LegacyKind::gate, {107, 183, 184, 185, 186, 187});
    are(LegacyKind::switching, {69, 70, 72, 75, 76, 77, 93, 94, 143, 147, 148, 149, 150, 151, 178});
    are(LegacyKind::fence, {85, 113, 188, 189, 190, 191, 192});
    are(LegacyKind::pane, {101, 102, 160});
    are(LegacyKind::wall, {139});
    are(LegacyKind::stairs, {53, 67, 108, 109, 114, 128, 134, 135, 136, 156, 163, 164, 180, 203});
    are(LegacyKind::door, {64, 71, 193, 194, 195, 196, 197});
    are(LegacyKind::tall_plant, {175});
    are(LegacyKind::chest, {54, 146});
    are(LegacyKind::wire, {55});
    return kinds;
}();

constexpr LegacyKind legacy_kind(LegacyCell cell) {
    return legacy_kinds[cell >> 4];
}

constexpr unsigned upper_half_bit = 8, post_bit = 1 << up;
constexpr auto stair_shapes =
    std::to_array({"straight", "outer_left", "outer_right", "inner_left", "inner_right"});

constexpr Facing left_of(Facing facing) {
    constexpr std::array lefts{south, north, down, up, west, east};
    return lefts[facing];
}

/// A bit for each Facing that it joins.
unsigned legacy_joins(LegacyKind kind, LegacyNeighbours around) {
    unsigned sides = 0;
    for (const Facing side : compass) {
        const LegacyKind other = legacy_kind(around(side));
        const bool is_gate_in_line = other == LegacyKind::gate && kind != LegacyKind::pane &&
                                     (around(side) % 2 == 0) == (axis_of(side) == 0);
        const bool joins = kind == LegacyKind::wire ? other == LegacyKind::switching
                                                    : other == LegacyKind::solid || is_gate_in_line;
        if (joins || other == kind) sides |= 1U << side;
    }
    const bool is_straight = sides == 0b11 || sides == 0b11'00'00;
    if (kind == LegacyKind::wall && (!is_straight || around(up) != 0)) sides |= post_bit;
    return sides;
}

/// An index into `stair_shapes`.
unsigned legacy_corner(LegacyCell cell, LegacyNeighbours around) {
    const auto rise = [&](LegacyCell other) {
        constexpr std::array facings{east, west, south, north};
        const bool matches = legacy_kind(other) == LegacyKind::stairs && (other & 4) == (cell & 4);
        return matches ? facings[other & 3] : up;
    };
    const Facing facing = rise(cell), ahead = rise(around(facing)),
                 behind = rise(around(opposite(facing)));
    const auto is_across = [&](Facing way) { return way != up && axis_of(way) != axis_of(facing); };
    if (is_across(ahead) && rise(around(opposite(ahead))) != facing)
        return ahead == left_of(facing) ? 1 : 2;
    if (is_across(behind) && rise(around(behind)) != facing)
        return behind == left_of(facing) ? 3 : 4;
    return 0;
}

const std::array<std::string, 256>& legacy_patterns() {
    static const auto patterns = [] {
        std::array<std::string, 256> all;
        for (const std::string_view line : split(legacy_table, "\n")) {
            std::string pattern(line.substr(line.find(' ') + 1));
            for (const auto& [short_form, long_form] : legacy_abbreviations) {
                if (const std::size_t at = pattern.find(short_form); at != std::string::npos)
                    pattern.replace(at, short_form.size(), long_form);
            }
            all.at(parse_integer(line.substr(0, line.find(' '))).value_or(0)) = std::move(pattern);
        }
        return all;
    }();
    return patterns;
}

/// What is between a pair of braces.
std::string legacy_choice(std::string_view choices, unsigned data) {
    if (choices.starts_with('#'))
        return std::to_string(data & parse_integer(choices.substr(1)).value_or(0));
    if (const std::size_t at = choices.find('@'); at != std::string_view::npos) {
        data >>= choices[at + 1] - '0';
        choices = choices.substr(0, at);
    }
    const auto count = static_cast<unsigned>(std::ranges::count(choices, '|')) + 1;
    data &= std::bit_ceil(count) - 1;
    for (unsigned i = data < count ? data : 0; i > 0; --i)
        choices.remove_prefix(choices.find('|') + 1);
    return std::string(choices.substr(0, choices.find('|')));
}

void apply_legacy_context(StateName& state, LegacyCell cell, unsigned context) {
    auto& properties = state.properties;
    const auto flag = [](unsigned bits) { return bits != 0 ? "true" : "false"; };
    const auto set_sides = [&](const char* joined, const char* unjoined) {
        for (const Facing side : compass)
            properties[std::string(facing_names[side])] =
                (context >> side & 1) != 0 ? joined : unjoined;
    };
    switch (legacy_kind(cell)) {
        case LegacyKind::fence:
        case LegacyKind::pane: set_sides("true", "false"); break;
        case LegacyKind::wire: set_sides("side", "none"); break;
        case LegacyKind::wall:
            set_sides("low", "none");
            properties["up"] = flag(context == 0 ? 1 : context & post_bit);
            break;
        case LegacyKind::stairs: properties["shape"] = stair_shapes[context % 5]; break;
        case LegacyKind::chest:
            if (context != 0) properties["type"] = context == 1 ? "right" : "left";
            break;
        case LegacyKind::door: {
            const bool is_upper = (cell & upper_half_bit) != 0;
            const unsigned lower = is_upper ? context : cell, upper = is_upper ? cell : context;
            properties = {{"facing", std::string(facing_names[compass[(lower + 1) & 3]])},
                          {"half", is_upper ? "upper" : "lower"},
                          {"hinge", (upper & 1) != 0 ? "right" : "left"},
                          {"open", flag(lower & 4)},
                          {"powered", flag(upper & 2)}};
            break;
        }
        default: break;
    }
}

}  // namespace

bool legacy_has_context(LegacyCell cell) {
    return legacy_kind(cell) >= LegacyKind::fence;
}

std::uint8_t legacy_context(LegacyCell cell, LegacyNeighbours around) {
    if (!legacy_has_context(cell)) return 0;
    const LegacyKind kind = legacy_kind(cell);
    const auto is_same = [&](Facing side) { return around(side) >> 4 == cell >> 4; };
    unsigned context = 0;
    if (kind == LegacyKind::stairs) {
        context = legacy_corner(cell, around);
    } else if (kind == LegacyKind::door || kind == LegacyKind::tall_plant) {
        const Facing other_half = (cell & upper_half_bit) != 0 ? down : up;
        if (is_same(other_half)) context = around(other_half) & 7U;
    } else if (kind == LegacyKind::chest) {
        constexpr std::array facings{north, north, north, south, west, east, north, north};
        const Facing left = left_of(facings[cell & 7]);
        context = is_same(left) ? 1 : 2 * unsigned{is_same(opposite(left))};
    } else {
        context = legacy_joins(kind, around);
    }
    return static_cast<std::uint8_t>(context);
}

std::string legacy_state(LegacyCell cell, std::uint8_t context) {
    const unsigned id = cell >> 4;
    unsigned data = cell & 15U;
    if (id >= legacy_patterns().size() || legacy_patterns()[id].empty())
        return fmt::format("legacy:{}[data={}]", id, data);
    // A huge mushroom's stem, and two slabs with no seam, have become blocks of their own.
    if ((id == 99 || id == 100) && (data == 10 || data == 15)) {
        return fmt::format(
            "minecraft:mushroom_stem[down={0},east=true,north=true,south=true,up={0},west=true]",
            data == 15);
    }
    if (id == 43 && (data == 8 || data == 9))
        return data == 8 ? "minecraft:smooth_stone" : "minecraft:smooth_sandstone";
    if (legacy_kind(cell) == LegacyKind::tall_plant && data >= upper_half_bit)
        data = upper_half_bit | context;

    std::string text = legacy_patterns()[id];
    for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{')) {
        const std::size_t length = text.find('}') - open;
        text.replace(open, length + 1, legacy_choice(text.substr(open + 1, length - 1), data));
    }
    StateName state = must(StateName::parse(text));
    apply_legacy_context(state, cell, context);
    return state.text();
}

}  // namespace talus
