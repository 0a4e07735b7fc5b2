#include "physics/footing.hpp"

#include "physics/bounds.hpp"

namespace talus {
namespace {

/// A floor this near under a liquid's top, or a hold on a ladder, is stood on instead.
constexpr double wading_depth = 0.5;

bool is_deep_liquid(const BlockType& type) {
    return type.liquid_height() > 0.5;
}

bool overhangs_sideways(const Bounds& extent) {
    return std::min(extent.min.x, extent.min.z) < 0 || std::max(extent.max.x, extent.max.z) > 1;
}

}  // namespace

Footing::Footing(BlockReader& reader, const BlockRegistry& blocks, const Character& walker,
                 const RouteDesc& desc)
    : cells_(reader),
      blocks_(blocks),
      desc_(desc),
      width_(ceil_to_int(walker.width - contact_skin)),
      margin_((width_ - walker.width) / 2 + contact_skin),
      height_(walker.height),
      step_height_(walker.step_height),
      jump_height_(std::max(walker.step_height, walker.jump_height - 0.1)),
      extent_(blocks.collision_extent()),
      overhang_(overhangs_sideways(extent_) ? 1 : 0) {
    desc_.climbs = desc.climbs && walker.climbing_speed > 0;
}

inline Footing::Fill Footing::fill_of(BlockId id) {
    auto& [known, fill] = fills_[id % fills_.size()];
    if (known == id) return fill;
    const BlockType& type = blocks_.type(id);
    known = id;
    fill = Fill::detailed;
    if (type.route_cost != 1 || type.climbable || type.toggled) return fill;
    if (!type.is_solid()) fill = is_deep_liquid(type) ? Fill::liquid : Fill::open;
    if (type.collision.size() == 1 && type.collision[0] == unit_cube) fill = Fill::whole;
    return fill;
}

Footing::Shaft Footing::shaft_at(const Foothold& place, double lowest) const {
    return {place.x,           place.z, place.x + width_, place.z + width_, place.y,
            place.y + height_, lowest};
}

double Footing::top_within(const Shaft& shaft, BlockPos cell, const BlockType& type) const {
    const Vec3d inset{margin_ + shaft.inset_x, 0, margin_ + shaft.inset_z};
    const Bounds body{to_vec3d({shaft.x - cell.x, 0, shaft.z - cell.z}) + inset,
                      to_vec3d({shaft.x_end - cell.x, 0, shaft.z_end - cell.z}) - inset};
    double top = bottomless;
    for (const Bounds& box : type.collision) {
        if (overlap_in_plan(box, body) && cell.y + box.min.y < shaft.head - contact_skin)
            top = std::max(top, cell.y + box.max.y);
    }
    return top;
}

/// `above` is the highest support in the layers over this block.
void Footing::probe_block(const Shaft& shaft, BlockPos cell, const BlockType& type, double above,
                          Probe& found) {
    const BlockType* met = &type;
    double top = top_within(shaft, cell, type);
    if (type.toggled && desc_.opens_doors) {
        has_seen_doors_ = true;
        const BlockType& other = blocks_.type(*type.toggled);
        const double other_top = top_within(shaft, cell, other);
        const double passable = shaft.feet + shaft.stride + height_tolerance;
        if (top > passable && other_top <= passable) {
            met = &other;
            top = other_top;
            found.door = cell;
        }
    }
    found.solid = std::max(found.solid, top);

    const bool is_passed = cell.x >= shaft.x && cell.x < shaft.x_end && cell.z >= shaft.z &&
                           cell.z < shaft.z_end && cell.y + 1 > above &&
                           cell.y < shaft.head - contact_skin;
    if (is_passed || top > above) {
        found.cost = std::max({found.cost, met->route_cost, blocks_.type(met->holds).route_cost});
    }
    const double hold = std::min(cell.y + 1.0, shaft.feet);
    if (!is_passed || cell.y >= shaft.feet - height_tolerance || hold <= found.soft) return;
    if (is_deep_liquid(*met) || (met->climbable && desc_.climbs)) {
        found.soft = hold;
        found.soft_support = is_deep_liquid(*met) ? SupportKind::liquid : SupportKind::ladder;
    }
}

[[gnu::always_inline]] inline void Footing::probe_layer(const Shaft& shaft, int y, Probe& found) {
    const double above = std::max(found.solid, found.soft);
    for (int z = shaft.z - overhang_; z < shaft.z_end + overhang_; ++z) {
        for (int x = shaft.x - overhang_; x < shaft.x_end + overhang_; ++x) {
            const BlockId id = cells_.get({x, y, z});
            const Fill fill = id == air_id ? Fill::open : fill_of(id);
            if (fill == Fill::open) continue;
            if (fill == Fill::detailed) {
                found.is_plain = false;
                probe_block(shaft, {x, y, z}, blocks_.type(id), above, found);
                continue;
            }
            if (x < shaft.x || x >= shaft.x_end || z < shaft.z || z >= shaft.z_end) continue;
            if (fill == Fill::whole && y < shaft.head - contact_skin) {
                found.solid = std::max(found.solid, y + 1.0);
            } else if (y < shaft.feet - height_tolerance && found.soft == bottomless) {
                found.soft = std::min(y + 1.0, shaft.feet);
                found.soft_support = SupportKind::liquid;
            }
        }
    }
}

Footing::Probe Footing::probe(const Shaft& shaft) {
    Probe found;
    int y = ceil_to_int(shaft.head - contact_skin - extent_.min.y) - 1;
    // Most shafts are one cell wide, and have nothing in them down to a whole cube.
    if (shaft.x_end - shaft.x + shaft.z_end - shaft.z == 2 && overhang_ == 0 &&
        extent_.min.y == 0) {
        for (const int last = ceil_to_int(shaft.lowest - height_tolerance - extent_.max.y);
             y >= last; --y) {
            const Fill fill = fill_of(cells_.get({shaft.x, y, shaft.z}));
            if (fill == Fill::whole) return {.solid = y + 1.0};
            if (fill != Fill::open) break;
        }
    }
    // The scan ends where no box of a lower block could reach above what has been found.
    for (;; --y) {
        const double reach = y + extent_.max.y;
        if (reach <= found.solid || reach < found.soft - wading_depth ||
            reach < shaft.lowest - height_tolerance)
            return found;
        probe_layer(shaft, y, found);
    }
}

std::optional<Footing::Probe> Footing::surmount(Shaft& shaft, double limit) {
    const double highest = shaft.feet + limit + height_tolerance;
    for (bool is_plain = true;;) {
        Probe found = probe(shaft);
        is_plain = found.is_plain = is_plain && found.is_plain;
        if (found.solid <= shaft.feet + height_tolerance) return found;
        if (found.solid > highest) return std::nullopt;
        shaft.feet = found.solid;
        shaft.head = found.solid + height_;
    }
}

std::optional<Foothold> Footing::land(const Shaft& shaft, const Probe& found) {
    const bool is_on_floor = found.solid >= found.soft - wading_depth;
    const Foothold place{shaft.x,
                         shaft.z,
                         is_on_floor ? found.solid : found.soft,
                         is_on_floor ? SupportKind::floor : found.soft_support,
                         found.is_plain,
                         found.cost};
    if (found.solid > shaft.feet + height_tolerance || place.y < shaft.lowest - height_tolerance ||
        std::isinf(place.cost) || (place.support == SupportKind::liquid && !desc_.swims))
        return std::nullopt;
    if (place.is_plain && place.y == floor_to_int(place.y)) {
        memo_for(place.x, place.z) = {place.x, place.z, static_cast<std::int16_t>(place.y),
                                      place.support};
    }
    return place;
}

inline std::optional<Foothold> Footing::recall(int x, int z, double y) {
    const KnownPlace& known = memo_for(x, z);
    if (known.x != x || known.z != z || known.y != y || known.support == SupportKind::none)
        return std::nullopt;
    return Foothold{x, z, y, known.support, true};
}

double Footing::rise_limit(const Foothold& from) const {
    // Nobody jumps from a ladder, but the last pull clears a carpet.
    return from.support == SupportKind::ladder ? 0.1 : jump_height_;
}

std::optional<Footing::Move> Footing::walk(const Foothold& from, int dx, int dz) {
    if (!from.is_plain) return walk_among_boxes(from, dx, dz);
    // Among whole cubes, nothing can lie between two places that are both clear.
    if (const auto known = recall(from.x + dx, from.z + dz, from.y))
        return Move{*known, std::nullopt};
    if (const auto step =
            jump_height_ >= 1 ? recall(from.x + dx, from.z + dz, from.y + 1) : std::nullopt;
        step && step->support == SupportKind::floor)
        return rise_to(from, *step, dx, dz);
    Shaft shaft = shaft_at({from.x + dx, from.z + dz, from.y}, from.y - desc_.drop);
    shaft.stride = step_height_;
    const std::optional<Probe> found = surmount(shaft, jump_height_);
    if (!found) return std::nullopt;
    if (!found->is_plain) return walk_among_boxes(from, dx, dz);
    const std::optional<Foothold> to = land(shaft, *found);
    if (!to) return std::nullopt;
    return shaft.feet > from.y ? rise_to(from, *to, dx, dz) : Move{*to, std::nullopt};
}

std::optional<Footing::Move> Footing::rise_to(const Foothold& from, const Foothold& to, int dx,
                                              int dz) {
    Shaft headroom = shaft_at(from, from.y + height_);
    headroom.head = to.y + height_;
    const Probe over = probe(headroom);
    if (!over.is_plain) return walk_among_boxes(from, dx, dz);
    if (over.solid > from.y + height_tolerance) return std::nullopt;
    return Move{to, std::nullopt};
}

std::optional<Footing::Move> Footing::walk_among_boxes(const Foothold& from, int dx, int dz) {
    Shaft corridor = shaft_at(from, from.y);
    (dx < 0 ? corridor.x : corridor.x_end) += dx;
    (dz < 0 ? corridor.z : corridor.z_end) += dz;
    corridor.stride = std::min(step_height_, rise_limit(from));
    const std::optional<Probe> passage = surmount(corridor, rise_limit(from));
    if (!passage) return std::nullopt;

    const Shaft shaft = shaft_at({from.x + dx, from.z + dz, corridor.feet}, from.y - desc_.drop);
    const std::optional<Foothold> to = land(shaft, probe(shaft));
    if (!to) return std::nullopt;
    // A walker jumps only for a place that is higher, so it takes no hurdles.
    const double stepped = from.y + step_height_ + height_tolerance;
    if (corridor.feet > stepped && to->y <= stepped) return std::nullopt;
    if (has_gap(from, *to, corridor)) return std::nullopt;
    return Move{*to, passage->door};
}

bool Footing::has_gap(const Foothold& from, const Foothold& to, Shaft corridor) {
    if (to.support != SupportKind::floor || from.support == SupportKind::liquid) return false;
    // Narrowed, the corridor is the body as it is half way.
    (from.x != to.x ? corridor.inset_x : corridor.inset_z) = 0.5;
    corridor.lowest = std::max(std::min(from.y, to.y) - step_height_, to.y - jump_height_);
    return probe(corridor).solid < corridor.lowest - height_tolerance;
}

std::optional<Foothold> Footing::cross(const Foothold& from, int dx, int dz, bool are_sides_plain) {
    const std::optional<Foothold> to = stand({from.x + dx, from.z + dz, from.y});
    if (!to || to->support == SupportKind::ladder || from.support == SupportKind::ladder)
        return std::nullopt;
    if (from.is_plain && to->is_plain && are_sides_plain) return to;
    Shaft square = shaft_at(from, from.y);
    (dx < 0 ? square.x : square.x_end) += dx;
    (dz < 0 ? square.z : square.z_end) += dz;
    const Probe found = probe(square);
    return found.solid <= from.y + height_tolerance && !found.door ? to : std::nullopt;
}

bool Footing::has_ladder(const Foothold& place, int y) {
    bool found = false;
    for_each_cell(
        {{place.x, y, place.z}, {place.x + width_, y + 1, place.z + width_}}, [&](BlockPos cell) {
            const BlockType& type = blocks_.type(cells_.get(cell));
            const bool opens = desc_.opens_doors && type.toggled && type.is_solid();
            found = found || type.climbable || (opens && blocks_.type(*type.toggled).climbable);
        });
    return found;
}

std::optional<Footing::Move> Footing::climb(const Foothold& from, int dy) {
    if (from.is_plain || !desc_.climbs) return std::nullopt;
    const int y = dy > 0 ? floor_to_int(from.y + height_tolerance) + 1
                         : ceil_to_int(from.y - height_tolerance) - 1;
    // Going down, a hatch may lie between the feet and the ladder's top.
    if (!has_ladder(from, y - 1) && (dy > 0 || !has_ladder(from, y))) return std::nullopt;

    Shaft shaft = shaft_at({from.x, from.z, 1.0 * y}, from.y - std::max(desc_.drop, 1.0));
    if (dy > 0) {
        Shaft passage = shaft;
        passage.feet = from.y;
        const Probe over = probe(passage);
        if (over.solid > from.y + height_tolerance) return std::nullopt;
        const std::optional<Foothold> to = stand({from.x, from.z, 1.0 * y});
        return to ? std::optional(Move{*to, over.door}) : std::nullopt;
    }
    const Probe found = probe(shaft);
    // The ladder's foot may be a slab or a carpet.
    shaft.feet = std::max(shaft.feet, found.solid);
    const std::optional<Foothold> to = land(shaft, found);
    if (!to || to->y > from.y - height_tolerance) return std::nullopt;
    return Move{*to, found.door};
}

Foothold Footing::place_at(Vec3d feet) const {
    const double inset = (width_ - 1) / 2.0;
    const BlockPos cell = block_at({feet.x - inset, 0, feet.z - inset});
    return {cell.x, cell.z, feet.y};
}

Vec3d Footing::feet_at(const Foothold& place) const {
    return {place.x + width_ / 2.0, place.y, place.z + width_ / 2.0};
}

std::optional<Foothold> Footing::stand(const Foothold& place) {
    if (const auto known = recall(place.x, place.z, place.y)) return known;
    // Nobody stands a block over or under a plain floor.
    const KnownPlace& other = memo_for(place.x, place.z);
    if (other.x == place.x && other.z == place.z && other.support == SupportKind::floor &&
        std::abs(other.y - place.y) == 1)
        return std::nullopt;
    const Shaft shaft = shaft_at(place, place.y);
    return land(shaft, probe(shaft));
}

Foothold Footing::place_under(Vec3d feet) {
    constexpr int furthest = 8;
    // A swimmer's place is at the surface.
    for (int i = 0; i < furthest; ++i) {
        const BlockPos cell = block_at(feet + Vec3d{0, 0.05, 0});
        const BlockType& type = blocks_.type(cells_.get(cell));
        const bool is_wading = type.is_solid() && feet.y - cell.y >= 1 - wading_depth;
        if (!is_deep_liquid(type) || is_wading) break;
        feet.y = cell.y + 1;
    }
    const auto settle = [&](Vec3d at, double rise, double fall) -> std::optional<Foothold> {
        Shaft shaft = shaft_at(place_at(at), at.y - fall);
        const std::optional<Probe> found = surmount(shaft, rise);
        const std::optional<Foothold> place = found ? land(shaft, *found) : std::nullopt;
        if (!place || place->support != SupportKind::ladder) return place;
        // Places on a ladder are at whole heights, so that routes meet at them.
        const std::optional<Foothold> rung = stand({place->x, place->z, std::floor(place->y)});
        return rung ? rung : stand({place->x, place->z, std::ceil(place->y)});
    };
    // The feet may be on the lower step of stairs, or be a goal that is given inside a slab.
    if (const auto place = settle(feet, 0.55, 0.45)) return *place;
    // The walker may stand on an edge with its middle over the drop, or lean on a fence.
    for (const double dz : {0.0, -0.45, 0.45}) {
        for (const double dx : {0.0, -0.45, 0.45}) {
            if (const auto place = settle(feet + Vec3d{dx, 0, dz}, 0.05, 0.45)) return *place;
        }
    }
    if (const auto place = settle(feet, 0.05, furthest)) return *place;
    Foothold place = place_at(feet);
    place.y = std::floor(2 * feet.y + 0.1) / 2;
    return place;
}

}  // namespace talus
