#include "audio/acoustics.hpp"

#include <numbers>

#include "world/sound/material.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

constexpr double golden_angle = std::numbers::pi * 0.763932022500210;
constexpr int surveyed_above = 18, surveyed_below = 12;

bool is_foliage(const BlockType& type) {
    return type.style != BlockStyle::opaque && sound_material(*type.desc) == "leaves";
}

bool is_sound_wall(const BlockType& type) {
    return type.is_solid() && !is_foliage(type);
}

double reflectance_of(const BlockType& type) {
    const std::string_view material = sound_material(*type.desc);
    if (material == "cloth" || material == "snow") return 0.1;
    if (material == "wood") return 0.35;
    const bool is_soil =
        material == "dirt" || material == "grass" || material == "sand" || material == "gravel";
    return is_soil ? 0.5 : 1;
}

/// How high liquid stands in a cell.
double liquid_depth_in(const BlockType& type) {
    if (type.liquid) return type.liquid_height();
    return type.holds != air_id ? 0.875 : 0;
}

/// The slab test, for a segment from `from` to `from + way`.
bool segment_crosses(const Bounds& box, Vec3d from, Vec3d way) {
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] == 0) {
            if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return false;
            continue;
        }
        const double a = (box.min[axis] - from[axis]) / way[axis];
        const double b = (box.max[axis] - from[axis]) / way[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter < leave;
}

void count_liquid(LiquidNearby& liquid, Vec3d surface, Vec3d ear, double share) {
    if (liquid.amount == 0 || length(surface - ear) < length(liquid.nearest - ear))
        liquid.nearest = surface;
    liquid.amount += share;
}

}  // namespace

const BlockType* Acoustics::type_at(BlockPos cell) const {
    const BlockId id = world_.reader.peek(cell).value_or(air_id);
    return id == air_id ? nullptr : &world_.blocks.type(id);
}

void Acoustics::walk(Vec3d from, Vec3d to, Visit visit) const {
    const Vec3d way = to - from;
    BlockPos cell = block_at(from), step;
    Vec3d next, across;
    for (int axis = 0; axis < 3; ++axis) {
        step[axis] = way[axis] > 0 ? 1 : -1;
        across[axis] = 1 / std::max(std::abs(way[axis]), 1e-12);
        const double inside = from[axis] - std::floor(from[axis]);
        next[axis] = way[axis] == 0 ? 2 : (way[axis] > 0 ? 1 - inside : inside) * across[axis];
    }
    for (double enter = 0; enter < 1;) {
        const int axis = next.x < next.y ? (next.x < next.z ? 0 : 2) : (next.y < next.z ? 1 : 2);
        const double leave = std::min(next[axis], 1.0);
        const BlockType* type = leave - enter > 1e-9 ? type_at(cell) : nullptr;
        if (type != nullptr && !visit(*type, cell, enter, leave)) return;
        enter = leave;
        cell[axis] += step[axis];
        next[axis] += across[axis];
    }
}

double Acoustics::thickness(Vec3d from, Vec3d to, double enough) const {
    const Vec3d way = to - from;
    const double distance = length(way);
    double blocks = 0;
    bool is_wet = false;
    walk(from, to, [&](const BlockType& type, BlockPos cell, double enter, double leave) {
        const double lowest = from.y + way.y * (way.y > 0 ? enter : leave) - cell.y;
        if (const double depth = liquid_depth_in(type); !is_wet && depth > 0 && lowest < depth) {
            is_wet = true;
            blocks += 1.2;
        }
        if (!type.is_solid()) return blocks < enough;
        const auto is_crossed = [&](const Bounds& box) {
            return segment_crosses(box, from - to_vec3d(cell), way);
        };
        if (type.full_faces == 0b111111) {
            blocks += (leave - enter) * distance * (is_foliage(type) ? 0.05 : 1);
        } else if (std::ranges::any_of(type.selection, is_crossed)) {
            blocks += 0.6;
        }
        return blocks < enough;
    });
    return blocks;
}

/// A sound in a block, as of digging it, comes from the open face that is nearest to the ear.
Vec3d Acoustics::open_side_of(Vec3d source) const {
    const BlockPos cell = block_at(source);
    const auto is_solid = [&](BlockPos at) {
        const BlockType* type = type_at(at);
        return type != nullptr && type->is_solid();
    };
    if (!is_solid(cell)) return source;
    std::optional<Vec3d> best;
    for (int facing = 0; facing < cube_facings; ++facing) {
        const BlockPos beside = cell + normal_of(facing);
        const Vec3d middle = to_vec3d(beside) + Vec3d{0.5, 0.5, 0.5};
        if (!is_solid(beside) && (!best || length(middle - ear_) < length(*best - ear_)))
            best = middle;
    }
    return best.value_or(source);
}

double Acoustics::muffling(Vec3d source) const {
    constexpr double max_trace = 96, opaque = 3, bending = 0.15;
    const Vec3d way = open_side_of(source) - ear_;
    const Vec3d to = ear_ + way * std::min(1.0, max_trace / std::max(length(way), 1.0));
    double blocks = thickness(ear_, to, opaque);

    // Diffraction: the sound may instead come over, or round either side.
    const Vec3d aside = normalised(cross(way, {0, 1, 0.001}));
    const double detour = 2 + 0.15 * length(to - ear_);
    for (const Vec3d side : {normalised(cross(aside, way)), aside, aside * -1}) {
        if (blocks <= bending) break;
        const Vec3d corner = (ear_ + to) * 0.5 + side * detour;
        double other = bending + thickness(ear_, corner, blocks - bending);
        if (other < blocks) other += thickness(corner, to, blocks - other);
        blocks = std::min(blocks, other);
    }
    return 1 - std::pow(0.3, blocks);
}

bool Acoustics::is_roofed(Vec3d point) const {
    bool found = false;
    walk(point, point + Vec3d{0, 96, 0}, [&](const BlockType& type, BlockPos, double, double) {
        found = is_sound_wall(type);
        return !found;
    });
    return found;
}

void Acoustics::survey_room(Soundscape& found) const {
    constexpr int rays = 24;
    constexpr double reach = 40;
    const bool has_roof = is_roofed(ear_);
    int hits = 0;
    for (int i = 0; i < rays; ++i) {
        // A Fibonacci lattice over the upper half of a sphere.
        const double rise = (i + 0.5) / rays, run = std::sqrt(1 - rise * rise);
        const double bearing = i * golden_angle;
        const Vec3d end =
            ear_ + Vec3d{run * std::cos(bearing), rise, run * std::sin(bearing)} * reach;
        const int before = hits;
        walk(ear_, end, [&](const BlockType& type, BlockPos, double enter, double) {
            if (!is_sound_wall(type)) return true;
            ++hits;
            found.room_size += enter * reach;
            found.hardness += reflectance_of(type);
            return false;
        });
        // A cavern may be wider than a ray is long.
        if (hits == before && has_roof && is_roofed(end)) {
            ++hits;
            found.room_size += reach;
            found.hardness += 1;
        }
    }
    found.enclosure = static_cast<double>(hits) / rays;
    found.room_size /= std::max(hits, 1);
    found.hardness /= std::max(hits, 1);
    constexpr double thick_roof = 5;
    if (has_roof && found.hardness > 0.45) {
        const double roof = thickness(ear_, ear_ + Vec3d{0, 96, 0}, thick_roof);
        found.cave = std::clamp((found.enclosure - 0.75) * 5, 0.0, 1.0) *
                     std::clamp((roof - 2) / (thick_roof - 2), 0.0, 1.0);
    }
}

bool Acoustics::survey_column(BlockPos cell, double share, Soundscape& found) const {
    bool is_under_tree = false, is_green = false, has_ground = false, is_open = false;
    for (int left = surveyed_above + surveyed_below; left >= 0; --left, --cell.y) {
        const BlockType* type = type_at(cell);
        has_ground = has_ground || type != nullptr;
        // Only what has open air right above it is heard.
        const bool is_surface = std::exchange(is_open, type == nullptr);
        if (type == nullptr || !is_surface) continue;
        const Vec3d top = to_vec3d(cell) + Vec3d{0.5, 1.2, 0.5};
        const std::string_view material = sound_material(*type->desc);
        if (material == "lava") {
            count_liquid(found.lava, top, ear_, share);
        } else if (type->liquid) {
            count_liquid(type->is_source() ? found.still_water : found.running_water, top, ear_,
                         share);
        } else if (material == "leaves" && type->is_solid()) {
            if (!std::exchange(is_under_tree, true)) found.perches.push_back(top);
        } else if (material == "grass" || material == "leaves") {
            is_green = true;
        }
    }
    found.foliage += is_under_tree ? share : 0;
    found.greenery += is_green ? share : 0;
    return has_ground;
}

void Acoustics::survey_land(Soundscape& found) const {
    constexpr int columns = 160;
    constexpr double radius = 20, share = 1.0 / columns;
    int grounded = 0;
    for (int i = 0; i < columns; ++i) {
        // A sunflower spiral, with more of its points near the middle.
        const double out = radius * std::pow(i * share, 0.75), bearing = i * golden_angle;
        const Vec3d offset{out * std::cos(bearing), surveyed_above, out * std::sin(bearing)};
        if (survey_column(block_at(ear_ + offset), share, found)) ++grounded;
    }
    found.altitude = std::clamp(std::max((ear_.y - 40) / 200, 1 - grounded * share), 0.0, 1.0);
}

Soundscape Acoustics::survey() const {
    Soundscape found;
    const BlockPos cell = block_at(ear_);
    found.is_loaded = world_.reader.peek(cell).has_value();
    if (!found.is_loaded) return found;
    if (const BlockType* type = type_at(cell))
        found.is_submerged = ear_.y - cell.y < liquid_depth_in(*type);
    survey_room(found);
    survey_land(found);
    return found;
}

}  // namespace talus
