#include "simulate/motion_rules.hpp"

#include <algorithm>

#include "blocks/neighbours.hpp"

namespace talus {
namespace {

constexpr unsigned every_way = ~0U;
/// How far a liquid looks for a way down.
constexpr int foresight = 4;

bool can_flood(const BlockType& type) {
    return !type.is_solid() && !type.is_source();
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
    bool may = type.falls || (can_flood(type) && type.kind != BlockKind::empty);
    if (type.kind == BlockKind::empty) {
        for (const Facing way : {up, north, east, south, west})
            may = may || at(cell + normal_of(way)).liquid;
    }
    return may || missed_land_;
}

Motion MotionRules::decide(BlockPos cell) {
    const BlockType& type = at(cell);
    if (type.falls && at(cell + normal_of(down)).is_replaceable())
        return {Motion::falls, blocks_.in_state(type.base, type.state)};
    if (!can_flood(type)) return {};
    const auto holds = [&](const BlockType::Support& support) {
        return supports(support, type, at(cell + normal_of(support.side)));
    };
    if (type.needs_support() && std::ranges::none_of(type.supports, holds))
        return {Motion::vanishes};
    const BlockId fed = inflow(cell, type.liquid);
    const bool is_as_fed = type.liquid ? &blocks_.type(fed) == &type : fed == air_id;
    return is_as_fed ? Motion{} : Motion{Motion::flows, fed};
}

BlockId MotionRules::inflow(BlockPos cell, bool is_wet) {
    BlockId liquid = air_id;
    int level = Form::full_depth;
    BlockId source = air_id;
    bool has_two_sources = false;
    for (const Facing way : compass) {
        const BlockPos from = cell - normal_of(way);
        const BlockType& feeder = at(from);
        if (!feeder.liquid) continue;
        if (feeder.is_source()) {
            has_two_sources = has_two_sources || source == feeder.base;
            source = feeder.base;
        } else if (!at(from + normal_of(down)).is_solid()) {
            continue;  // it all goes down
        }
        // Only the first wetting is choosy, or flows would dry up whenever a hole was dug nearby.
        if (feeder.level + 1 < level && (is_wet || (ways_down(from) >> way & 1) != 0)) {
            level = feeder.level + 1;
            liquid = feeder.base;
        }
    }
    if (has_two_sources && !can_flood(at(cell + normal_of(down)))) return source;
    if (const BlockType& above = at(cell + normal_of(up)); above.liquid)
        return blocks_.fall_of(above.base);
    return blocks_.flow_of(liquid, level).value_or(air_id);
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
            ways |= at(from + offset + normal_of(down)).is_solid() ? 0 : place_at(offset).ways;
        if (ways != 0) return ways;
    }
    return every_way;
}

}  // namespace talus
