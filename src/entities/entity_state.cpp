#include "entities/entity_state.hpp"

#include <bit>
#include <tuple>

#include "core/error.hpp"
#include "physics/character_controller.hpp"

namespace talus {
namespace {

/// As far as a character can get.
bool is_place_for_entity(Vec3d point) {
    return std::abs(point.x) < max_horizontal + 1.0 && std::abs(point.z) < max_horizontal + 1.0 &&
           std::abs(point.y) <= max_vertical + 4096;
}

Status check_steering(const Steering& steering) {
    const Intent& intent = steering.intent;
    if (steering.mode <= Steering::flee && is_between(steering.range, 0, 1024) &&
        is_between(steering.pause, 0, 3600) &&
        is_place_for_entity(steering.place.value_or(Vec3d{})) &&
        is_between(intent.forward, -1, 1) && is_between(intent.right, -1, 1) &&
        is_between(intent.yaw, -1e9, 1e9) && is_between(intent.pitch, -1e9, 1e9))
        return {};
    return fail(
        "steering needs a range up to 1024, a pause up to 3600, a place in the world, and an "
        "intent whose `forward` and `right` are from -1 to 1");
}

Status check_entity_body(const Character& body, const Steering& steering) {
    if (body.gait > Gait::ghost || !(length(body.velocity) <= 1e6))
        return fail("a body's gait or velocity makes no sense");
    if (steering.mode != Steering::manual &&
        (std::max(body.width, body.height) > 8 || body.jump_height > 64))
        return fail("a body that finds routes may be up to 8 blocks in size, and jump at most 64");
    return check_character(body);
}

Status check_appearance(const EntityTraits& traits) {
    const auto [x, y, z] = traits.stretch;
    if (!is_between(x, 1e-4, 1e4) || !is_between(y, 1e-4, 1e4) || !is_between(z, 1e-4, 1e4))
        return fail("an entity's stretch must be from 0.0001 to 10000 along each axis");
    if (!is_between(traits.opacity, 0, 1))
        return fail("an entity's opacity is {}, and must be from 0 to 1", traits.opacity);
    if (traits.joint < -1 || (traits.joint >= 0 && traits.parent == Entity::none))
        return fail("an entity can be on joint {} only of a parent that has it", traits.joint);
    return traits.animator.check();
}

Status check_entity_grid(const EntityState& entity) {
    const Box& box = entity.traits->grid_box;
    constexpr Box limits = grown({}, EntityState::max_grid_side + 1);
    if (!limits.contains(box.min) || !limits.contains(box.max))
        return fail("a block body is too large");
    if (entity.body || entity.scope() != Scope::column)
        return fail("a block body cannot have a character's body, and its scope is a column");
    return {};
}

}  // namespace

bool operator==(const Steering& a, const Steering& b) {
    const auto tie = [](const Steering& s) {
        const Intent& i = s.intent;
        return std::tie(s.mode, s.target, s.place, s.range, s.pause, i.forward, i.right, i.yaw,
                        i.pitch, i.jump, i.sneak, i.sprint);
    };
    return tie(a) == tie(b);
}

void sort_oldest_first(std::vector<Entity>& entities) {
    std::ranges::sort(entities, {}, [](Entity id) { return std::rotl(number_of(id), 1); });
}

Status check_entity_kind(std::string_view kind) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-.:/";
    if (!kind.empty() && kind.size() <= 128 &&
        kind.find_first_not_of(allowed) == std::string_view::npos)
        return {};
    return fail("an entity's kind must be 1 to 128 lower-case letters, digits and _-.:/");
}

Status check_entity_transform(const EntityState& entity) {
    const auto& [position, rotation, scale] = entity.transform;
    if (!is_finite(position)) return fail("an entity must lie in or near the world");
    if (entity.parent() == Entity::none && (entity.scope() == Scope::column || entity.body) &&
        !is_place_for_entity(position))
        return fail(ErrorCode::outside_world,
                    "an entity of a column, or with a body, must lie in the world");
    const auto [x, y, z, w] = rotation;
    if (!is_between(x * x + y * y + z * z + w * w, 1e-300, 1e300))
        return fail("an entity's rotation must be numbers that are not all 0");
    if (!is_between(scale, 1e-4, 1e4))
        return fail("an entity's scale is {}, and must be from 0.0001 to 10000", scale);
    return {};
}

Status check_entity(const EntityState& entity) {
    const EntityTraits& traits = *entity.traits;
    if (Status sound = check_entity_kind(traits.kind); !sound) return sound;
    if (traits.scope > Scope::local) return fail("there is no such scope for an entity");
    if (traits.kind == prop_kind && traits.scope == Scope::column)
        return fail("a prop never sleeps, so its scope cannot be a column");
    if (Status sound = check_entity_transform(entity); !sound) return sound;
    if (Status sound = check_steering(traits.steering); !sound) return sound;
    if (Status sound = check_appearance(traits); !sound) return sound;
    if (traits.data.size() > EntityState::max_data_bytes) {
        return fail(ErrorCode::too_large,
                    "an entity may carry up to {} bytes of data, and that is {}",
                    EntityState::max_data_bytes, traits.data.size());
    }
    if (traits.grid != 0) return check_entity_grid(entity);
    return entity.body ? check_entity_body(*entity.body, traits.steering) : Status();
}

}  // namespace talus
