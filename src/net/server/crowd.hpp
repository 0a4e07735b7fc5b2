// Every player's pose at one tick, from which each snapshot takes those who are near.
#pragma once

#include <talus/game/host.hpp>

#include "net/wire/snapshots.hpp"

namespace talus::net {

class Crowd {
public:
    explicit Crowd(Host& host) : host_(host) {}

    /// Call it whenever the players may have changed.
    void gather();
    /// The nearest within `sight`, in the order of their ids.
    [[nodiscard]] std::vector<Sighting> around(const Player& viewer, double sight);

private:
    struct Member {
        const Player* player = nullptr;
        Sighting sighting = {};
        bool is_current = false;  ///< A sighting is made only of one who is seen.
    };
    [[nodiscard]] const Sighting& sighting_of(Member& member);

    Host& host_;
    std::vector<Member> members_;
    std::vector<Vec3d> places_;  ///< Theirs, side by side, since every snapshot scans them all.
};

}  // namespace talus::net
