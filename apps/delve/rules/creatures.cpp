// Run: what creatures want. The engine's steering finds their routes and walks them.
#include "rules/run.hpp"

namespace delve {
namespace {

using talus::ClipEnd;
using talus::Steering;
using talus::Vec3d;

constexpr double sight = 18, scent = 30;
constexpr double stroll = 0.35;  ///< A calm creature's share of its speed.
constexpr double dying_seconds = 1.2, fading_seconds = 0.5;

double bearing(Vec3d way) {
    talus::Camera eye;
    eye.look_at(way);
    return eye.yaw;
}

talus::Sound cry_of(const Creature& creature, const char* name) {
    constexpr std::array<double, kind_count> pitches{1, 1, 2, 1.4, 0.55};
    return {.name = name,
            .position = creature.heart(),
            .pitch = pitches[creature.kind],
            .pitch_spread = 0.1};
}

}  // namespace

/// Null if there is none, as for one that sleeps in the dungeon until a hero is near.
Delver* Run::quarry_of(const Creature& creature) {
    if (state.fate != Fate::undecided) return nullptr;
    std::vector<Delver*> near_by = living();
    const auto distance = [&](const Delver* hero) {
        return length(hero->feet() - creature.body.position);
    };
    if (creature.mood == Mood::calm && creature.floor > 0)
        std::erase_if(near_by, [&](const Delver* hero) {
            return floor_of(*hero) != creature.floor || distance(hero) > scent;
        });
    return near_by.empty() ? nullptr : std::ranges::min(near_by, {}, distance);
}

void Run::live(Creature& creature) {
    const double now = entities().now();
    Delver* quarry = quarry_of(creature);
    const bool is_left_behind = creature.floor == 0 && quarry != nullptr &&
                                length(quarry->feet() - creature.body.position) > awake_within;
    if (is_left_behind || (creature.mood == Mood::dying && now >= creature.mood_ends))
        return must(entities().remove(creature.id));

    if (creature.mood == Mood::dying || quarry == nullptr) {
        steer(creature, {});
    } else {
        decide(creature, *quarry);
        const bool burns = creature.floor == 0 && creature.kind != boar && !state.is_night &&
                           now - creature.hurt_at > 0.8 &&
                           must(world().light(block_at(creature.heart()))).sky > 8;
        if (burns) wound(creature, nullptr, 3);
    }
    must(entities().set_data(creature.id, talus::encode<Mind>(creature)));
    animate(creature);
}

void Run::animate(const Creature& creature) const {
    talus::Entities all = entities();
    const talus::Entity id = creature.id;
    const bool is_walking = std::hypot(creature.body.last_move.x, creature.body.last_move.z) > 0.02;
    if (creature.mood == Mood::dying) {
        must(all.play(id, "die", {.fade = 0.1, .end = ClipEnd::hold}));
        must(all.set_opacity(
            id, std::clamp((creature.mood_ends - all.now()) / fading_seconds, 0.0, 1.0)));
    } else if (creature.mood == Mood::winding_up) {
        must(all.play(id, "wind_up", {.fade = 0.1, .end = ClipEnd::hold}));
    } else if (creature.mood == Mood::leaping ||
               (creature.mood == Mood::resting && creature.kind != skitter)) {
        must(all.play(id, "strike", {.fade = 0.05, .end = ClipEnd::hold}));
    } else {
        must(all.play(id, is_walking ? "walk" : "idle",
                      {.speed = is_walking && creature.mood == Mood::calm ? 0.5 : 1}));
    }
    const auto paled = static_cast<std::uint8_t>(all.now() - creature.hurt_at < 0.2 ? 70 : 255);
    must(all.tint(id, {255, paled, paled}));
}

void Run::set_mood(Creature& creature, Mood mood, double seconds) const {
    creature.mood = mood;
    creature.mood_ends = entities().now() + seconds;
}

void Run::steer(const Creature& creature, Steering steering, double pace) const {
    talus::EntityDesc desc = must(entities().get(creature.id));
    steering.intent.jump = steering.mode == Steering::manual && creature.body.in_liquid;
    // A mark that has hardly moved is not worth a write.
    if (steering.place && desc.steering.place &&
        length(*steering.place - *desc.steering.place) < 0.7)
        steering.place = desc.steering.place;
    // What flees sprints.
    const double speed =
        species[creature.kind].speed * pace / (steering.mode == Steering::flee ? 1.5 : 1);
    if (desc.steering == steering && desc.body->walking_speed == speed) return;
    desc.steering = steering;
    desc.body->walking_speed = speed;
    must(entities().set(creature.id, desc));
}

void Run::push(const Creature& creature, Vec3d velocity) const {
    talus::EntityDesc desc = must(entities().get(creature.id));
    desc.body->velocity = velocity;
    must(entities().set(creature.id, desc));
}

void Run::decide(Creature& creature, Delver& quarry) {
    const Species& own = species[creature.kind];
    const Vec3d here = creature.body.position;
    const double distance = length(quarry.feet() - here);
    const double left = creature.mood_ends - entities().now();
    const bool is_over = left < 1e-3;

    switch (creature.mood) {
        case Mood::calm:
            steer(creature,
                  {.mode = creature.kind == guardian ? Steering::manual : Steering::wander,
                   .range = 4},
                  stroll);
            // What the night brings hunts by scent, since it is born further off than it can see.
            if (creature.kind == boar ||
                (creature.floor > 0 &&
                 (distance > sight || !can_see(creature.heart(), quarry.body().eye()))))
                return;
            play(cry_of(creature, "creature/growl"));
            return set_mood(creature, Mood::roused);
        case Mood::winding_up:
            steer(creature, {});
            // It stops turning just before the blow, which is the moment to step aside.
            if (left > 0.2)
                must(entities().glide(creature.id, {here, facing(bearing(quarry.feet() - here))}));
            if (is_over) attack(creature, quarry);
            return;
        case Mood::leaping: {
            steer(creature,
                  {.intent = {.forward = 1, .yaw = bearing(creature.ahead), .sprint = true}});
            const bool bites = length(quarry.heart() - creature.heart()) < 1.3;
            if (bites) hurt(quarry, own.damage * creature.toughness(), own.name, here);
            if (bites || is_over) set_mood(creature, Mood::resting, own.rest);
            return;
        }
        case Mood::resting:
            steer(creature,
                  creature.kind == shade
                      ? Steering{.mode = Steering::flee, .place = quarry.feet(), .range = 6}
                      : Steering{});
            if (is_over) set_mood(creature, Mood::roused);
            return;
        default: return hunt_or_flee(creature, quarry);
    }
}

void Run::hunt_or_flee(Creature& creature, const Delver& quarry) {
    const Species& own = species[creature.kind];
    const double now = entities().now();
    const double distance = length(quarry.feet() - creature.body.position);
    const bool is_smarting = now - creature.hurt_at < 3;
    if (creature.kind == boar ? !is_smarting
                              : distance > scent && creature.floor > 0 && creature.kind != guardian)
        return set_mood(creature, Mood::calm);
    const bool is_dazzled =
        creature.kind == skitter && !is_smarting && lamplight(creature.heart()) > 11;
    if (creature.kind == boar || is_dazzled)
        return steer(creature, {.mode = Steering::flee, .place = quarry.feet(), .range = 16});
    const bool throws =
        creature.kind == guardian && now - creature.mood_ends > 2.5 && distance < 24;
    if ((distance < own.range || throws) && can_see(creature.heart(), quarry.body().eye())) {
        steer(creature, {});
        return set_mood(creature, Mood::winding_up, own.wind_up);
    }
    steer(creature, {.mode = Steering::follow, .place = quarry.feet(), .range = 1});
}

void Run::attack(Creature& creature, Delver& quarry) {
    const Species& own = species[creature.kind];
    const Vec3d here = creature.body.position;
    const Vec3d to_hero = quarry.feet() - here;
    const auto land_blow = [&](Delver& hero) {
        if (can_see(creature.heart(), hero.heart()))
            hurt(hero, own.damage * creature.toughness(), own.name, here);
    };
    set_mood(creature, Mood::resting, own.rest);
    play(cry_of(creature, "player/swing"));
    if (creature.kind == skitter) {
        push(creature, creature.ahead * 11 + Vec3d{0, 5.5, 0});
        set_mood(creature, Mood::leaping, 0.55);
    } else if (creature.kind == shade) {
        throw_bolt(creature, quarry, 0);
    } else if (creature.kind == husk) {
        if (length(to_hero) < own.range + 0.9 &&
            dot(to_hero, creature.ahead) > 0.5 * length(to_hero))
            land_blow(quarry);
    } else if (length(to_hero) < slam_radius + 2) {
        host().emit(Event{Event::slammed, here});
        for (Delver* hero : living()) {
            if (length(hero->feet() - here) < slam_radius) land_blow(*hero);
        }
    } else {
        for (const double aside : {-0.5, -0.25, 0.0, 0.25, 0.5})
            throw_bolt(creature, quarry, aside);
    }
}

/// With no hero, it is the sun's doing.
void Run::wound(Creature& creature, Delver* hero, double damage) {
    creature.health -= damage;
    creature.hurt_at = entities().now();
    const bool dies = creature.health <= 0;
    if (dies || creature.mood == Mood::calm)
        set_mood(creature, dies ? Mood::dying : Mood::roused, dies ? dying_seconds : 0);
    talus::EntityDesc desc = must(entities().get(creature.id));
    desc.data = talus::encode<Mind>(creature);
    desc.solid = !dies;
    must(entities().set(creature.id, desc));
    must(entities().play(creature.id, "flinch",
                         {.fade = 0, .end = ClipEnd::release, .overlay = true}));
    play(cry_of(creature,
                dies ? "creature/die" : (creature.kind == boar ? "animal/pig" : "creature/hurt")));
    if (dies || hero == nullptr) host().emit(Event{Event::slain, creature.heart()});
    if (hero == nullptr) return;

    const Vec3d away = normalised(creature.body.position - hero->feet());
    show(*hero, {Event::hit, creature.heart() - away * (creature.body.width / 2),
                 std::to_string(std::lround(damage))});
    if (creature.kind != guardian) push(creature, {away.x * 4, 3, away.z * 4});
    if (!dies) return;
    ++state.kills;
    reward(*hero, static_cast<int>(species[creature.kind].experience * creature.toughness()));
    hero->health = std::min(hero->health + 2 * hero->perks[leech], hero->full_health());
    if (creature.kind == boar)
        must(items->drop({"meat", 2}, creature.heart(), {-2 * away.x, 3, -2 * away.z}));
    if (creature.kind == guardian) state.fate = Fate::won;
}

}  // namespace delve
