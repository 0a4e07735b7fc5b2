#include "blocks/placing.hpp"

#include <algorithm>

#include "blocks/model_turn.hpp"

namespace talus {
namespace {

/// The values that a click means for a property, the best first. It need not have any of them.
using ValueChoices = std::vector<std::string>;

Facing compass_facing(Vec3d way) {
    if (std::abs(way.x) > std::abs(way.z)) return way.x > 0 ? east : west;
    return way.z > 0 ? south : north;
}

void add_facing_values(ValueChoices& values, Facing facing) {
    values.emplace_back(facing_names[facing]);
    values.emplace_back(1, "xyz"[axis_of(facing)]);
}

ValueChoices values_along(const BlockProperty& property, Vec3d way) {
    if (is_rotation(property)) {
        const double degrees = std::atan2(-way.x, way.z) / radians_per_degree;
        return {std::to_string(std::isnan(degrees) ? 0 : std::lround(degrees / 22.5) & 15)};
    }
    ValueChoices values;
    add_facing_values(values, nearest_facing(way));
    add_facing_values(values, compass_facing(way));
    return values;
}

ValueChoices values_out_of_face(const BlockProperty& property, const PlacingClick& click) {
    if (const auto side = facing_named(property.name))
        return {side == opposite(click.face) ? "true" : "false"};
    ValueChoices values;
    for (const Facing facing : {click.face, up, opposite(compass_facing(click.looking))})
        add_facing_values(values, facing);
    return values;
}

ValueChoices hinge_values(const BlockRegistry& blocks, BlockId held, const PlacingClick& click) {
    const Facing left = ModelTurn::towards(compass_facing(click.looking)).side(west);
    const auto has_twin = [&](Facing side) {
        return blocks.type(click.around[side]).base == blocks.type(held).base;
    };
    const bool is_left = has_twin(left) != has_twin(opposite(left))
                             ? !has_twin(left)
                             : (click.point[axis_of(left)] > 0.5) == is_positive(left);
    return {is_left ? "left" : "right"};
}

ValueChoices values_for(const BlockRegistry& blocks, BlockId held, const BlockProperty& property,
                        const PlacingClick& click) {
    const bool is_top = click.face == down || (click.face != up && click.point.y > 0.5);
    switch (property.placing) {
        case Placing::as_held: break;
        case Placing::towards_player: return values_along(property, click.looking * -1);
        case Placing::away_from_player: return values_along(property, click.looking);
        case Placing::out_of_face: return values_out_of_face(property, click);
        case Placing::clicked_half: return {is_top ? "top" : "bottom", is_top ? "true" : "false"};
        case Placing::clicked_side: return hinge_values(blocks, held, click);
    }
    return {};
}

bool can_hang(const BlockRegistry& blocks, const BlockType& type) {
    for (int state = 0; state < type.space().size(); ++state) {
        const auto& supports = blocks.type(blocks.in_state(type.base, state)).supports;
        if (std::ranges::count(supports, up, &BlockType::Support::side) > 0) return true;
    }
    return false;
}

/// That state, or else the first that stands among those that another face would have given.
std::optional<BlockId> supported_state(const BlockRegistry& blocks, BlockId id,
                                       const PlacingClick& click) {
    const BlockType& type = blocks.type(id);
    if (click.face == down && type.needs_support() && !can_hang(blocks, type)) return std::nullopt;
    if (is_supported(blocks, id, click.around)) return id;
    for (const BlockProperty& property : type.desc->properties) {
        if (property.placing != Placing::out_of_face && property.placing != Placing::clicked_half)
            continue;
        for (const std::string& value : property.values) {
            const BlockId other = blocks.with(id, property.name, value).value_or(id);
            if (blocks.type(other).needs_support() && is_supported(blocks, other, click.around))
                return other;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<BlockId> placed_state(const BlockRegistry& blocks, BlockId held,
                                    const PlacingClick& click) {
    const BlockType& type = blocks.type(held);
    BlockId id = type.liquid ? type.base : blocks.in_state(held, type.state);
    if (const auto& other = blocks.type(id).other_half; other && !other->is_second) id = other->id;
    for (const BlockProperty& property : type.desc->properties) {
        const ValueChoices values = values_for(blocks, held, property, click);
        const auto best = std::ranges::find_first_of(values, property.values);
        if (best != values.end()) id = blocks.with(id, property.name, *best).value_or(id);
    }
    // A vine that was put on a floor clings to no side, and so would be nothing at all.
    if (!blocks.type(id).needs_support() && type.desc->support && !type.desc->support->empty()) {
        const auto is_side_flag = [](const BlockProperty& property) {
            return property.placing == Placing::out_of_face && facing_named(property.name);
        };
        if (std::ranges::any_of(type.desc->properties, is_side_flag)) return std::nullopt;
    }
    const BlockType& there = blocks.type(click.there);
    id = blocks.type(id).dry.value_or(id);
    if (there.is_source() && there.desc->name == type.desc->holds)
        id = blocks.type(id).wet.value_or(id);
    if (there.liquid && blocks.type(id).washes_away) return std::nullopt;
    return supported_state(blocks, fitted_state(blocks, id, click.around), click);
}

std::optional<BlockId> doubled_state(const BlockRegistry& blocks, BlockId held, BlockId there,
                                     std::optional<Facing> face) {
    const BlockType& half = blocks.type(there);
    if (half.base != blocks.type(held).base) return std::nullopt;
    for (const BlockProperty& property : half.desc->properties) {
        const std::string_view value = half.property(property.name);
        if (property.placing != Placing::clicked_half || (value != "top" && value != "bottom") ||
            (face && *face != (value == "top" ? down : up)))
            continue;
        for (const char* whole : {"both", "double"}) {
            if (const auto id = blocks.with(half.dry.value_or(there), property.name, whole))
                return id;
        }
    }
    return std::nullopt;
}

}  // namespace talus
