// Run: the hero's body, blows, pack and growth.
#include "rules/run.hpp"

namespace delve {
namespace {

using talus::Vec3d;

constexpr double sword_reach = 3.2;

double damage_of(const Hero& hero) {
    const Item weapon = hero.weapon();
    const double plain =
        weapon == iron_sword ? 8 : (weapon == stone_sword ? 5 : (weapon == club ? 3 : 2));
    return plain * (1 + 0.25 * hero.perks[might]);
}

}  // namespace

void Run::move_hero(const talus::Intent& intent) {
    Hero& hero = state.hero;
    hero.yaw = intent.yaw;
    hero.pitch = intent.pitch;
    hero.busy = std::max(hero.busy - tick_seconds, 0.0);
    hero.since_hurt += tick_seconds;
    hero.body.walking_speed = 4.3 * (1 + 0.125 * hero.perks[stride]);
    talus::Intent able = intent;
    able.sprint = intent.sprint && hero.food > 2;
    must(hero.body.climb_out(world));
    must(hero.body.step(world, able, tick_seconds));
    if (hero.body.landing_speed > 17 && !hero.body.in_liquid)
        hurt_hero(hero.body.landing_speed - 15, "a fall");
    nourish(able.sprint && able.forward != 0);
}

void Run::nourish(bool is_sprinting) {
    Hero& hero = state.hero;
    const double thriftiness = 1 + 0.5 * hero.perks[thrift];
    const bool heals =
        hero.food > full_stomach / 2 && hero.since_hurt > 5 && hero.health < hero.full_health();
    if (heals)
        hero.health = std::min(hero.health + 0.5 * thriftiness * tick_seconds, hero.full_health());
    const double appetite = (is_sprinting ? 0.05 : 0.03) + (heals ? 0.1 : 0);
    hero.food = std::max(hero.food - appetite / thriftiness * tick_seconds, 0.0);
    if (hero.food == 0 && state.ticks % 120 == 0) hurt_hero(1, "hunger");
}

/// False if no creature is in the way.
bool Run::strike() {
    Hero& hero = state.hero;
    figures.pose(state.creatures);
    const talus::Props props(world);
    const talus::Camera eye = hero.eye();
    const auto is_creature = [&](talus::Prop prop) { return figures.owner(prop) != 0; };
    const auto aimed = must(props.raycast({eye.position, eye.forward(), sword_reach}, is_creature));
    // A blow sweeps a little, so it need not be dead on.
    const Vec3d middle = eye.position + eye.forward() * (sword_reach - 1.4);
    std::vector<talus::Prop> met =
        props.within({middle - Vec3d{0.8, 0.9, 0.8}, middle + Vec3d{0.8, 0.6, 0.8}});
    if (aimed) met = {aimed->prop};

    const auto target = std::ranges::find_if(state.creatures, [&](const Creature& creature) {
        return std::ranges::any_of(
                   met, [&](talus::Prop prop) { return figures.owner(prop) == creature.id; }) &&
               can_see(eye.position, creature.heart());
    });
    if (target == state.creatures.end()) return false;
    if (hero.busy > 0) return true;
    hero.busy = 0.55 / (1 + 0.25 * hero.perks[haste]);
    events.push_back({Event::swung});
    wound(*target, damage_of(hero));
    return true;
}

void Run::use(Item item) {
    Hero& hero = state.hero;
    if (item >= hotbar_slots || hero.pack[item] == 0 || hero.busy > 0) return;
    if (block_of(item) != talus::Block::air) return place(item);
    if (item == tonic ? hero.health >= hero.full_health() : hero.food > full_stomach - 1)
        return events.push_back(
            {Event::told, {}, item == tonic ? "You are not hurt" : "You are full"});
    if (item == tonic) {
        hero.health = std::min(hero.health + hero.full_health() / 2, hero.full_health());
    } else {
        hero.food = std::min(hero.food + (item == roast ? 10 : 2), full_stomach);
    }
    --hero.pack[item];
    hero.busy = 0.4;
    events.push_back({Event::swung});
}

void Run::hurt_hero(double damage, std::string_view cause, std::optional<Vec3d> from) {
    Hero& hero = state.hero;
    if (from) {
        // A crowd takes turns, so that nobody dies in one instant.
        if (hero.since_hurt < 0.4) return;
        damage *= (hero.pack[armour] > 0 ? 2.0 / 3 : 1) * std::pow(5.0 / 6, hero.perks[hide]);
        const Vec3d away = normalised(hero.heart() - *from);
        hero.body.velocity = {away.x * 7, 4, away.z * 7};
    }
    hero.health -= damage;
    hero.since_hurt = 0;
    events.push_back({Event::hurt, from.value_or(hero.heart())});
    if (hero.health > 0 || state.fate != Fate::undecided) return;
    state.fate = Fate::died;
    state.killer = cause;
}

void Run::gain(Stack stack) {
    state.hero.pack[stack.item] += stack.count;
    events.push_back(
        {Event::found,
         {},
         "+" + std::to_string(stack.count) + " " + std::string(item_names[stack.item])});
}

bool Run::can_craft(const Recipe& recipe) const {
    const auto& pack = state.hero.pack;
    return (!is_gear(recipe.made.item) || pack[recipe.made.item] == 0) &&
           std::ranges::all_of(recipe.cost,
                               [&](Stack cost) { return pack[cost.item] >= cost.count; });
}

void Run::craft(const Recipe& recipe) {
    if (!can_craft(recipe)) return;
    for (const Stack cost : recipe.cost) state.hero.pack[cost.item] -= cost.count;
    gain(recipe.made);
}

void Run::offer_perks() {
    Hero& hero = state.hero;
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

void Run::choose(Perk perk) {
    Hero& hero = state.hero;
    if (std::ranges::count(hero.offers, perk) == 0) return;
    hero.offers.clear();
    ++hero.perks[perk];
    hero.health = std::min(hero.health + 8, hero.full_health());
}

}  // namespace delve
