// Entities: a program's view of src/entities.
#include <talus/changes.hpp>
#include <talus/entity.hpp>

#include "core/error.hpp"
#include "entities/entity_search.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Writes a new version of an entity, made from a copy of the old.
Status rewrite_entity(WorldState& world, Entity id,
                      absl::FunctionRef<void(EntityState&, EntityTraits&)> edit) {
    const auto old = existing_entity(world.entities.layer, id);
    if (!old) return fail(old.error());
    return world.edit_entities((*old)->scope(), [&] {
        EntityState entity = **old;
        EntityTraits traits = *entity.traits;
        edit(entity, traits);
        entity.traits = std::make_shared<const EntityTraits>(std::move(traits));
        return write_entity(world.entities.layer, std::move(entity));
    });
}

/// The same for its transform alone, which copies none of its traits.
Status move_entity(WorldState& world, Entity id, const Transform& transform, bool glides) {
    if (!glides && !world.transactions.is_open() && world.entities.move_in_place(id, transform))
        return {};
    const auto old = existing_entity(world.entities.layer, id);
    if (!old) return fail(old.error());
    return world.edit_entities((*old)->scope(), [&]() -> Status {
        const std::int64_t now = world.entities.time().tick;
        EntityState entity = **old;
        if (entity.transform == transform && (glides || entity.moved_in != now)) return {};
        if (entity.moved_in != now) entity.previous = entity.transform;
        entity.moved_in = glides ? now : -1;
        entity.transform = transform;
        return write_entity(world.entities.layer, std::move(entity));
    });
}

/// The same for one trait. It writes nothing if that already has the value.
template <class Value>
Status set_trait(WorldState& world, Entity id, Value EntityTraits::* trait, Value value) {
    const EntityState* old = world.entities.layer.table().peek(id);
    if (old != nullptr && (*old->traits).*trait == value)
        return old->scope() == Scope::local ? Status() : world.check_writable();
    return rewrite_entity(world, id, [&](EntityState& /*state*/, EntityTraits& traits) {
        traits.*trait = std::move(value);
    });
}

/// The number of a clip or a joint of an entity's model.
using PartFinder = Result<int> (PropModel::*)(std::string_view) const;
Result<int> find_part(WorldState& world, Entity id, PartFinder find, std::string_view name) {
    const auto entity = existing_entity(world.entities.layer, id);
    if (!entity) return fail(entity.error());
    const SharedLook& look = (*entity)->traits->look;
    if (!look || !world.entities.looks.model_of(look))
        return fail(ErrorCode::not_found, "entity {} has no model, and so no '{:.100}'",
                    number_of(id), name);
    return (TriangleModel::handle(look->model).*find)(name);
}

Status animate_entity(WorldState& world, Entity id, PartFinder find, std::string_view name,
                      absl::FunctionRef<void(Animator&, int part)> change) {
    const auto part = find_part(world, id, find, name);
    if (!part) return fail(part.error());
    Animator animator = world.entities.layer.table().peek(id)->traits->animator;
    change(animator, *part);
    return set_trait(world, id, &EntityTraits::animator, std::move(animator));
}

Status attach_entity(WorldState& world, Entity id, Entity parent, int joint,
                     const Transform& within) {
    if (parent == Entity::none) return fail("an entity can be attached only to another");
    return rewrite_entity(world, id, [&](EntityState& state, EntityTraits& traits) {
        traits.parent = parent;
        traits.joint = joint;
        state.transform = within;
        state.moved_in = -1;
    });
}

Steering without_use(Steering steering) {
    steering.intent.use.reset();
    return steering;
}

void take_desc(const EntityDesc& desc, EntityLooks& looks, EntityState& entity,
               EntityTraits& traits) {
    if (entity.transform != desc.transform || traits.parent != desc.parent) entity.moved_in = -1;
    entity.transform = desc.transform;
    entity.body = desc.body;
    traits.kind = desc.kind;
    traits.parent = desc.parent;
    traits.scope = desc.scope;
    // A model that could not be read is kept, since its record may yet be mended.
    if (desc.model || !traits.look || !traits.look->is_lost)
        traits.look = desc.model ? looks.of(TriangleModel::of(*desc.model)) : nullptr;
    traits.tint = desc.tint;
    traits.solid = desc.solid;
    traits.steering = without_use(desc.steering);
    traits.data = desc.data;
    traits.stretch = desc.stretch;
    traits.opacity = desc.opacity;
    traits.animator = desc.animator;
    traits.joint = desc.joint;
}

EntityState entity_from(const EntityDesc& desc, EntityLooks& looks) {
    EntityState entity;
    EntityTraits traits;
    take_desc(desc, looks, entity, traits);
    entity.traits = std::make_shared<const EntityTraits>(std::move(traits));
    return entity;
}

EntityDesc desc_of(const EntityState& entity, EntityLooks& looks) {
    const EntityTraits& traits = *entity.traits;
    EntityDesc desc{.kind = traits.kind,
                    .transform = entity.transform,
                    .parent = traits.parent,
                    .scope = traits.scope,
                    .tint = traits.tint,
                    .body = entity.body,
                    .solid = traits.solid,
                    .steering = traits.steering,
                    .data = traits.data,
                    .stretch = traits.stretch,
                    .opacity = traits.opacity,
                    .animator = traits.animator,
                    .joint = traits.joint};
    if (traits.look && looks.model_of(traits.look))
        desc.model = TriangleModel::handle(traits.look->model);
    return desc;
}

}  // namespace

Entities::Entities(World& world) : world_(WorldState::of(world)) {}

Result<Entity> Entities::spawn(const EntityDesc& desc) {
    Entity spawned = Entity::none;
    const Status written = world_->edit_entities(desc.scope, [&]() -> Status {
        const auto id = world_->entities.layer.new_id(desc.scope);
        if (!id) return fail(id.error());
        EntityState entity = entity_from(desc, world_->entities.looks);
        entity.id = spawned = *id;
        return write_entity(world_->entities.layer, std::move(entity));
    });
    return written.map([&] { return spawned; });
}

Status Entities::set(Entity entity, const EntityDesc& desc) {
    return rewrite_entity(*world_, entity, [&](EntityState& state, EntityTraits& traits) {
        take_desc(desc, world_->entities.looks, state, traits);
    });
}

Status Entities::move(Entity entity, const Transform& transform) {
    return move_entity(*world_, entity, transform, false);
}

Status Entities::glide(Entity entity, const Transform& transform) {
    return move_entity(*world_, entity, transform, true);
}

Status Entities::tint(Entity entity, Colour tint) {
    return set_trait(*world_, entity, &EntityTraits::tint, tint);
}

Status Entities::steer(Entity entity, const Steering& steering) {
    return set_trait(*world_, entity, &EntityTraits::steering, without_use(steering));
}

Status Entities::set_data(Entity entity, std::string data) {
    return set_trait(*world_, entity, &EntityTraits::data, std::move(data));
}

Status Entities::attach(Entity entity, Entity parent, const Transform& within) {
    return attach_entity(*world_, entity, parent, -1, within);
}

Status Entities::detach(Entity entity) {
    return rewrite_entity(*world_, entity, [&](EntityState& state, EntityTraits& traits) {
        state.transform = world_transform(world_->entities.layer.table(), state);
        state.moved_in = -1;
        traits.parent = Entity::none;
        traits.joint = -1;
    });
}

Status Entities::remove(Entity entity) {
    const auto old = existing_entity(world_->entities.layer, entity);
    if (!old) return fail(old.error());
    return world_->edit_entities((*old)->scope(), [&] {
        return world_->bodies.erase_grids(entity).map(
            [&] { remove_entity(world_->entities.layer, entity); });
    });
}

Status Entities::play(Entity entity, std::string_view clip, const PlayOptions& options) {
    return animate_entity(
        *world_, entity, &PropModel::find_clip, clip,
        [&](Animator& animator, int part) { animator.play(part, now(), options); });
}

Status Entities::blend(Entity entity, std::string_view clip, const PlayOptions& options) {
    return animate_entity(
        *world_, entity, &PropModel::find_clip, clip,
        [&](Animator& animator, int part) { animator.blend(part, now(), options); });
}

Status Entities::stop(Entity entity, std::string_view clip, double fade) {
    return animate_entity(*world_, entity, &PropModel::find_clip, clip,
                          [&](Animator& animator, int part) { animator.stop(part, now(), fade); });
}

Status Entities::turn_joint(Entity entity, std::string_view joint, const Rotation& rotation,
                            double seconds) {
    return animate_entity(
        *world_, entity, &PropModel::find_joint, joint,
        [&](Animator& animator, int part) { animator.turn(part, rotation, now(), seconds); });
}

Status Entities::attach_to_joint(Entity entity, Entity parent, std::string_view joint,
                                 const Transform& within) {
    const auto part = find_part(*world_, parent, &PropModel::find_joint, joint);
    if (!part) return fail(part.error());
    const EntityState& carrier = *world_->entities.layer.table().peek(parent);
    return attach_entity(*world_, entity, parent, *part, from_joint(carrier, *part, within));
}

Status Entities::stretch(Entity entity, Vec3d factors) {
    return set_trait(*world_, entity, &EntityTraits::stretch, factors);
}

Status Entities::set_opacity(Entity entity, double opacity) {
    return set_trait(*world_, entity, &EntityTraits::opacity, opacity);
}

double Entities::now() const {
    return world_->entities.now();
}

Status Entities::define(const EntityDesc& desc) {
    if (Status sound = check_entity(entity_from(desc, world_->entities.looks)); !sound)
        return sound;
    if (desc.parent != Entity::none) return fail("a kind's pattern cannot have a parent");
    world_->entities.patterns.insert_or_assign(desc.kind, desc);
    return {};
}

Result<EntityDesc> Entities::get(Entity entity) const {
    return existing_entity(world_->entities.layer, entity).map([&](const EntityState* state) {
        return desc_of(*state, world_->entities.looks);
    });
}

Result<std::vector<Entity>> Entities::children(Entity entity) const {
    EntityLayer& layer = world_->entities.layer;
    if (const auto found = existing_entity(layer, entity); !found) return fail(found.error());
    const std::set<Entity>& listed = layer.table().children(entity);
    std::vector<Entity> children(listed.begin(), listed.end());
    sort_oldest_first(children);
    return children;
}

Result<Bounds> Entities::bounds(Entity entity) const {
    return existing_entity(world_->entities.layer, entity).map([&](const EntityState* state) {
        return bounds_at(*state, world_affine(world_->entities.layer.table(), *state));
    });
}

std::vector<Entity> Entities::awake(std::string_view kind) const {
    EntityLayer& layer = world_->entities.layer;
    layer.load_world_scope();
    std::vector<Entity> found;
    for (const auto& [id, entity] : layer.table().all()) {
        if ((kind.empty() || entity->traits->kind == kind) && layer.is_awake(*entity))
            found.push_back(id);
    }
    sort_oldest_first(found);
    return found;
}

Result<std::vector<Entity>> Entities::within(const Bounds& box, std::string_view kind) const {
    return entities_within(world_->entities, box, {kind});
}

Result<std::optional<EntityHit>> Entities::raycast(
    const Ray& ray, const std::function<bool(Entity)>& counts) const {
    return cast_at_entities(world_->entities, ray, {},
                            [&](Entity id) { return !counts || counts(id); });
}

void Entities::set_blend(double blend) {
    world_->entities.set_blend(blend);
}

void Entities::hide(Entity entity, bool is_hidden) {
    world_->entities.drawn.hide(entity, is_hidden);
    if (!world_->transactions.is_open()) world_->entities.place_for_drawing();
}

Result<Transform> Entities::drawn_at(Entity entity) const {
    return existing_entity(world_->entities.layer, entity).map([&](const EntityState* state) {
        const EntityTable& table = world_->entities.layer.table();
        // A joint is known only from its model, which may not have been read yet.
        for (const EntityState* below = state;
             const EntityState* above = table.peek(below->parent()); below = above) {
            if (below->traits->joint >= 0 && above->traits->look)
                world_->entities.looks.model_of(above->traits->look);
        }
        return world_transform(table, *state, world_->entities.time());
    });
}

std::vector<EntityChange> ChangeSet::entities() const {
    std::vector<EntityChange> changes;
    if (!commit_->entities) return changes;
    const auto describe = [&](const SharedEntity& entity) {
        return entity ? std::optional(desc_of(*entity, world_->entities.looks)) : std::nullopt;
    };
    changes.reserve(commit_->entities->writes.size());
    for (const auto& [id, before, after] : commit_->entities->writes)
        changes.push_back({id, describe(before), describe(after)});
    return changes;
}

}  // namespace talus
