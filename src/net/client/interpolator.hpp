// Entity interpolation for the other players. They are shown a little in the past, between two
// snapshots, and that delay is an adaptive jitter buffer: it grows when the snapshots run out, and
// slowly shrinks again.
#pragma once

#include <deque>

#include "net/wire/snapshots.hpp"

namespace talus::net {

class Interpolator {
public:
    explicit Interpolator(int tick_rate) : tick_rate_(tick_rate) {}

    void clear() { frames_.clear(); }
    void add(std::int64_t tick, std::vector<ReceivedSnapshot::Other> others);
    /// Lets one of the client's ticks pass.
    void step();
    /// Where each block body is. One who rides any other is not shown.
    using Decks = std::map<Entity, Transform>;
    /// With `last_move` and `velocity` as a Host would have set them in that tick.
    [[nodiscard]] std::vector<PlayerState> shown(const Decks& decks) const;

private:
    static constexpr double least_delay = 0.1, most_delay = 0.5;  ///< In seconds.

    struct Frame {
        double tick;
        std::vector<ReceivedSnapshot::Other> others;
        [[nodiscard]] const ReceivedSnapshot::Other* find(PlayerId id) const;
    };
    /// The last frame that is no later, or else the first.
    [[nodiscard]] std::size_t frame_at(double tick) const;
    [[nodiscard]] std::optional<PlayerState> state_at(PlayerId id, double tick,
                                                      const Decks& decks) const;

    int tick_rate_;
    std::deque<Frame> frames_;
    double now_ = 0, before_ = 0;  ///< The server's ticks that are shown in this tick and the last.
    double delay_ = least_delay;
};

}  // namespace talus::net
