#pragma once

#include "replicate/client/link.hpp"
#include "world/world_state.hpp"

namespace talus {

/// Plays the server's entities back a little behind its clock, so that they move evenly however
/// unevenly their news arrives.
class EntityFollower {
public:
    EntityFollower(WorldState& world, ReplicaLink& link) : world_(world), link_(link) {}

    /// If it `hurries`, it shows the newest that has come.
    void update(bool hurries);

private:
    enum class Outcome : std::uint8_t { written, waits, refused };

    /// Returns the time to show, in ticks.
    double advance_clock(std::int64_t newest, Mirror::Clock::time_point arrival, bool hurries);
    void write_waiting();
    /// Those of its descendants that the server still has are written again.
    void remove(Entity id);
    Outcome write(Entity id, const EntityNews& news);
    /// False while it has yet to come.
    bool give_model(const SharedLook& look);

    WorldState& world_;
    ReplicaLink& link_;
    std::optional<double> time_;
    Mirror::Clock::time_point last_update_;
    /// For their models, their grids or their parents.
    EntityNewsById waiting_;
    std::uint64_t arrivals_ = 0;
    std::vector<std::pair<std::weak_ptr<const TriangleModel>, std::size_t>> models_;
};

}  // namespace talus
