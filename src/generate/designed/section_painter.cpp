#include "generate/designed/section_painter.hpp"

#include <cstring>

#include "core/hash.hpp"

namespace talus {

Section SectionPainter::paint(int section_y) {
    own_layers_ = {section_y * section_size, (section_y + 1) * section_size};
    layers_ = {own_layers_.begin - 1, own_layers_.end + 1};
    lay_ground();
    for (int column = 0; column < section_area; ++column) lay_skin(column);
    if (lod_ == 0) scatter_ores(section_y);
    for (const VolumePlan& volume : plan_.volumes) apply(volume);
    for (int column = 0; column < section_area; ++column) lay_growth(column);
    for (const PlacedStamp& placed : plan_.stamps) draw(placed);
    std::memcpy(packed_.data(), &cells_[1], sizeof packed_);
    return Section::pack(packed_);
}

void SectionPainter::lay_ground() {
    const BlockId rock = design_.rock, liquid = design_.liquid;
    for (int layer = 0; layer < slab_layers; ++layer) {
        const auto y = static_cast<std::int16_t>(layers_.begin + layer);
        // A local row, and no early exits, let the compiler do this a vector at a time.
        PerColumn<BlockId> row;
        for (int i = 0; i < section_area; ++i) {
            BlockId id = y <= plan_.water_top[i] ? liquid : air_id;
            id = y <= plan_.top[i] ? rock : id;
            row[i] = y >= plan_.bottom[i] ? id : air_id;
        }
        cells_[layer] = row;
    }
}

void SectionPainter::lay_skin(int column) {
    const ColumnPlan& own = plan_.columns[column];
    const Range skin = intersection(layers_, {own.skin_bottom, plan_.top[column] + 1});
    for (int y = skin.begin; y < skin.end; ++y) {
        const Coat& upper = y <= own.soil_top ? own.soil : own.cover;
        at(column, y) = (y <= own.rock_top ? own.rock : upper).at(band(own, y));
    }
    if (own.falls_top == INT_MIN) return;
    const Range falls = intersection(layers_, {plan_.water_top[column] + 1, own.falls_top + 1});
    for (int y = falls.begin; y < falls.end; ++y) at(column, y) = design_.falls;
}

void SectionPainter::scatter_ores(int section_y) {
    std::uint32_t hash = hash_position(design_.seed, plan_.key.x, section_y, plan_.key.z);
    const auto next = [&](std::uint32_t below) {
        hash = mix(hash + 1);
        return static_cast<int>(hash % below);
    };
    for (const OreDesign& ore : design_.ores) {
        for (int vein = 0; vein < ore.veins; ++vein) {
            const BlockPos first{next(30), own_layers_.begin + next(30), next(30)};
            for (int lump = 0; lump < ore.size; ++lump) {
                const BlockPos cell = first + BlockPos{next(3), next(2), next(3)};
                BlockId& id = at(cell_index(cell.x, 0, cell.z), cell.y);
                if (id == design_.rock && ore.heights.contains(cell.y)) id = ore.block;
            }
        }
    }
}

void SectionPainter::find_inside(const VolumePlan& volume, Range layers) {
    std::array<Range, slab_layers> columns;
    for (int row = 0; row < section_area; row += section_size) {
        const Range spanned = intersection(
            layers, {std::ranges::min(std::span(volume.from).subspan(row, section_size)),
                     std::ranges::max(std::span(volume.to).subspan(row, section_size)) + 1});
        for (int y = spanned.begin; y < spanned.end; ++y) {
            Range& wanted = columns[y - layers.begin];
            wanted = enclosing(wanted, {row, row + section_size});
        }
    }
    inside_ = {};
    const BlockPos origin{first_sample(plan_.key.x, lod_),
                          layers.begin * (1 << lod_) + (1 << lod_ >> 1),
                          first_sample(plan_.key.z, lod_)};
    volume.density->run(volume.inputs, origin, lod_, std::span(columns).first(layers.size()),
                        [&](int layer, const NoiseTile& density) {
                            const int y = layers.begin + layer;
                            const Range range = columns[layer];
                            std::uint8_t* __restrict inside = inside_[y - layers_.begin].data();
                            const std::int16_t *from = volume.from.data(), *to = volume.to.data();
                            for (int i = range.begin; i < range.end; ++i) {
                                inside[i] = static_cast<std::uint8_t>(
                                    int{density[i] > 0} & int{y >= from[i]} & int{y <= to[i]});
                            }
                        });
}

template <class Visit>
void SectionPainter::for_each_inside(Range layers, Visit visit) {
    constexpr int word = sizeof(std::uint64_t);
    for (int y = layers.begin; y < layers.end; ++y) {
        const PerColumn<std::uint8_t>& inside = inside_[y - layers_.begin];
        for (int first = 0; first < section_area; first += word) {
            std::uint64_t any = 0;
            std::memcpy(&any, &inside[first], word);
            for (int i = first; any != 0 && i < first + word; ++i) {
                if (inside[i] != 0) visit(i, y);
            }
        }
    }
}

void SectionPainter::apply(const VolumePlan& volume) {
    const Range layers = intersection(layers_, volume.layers);
    if (layers.empty()) return;
    find_inside(volume, layers);
    for_each_inside(layers, [&](int column, int y) { apply_to_cell(volume, column, y); });
    if (volume.design->effect != VolumeDesign::Effect::add && volume.linings.empty()) return;
    for_each_inside(intersection(layers, own_layers_),
                    [&](int column, int y) { finish_cell(volume, column, y); });
}

void SectionPainter::apply_to_cell(const VolumePlan& volume, int column, int y) {
    const VolumeDesign& design = *volume.design;
    const ColumnPlan& own = plan_.columns[column];
    BlockId& id = at(column, y);
    const bool adds = design.effect == VolumeDesign::Effect::add;
    const bool carves = design.effect == VolumeDesign::Effect::carve;
    if (is_solid(id) == adds || (carves && own.sealed.contains(y))) {
        inside_[y - layers_.begin][column] = 0;
    } else if (adds) {
        id = own.rock.at(band(own, y));
    } else if (carves) {
        id = y <= volume.liquid_top[column] ? design.liquid : air_id;
    } else {
        id = design.block;
    }
}

/// Puts turf on added ground, and linings in caves.
void SectionPainter::finish_cell(const VolumePlan& volume, int column, int y) {
    BlockId& id = at(column, y);
    if (volume.design->effect == VolumeDesign::Effect::add) {
        const ColumnPlan& own = plan_.columns[column];
        if (at(column, y + 1) == air_id && y > plan_.top[column]) id = own.turf.at(band(own, y));
        return;
    }
    // What lines the cell below is not a floor.
    const bool has_floor =
        inside_[y - 1 - layers_.begin][column] == 0 && is_solid(at(column, y - 1));
    const bool has_roof = is_solid(at(column, y + 1));
    if (id != air_id || has_floor == has_roof) return;
    float roll = unit_float(hash_position(design_.seed, plan_.key.min_x() + column % section_size,
                                          y, plan_.key.min_z() + column / section_size));
    for (const VolumePlan::Lining& lining : volume.linings) {
        if (lining.hangs != has_roof) continue;
        roll -= limited(lining.chances[column], 0, 1);
        if (roll >= 0) continue;
        id = lining.ids[column];
        return;
    }
}

void SectionPainter::lay_growth(int column) {
    const ColumnPlan& own = plan_.columns[column];
    const int top = plan_.top[column];
    if (own.growth_top < own_layers_.begin || top > own_layers_.end) return;
    if (own.crown != air_id) {
        const Range canopy = intersection(layers_, {own.rock_top + 1, own.growth_top + 1});
        for (int y = canopy.begin; y < canopy.end; ++y) at(column, y) = own.crown;
        return;
    }
    if (layers_.contains(top) && !is_solid(at(column, top))) return;
    const Range stem = intersection(layers_, {top + 1, own.growth_top + 1});
    for (int y = stem.begin; y < stem.end && !is_solid(at(column, y)); ++y)
        at(column, y) = own.plant;
}

void SectionPainter::draw(const PlacedStamp& placed) {
    const BlockPos foot =
        placed.foot_cell(lod_) - BlockPos{plan_.key.x, 0, plan_.key.z} * section_size;
    const int turns = placed.quarter_turns;
    for (const Stamp::Cell& cell :
         placed.stamp->cells(lod_, {own_layers_.begin - foot.y, own_layers_.end - foot.y})) {
        const BlockPos place = foot + cell.at(turns);
        if (((place.x | place.z) & ~section_mask) != 0) continue;
        const int column = cell_index(place.x, 0, place.z);
        BlockId& id = at(column, place.y);
        const BlockId fresh = cell.ids[turns] == placed.plain ? placed.shaded : cell.ids[turns];
        if (cell.firmness <= design_.firmness[id]) continue;
        if (fresh != air_id || !plan_.columns[column].sealed.contains(place.y)) id = fresh;
    }
}

}  // namespace talus
