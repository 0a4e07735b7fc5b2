#pragma once

#include "simulate/simulation.hpp"
#include "world/streamer.hpp"

namespace talus {

/// Keeps every edited place in which something may happen loaded, for a console that lets time pass
/// with no player about.
class TickingPlaces {
public:
    static constexpr std::size_t max_columns = 16'384;

    TickingPlaces(EditLayer& edits, Journal& journal, Streamer& streamer, Simulation& simulation)
        : edits_(edits), journal_(journal), streamer_(streamer), simulation_(simulation) {}

    /// Calls `tick` that many times, each time with those places loaded. They stay loaded, so that
    /// one call of twenty ticks and twenty calls of one do the same.
    [[nodiscard]] Status run(int ticks, absl::FunctionRef<Status()> tick, ProgressFn advance);
    /// For when a place may have become restless without a change set.
    void look_again() { revision_.reset(); }

private:
    struct Place {
        Interests::Id interest;
        Range sections;
    };

    Status find_restless(ProgressFn advance);
    /// With a section to spare all round.
    Status keep(NodeKey column, Range sections);

    EditLayer& edits_;
    Journal& journal_;
    Streamer& streamer_;
    Simulation& simulation_;
    std::map<NodeKey, Place> places_;
    std::optional<std::uint64_t> revision_;  ///< The journal's, when the last run ended.
};

}  // namespace talus
