// Run: a hero's body, blows, fall and growth.
#include "rules/run.hpp"

namespace delve {
namespace {

using talus::Vec3d;

constexpr double sword_reach = 3.2;
/// A companion who stays this near to a fallen hero for this long helps them up.
constexpr double helping_reach = 2.5, helping_seconds = 3;
/// Those who are this near to one who earns experience get it too.
constexpr double sharing_reach = 32;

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
    std::optional<Creature> target;
    const auto takes = [&](talus::Entity id) {
        target = as_creature(entities(), id);
        if (target && (target->mood == Mood::dying || !can_see(eye.position, target->heart())))
            target.reset();
        return target.has_value();
    };
    // A blow sweeps a little, so it need not be dead on. One that is comes first.
    const Vec3d middle = eye.position + eye.forward() * (sword_reach - 1.2);
    const talus::Bounds swept{middle - Vec3d{1, 1, 1}, middle + Vec3d{1, 0.6, 1}};
    if (!must(entities().raycast({eye.position, eye.forward(), sword_reach + 0.2}, takes)) &&
        std::ranges::none_of(must(entities().within(swept)), takes))
        return false;
    if (hero.busy > 0) return true;
    hero.busy = 0.55 / (1 + 0.25 * hero.perks[haste]);
    show(hero, {Event::swung, eye.position});
    wound(*target, &hero,
          item_named(pack_of(hero).held().item).damage * (1 + 0.25 * hero.perks[might]));
    return true;
}

void Run::use(Delver& hero) {
    if (const auto hit = aimed_block(world(), hero.eye());
        hit && hit->block == land->blocks().chest) {
        if (!host().is_pressed(hero.player, "use")) return;
        stock_chest(hero, hit->position);
        if (const auto opened = items->open(hero.player, hit->position, "Chest"); !opened)
            tell(hero, opened.error().message);
        return;
    }
    if (hero.busy > 0) return;
    const Item item = item_named(pack_of(hero).held().item);
    if (!item.block.empty()) return place(hero, item.block);
    const bool heals = item.name == "tonic";
    if (!heals && item.food == 0) return;
    if (heals ? hero.health >= hero.full_health() : hero.food > full_stomach - 1)
        return tell(hero, heals ? "You are not hurt" : "You are full");
    if (heals) hero.health = std::min(hero.health + hero.full_health() / 2, hero.full_health());
    hero.food = std::min(hero.food + item.food, full_stomach);
    must(items->use_held(hero.player));
    hero.busy = 0.4;
    play({.name = "player/eat", .position = hero.heart(), .pitch_spread = 0.1});
    show(hero, {Event::swung, hero.heart()});
}

void Run::hurt(Delver& hero, double damage, std::string_view cause, std::optional<Vec3d> from) {
    if (from) {
        // A crowd takes turns, so that nobody dies in one instant.
        if (hero.since_hurt < 0.4) return;
        damage *=
            (pack_of(hero).count("armour") > 0 ? 2.0 / 3 : 1) * std::pow(5.0 / 6, hero.perks[hide]);
        const Vec3d away = normalised(hero.heart() - *from);
        hero.body().velocity = {away.x * 7, 4, away.z * 7};
    }
    hero.health -= damage;
    hero.since_hurt = 0;
    show(hero, {Event::hurt, hero.heart()});
    if (hero.health <= 0) die(hero, cause);
}

/// The run is lost with its last hero.
void Run::die(Delver& hero, std::string_view cause) {
    if (state.fate != Fate::undecided) return;
    if (hero.is_alive()) {
        hero.killer = cause;
        hero.health = hero.dug = 0;
        hero.player.can_move = false;
        items->close(hero.player);
        for (const Delver* other : living()) tell(*other, hero.player.name + " has fallen");
    }
    if (living().empty()) state.fate = Fate::died;
}

void Run::revive(Delver& fallen) {
    const bool is_helped = std::ranges::any_of(living(), [&](const Delver* other) {
        return length(other->feet() - fallen.feet()) < helping_reach;
    });
    fallen.revival = is_helped ? fallen.revival + tick_seconds / helping_seconds : 0;
    if (fallen.revival < 1) return;
    fallen.revival = 0;
    fallen.killer.clear();
    fallen.health = fallen.full_health() / 3;
    fallen.food = std::max(fallen.food, 4.0);
    fallen.player.can_move = true;
    show(fallen, {Event::revived, fallen.heart()});
}

void Run::reward(const Delver& earner, int experience) {
    for (Delver* hero : living()) {
        if (length(hero->feet() - earner.feet()) < sharing_reach) hero->experience += experience;
    }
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
    if (hero.lesson >= lesson_count) return;
    const talus::Inventory pack = pack_of(hero);
    const bool has_sword = pack.count("stone_sword") + pack.count("iron_sword") > 0;
    const std::array<bool, lesson_count> is_done{
        pack.count("wood") >= 6 || pack.count("pick") > 0,
        pack.count("pick") > 0,
        pack.count("stone") >= 4 || has_sword,
        has_sword,
        pack.count("berries") + pack.count("meat") + pack.count("roast") > 0,
        length(hero.feet() - feet_in(land->camp())) > 90,
        floor_of(hero) > 0,
        state.chests > 0,
    };
    if (floor_of(hero) > 0) hero.lesson = std::max(hero.lesson, lesson_count - 1);
    while (hero.lesson < lesson_count && is_done[hero.lesson]) ++hero.lesson;
}

}  // namespace delve
