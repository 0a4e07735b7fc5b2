#pragma once

#include <functional>

#include "rules/run.hpp"

namespace delve {

/// Plays a run with the commands that a player has, and knows the way.
class Bot {
public:
    explicit Bot(Run& run);

    /// Until the run ends or that much of its time has passed.
    void play(double seconds);
    /// It walks straight down with bare hands, and never strikes back.
    bool is_reckless = false;

private:
    struct Errand {
        talus::BlockPos place;
        bool is_chest = false;
    };

    Command think();
    void equip();
    std::optional<Command> look_after_itself();
    std::optional<Command> fight();
    std::optional<Command> gather(std::string_view word);
    Command dig(talus::BlockPos block);
    Command go_to(talus::Vec3d goal, double within);
    [[nodiscard]] talus::Intent facing(talus::Vec3d target) const;

    Run& run_;
    const Hero& hero_ = run_.state.hero;
    std::vector<Errand> errands_;
    std::size_t errand_ = 0;
    std::optional<talus::BlockPos> quarry_;
    std::string_view quarry_word_;
    talus::Route route_;
    talus::Vec3d goal_, last_place_;
    int work_ = 0, ticks_still_ = 0;
};

}  // namespace delve
