#include "blocks/neighbours.hpp"

#include <algorithm>

#include "blocks/model_turn.hpp"

namespace talus {
namespace {

/// `other` lies towards `side`.
bool joins(const BlockType& type, const BlockConnection& rule, const BlockType& other,
           Facing side) {
    if (rule.full_faces && other.has_full_face(opposite(side))) return true;
    if (other.base == type.base) return true;
    if (!other.has_any_tag(rule.tags)) return false;
    const std::optional<Facing> facing = facing_named(other.property("facing"));
    return !facing || axis_of(*facing) != axis_of(side);
}

bool means_unjoined(std::string_view value) {
    return value == "false" || value == "none";
}

int connected_state(const BlockRegistry& blocks, const BlockType& type, const BlockConnection& rule,
                    const Neighbours& around) {
    const StateSpace space = type.space();
    int state = type.state;
    std::array<bool, cube_facings> joined{};
    for (const Facing side : compass) {
        const std::string_view name = facing_names[side];
        joined[side] = joins(type, rule, blocks.type(around[side]), side);
        const auto fits = [&](std::string_view value) {
            return means_unjoined(value) != joined[side];
        };
        const std::vector<std::string>& values = space.find(name)->values;
        if (const auto value = std::ranges::find_if(values, fits);
            value != values.end() && !fits(space.value(state, name)))
            state = space.with(state, name, *value).value_or(state);
    }
    const bool is_straight = joined[west] == joined[east] && joined[north] == joined[south] &&
                             joined[west] != joined[north];
    const BlockType& above = blocks.type(around[up]);
    const bool bears = !above.replaceable && above.property("up") != "false";
    return space.with(state, "up", !is_straight || bears ? "true" : "false").value_or(state);
}

int cornered_state(const BlockRegistry& blocks, const BlockType& type, const Neighbours& around) {
    const std::optional<Facing> facing = facing_named(type.property("facing"));
    if (!facing) return type.state;
    // The way that the stairs on one side rise, if they are the same way up.
    const auto rise_at = [&](Facing side) {
        const BlockType& other = blocks.type(around[side]);
        return other.desc->corners && other.property("half") == type.property("half")
                   ? facing_named(other.property("facing"))
                   : std::nullopt;
    };
    const auto is_across = [&](Facing other) { return axis_of(other) != axis_of(*facing); };
    const Facing left = ModelTurn::towards(*facing).side(west);
    // A corner never breaks a straight run.
    std::string_view shape = "straight";
    if (const auto ahead = rise_at(*facing);
        ahead && is_across(*ahead) && rise_at(opposite(*ahead)) != facing) {
        shape = ahead == left ? "outer_left" : "outer_right";
    } else if (const auto behind = rise_at(opposite(*facing));
               behind && is_across(*behind) && rise_at(*behind) != facing) {
        shape = behind == left ? "inner_left" : "inner_right";
    }
    return type.space().with(type.state, "shape", shape).value_or(type.state);
}

}  // namespace

int fitted_number(const BlockRegistry& blocks, const BlockType& type, const Neighbours& around) {
    if (type.desc->connects) return connected_state(blocks, type, *type.desc->connects, around);
    return type.desc->corners ? cornered_state(blocks, type, around) : type.state;
}

BlockId fitted_state(const BlockRegistry& blocks, BlockId id, const Neighbours& around) {
    if (const BlockType& type = blocks.type(id); type.desc->connects)
        id = blocks.in_state(id, connected_state(blocks, type, *type.desc->connects, around));
    if (const BlockType& type = blocks.type(id); type.desc->corners)
        id = blocks.in_state(id, cornered_state(blocks, type, around));
    return id;
}

bool supports(const BlockType::Support& support, const BlockType& type, const BlockType& other) {
    const BlockSupport& rule = *support.rule;
    return (rule.full_face && other.has_full_face(opposite(support.side))) ||
           (rule.itself && other.base == type.base) || other.has_any_tag(rule.tags);
}

bool is_supported(const BlockRegistry& blocks, BlockId id, const Neighbours& around) {
    const BlockType& type = blocks.type(id);
    return type.supports.empty() ||
           std::ranges::any_of(type.supports, [&](const BlockType::Support& support) {
               return supports(support, type, blocks.type(around[support.side]));
           });
}

}  // namespace talus
