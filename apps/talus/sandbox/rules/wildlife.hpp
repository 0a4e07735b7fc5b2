#pragma once

#include <map>
#include <talus/entity.hpp>
#include <talus/game/host.hpp>

#include "figures/figures.hpp"

namespace sandbox {

/// Herds that graze, wander and flee. The seed says where each lives, and it is there only while a
/// player is near, so none is ever saved. An animal from the console's `spawn` is saved, and
/// behaves in the same way.
class Wildlife {
public:
    /// The side of a square of land, which has at most one herd.
    static constexpr int pasture_size = 48;
    static constexpr std::size_t max_herds = 256;

    explicit Wildlife(talus::Host& host) : host_(host), entities_(host.world()) {}

    [[nodiscard]] talus::Status define_kinds();
    /// After each of the world's ticks.
    [[nodiscard]] talus::Status tick();

private:
    using Pasture = std::pair<int, int>;

    [[nodiscard]] talus::Status spawn_herds_around(talus::Vec3d place);
    [[nodiscard]] talus::Status spawn_herd(Pasture pasture);
    void remove_distant_herds();
    [[nodiscard]] talus::Status behave(talus::Entity id, const figures::Animal& animal);
    [[nodiscard]] talus::Status animate(talus::Entity id, const talus::EntityDesc& desc,
                                        double pace);
    /// The nearest player who would frighten an animal there.
    [[nodiscard]] const talus::Player* threat_to(talus::Vec3d place, double alarm_range) const;
    [[nodiscard]] bool is_watched(talus::Vec3d place) const;

    talus::Host& host_;
    talus::Entities entities_;
    std::vector<figures::Animal> animals_ = figures::animals();
    std::map<Pasture, std::vector<talus::Entity>> herds_;  ///< Empty for one that has no animals.
    std::map<talus::Entity, std::uint64_t> fading_in_;     ///< With the tick in which each came.
    std::uint64_t ticks_ = 0;
};

}  // namespace sandbox
