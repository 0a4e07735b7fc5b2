#pragma once

#include <talus/route.hpp>

#include "rules/run.hpp"

namespace delve {

/// What a player does in one tick.
struct Order {
    talus::Intent intent = {};
    std::string_view holds = {};  ///< If they have one.
    bool strikes = false, uses = false;
};

/// A run and its host, with no window.
struct Party {
    Party(const std::filesystem::path& file, std::uint64_t seed,
          std::size_t memory_budget = talus::WorldDesc{}.memory_budget)
        : host(Run::open(run, file, seed, memory_budget)) {
        load();
    }

    Delver& join(std::string_view identity) { return run->heroes.at(must(host->join(identity))); }
    /// The land around the heroes, so that its creatures are awake.
    void load() const {
        must(host->update());
        must(world.settle());
    }
    [[nodiscard]] int count(std::string_view item) const { return run->pack_of(hero).count(item); }
    [[nodiscard]] std::vector<Creature> creatures() const { return creatures_of(run->entities()); }
    /// For the next tick.
    void give(const Delver& who, const Order& order) const;
    /// With an order for the first hero.
    void tick(const Order& order = {}) const;

    std::shared_ptr<Run> run = std::make_shared<Run>();
    std::unique_ptr<talus::Host> host;
    State& state = run->state;
    talus::World& world = host->world();
    Delver& hero = join(talus::local_identity);
};

/// Plays a run with the commands that a player has, and knows the way.
class Bot {
public:
    explicit Bot(Party& party);

    /// Until the run ends or that much of its time has passed.
    void play(double seconds);
    /// It walks straight down with bare hands, and never strikes back.
    bool is_reckless = false;

private:
    struct Errand {
        talus::BlockPos place;
        bool is_chest = false;
    };

    Order think();
    void equip();
    std::optional<Order> look_after_itself();
    std::optional<Order> fight();
    std::optional<Order> gather(std::string_view word);
    std::optional<Order> collect();
    Order loot(talus::BlockPos chest);
    Order dig(talus::BlockPos block);
    Order go_to(talus::Vec3d goal, double within);
    [[nodiscard]] talus::Intent facing(talus::Vec3d target) const;

    Party& party_;
    Run& run_ = *party_.run;
    const Delver& hero_ = party_.hero;
    std::vector<Errand> errands_;
    std::size_t errand_ = 0;
    std::optional<talus::BlockPos> quarry_;
    std::string_view quarry_word_;
    talus::Route route_;
    talus::Vec3d goal_, last_place_;
    int work_ = 0, ticks_still_ = 0;
    std::map<talus::Entity, int> ticks_sought_;  ///< For items on the ground.
};

}  // namespace delve
