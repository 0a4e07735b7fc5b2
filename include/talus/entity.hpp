// Entities: creatures, items and other things that live in a world, and are saved with their place.
//
//     talus::Entities entities(world);
//     const talus::Entity sheep = must(entities.spawn({
//         .kind = "farm:sheep",
//         .transform = {.position = {9, 64, 9}},
//         .model = sheep_model,
//         .body = talus::Character{.width = 0.9, .height = 1.2, .walking_speed = 1.5},
//         .steering = {.mode = talus::Steering::wander},
//     }));
//     // In each frame:
//     for (int due = clock.advance(frame_seconds); due > 0; --due) must(world.tick());
//     entities.set_blend(clock.blend());
//     must(world.update(camera));
//
// An entity is awake while an Interest or a camera keeps its blocks loaded, and only then is it
// drawn and moved by `World::tick`; its Scope may say otherwise. Every call here reaches sleeping
// ones too, by reading the disk. Writes are part of an open transaction, and of its change set, but
// are never steps of undo. Use these on the world's thread.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <talus/character.hpp>
#include <talus/prop_model.hpp>
#include <talus/transform.hpp>
#include <vector>

namespace talus {

/// Where an entity is kept. Only those of a column ever sleep.
enum class Scope : std::uint8_t {
    column,   ///< It is saved and loaded with the blocks around it.
    world,    ///< It is saved, and drawn at any distance. All of these are loaded together.
    session,  ///< It is in change sets but is not saved, as for a player's figure.
    local,    ///< It is in neither, as for an effect. A world that is read-only may have these.
};

/// What a body does by itself. It finds routes as `find_route` does, and opens no doors.
struct Steering {
    enum Mode : std::uint8_t {
        manual,  ///< It does what `intent` says.
        wander,  ///< It strolls within `range` of its mark, or with no mark from place to place.
        follow,  ///< It walks until it is within `range` of its mark.
        flee,    ///< It runs until it is `range` from its mark.
    };
    Mode mode = manual;
    /// Its mark is `target` while that is awake, and otherwise `place`.
    Entity target = Entity::none;
    std::optional<Vec3d> place = {};
    double range = 8;    ///< From 0 to 1,024.
    double pause = 4;    ///< The mean seconds that a wanderer rests between walks, up to 3,600.
    Intent intent = {};  ///< Without its `use`.

    friend bool operator==(const Steering& a, const Steering& b);
};

struct EntityDesc {
    /// The game's name for it: 1 to 128 lower-case letters, digits and `_-.:/`.
    std::string kind = {};
    Transform transform = {};  ///< Within its parent.
    /// Up to 64 deep. One that is saved needs a parent of its own scope, and only a local one may
    /// have a local parent.
    Entity parent = Entity::none;
    Scope scope = Scope::column;  ///< It never changes.

    std::optional<PropModel> model = {};  ///< Steering turns its +z to face the way that it goes.
    Colour tint = {255, 255, 255};        ///< Multiplies the model's colours. Alpha is ignored.

    /// It falls, swims and stops at blocks, unless it has a parent. Its position is the
    /// transform's, and it is neither turned nor scaled.
    std::optional<Character> body = {};
    bool solid = false;  ///< Solid bodies also stop each other.
    Steering steering = {};

    std::string data = {};  ///< The game's own bytes, up to 64 KiB.

    Vec3d stretch = {1, 1, 1};  ///< Scales the model alone, along its axes, by 0.0001 to 10,000.
    double opacity = 1;         ///< Of the model and its shadow, from 0 to 1.
    Animator animator = {};     ///< What the model plays, on the clock of `Entities::now`.
    /// The joint of its parent's model that carries it, or -1. Its transform is then where it is
    /// while that model is at rest, which is also where boxes and rays find it.
    int joint = -1;
};

struct EntityHit {
    Entity entity = Entity::none;
    double distance = 0;
};

/// What a change set did to one entity.
struct EntityChange {
    Entity entity = Entity::none;
    std::optional<EntityDesc> before = {}, after = {};  ///< Empty where it did not exist.
};

/// A view of one world's entities, which costs nothing to make. It may outlive the world.
class Entities {
public:
    /// How far an entity of a column may reach, with its model and all that is attached to it.
    static constexpr int max_reach = 256;

    explicit Entities(World& world);
    // Moving copies, so that it is never left empty.
    Entities(const Entities&) = default;
    Entities& operator=(const Entities&) = default;

    // These fail, and change nothing, on an entity that has gone or a value that is out of range.

    [[nodiscard]] Result<Entity> spawn(const EntityDesc& desc);
    /// Changes anything about it but its scope. Start from what `get` gives.
    [[nodiscard]] Status set(Entity entity, const EntityDesc& desc);
    /// It is drawn there at once.
    [[nodiscard]] Status move(Entity entity, const Transform& transform);
    /// It is drawn on its way there until the next tick. Call it after each `World::tick`.
    [[nodiscard]] Status glide(Entity entity, const Transform& transform);
    [[nodiscard]] Status tint(Entity entity, Colour tint);
    [[nodiscard]] Status steer(Entity entity, const Steering& steering);
    [[nodiscard]] Status set_data(Entity entity, std::string data);
    /// From now on it moves, sleeps and is removed with `parent`.
    [[nodiscard]] Status attach(Entity entity, Entity parent, const Transform& within = {});
    /// It stays where it is in the world.
    [[nodiscard]] Status detach(Entity entity);
    /// With all that is attached to it.
    [[nodiscard]] Status remove(Entity entity);

    // Animation. Clips and joints go by their names in the model, and the calls are those of
    // Animator. One that changes nothing writes nothing, so it may be made in every tick.

    [[nodiscard]] Status play(Entity entity, std::string_view clip,
                              const PlayOptions& options = {});
    [[nodiscard]] Status blend(Entity entity, std::string_view clip,
                               const PlayOptions& options = {});
    [[nodiscard]] Status stop(Entity entity, std::string_view clip, double fade = 0.2);
    [[nodiscard]] Status turn_joint(Entity entity, std::string_view joint, const Rotation& rotation,
                                    double seconds = 0.05);
    /// As `attach`, and it follows that joint's position and rotation too.
    [[nodiscard]] Status attach_to_joint(Entity entity, Entity parent, std::string_view joint,
                                         const Transform& within = {});
    [[nodiscard]] Status stretch(Entity entity, Vec3d factors);
    [[nodiscard]] Status set_opacity(Entity entity, double opacity);
    /// The seconds that the world has ticked, which is the clock of every entity's Animator.
    [[nodiscard]] double now() const;

    /// Gives the console's `spawn` a pattern for `desc.kind`, until the world is closed. A kind
    /// needs none to be spawned, loaded or saved.
    [[nodiscard]] Status define(const EntityDesc& desc);

    [[nodiscard]] Result<EntityDesc> get(Entity entity) const;
    /// Those that are attached directly to it, oldest first.
    [[nodiscard]] Result<std::vector<Entity>> children(Entity entity) const;
    /// In the world: the box of its body, or else of its model, or else its position alone.
    [[nodiscard]] Result<Bounds> bounds(Entity entity) const;
    /// Those that are awake, oldest first: of one kind, or of all.
    [[nodiscard]] std::vector<Entity> awake(std::string_view kind = {}) const;
    /// Those whose bounds touch a box of any size, oldest first.
    [[nodiscard]] Result<std::vector<Entity>> within(const Bounds& box,
                                                     std::string_view kind = {}) const;
    /// The nearest whose body, or else whose model's box, the ray meets within 4,096 blocks. Blocks
    /// do not stop it, nor do entities that `counts` turns down.
    [[nodiscard]] Result<std::optional<EntityHit>> raycast(
        const Ray& ray, const std::function<bool(Entity)>& counts = {}) const;

    /// How far the present is from the last tick to the next, from 0 to 1, as `FixedStep::blend`
    /// gives it. `World::update` places moving entities by it. It begins at 1.
    void set_blend(double blend);
    /// It is not drawn in this world, nor is what is attached to it, as for one's own figure. That
    /// is in no change set and is not saved, and holds for an id that has yet to arrive.
    void hide(Entity entity, bool is_hidden = true);
    /// Where it is drawn in the world at that blend, as for a camera that rides on it.
    [[nodiscard]] Result<Transform> drawn_at(Entity entity) const;

private:
    friend class Props;
    explicit Entities(std::shared_ptr<WorldState> world) : world_(std::move(world)) {}

    std::shared_ptr<WorldState> world_;
};

}  // namespace talus
