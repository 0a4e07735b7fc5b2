#include "net/server/crowd.hpp"

#include <utility>

namespace talus::net {

void Crowd::gather() {
    std::vector<Member> before = std::exchange(members_, {});
    members_.reserve(before.size());
    places_.clear();
    auto old = before.begin();
    for (const Player* player : host_.players()) {
        while (old != before.end() && old->sighting.id < player->id) ++old;
        const bool is_known = old != before.end() && old->sighting.id == player->id;
        members_.push_back({player, is_known ? std::move(old->sighting) : Sighting{player->id}});
        places_.push_back(player->body.position);
    }
}

const Sighting& Crowd::sighting_of(Member& member) {
    Sighting& sighting = member.sighting;
    if (std::exchange(member.is_current, true)) return sighting;
    PlayerState state = host_.public_state(*member.player);
    if (state.state.size() > longest_look) state.state.clear();
    sighting.pose = Pose::of(state.avatar);
    std::string look = look_of(std::move(state));
    if (!sighting.look || *sighting.look != look)
        sighting.look = std::make_shared<const std::string>(std::move(look));
    return sighting;
}

std::vector<Sighting> Crowd::around(const Player& viewer, double sight) {
    struct Neighbour {
        double squared_distance;
        std::size_t index;
    };
    std::vector<Neighbour> found;
    const Vec3d eye = viewer.body.position;
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Vec3d apart = places_[index] - eye;
        if (dot(apart, apart) <= sight * sight && members_[index].player != &viewer)
            found.push_back({dot(apart, apart), index});
    }
    if (found.size() > most_sightings) {
        std::ranges::nth_element(found, found.begin() + most_sightings, {},
                                 &Neighbour::squared_distance);
        found.resize(most_sightings);
        std::ranges::sort(found, {}, &Neighbour::index);
    }
    std::vector<Sighting> sightings;
    sightings.reserve(found.size());
    for (const Neighbour& neighbour : found)
        sightings.push_back(sighting_of(members_[neighbour.index]));
    return sightings;
}

}  // namespace talus::net
