#include "entities/entity_search.hpp"

#include "core/error.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

using PlacedVisit = absl::FunctionRef<void(const EntityState&, const Affine&)>;

bool passes(const EntityState& entity, EntityFilter filter) {
    if (filter.only_props) return entity.traits->look && entity.traits->kind == prop_kind;
    return filter.kind.empty() || entity.traits->kind == filter.kind;
}

/// Visits those that belong to no column, on the branches of the quadtree that `enters`.
void search_loose(WorldEntities& entities, absl::FunctionRef<bool(const Bounds&)> enters,
                  EntityFilter filter, PlacedVisit visit) {
    entities.layer.load_world_scope();
    entities.searched.catch_up();
    entities.searched.refit();
    entities.searched.index().search(
        [&](const PropBranch& branch) {
            return enters({to_vec3d(branch.bounds.min), to_vec3d(branch.bounds.max)});
        },
        [&](const PlacedProp& placed) {
            if (!enters(placed.bounds)) return;
            const EntityState* entity = entities.layer.table().peek(static_cast<Entity>(placed.id));
            if (entity != nullptr && passes(*entity, filter)) visit(*entity, placed.transform);
        });
}

Status search_herds(WorldEntities& entities, const Bounds& box, EntityFilter filter,
                    PlacedVisit visit) {
    if (filter.only_props) return {};
    return entities.layer.for_each_herd_near(box, [&](const EntityTable::Herd& herd) {
        for (const auto& [id, entity] : herd) {
            if (passes(**entity, filter))
                visit(**entity, world_affine(entities.layer.table(), **entity));
        }
    });
}

/// Visits every entity whose bounds or position are in a box, and perhaps others.
Status search_box(WorldEntities& entities, const Bounds& box, EntityFilter filter,
                  PlacedVisit visit) {
    search_loose(entities, [&](const Bounds& bounds) { return meet(bounds, box); }, filter, visit);
    return search_herds(entities, box, filter, visit);
}

/// The slab test: how far along a ray it enters a box, in units of its direction.
std::optional<double> entry_into(const Bounds& box, const Ray& ray) {
    double enters = 0;
    double leaves = ray.reach;
    for (int axis = 0; axis < 3; ++axis) {
        const double origin = ray.origin[axis];
        if (ray.direction[axis] == 0) {
            if (origin < box.min[axis] || origin > box.max[axis]) return std::nullopt;
            continue;
        }
        const double low = (box.min[axis] - origin) / ray.direction[axis];
        const double high = (box.max[axis] - origin) / ray.direction[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<double> distance_to_entity(const EntityState& entity, const Affine& place, Ray ray) {
    if (entity.body) return entry_into(bounds_at(entity, place), ray);
    if (!entity.traits->look) return std::nullopt;
    const auto in_model = [&](Vec3d v) {
        const auto& [x, y, z] = place.axes;
        return Vec3d{dot(v, cross(y, z)), dot(v, cross(z, x)), dot(v, cross(x, y))} *
               (1 / place.determinant());
    };
    ray.origin = in_model(ray.origin - place.origin);
    ray.direction = in_model(ray.direction);
    if (!is_finite(ray.origin) || !is_finite(ray.direction)) return std::nullopt;
    return entry_into(look_bounds_of(entity), ray);
}

}  // namespace

std::vector<Entity> all_props(WorldEntities& entities) {
    entities.layer.load_world_scope();
    std::vector<Entity> props;
    for (const auto& [id, entity] : entities.layer.table().all()) {
        if (entity->traits->kind == prop_kind) props.push_back(id);
    }
    sort_oldest_first(props);
    return props;
}

Result<std::vector<Entity>> entities_within(WorldEntities& entities, const Bounds& box,
                                            EntityFilter filter) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::isnan(box.min[axis]) || std::isnan(box.max[axis]))
            return fail("a box must be numbers");
    }
    std::vector<Entity> found;
    const Status read =
        search_box(entities, box, filter, [&](const EntityState& entity, const Affine& place) {
            if (meet(bounds_at(entity, place), box)) found.push_back(entity.id);
        });
    if (!read) return fail(read.error());
    sort_oldest_first(found);
    return found;
}

Result<std::size_t> count_entities(WorldEntities& entities, const Box& box, std::string_view kind) {
    std::size_t count = 0;
    const Status read = search_box(entities, {to_vec3d(box.min), to_vec3d(box.max)}, {kind},
                                   [&](const EntityState& /*entity*/, const Affine& place) {
                                       count += box.contains(block_at(place.origin)) ? 1 : 0;
                                   });
    return read.map([&] { return count; });
}

Result<std::optional<EntityHit>> cast_at_entities(WorldEntities& entities, const Ray& ray,
                                                  EntityFilter filter,
                                                  absl::FunctionRef<bool(Entity)> counts) {
    if (!is_finite(ray.direction) || !is_finite(ray.origin) || !(ray.reach >= 0))
        return fail("a ray must be numbers, and its reach may not be negative");
    Ray unit = ray;
    unit.direction = direction_of(ray.direction);
    if (unit.direction == Vec3d{}) return std::nullopt;
    if (!filter.only_props) unit.reach = std::min(ray.reach, max_travel);

    std::set<std::pair<double, Entity>> hits;
    std::set<Entity> asked;
    const auto test = [&](const EntityState& entity, const Affine& place) {
        if (const auto distance = distance_to_entity(entity, place, unit))
            hits.emplace(*distance, entity.id);
    };
    search_loose(
        entities, [&](const Bounds& bounds) { return entry_into(bounds, unit).has_value(); },
        filter, test);
    // A stretch at a time, so that a near hit reads nothing that is far off.
    const double stretch = filter.only_props ? unit.reach : section_size;
    for (double from = 0, to = 0;; from = to) {
        to = std::min(from + stretch, unit.reach);
        const Vec3d start = unit.origin + unit.direction * from;
        const Vec3d end = unit.origin + unit.direction * to;
        if (const Status read =
                search_herds(entities, merged({start, start}, {end, end}), filter, test);
            !read)
            return fail(read.error());
        for (; !hits.empty() && hits.begin()->first <= to; hits.erase(hits.begin())) {
            const auto [distance, id] = *hits.begin();
            if (asked.insert(id).second && counts(id)) return EntityHit{id, distance};
        }
        if (to == unit.reach) return std::nullopt;
    }
}

}  // namespace talus
