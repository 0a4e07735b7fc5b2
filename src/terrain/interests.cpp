#include "terrain/interests.hpp"

namespace talus {
namespace {

/// An area reaches this much further than its radius, and is planned again when that is used up.
constexpr double interest_slack = 8;
/// Columns are kept this much further still, so that pacing to and fro loads nothing twice.
constexpr double interest_hysteresis = 16;

}  // namespace

Interests::Id Interests::add(Vec3d position, double radius, double half_height) {
    areas_.emplace(++last_id_, Area{position, radius, half_height});
    moved_.push_back(last_id_);
    return last_id_;
}

void Interests::move(Id id, Vec3d position) {
    Area& area = areas_.at(id);
    if (length(position - area.centre) <= interest_slack) return;
    area.centre = position;
    if (!std::exchange(area.has_moved, true)) moved_.push_back(id);
}

void Interests::remove(Id id) {
    const auto area = areas_.find(id);
    for (const auto& [key, slot] : area->second.columns) {
        claim(id, *slot, {});
        terrain_.columns().unpin(*slot);
    }
    if (area->second.has_moved) std::erase(moved_, id);
    areas_.erase(area);
}

bool Interests::is_loaded(Id id) const {
    const Area& area = areas_.at(id);
    return !area.has_moved && std::ranges::all_of(area.columns, [&](const auto& column) {
        return column.second->is_true(area.sections);
    });
}

void Interests::claim(Id id, ColumnSlot& slot, Range sections) {
    auto& claims = claims_[slot.key];
    const bool was_missing = !claims.empty() && !slot.is_made(slot.of_interest);
    if (const auto* own = std::ranges::find(claims, id, &Claim::id); own != claims.end())
        claims.erase(own);
    if (!sections.empty()) claims.push_back({id, sections});
    slot.of_interest = {};
    for (const Claim& other : claims)
        slot.of_interest = enclosing(slot.of_interest, other.sections);
    if (claims.empty()) {
        claims_.erase(slot.key);
    } else if (slot.job != no_ticket ? !sections.empty()
                                     : !was_missing && !slot.is_made(slot.of_interest)) {
        // A job that is under way was asked for other sections, and may make fewer than are there.
        missing_.push_back(slot.key);
    }
}

void Interests::replan(Id id, Area& area) {
    area.has_moved = false;
    const double reach = area.radius + interest_slack;
    const Vec3d half{reach, area.half_height + interest_slack, reach};
    const Box around = coarsened(
        Box::spanning(block_at(area.centre - half), block_at(area.centre + half)), section_shift);
    const Range sections{around.min.y, around.max.y};
    const bool has_new_heights = std::exchange(area.sections, sections) != sections;

    absl::erase_if(area.columns, [&](const auto& column) {
        const auto [key, slot] = column;
        const bool is_left = horizontal_distance(key, area.centre) > reach + interest_hysteresis;
        if (is_left || has_new_heights) claim(id, *slot, is_left ? Range{} : sections);
        if (is_left) terrain_.columns().unpin(*slot);
        return is_left;
    });

    std::vector<std::pair<double, NodeKey>> reached;
    for (int z = around.min.z; z < around.max.z; ++z) {
        for (int x = around.min.x; x < around.max.x; ++x) {
            const NodeKey key{0, x, z};
            const double distance = horizontal_distance(key, area.centre);
            if (distance <= reach && !area.columns.contains(key))
                reached.emplace_back(distance, key);
        }
    }
    std::ranges::sort(reached);
    for (const auto& [distance, key] : reached) {
        ColumnSlot& slot = terrain_.columns().pin(key);
        area.columns[key] = &slot;
        claim(id, slot, sections);
    }
}

std::vector<std::unique_ptr<Job>> Interests::plan(std::size_t limit) {
    for (const Id id : std::exchange(moved_, {})) replan(id, areas_.at(id));
    std::vector<std::unique_ptr<Job>> jobs;
    std::erase_if(missing_, [&](NodeKey key) {
        if (!claims_.contains(key)) return true;
        ColumnSlot& slot = *terrain_.columns().find(key);
        if (slot.job != no_ticket) return false;
        if (slot.is_made(slot.of_interest)) return true;
        if (jobs.size() < limit && terrain_.can_load(key)) jobs.push_back(terrain_.load(slot));
        return false;
    });
    return jobs;
}

}  // namespace talus
