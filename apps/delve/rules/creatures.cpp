// Run: what creatures do.
#include "rules/run.hpp"

namespace delve {
namespace {

using talus::Intent;
using talus::Vec3d;

constexpr double sight = 18, scent = 30;

double bearing(Vec3d from, Vec3d to) {
    talus::Camera eye{.position = from};
    eye.look_at(to);
    return eye.yaw;
}

void set_mood(Creature& creature, Mood mood, double seconds = 0) {
    creature.mood = mood;
    creature.mood_left = seconds;
    creature.route = {};
    creature.plan_in = 0;
}

}  // namespace

void Run::live(Creature& creature) {
    std::vector<Delver*> near_by = living();
    if (near_by.empty()) return;
    const auto distance = [&](const Delver* hero) {
        return length(hero->feet() - creature.body.position);
    };
    if (creature.mood == Mood::calm && creature.floor > 0)
        std::erase_if(near_by, [&](const Delver* hero) {
            return floor_of(*hero) != creature.floor || distance(hero) > scent;
        });
    if (near_by.empty()) return;  // It sleeps.
    Delver& quarry = *std::ranges::min(near_by, {}, distance);
    if (creature.floor == 0 && distance(&quarry) > awake_within) creature.health = 0;
    if (creature.health <= 0) return;

    creature.mood_left -= tick_seconds;
    creature.plan_in -= tick_seconds;
    creature.since_hurt += tick_seconds;
    Intent intent = decide(creature, quarry);
    if (creature.mood == Mood::calm) intent.forward *= 0.35;
    intent.jump = intent.jump || creature.body.in_liquid;
    if (intent.forward != 0)
        creature.yaw += std::clamp(std::remainder(intent.yaw - creature.yaw, 360), -14.0, 14.0);
    // They shoulder each other aside, and so do not merge into one.
    for (const Creature& other : state.creatures) {
        if (other.id == creature.id || !overlap(other.body.bounds(), creature.body.bounds()))
            continue;
        const Vec3d away = normalised(creature.body.position - other.body.position);
        creature.body.velocity = creature.body.velocity + Vec3d{away.x, 0, away.z} * 0.6;
    }
    must(creature.body.step(world(), intent, tick_seconds));
    creature.walked += std::hypot(creature.body.last_move.x, creature.body.last_move.z);

    const bool burns = creature.floor == 0 && creature.kind != boar && !state.is_night &&
                       creature.since_hurt > 0.8 &&
                       must(world().light(block_at(creature.heart()))).sky > 8;
    if (burns) {
        creature.health -= 3;
        creature.since_hurt = 0;
        if (creature.health <= 0) host().emit(Event{Event::slain, creature.heart()});
    }
}

Intent Run::walk(Creature& creature, Vec3d goal, double within) {
    if (creature.plan_in <= 0) {
        creature.plan_in = creature.mood == Mood::calm ? 3 + 5 * roll() : 0.4 + 0.3 * roll();
        creature.route =
            must(find_route(world(), creature.body, goal, {.within = within, .work = 400}));
    }
    return must(creature.route.follow(world(), creature.body));
}

Intent Run::decide(Creature& creature, Delver& quarry) {
    const Species& own = species[creature.kind];
    const Vec3d here = creature.body.position;
    const double distance = length(quarry.feet() - here);
    const Vec3d refuge = here + normalised(here - quarry.feet()) * 7;

    switch (creature.mood) {
        case Mood::calm:
            // What the night brings hunts by scent, since it is born further off than it can see.
            if (creature.kind != boar && state.ticks % 8 == 0 &&
                (creature.floor == 0 ||
                 (distance < sight && can_see(creature.heart(), quarry.body().eye()))))
                set_mood(creature, Mood::roused);
            if (creature.kind == guardian) return {};
            if (creature.plan_in > 0) return walk(creature, here, 0);
            return walk(creature, here + Vec3d{8 * roll() - 4, 0, 8 * roll() - 4}, 1);
        case Mood::winding_up:
            // It stops turning just before the blow, which is the moment to step aside.
            if (creature.mood_left > 0.2) creature.yaw = bearing(here, quarry.feet());
            if (creature.mood_left <= 0) attack(creature, quarry);
            return {};
        case Mood::leaping:
            if (length(quarry.heart() - creature.heart()) < 1.3) {
                hurt(quarry, own.damage * creature.toughness(), own.name, here);
                creature.mood_left = 0;
            }
            if (creature.mood_left <= 0) set_mood(creature, Mood::resting, own.rest);
            return {.forward = 1, .yaw = creature.yaw, .sprint = true};
        case Mood::resting:
            if (creature.mood_left <= 0) set_mood(creature, Mood::roused);
            return creature.kind == shade && distance < 6 ? walk(creature, refuge, 2) : Intent{};
        case Mood::roused: break;
    }
    return hunt_or_flee(creature, quarry, refuge);
}

Intent Run::hunt_or_flee(Creature& creature, const Delver& quarry, Vec3d refuge) {
    const Species& own = species[creature.kind];
    const double distance = length(quarry.feet() - creature.body.position);
    if (creature.kind == boar ? creature.since_hurt > 3
                              : distance > scent && creature.floor > 0 && creature.kind != guardian)
        set_mood(creature, Mood::calm);
    const bool is_dazzled =
        creature.kind == skitter && creature.since_hurt > 3 && lamplight(creature.heart()) > 11;
    if (creature.kind == boar || is_dazzled) return walk(creature, refuge, 2);
    const bool throws = creature.kind == guardian && creature.mood_left < -2.5 && distance < 24;
    if ((distance < own.range || throws) && can_see(creature.heart(), quarry.body().eye())) {
        set_mood(creature, Mood::winding_up, own.wind_up);
        return {};
    }
    return walk(creature, quarry.feet(), 1);
}

void Run::attack(Creature& creature, Delver& quarry) {
    const Species& own = species[creature.kind];
    const Vec3d here = creature.body.position;
    const Vec3d to_hero = quarry.feet() - here;
    const Vec3d ahead = talus::Camera{.yaw = creature.yaw}.forward();
    const auto land_blow = [&](Delver& hero) {
        if (can_see(creature.heart(), hero.heart()))
            hurt(hero, own.damage * creature.toughness(), own.name, here);
    };
    set_mood(creature, Mood::resting, own.rest);
    if (creature.kind == skitter) {
        creature.body.velocity = ahead * 11 + Vec3d{0, 5.5, 0};
        set_mood(creature, Mood::leaping, 0.55);
    } else if (creature.kind == shade) {
        throw_bolt(creature, quarry, 0);
    } else if (creature.kind == husk) {
        if (length(to_hero) < own.range + 0.9 && dot(to_hero, ahead) > 0.5 * length(to_hero))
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

void Run::throw_bolt(const Creature& creature, const Delver& quarry, double aside) {
    const Vec3d way = normalised(quarry.heart() - creature.heart());
    state.bolts.push_back({creature.heart(), normalised(way + cross(way, {0, 1, 0}) * aside) * 10,
                           species[shade].damage * (1 + 0.2 * creature.floor), creature.kind});
}

void Run::fly_bolts() {
    constexpr Vec3d half{0.15, 0.15, 0.15};
    for (Bolt& bolt : state.bolts) {
        const talus::Bounds box{bolt.position - half, bolt.position + half};
        const talus::Sweep flown = must(world().sweep(box, bolt.velocity * tick_seconds));
        bool hits = false;
        for (Delver* hero : living()) {
            if (hits || !overlap(box, hero->body().bounds())) continue;
            hits = true;
            hurt(*hero, bolt.damage, species[bolt.thrower].name, bolt.position - bolt.velocity);
        }
        bolt.position = bolt.position + flown.moved;
        bolt.seconds_left =
            hits || flown.blocked != talus::BlockPos{} ? 0 : bolt.seconds_left - tick_seconds;
    }
    std::erase_if(state.bolts, [](const Bolt& bolt) { return bolt.seconds_left <= 0; });
}

void Run::wound(Creature& creature, Delver& hero, double damage) {
    creature.health -= damage;
    creature.since_hurt = 0;
    tell(hero, {Event::hit, creature.heart(), std::to_string(std::lround(damage))});
    if (creature.mood == Mood::calm) set_mood(creature, Mood::roused);
    if (creature.kind != guardian) {
        const Vec3d away = normalised(creature.body.position - hero.feet());
        creature.body.velocity = {away.x * 4, 3, away.z * 4};
    }
    if (creature.health > 0) return;
    host().emit(Event{Event::slain, creature.heart()});
    ++state.kills;
    hero.experience += static_cast<int>(species[creature.kind].experience * creature.toughness());
    hero.health = std::min(hero.health + 2 * hero.perks[leech], hero.full_health());
    if (creature.kind == boar) gain(hero, {meat, 2});
    if (creature.kind == guardian) state.fate = Fate::won;
}

}  // namespace delve
