// One run of Delve, by its rules alone: it needs no window and no renderer.
//
// What the engine refuses is thrown, since a run cannot go on without its world.
#pragma once

#include <map>
#include <talus/game/items.hpp>

#include "rules/creature.hpp"
#include "rules/land.hpp"
#include "rules/messages.hpp"

namespace delve {

/// A hero who is in the game, with the player whose body they have.
struct Delver : Hero {
    talus::Player& player;

    [[nodiscard]] talus::Character& body() const { return player.body; }
    [[nodiscard]] talus::Vec3d feet() const { return player.body.position; }
    [[nodiscard]] talus::Vec3d heart() const { return feet() + talus::Vec3d{0, 1.1, 0}; }
    [[nodiscard]] talus::Camera eye() const { return player.eye(); }
};

class Run final : public talus::Rules {
public:
    static constexpr std::size_t max_heroes = 4;

    /// Carries on the run in the file, or starts one from the seed. With no file it is not saved.
    [[nodiscard]] static std::unique_ptr<talus::Host> open(
        const std::shared_ptr<Run>& run, const std::filesystem::path& file, std::uint64_t seed,
        std::size_t memory_budget = talus::WorldDesc{}.memory_budget);

    [[nodiscard]] talus::RulesDesc describe() const override;
    talus::Status start(const std::optional<std::string>& saved) override;
    talus::Status join(talus::Player& player, const std::optional<std::string>& saved) override;
    void leave(const talus::Player& player) override;
    talus::Status tick() override;
    talus::Status after_world_tick() override;
    [[nodiscard]] std::string save() const override;
    [[nodiscard]] std::string save_player(const talus::Player& player) const override;
    [[nodiscard]] std::string public_state(const talus::Player& player) const override;
    [[nodiscard]] std::string private_state(const talus::Player& player) const override;

    [[nodiscard]] talus::World& world() const { return host().world(); }
    [[nodiscard]] talus::Entities entities() const { return talus::Entities(world()); }
    [[nodiscard]] talus::Inventory pack_of(const Delver& hero) const {
        return must(items->get(hero.player));
    }
    [[nodiscard]] int floor_of(const Delver& hero) const {
        return land->dungeon().floor_at(hero.feet());
    }
    [[nodiscard]] bool is_sheltered(const Delver& hero) const;

    std::shared_ptr<Land> land = std::make_shared<Land>();
    State state;
    std::map<talus::PlayerId, Delver> heroes;
    std::optional<talus::Items> items;  ///< From `start` on.

private:
    // run.cpp
    void handle_commands();
    talus::Status resume_run_of_0_1(std::string_view text);
    talus::Result<Hero> resume_hero_of_0_1(talus::Player& player, std::string_view text);
    void place_newcomer(talus::Player& player);
    void follow_clock();
    void set_pace();
    [[nodiscard]] std::vector<Delver*> living();
    void tell(const Delver& hero, std::string text) const;
    /// To all the party.
    void show(const Delver& hero, Event event) const;
    void play(const talus::Sound& sound) const { host().emit(talus::PlaySound{sound}); }

    // hero.cpp
    void act(Delver& hero);
    void nourish(Delver& hero);
    bool strike(Delver& hero);
    void use(Delver& hero);
    void hurt(Delver& hero, double damage, std::string_view cause,
              std::optional<talus::Vec3d> from = {});
    void die(Delver& hero, std::string_view cause);
    void revive(Delver& fallen);
    void reward(const Delver& earner, int experience);
    void offer_perks(Delver& hero);
    void advance_lessons(Delver& hero) const;

    // digging.cpp
    void dig(Delver& hero);
    void place(Delver& hero, std::string_view block);
    void stock_chest(const Delver& finder, talus::BlockPos at);

    // creatures.cpp. A creature's quarry is the nearest living hero.
    void live(Creature& creature);
    [[nodiscard]] Delver* quarry_of(const Creature& creature);
    void decide(Creature& creature, Delver& quarry);
    void hunt_or_flee(Creature& creature, const Delver& quarry);
    void attack(Creature& creature, Delver& quarry);
    void wound(Creature& creature, Delver* hero, double damage);
    void set_mood(Creature& creature, Mood mood, double seconds = 0) const;
    void steer(const Creature& creature, talus::Steering steering, double pace = 1) const;
    void push(const Creature& creature, talus::Vec3d velocity) const;
    void animate(const Creature& creature) const;

    // bolts.cpp
    void throw_bolt(const Creature& creature, const Delver& quarry, double aside) const;
    void spawn_bolt(talus::Vec3d middle, talus::Vec3d velocity, const Bolt& bolt) const;
    void follow_bolt(talus::Entity id);

    // spawning.cpp
    Creature spawn(Kind kind, talus::Vec3d feet, int floor);
    void people_floor(int floor);
    void people_surface(const Delver& hero);

    /// From 0 up to 1.
    double roll();
    [[nodiscard]] bool can_see(talus::Vec3d from, talus::Vec3d to) const;
    [[nodiscard]] int lamplight(talus::Vec3d at) const;

    std::vector<talus::PropModel> models_;  ///< By Kind.
    std::optional<talus::PropModel> bolt_model_;
};

}  // namespace delve
