// An entity as an immutable value.
#pragma once

#include <map>
#include <memory>
#include <talus/entity.hpp>

#include "core/coords.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

inline constexpr std::string_view prop_kind = "prop";

/// A model, as entities refer to it. EntityLooks makes these, and fills in what is not known yet.
struct EntityLook {
    std::uint64_t hash = 0;  ///< Names its record. It is 0 while only local entities have had it.
    Bounds bounds = {};
    std::shared_ptr<const TriangleModel> model = {};  ///< Null until it has been read.
    bool is_lost = false;
    std::int64_t session_uses = 0;
};
using SharedLook = std::shared_ptr<EntityLook>;

/// The part of an entity that ticks leave alone, so that its versions can share it.
struct EntityTraits {
    std::string kind = {}, data = {};
    Scope scope = Scope::column;
    Entity parent = Entity::none;
    SharedLook look = {};
    Colour tint = {255, 255, 255};
    bool solid = false;
    Steering steering = {};
    Vec3d stretch = {1, 1, 1};
    double opacity = 1;
    Animator animator = {};
    std::int32_t joint = -1;
    /// Of a block body: the version of its grid, which is 0 for any other entity, and the cells
    /// around its blocks.
    std::uint64_t grid = 0;
    Box grid_box = {};
    /// What a later program has stored, by tag. It is written back as it is.
    std::map<std::uint8_t, std::string> unknown_components = {};
};

struct EntityState {
    /// It is set in the ids of local entities, so that a replica's never meet its owner's.
    static constexpr std::uint64_t local_bit = std::uint64_t{1} << 63;
    static constexpr std::uint64_t max_id = local_bit - 1;
    static constexpr int max_depth = 64;
    static constexpr int max_grid_side = 128;
    static constexpr std::size_t max_data_bytes = 64 << 10;

    Entity id = Entity::none;
    std::shared_ptr<const EntityTraits> traits = {};
    Transform transform = {};
    std::optional<Character> body = {};

    // The rest is not encoded.

    /// In `Scope::column`, where it is saved: under its root, the ancestor that has no parent.
    NodeKey column = {};
    std::int64_t moved_in = -1;  ///< The tick in which it glided from `previous`.
    Transform previous = {};

    [[nodiscard]] Scope scope() const { return traits->scope; }
    [[nodiscard]] Entity parent() const { return traits->parent; }
    [[nodiscard]] bool is_saved() const { return scope() <= Scope::world; }
    [[nodiscard]] bool has_free_body() const { return body && parent() == Entity::none; }
};

using SharedEntity = std::shared_ptr<const EntityState>;

struct EntityWrite {
    Entity id = Entity::none;
    SharedEntity before, after;  ///< Null where it did not exist.
};

/// What one transaction did to the entities that are not local.
struct EntityChanges {
    std::vector<EntityWrite> writes;    ///< One for each entity.
    std::vector<SharedLook> new_looks;  ///< Those that a replica may lack.
    std::int64_t tick = 0;              ///< What moved in this one is interpolated.
    std::size_t bytes = 0;
};

constexpr std::uint64_t number_of(Entity entity) {
    return static_cast<std::uint64_t>(entity);
}
void sort_oldest_first(std::vector<Entity>& entities);

[[nodiscard]] Status check_entity_kind(std::string_view kind);
/// Checks all that does not depend on other entities, but for its id.
[[nodiscard]] Status check_entity(const EntityState& entity);
/// The same for its transform alone.
[[nodiscard]] Status check_entity_transform(const EntityState& entity);

}  // namespace talus
