// One run of Delve, by its rules alone: it needs no window and no renderer.
//
// What the engine refuses is thrown, since a run cannot go on without its world.
#pragma once

#include <filesystem>

#include "rules/figures.hpp"
#include "rules/land.hpp"
#include "rules/state.hpp"

namespace delve {

/// What the player does in one tick.
struct Command {
    talus::Intent intent = {};
    bool strikes = false;  ///< At a creature, or else digs.
    std::optional<Item> uses = {};
};

/// Something that the player should see or be told. The rules never read these.
struct Event {
    enum Type : std::uint8_t { swung, hit, slain, hurt, broke, slammed, found, told };
    Type type;
    talus::Vec3d at = {};
    std::string text = {};
    talus::Block block = talus::Block::air;
};

class Run {
public:
    /// Carries on the run in the file, or starts one from the seed. With no file it is not saved.
    Run(const std::filesystem::path& file, std::uint64_t seed,
        std::size_t memory_budget = talus::WorldDesc{}.memory_budget);

    void tick(const Command& command);
    [[nodiscard]] bool can_craft(const Recipe& recipe) const;
    void craft(const Recipe& recipe);
    void choose(Perk perk);

    /// Loads land around a camera, and lets the blocks and the state be saved together.
    void update(const talus::Camera& viewer);
    [[nodiscard]] talus::Status save();

    /// The block within reach that the hero looks at.
    [[nodiscard]] std::optional<talus::RayHit> aimed_block() const;
    [[nodiscard]] int floor() const { return land->dungeon().floor_at(state.hero.body.position); }
    [[nodiscard]] bool is_night() const { return state.hour < 5.5 || state.hour > 18.5; }
    [[nodiscard]] bool is_sheltered() const;
    [[nodiscard]] talus::Block block_of(Item item) const { return item_blocks_[item]; }

    std::shared_ptr<Land> land = std::make_shared<Land>();
    talus::World world;
    Figures figures{world};
    State state;
    std::vector<Event> events;  ///< Of the last tick or action, until someone takes them.

private:
    // hero.cpp
    void move_hero(const talus::Intent& intent);
    void nourish(bool is_sprinting);
    bool strike();
    void use(Item item);
    void hurt_hero(double damage, std::string_view cause, std::optional<talus::Vec3d> from = {});
    void gain(Stack stack);
    void offer_perks();

    // digging.cpp
    void dig();
    void place(Item item);
    void open_chest(talus::BlockPos at);

    // creatures.cpp
    void live(Creature& creature);
    talus::Intent decide(Creature& creature);
    talus::Intent hunt_or_flee(Creature& creature, talus::Vec3d refuge);
    talus::Intent walk(Creature& creature, talus::Vec3d goal, double within);
    void attack(Creature& creature);
    void throw_bolt(const Creature& creature, double aside);
    void fly_bolts();
    void wound(Creature& creature, double damage);

    // spawning.cpp
    void spawn(Kind kind, talus::Vec3d feet, int floor);
    void people_floor(int floor);
    void people_surface();

    /// From 0 up to 1.
    double roll();
    [[nodiscard]] bool can_see(talus::Vec3d from, talus::Vec3d to) const;
    [[nodiscard]] int lamplight(talus::Vec3d at) const;

    std::array<talus::Block, item_count> item_blocks_{};
    int kept_tick_ = -1;
};

}  // namespace delve
