#include "simulate/motion_rules.hpp"

#include <algorithm>

#include "blocks/neighbours.hpp"

namespace talus {
namespace {

constexpr unsigned every_way = ~0U;
/// How far a liquid looks for a way down.
constexpr int foresight = 4;

constexpr std::uint8_t cause_bit(int facing) {
    return static_cast<std::uint8_t>(1 << facing);
}
constexpr std::uint8_t every_side_but_vertical = 0b11'00'11;

bool can_flood(const BlockType& type) {
    if (type.imported) return false;
    return type.liquid ? !type.is_source() : type.kind == BlockKind::empty || type.washes_away;
}

/// Whether a liquid over this block has somewhere to go.
bool is_drain(const BlockType& type) {
    return type.liquid || can_flood(type);
}

}  // namespace

const BlockType& MotionRules::at(BlockPos cell) {
    ++reads_;
    if (!world_box.contains(cell)) return rock_;
    const auto id = reader_.peek(cell);
    missed_land_ = missed_land_ || !id;
    return id ? blocks_.type(*id) : rock_;
}

Motion MotionRules::motion_at(BlockPos cell) {
    missed_land_ = false;
    const Motion motion = decide(cell);
    return missed_land_ ? Motion{Motion::waits} : motion;
}

bool MotionRules::may_move(BlockPos cell) {
    missed_land_ = false;
    const BlockType& type = at(cell);
    if (type.imported) return false;
    bool may = type.falls || type.needs_support() || type.other_half ||
               (type.liquid && (!type.is_source() || !type.desc->flow.reactions.empty()));
    if (!may && can_flood(type)) {
        for (const Facing way : {down, north, east, south, west})
            may = may || outflow(cell, way, type) != nullptr;
    }
    return may || missed_land_;
}

Motion MotionRules::collapse(BlockPos cell, const BlockType& type) {
    if (const auto& half = type.other_half;
        half && at(cell + normal_of(half->side)).base != type.base)
        return {Motion::becomes, type.holds, cause_bit(half->side)};
    const auto holds = [&](const BlockType::Support& support) {
        return supports(support, type, at(cell + normal_of(support.side)));
    };
    if (!type.needs_support() || std::ranges::any_of(type.supports, holds)) return {};
    Motion collapse{Motion::becomes, type.holds};
    for (const BlockType::Support& support : type.supports)
        collapse.causes |= cause_bit(support.side);
    return collapse;
}

Motion MotionRules::reaction(BlockPos cell, const BlockType& type) {
    for (const LiquidReaction& rule : type.desc->flow.reactions) {
        for (int side = 0; side < cube_facings; ++side) {
            const BlockType& other = at(cell + normal_of(side));
            if (other.base == type.base) continue;
            if (!other.has_tag(rule.with) &&
                (other.holds == air_id || !blocks_.type(other.holds).has_tag(rule.with)))
                continue;
            const bool as_source = type.is_source() && !rule.source_becomes.empty();
            if (const auto id =
                    blocks_.look_up(as_source ? rule.source_becomes : rule.flow_becomes))
                return {Motion::becomes, *id, cause_bit(side)};
        }
    }
    return {};
}

Motion MotionRules::decide(BlockPos cell) {
    const BlockType& type = at(cell);
    if (type.imported) return {};
    if (type.falls && at(cell + normal_of(down)).is_replaceable())
        return {Motion::falls, blocks_.in_state(type.base, type.state), cause_bit(down)};
    const Motion sudden = type.liquid ? reaction(cell, type) : collapse(cell, type);
    if (sudden.kind != Motion::rests || !can_flood(type)) return sudden;
    Motion fed = inflow(cell, type);
    if (type.liquid ? &blocks_.type(fed.block) == &type : fed.block == air_id) return {};
    // What is washed away does not come back when the flow has drained.
    if (!type.liquid && type.kind != BlockKind::empty)
        fed.causes = every_side_but_vertical | cause_bit(up);
    fed.ticks = (type.liquid ? type : blocks_.type(fed.block)).desc->flow.ticks;
    return fed;
}

const BlockType* MotionRules::outflow(BlockPos cell, Facing way, const BlockType& type) {
    const BlockType& feeder = at(cell - normal_of(way));
    if (feeder.imported) return nullptr;
    const BlockType* liquid = feeder.liquid ? &feeder : nullptr;
    if (feeder.holds != air_id && !feeder.has_full_face(way)) liquid = &blocks_.type(feeder.holds);
    // Two liquids that have no reaction leave each other alone.
    return liquid != nullptr && (!type.liquid || liquid->base == type.base) ? liquid : nullptr;
}

Motion MotionRules::inflow(BlockPos cell, const BlockType& type) {
    BlockId flow = air_id;
    int level = Form::full_depth;
    BlockId source = air_id;
    bool has_two_sources = false;
    for (const Facing way : compass) {
        const BlockType* feeder = outflow(cell, way, type);
        if (feeder == nullptr) continue;
        const BlockPos from = cell - normal_of(way);
        if (feeder->is_source()) {
            has_two_sources =
                has_two_sources || (source == feeder->base && feeder->desc->flow.renews);
            if (!has_two_sources) source = feeder->base;
        } else if (is_drain(at(from + normal_of(down)))) {
            continue;  // it all goes down
        }
        const auto next = blocks_.flow_of(feeder->base, feeder->level + 1);
        // Only the first wetting is choosy, or flows would dry up whenever a hole was dug nearby.
        if (next && feeder->level + 1 < level &&
            (type.liquid || (ways_down(from) >> way & 1) != 0)) {
            level = feeder->level + 1;
            flow = *next;
        }
    }
    if (has_two_sources && !can_flood(at(cell + normal_of(down))))
        return {Motion::flows, source, every_side_but_vertical};
    if (const BlockType* above = outflow(cell, down, type))
        return {Motion::flows, blocks_.fall_of(above->base)};
    return {Motion::flows, flow};
}

unsigned MotionRules::ways_down(BlockPos from) {
    // Breadth first. Each place keeps the first steps of its shortest paths.
    constexpr int side = 2 * foresight + 1;
    struct Place {
        int steps = 0;
        unsigned ways = 0;
    };
    std::array<std::array<Place, side>, side> places{};
    const auto place_at = [&](BlockPos offset) -> Place& {
        return places[offset.z + foresight][offset.x + foresight];
    };
    std::array<BlockPos, std::size_t{side} * side> reached{};
    std::size_t count = 1;
    std::size_t next = 0;
    const auto step_from = [&](BlockPos start, int steps) {
        for (const Facing way : compass) {
            const BlockPos offset = start + normal_of(way);
            Place& place = place_at(offset);
            if (place.steps == 0 && offset != BlockPos{}) {
                place.steps = steps;
                if (can_flood(at(from + offset))) reached[count++] = offset;
            }
            if (place.steps == steps) place.ways |= steps == 1 ? 1U << way : place_at(start).ways;
        }
    };
    for (int steps = 1; steps <= foresight; ++steps) {
        for (const std::size_t end = count; next < end; ++next) step_from(reached[next], steps);
        unsigned ways = 0;
        for (const BlockPos offset : std::span(reached).subspan(next, count - next))
            ways |= is_drain(at(from + offset + normal_of(down))) ? place_at(offset).ways : 0;
        if (ways != 0) return ways;
    }
    return every_way;
}

}  // namespace talus
