#include "bodies/riding.hpp"

#include "bodies/deck_obstacles.hpp"
#include "entities/entity_stepper.hpp"

#include "physics/bounds.hpp"
#include "physics/character_controller.hpp"

namespace talus {
namespace {

/// Brings a character up to date with the body that it rides, and returns that.
const PosedGrid* catch_up_with_ride(const Decks& decks, Character& body) {
    const auto ridden = std::ranges::find(decks.bodies, body.ride.on, &PosedGrid::id);
    if (ridden == decks.bodies.end() || !is_still_aboard(body, ridden->grid->box())) {
        body.ride.on = Entity::none;
        return nullptr;
    }
    carry_rider(body, ridden->transform, decks.land);
    return &*ridden;
}

/// Returns the frame in which a character is stepped, and puts it there.
Affine enter_deck_frame(Character& body, const PosedGrid* ridden) {
    const Affine frame{ridden != nullptr ? yaw_of(ridden->pose).axes : Affine().axes,
                       {body.position.x, 0, body.position.z}};
    body.position = {0, body.position.y, 0};
    body.velocity = unturned(frame).turn(body.velocity);
    body.last_move = unturned(frame).turn(body.last_move);
    return frame;
}

void leave_deck_frame(Character& body, const Affine& frame) {
    body.position = frame * body.position;
    for (const int axis : {0, 2})
        body.position[axis] =
            std::clamp<double>(body.position[axis], -max_horizontal, max_horizontal);
    body.velocity = frame.turn(body.velocity);
    body.last_move = frame.turn(body.last_move);
}

/// What carries a character after its step. In the air it keeps the one that it left.
const PosedGrid* next_ride(DeckObstacles& obstacles, const Character& body,
                           const PosedGrid* ridden) {
    if (body.on_ground) return obstacles.floor_under(body.bounds());
    if (body.gait != Gait::walking) return ridden;
    // A ladder that is no body's is the land's.
    return obstacles.has_ladder({body.position, body.position}) ? obstacles.ladder_at(body.position)
                                                                : ridden;
}

Vec3d velocity_of_deck(const PosedGrid* body, Vec3d point) {
    if (body == nullptr) return {};
    const Vec3d aboard = local_point(body->pose, point);
    const Vec3d moved = body->pose.origin - body->previous.origin + body->pose.turn(aboard) -
                        body->previous.turn(aboard);
    return moved * (1 / EntityStepper::tick_seconds);
}

}  // namespace

double Ride::turn_since(const Ride& earlier) const {
    // One who has just left a body still has the place where they last saw it.
    if (earlier.on == Entity::none || (on != earlier.on && on != Entity::none) ||
        seen_at.rotation == earlier.seen_at.rotation)
        return 0;
    const double turn = bearing_of(yaw_of(pose_of(seen_at) * unturned(pose_of(earlier.seen_at))));
    return std::isfinite(turn) ? turn : 0;
}

bool is_still_aboard(const Character& rider, const Box& cells) {
    const Affine seen = pose_of(rider.ride.seen_at);
    const Bounds room = shrunk(bounds_of_cells(cells), -(rider.width + 0.5));
    const Vec3d feet = local_point(seen, rider.position);
    // It may be anywhere from hanging by its head to the top of a jump.
    const Vec3d upwards = unturned(seen).axes[1];
    const Vec3d head = feet + upwards * rider.height;
    const Vec3d under = feet - upwards * (rider.jump_height + 1);
    const Bounds span = merged({head, head}, {under, under});
    return is_finite(feet) && overlap_in_plan(room, span) && overlap_along(room, span, 1);
}

void carry_rider(Character& rider, const Transform& now, Obstacles& land) {
    Ride& ride = rider.ride;
    if (ride.seen_at == now) return;
    const Affine from = pose_of(ride.seen_at);
    const Affine to = pose_of(now);
    const Vec3d aboard = local_point(from, rider.position);
    Vec3d motion = (to.origin - from.origin) + (to.turn(aboard) - from.turn(aboard));
    // A body that has jumped further than it could be driven takes its riders through anything.
    constexpr double longest_swept = 16;
    if (rider.gait != Gait::ghost && length(motion) <= longest_swept)
        motion = land.sweep(rider.bounds(), motion).moved;
    const Affine turn = yaw_of(to * unturned(from));
    rider.position = rider.position + motion;
    rider.velocity = turn.turn(rider.velocity);
    ride.seen_at = now;
    ride.last_carry = ride.last_carry + motion;
    if (from.axes != to.axes) ride.last_turn += bearing_of(turn);
}

Result<Character> step_on_decks(const Decks& decks, Character body, Intent intent, double seconds) {
    const Rotation seen = body.ride.seen_at.rotation;
    const PosedGrid* ridden = catch_up_with_ride(decks, body);
    const Affine frame = enter_deck_frame(body, ridden);
    intent.yaw -= bearing_of(frame);
    DeckObstacles obstacles(decks.land, decks.blocks, decks.bodies, ridden, frame);

    Vec3d pushed = body.gait == Gait::ghost ? Vec3d{} : obstacles.way_out(body.bounds());
    if (ridden != nullptr && body.on_ground && seen != ridden->transform.rotation) {
        // A floor that tilts drops away from the edge of the box that rests on it.
        const Sweep settled = obstacles.sweep(translated(body.bounds(), pushed), {0, -0.1, 0});
        if (settled.blocked.y < 0) pushed = pushed + settled.moved;
    }
    body.position = body.position + pushed;

    auto after = step_character(obstacles, body, intent, seconds);
    if (!after) return after;
    // The controller stops whole axes, where a slanted wall stops only what goes into it.
    if (obstacles.has_met_slanted_wall() && (after->velocity.x == 0 || after->velocity.z == 0)) {
        for (const int axis : {0, 2}) after->velocity[axis] = after->last_move[axis] / seconds;
    }
    after->last_move = after->last_move + pushed;
    const PosedGrid* next = next_ride(obstacles, *after, ridden);
    leave_deck_frame(*after, frame);

    if (next != nullptr) after->ride.seen_at = next->transform;
    if (next != nullptr && !is_still_aboard(*after, next->grid->box())) next = nullptr;
    after->ride.on = next != nullptr ? next->id : Entity::none;
    // Whoever goes overboard keeps the body's speed.
    if (next == nullptr && !after->on_ground && !after->on_ladder)
        after->velocity = after->velocity + velocity_of_deck(ridden, after->position);
    return after;
}

Result<Character> depenetrate_on_decks(const Decks& decks, const Character& given) {
    Character body = given;
    const PosedGrid* ridden = catch_up_with_ride(decks, body);
    const Affine frame = enter_deck_frame(body, nullptr);
    DeckObstacles obstacles(decks.land, decks.blocks, decks.bodies, ridden, frame);
    const Vec3d start = body.position;
    body.position = body.position + obstacles.way_out(body.bounds());
    auto freed = depenetrate(obstacles, body);
    // One that is free is left for its next step to carry, which reports the turn.
    if (freed && freed->position == start) return given;
    if (freed) leave_deck_frame(*freed, frame);
    return freed;
}

}  // namespace talus
