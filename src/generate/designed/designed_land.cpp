#include "generate/designed/designed_land.hpp"

#include "generate/designed/outlook.hpp"
#include "generate/designed/section_painter.hpp"

namespace talus {
namespace {

/// The lamps of a coarse node's stamps, which are too small for its cells.
SharedColumn small_lamps(const NodePlan& plan) {
    const int lod = plan.key.lod;
    std::optional<Column> lamps;
    for (const PlacedStamp& placed : plan.stamps) {
        for (const Stamp::Cell& lamp : placed.stamp->lamps()) {
            const BlockPos block = placed.foot + lamp.at(placed.quarter_turns);
            if (!plan.key.box({block.y, block.y + 1}).contains(block)) continue;
            if (!lamps) lamps.emplace(untouched_id);
            lamps->set({block.x >> lod & section_mask, placed.foot_cell(lod).y + (lamp.y >> lod),
                        block.z >> lod & section_mask},
                       lamp.ids[0]);
        }
    }
    return lamps ? share(std::move(*lamps)) : nullptr;
}

}  // namespace

DesignedLand::DesignedLand(std::unique_ptr<LandDesign> design)
    : design_(std::move(design)),
      programs_(*design_),
      ground_(design_->graph, {design_->height, design_->bottom.value_or(0)},
              programs_.rivers.get()),
      biomes_(design_->graph, {design_->biome}, programs_.rivers.get()) {}

Land DesignedLand::generate(NodeKey key, Range buried) const {
    const NodePlan plan = plan_node(*design_, programs_, key);
    const Range exposed = coarsened(plan.exposed, section_shift);
    const bool floats = design_->bottom.has_value();
    Land land{.cells = Column(floats ? air_id : design_->rock), .lift = plan.lift};
    if (!floats) land.cells.fill_from(exposed.begin, air_id);
    // Empty land is never refined, and an island may be too small for these cells.
    if (floats && key.lod > 2) land.unseen_top = plan.highest;
    if (key.lod > 0) land.lamps = small_lamps(plan);

    const auto painter = std::make_unique<SectionPainter>(*design_, plan);
    const auto make = [&](Range sections) {
        for (int y = sections.begin; y < sections.end; ++y) land.cells.put(y, painter->paint(y));
    };
    make(exposed);
    if (key.lod == 0 && !floats) {
        land.first_exposed = exposed.begin;
        make(intersection(buried, {INT_MIN, exposed.begin}));
    }
    land.cells.shrink_to_fit();
    return land;
}

int DesignedLand::ground_at(int x, int z) const {
    Points points;
    points.add(x, z);
    const FieldValues values = ground_.run(points, {}, 0);
    const auto blocks = [&](FieldId field) {
        return floor_within(values[field][0], recipe_limits::height);
    };
    const int top = blocks(design_->height);
    return design_->bottom && blocks(*design_->bottom) > top ? -max_vertical - 1 : top;
}

std::string_view DesignedLand::biome(int x, int z) const {
    Points points;
    points.add(x, z);
    const Stencil stencil = add_stencil(points);
    const float index = biomes_.run(points, stencil, 0)[design_->biome][0];
    return design_->biomes[static_cast<std::size_t>(index)].name;
}

Viewpoint DesignedLand::viewpoint() const {
    return find_outlook(*this);
}

}  // namespace talus
