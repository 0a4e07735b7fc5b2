// Client-side prediction with server reconciliation, for the player's own body.
//
// Each Movement is stepped at once, and kept with its outcome. When the server's outcome for one
// differs, the later ones are replayed from that. What is drawn then keeps its place, and the
// difference decays.
#pragma once

#include <deque>
#include <talus/game/protocol.hpp>

namespace talus::net {

class Predictor {
public:
    explicit Predictor(double tick_seconds) : tick_seconds_(tick_seconds) {}

    /// Starts afresh from the server's word.
    void reset(const Avatar& truth);
    /// The server's avatar after the commands up to `acknowledged`. It counts from the next step.
    void confirm(const Avatar& truth, std::uint64_t acknowledged);
    /// Without a world, whose blocks have not arrived, the body stays where the server has it.
    void step(const World* world, std::uint64_t sequence, const Intent& intent);

    /// Where the body is expected to be.
    [[nodiscard]] Vec3d position() const { return truth_.value_or(predicted_).body.position; }
    [[nodiscard]] Avatar shown() const;
    [[nodiscard]] std::size_t unconfirmed() const { return steps_.size(); }

private:
    struct Step {
        std::uint64_t sequence;
        Intent intent;
        Avatar outcome;
    };
    void replay(const World* world, const Avatar& truth);

    double tick_seconds_;
    Avatar predicted_;
    Avatar expected_;              ///< After the last step that has been confirmed.
    std::optional<Avatar> truth_;  ///< Set if that was wrong.
    std::deque<Step> steps_;
    Vec3d error_, last_error_;  ///< What is added to the body, now and a tick ago.
};

}  // namespace talus::net
