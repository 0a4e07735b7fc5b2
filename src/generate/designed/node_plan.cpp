#include "generate/designed/node_plan.hpp"

#include "core/hash.hpp"
#include "generate/level_ground.hpp"

namespace talus {
namespace {

class NodePlanner {
public:
    NodePlanner(const LandDesign& design, const LandPrograms& programs, NodePlan& plan)
        : design_(design),
          programs_(programs),
          plan_(plan),
          lod_(plan.key.lod),
          points_(grid_of(plan.key)),
          values_(programs.columns[lod_].run(points_, {side * (side - 1), 1, side}, lod_)) {}

    void fill() {
        measure();
        plan_.columns.resize(section_area);
        for (int column = 0; column < section_area; ++column) {
            shape(column);
            dress(column);
        }
        for (std::size_t i = 0; i < design_.volumes.size(); ++i) {
            if (lod_ == 0 || !design_.volumes[i].is_buried) plan_volume(i);
        }
        for (const Scatter& scatter : programs_.scatters) plan_scatter(scatter);
        for (int column = 0; column < section_area; ++column) {
            const ColumnPlan& own = plan_.columns[column];
            if (plan_.top[column] == NodePlan::nothing) continue;
            const int top = std::max<int>(
                {plan_.top[column], plan_.water_top[column], own.falls_top, own.growth_top});
            expose({own.skin_bottom, top + 1});
        }
        plan_.lift = level_.lift();
    }

private:
    /// The node's columns and a rim.
    static constexpr int side = section_size + 2;
    static constexpr std::array<int, 4> beside{-1, 1, -side, side};
    static constexpr int nothing = NodePlan::nothing;
    /// How far into a cave one can see from outside.
    static constexpr int seen_through_mouth = 20;

    static Points grid_of(NodeKey key) {
        Points points;
        for (int i = 0; i < side * side; ++i) {
            points.add(first_sample(key.x, key.lod) + (i % side - 1) * (1 << key.lod),
                       first_sample(key.z, key.lod) + (i / side - 1) * (1 << key.lod));
        }
        return points;
    }
    static int point_of(int column) {
        return (column / section_size + 1) * side + column % section_size + 1;
    }
    [[nodiscard]] int blocks_at(FieldId field, int point) const {
        return floor_within(values_[field][point], recipe_limits::height);
    }
    [[nodiscard]] std::size_t index_at(FieldId field, int point) const {
        return static_cast<std::size_t>(values_[field][point]);
    }
    void expose(Range layers) { plan_.exposed = enclosing(plan_.exposed, layers); }

    void measure() {
        for (int i = 0; i < side * side; ++i) {
            const int top = blocks_at(design_.height, i);
            const int water = design_.water ? blocks_at(*design_.water, i) - 1 : nothing;
            const int bottom = design_.bottom ? blocks_at(*design_.bottom, i) : nothing;
            const bool has_ground = bottom <= top;
            plan_.highest = std::max(plan_.highest, top);
            tops_[i] = has_ground ? top_cell(top, lod_) : nothing;
            bottoms_[i] = design_.bottom ? top_cell(bottom - 1, lod_) + 1 : nothing;
            waters_[i] = has_ground && top < water ? top_cell(water, lod_) : nothing;
            if (waters_[i] == nothing) continue;
            // Rounding must not drain the shallows.
            tops_[i] = std::min(tops_[i], waters_[i] - 1);
            bottoms_[i] = std::min(bottoms_[i], tops_[i]);
            if (water == -1) {
                level_.add_sea();
            } else {
                level_.add(water);
            }
        }
    }

    /// Holds water in: dry ground rises to the water beside it, and lower water gets a fall.
    void shape(int column) {
        const int i = point_of(column);
        ColumnPlan& own = plan_.columns[column];
        int top = tops_[i], bottom = bottoms_[i], lowest = top;
        Range wet = waters_[i] == nothing ? Range{} : Range{top, waters_[i] + 1};
        for (const int step : beside) {
            lowest = std::min(lowest, tops_[i + step]);
            if (waters_[i + step] != nothing)
                wet = enclosing(wet, {tops_[i + step], waters_[i + step] + 1});
        }
        if (!wet.empty()) {
            own.sealed = {wet.begin - 1, wet.end};
            bottom = top == nothing ? wet.begin : std::min(bottom, wet.begin);
            if (waters_[i] == nothing) top = std::max(top, wet.end - 1);
            if (waters_[i] != nothing && wet.end - 1 > waters_[i]) own.falls_top = wet.end - 1;
        }
        if (top < bottom) top = nothing;
        plan_.top[column] = static_cast<std::int16_t>(top);
        plan_.bottom[column] = static_cast<std::int16_t>(bottom);
        plan_.water_top[column] = static_cast<std::int16_t>(waters_[i]);
        own.skin_bottom = design_.bottom ? bottom : lowest;
    }

    [[nodiscard]] Coat coat_of(const LandMaterial* material, int point) const {
        if (material->is_banded) return {material->ids.data()};
        return {nullptr, material->shaded(values_, point)};
    }

    void dress(int column) {
        const int i = point_of(column);
        const int top = plan_.top[column];
        ColumnPlan& own = plan_.columns[column];
        const GroundLayers& biome = design_.biomes[index_at(design_.biome, i)].layers;
        const GroundLayers& surface = design_.surfaces[index_at(design_.surface, i)];
        const bool is_covered = surface.cover != nullptr;
        own.turf = coat_of(biome.cover, i);
        own.rock = coat_of(surface.rock != nullptr ? surface.rock : biome.rock, i);
        own.cover = is_covered ? coat_of(surface.cover, i) : own.turf;
        own.soil = is_covered ? own.cover : coat_of(biome.soil, i);
        if (surface.soil != nullptr) own.soil = coat_of(surface.soil, i);
        // A coarse step stands for several fine ones, which show their cover rather than soil.
        if (lod_ > 0) own.soil = own.cover;
        const int depth = lod_ > 0 ? 2 : (is_covered ? surface : biome).depth;
        own.soil_top = surface.is_bare ? top : top - 1;
        own.rock_top = surface.is_bare ? top : top - depth;
        own.skin_bottom =
            std::max<int>(std::min(own.skin_bottom, own.rock_top) - 1, plan_.bottom[column]);
        own.band_offset = blocks_at(design_.strata, i);
        if (lod_ == 0 && top != nothing) sow(column);
    }

    void sow(int column) {
        constexpr int tallest = 32;
        const int i = point_of(column);
        const int top = plan_.top[column], water = plan_.water_top[column];
        float roll = unit_float(hash_position(design_.seed, points_.x[i], points_.z[i]));
        for (const PlantDesign& plant : design_.plants) {
            if (plant.is_aquatic != (water != nothing)) continue;
            roll -= limited(values_[plant.chance][i], 0, 1);
            if (roll >= 0) continue;
            ColumnPlan& own = plan_.columns[column];
            own.plant = plant.material->shaded(values_, i);
            own.growth_top = top + floor_within(values_[plant.height][i], tallest);
            if (plant.is_aquatic) own.growth_top = std::min(own.growth_top, water - 1);
            return;
        }
    }

    [[nodiscard]] NoiseTile tile_of(FieldId field) const {
        const Operand values = values_[field];
        NoiseTile tile;
        for (int column = 0; column < section_area; ++column)
            tile[column] = values[point_of(column)];
        return tile;
    }

    /// The cells of one column whose middles lie within a volume's bounds.
    [[nodiscard]] Range bounds_of(const VolumeDesign& design, int column) const {
        const int i = point_of(column);
        const int to = blocks_at(design.to, i);
        const int from = std::max(blocks_at(design.from, i), to - recipe_limits::volume_layers + 1);
        Range layers{top_cell(from - 1, lod_) + 1, top_cell(to, lod_) + 1};
        if (design.is_buried) layers.end = std::min(layers.end, plan_.top[column] + 1);
        return layers;
    }

    void plan_volume(std::size_t index) {
        const VolumeDesign& design = design_.volumes[index];
        VolumePlan& volume = plan_.volumes.emplace_back();
        volume.design = &design;
        volume.density = &programs_.densities[index];
        for (int column = 0; column < section_area; ++column) {
            const int i = point_of(column);
            const Range layers = bounds_of(design, column);
            volume.from[column] = static_cast<std::int16_t>(layers.begin);
            volume.to[column] = static_cast<std::int16_t>(std::max(layers.end - 1, nothing));
            volume.liquid_top[column] =
                static_cast<std::int16_t>(top_cell(blocks_at(design.liquid_level, i) - 1, lod_));
            if (layers.empty()) continue;
            volume.layers = enclosing(volume.layers, layers);
            ColumnPlan& own = plan_.columns[column];
            if (!design.is_buried) {
                expose({layers.begin - 1, layers.end});
                own.skin_bottom = std::max<int>(std::min(own.skin_bottom, layers.begin - 1),
                                                plan_.bottom[column]);
            } else if (layers.end > own.skin_bottom + 3) {
                expose({plan_.top[column] - seen_through_mouth, plan_.top[column]});
            }
        }
        if (volume.layers.empty()) return plan_.volumes.pop_back();
        for (const FieldId input : volume.density->inputs())
            volume.inputs.push_back(tile_of(input));
        if (lod_ > 0) return;
        for (const PlantDesign& plant : design.linings) {
            VolumePlan::Lining& lining = volume.linings.emplace_back(
                VolumePlan::Lining{plant.hangs, {}, tile_of(plant.chance)});
            for (int column = 0; column < section_area; ++column)
                lining.ids[column] = plant.material->shaded(values_, point_of(column));
        }
    }

    void plan_scatter(const Scatter& scatter) {
        if (lod_ <= scatter.design().last_lod) {
            const std::size_t first = plan_.stamps.size();
            // A coarse stamp may reach up to a cell further than its blocks.
            scatter.find(grown(plan_.key.box({0, 1}), (1 << lod_) - 1), plan_.stamps);
            for (const PlacedStamp& placed : std::span(plan_.stamps).subspan(first)) {
                const Range layers = placed.stamp->layers(lod_);
                const int foot = placed.foot_cell(lod_).y;
                expose({foot + layers.begin, foot + layers.end});
            }
            return;
        }
        for (int column = 0; column < section_area && scatter.design().has_canopy; ++column) {
            const int i = point_of(column);
            const int top = plan_.top[column];
            if (top == nothing || waters_[i] != nothing) continue;
            const auto canopy = scatter.canopy(values_, i, {points_.x[i], 0, points_.z[i]}, lod_);
            if (!canopy) continue;
            ColumnPlan& own = plan_.columns[column];
            own.crown = canopy->crown;
            own.growth_top =
                std::max(top, top_cell(blocks_at(design_.height, i) + canopy->height, lod_));
        }
    }

    const LandDesign& design_;
    const LandPrograms& programs_;
    NodePlan& plan_;
    int lod_;
    Points points_;
    FieldValues values_;
    LevelGround level_{lod_};
    std::array<int, std::size_t{side} * side> tops_{}, bottoms_{}, waters_{};
};

}  // namespace

LandPrograms::LandPrograms(const LandDesign& design) {
    if (design.rivers) rivers = std::make_unique<Rivers>(design.graph, *design.rivers, design.seed);
    for (int lod = 0; lod <= max_lod; ++lod) {
        columns.emplace_back(
            design.graph, design.column_fields(lod), rivers.get(),
            std::vector{design.height, design.water.value_or(0), design.bottom.value_or(0)});
    }
    for (const VolumeDesign& volume : design.volumes)
        densities.emplace_back(design.graph, volume.density);
    for (std::size_t i = 0; i < design.scatters.size(); ++i)
        scatters.emplace_back(design, i, rivers.get());
}

NodePlan plan_node(const LandDesign& design, const LandPrograms& programs, NodeKey key) {
    NodePlan plan;
    plan.key = key;
    NodePlanner(design, programs, plan).fill();
    return plan;
}

}  // namespace talus
