// Run: a hero's body, blows, pack and growth.
#include "rules/run.hpp"

namespace delve {
namespace {

using talus::Bounds;
using talus::Vec3d;

constexpr double sword_reach = 3.2;

double damage_of(const Hero& hero) {
    const Item weapon = hero.weapon();
    const double plain =
        weapon == iron_sword ? 8 : (weapon == stone_sword ? 5 : (weapon == club ? 3 : 2));
    return plain * (1 + 0.25 * hero.perks[might]);
}

/// Limbs and snouts reach a little beyond a body.
Bounds hit_box(const Creature& creature) {
    const Bounds body = creature.body.bounds();
    return {body.min - Vec3d{0.2, 0, 0.2}, body.max + Vec3d{0.2, 0.1, 0.2}};
}

/// How far along a blow it meets a box, by the slab method.
std::optional<double> distance_to(const Bounds& box, Vec3d from, Vec3d way) {
    double enters = 0;
    double leaves = sword_reach;
    for (int axis = 0; axis < 3; ++axis) {
        const double slope = way[axis] == 0 ? 1e-12 : way[axis];
        const double low = (box.min[axis] - from[axis]) / slope;
        const double high = (box.max[axis] - from[axis]) / slope;
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace

/// The engine has already moved the body.
void Run::act(Delver& hero) {
    hero.busy = std::max(hero.busy - tick_seconds, 0.0);
    hero.since_hurt += tick_seconds;
    if (hero.body().landing_speed > 17 && !hero.body().in_liquid)
        hurt(hero, hero.body().landing_speed - 15, "a fall");
    nourish(hero);
    if (!hero.is_alive()) return;
    if (host().is_held(hero.player, "use")) use(hero);
    if (host().is_held(hero.player, "strike") && !strike(hero)) {
        dig(hero);
    } else {
        hero.dug = 0;
    }
    hero.body().walking_speed = 4.3 * (1 + 0.125 * hero.perks[stride]);
    hero.player.can_sprint = hero.food > 2;
}

void Run::nourish(Delver& hero) {
    const talus::Intent& intent = hero.player.movement.intent;
    const bool is_sprinting = intent.sprint && hero.player.can_sprint && intent.forward != 0;
    const double thriftiness = 1 + 0.5 * hero.perks[thrift];
    const bool heals =
        hero.food > full_stomach / 2 && hero.since_hurt > 5 && hero.health < hero.full_health();
    if (heals)
        hero.health = std::min(hero.health + 0.5 * thriftiness * tick_seconds, hero.full_health());
    const double appetite = (is_sprinting ? 0.05 : 0.03) + (heals ? 0.1 : 0);
    hero.food = std::max(hero.food - appetite / thriftiness * tick_seconds, 0.0);
    if (hero.food == 0 && state.ticks % 120 == 0) hurt(hero, 1, "hunger");
}

/// False if no creature is in the way.
bool Run::strike(Delver& hero) {
    const talus::Camera eye = hero.eye();
    // A blow sweeps a little, so it need not be dead on. One that is comes first.
    const Vec3d middle = eye.position + eye.forward() * (sword_reach - 1.4);
    const Bounds swept{middle - Vec3d{0.8, 0.9, 0.8}, middle + Vec3d{0.8, 0.6, 0.8}};
    Creature* target = nullptr;
    double nearest = 2 * sword_reach;
    for (Creature& creature : state.creatures) {
        const Bounds box = hit_box(creature);
        const double distance = distance_to(box, eye.position, eye.forward())
                                    .value_or(overlap(box, swept) ? sword_reach + 1 : nearest);
        if (creature.health <= 0 || distance >= nearest || !can_see(eye.position, creature.heart()))
            continue;
        target = &creature;
        nearest = distance;
    }
    if (target == nullptr) return false;
    if (hero.busy > 0) return true;
    hero.busy = 0.55 / (1 + 0.25 * hero.perks[haste]);
    tell(hero, {Event::swung});
    wound(*target, hero, damage_of(hero));
    return true;
}

void Run::use(Delver& hero) {
    const Item item = hero.held;
    if (hero.pack[item] == 0 || hero.busy > 0) return;
    if (block_of(world(), item) != talus::Block::air) return place(hero, item);
    if (item == tonic ? hero.health >= hero.full_health() : hero.food > full_stomach - 1)
        return tell(hero, {Event::told, {}, item == tonic ? "You are not hurt" : "You are full"});
    if (item == tonic) {
        hero.health = std::min(hero.health + hero.full_health() / 2, hero.full_health());
    } else {
        hero.food = std::min(hero.food + (item == roast ? 10 : 2), full_stomach);
    }
    --hero.pack[item];
    hero.busy = 0.4;
    tell(hero, {Event::swung});
}

void Run::hurt(Delver& hero, double damage, std::string_view cause, std::optional<Vec3d> from) {
    if (from) {
        // A crowd takes turns, so that nobody dies in one instant.
        if (hero.since_hurt < 0.4) return;
        damage *= (hero.pack[armour] > 0 ? 2.0 / 3 : 1) * std::pow(5.0 / 6, hero.perks[hide]);
        const Vec3d away = normalised(hero.heart() - *from);
        hero.body().velocity = {away.x * 7, 4, away.z * 7};
    }
    hero.health -= damage;
    hero.since_hurt = 0;
    tell(hero, {Event::hurt, from.value_or(hero.heart())});
    if (hero.health <= 0) die(hero, cause);
}

/// The run is lost with its last hero.
void Run::die(Delver& hero, std::string_view cause) {
    if (state.fate != Fate::undecided || !hero.is_alive()) return;
    hero.killer = cause;
    hero.offers.clear();
    hero.player.can_move = false;
    if (living().empty()) state.fate = Fate::died;
}

void Run::gain(Delver& hero, Stack stack) const {
    hero.pack[stack.item] += stack.count;
    tell(hero, {Event::found,
                {},
                "+" + std::to_string(stack.count) + " " + std::string(item_names[stack.item])});
}

void Run::craft(Delver& hero, const Recipe& recipe) const {
    if (!hero.can_craft(recipe)) return;
    for (const Stack cost : recipe.cost) hero.pack[cost.item] -= cost.count;
    gain(hero, recipe.made);
}

void Run::offer_perks(Delver& hero) {
    if (state.fate != Fate::undecided || !hero.offers.empty() ||
        hero.experience < hero.experience_needed())
        return;
    hero.experience -= hero.experience_needed();
    ++hero.level;
    while (hero.offers.size() < 3) {
        const auto perk = static_cast<Perk>(roll() * int{perk_count});
        if (std::ranges::count(hero.offers, perk) == 0) hero.offers.push_back(perk);
    }
}

/// view/hints.cpp has the words of each.
void Run::advance_lessons(Delver& hero) const {
    const auto& pack = hero.pack;
    const std::array<bool, lesson_count> is_done{
        pack[wood] >= 6 || pack[pick] > 0,
        pack[pick] > 0,
        pack[stone] >= 4 || pack[stone_sword] > 0,
        pack[stone_sword] > 0,
        pack[berries] + pack[meat] + pack[roast] > 0,
        length(hero.feet() - feet_in(land->camp())) > 90,
        floor_of(hero) > 0,
        state.chests > 0,
    };
    if (floor_of(hero) > 0) hero.lesson = std::max(hero.lesson, lesson_count - 1);
    while (hero.lesson < lesson_count && is_done[hero.lesson]) ++hero.lesson;
}

}  // namespace delve
