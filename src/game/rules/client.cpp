#include <talus/game/client.hpp>
#include <utility>

#include "game/rules/host_state.hpp"

namespace talus {

Client::Client(RulesDesc rules, GameSnapshot first)
    : rules_(std::move(rules)), clock_(1.0 / std::max(rules_.tick_rate, 1)) {
    sequence_ = first.acknowledged;
    receive(std::move(first));
}

void Client::send(Message message) {
    last_sent_ = ++sequence_;
    commands_.push_back({sequence_, std::move(message)});
}

int Client::advance(double seconds, const Movement& movement) {
    // A key that is held reaches a tick anyway. One that was tapped between two would not.
    unsent_.pressed |= movement.pressed;
    unsent_.intent.jump = unsent_.intent.jump || movement.intent.jump;
    if (movement.intent.forward != 0) unsent_.intent.forward = movement.intent.forward;
    if (movement.intent.right != 0) unsent_.intent.right = movement.intent.right;

    const int ticks = clock_.advance(seconds);
    for (int tick = 0; tick < ticks; ++tick) {
        Movement now = movement;
        const Movement earlier = std::exchange(unsent_, {});
        now.pressed = earlier.pressed;
        now.held |= earlier.pressed;
        now.intent.jump = now.intent.jump || earlier.intent.jump;
        if (now.intent.forward == 0) now.intent.forward = earlier.intent.forward;
        if (now.intent.right == 0) now.intent.right = earlier.intent.right;
        commands_.push_back({++sequence_, Message::of(now)});
    }
    return ticks;
}

std::vector<Command> Client::take_commands() {
    return std::exchange(commands_, {});
}

void Client::receive(GameSnapshot snapshot) {
    for (Message& event : std::exchange(snapshot.events, {})) events_.push_back(std::move(event));
    snapshot_ = std::move(snapshot);
}

std::vector<Message> Client::take_events() {
    return std::exchange(events_, {});
}

double Client::blend() const {
    return snapshot_.is_paused ? 1 : clock_.blend();
}

double Client::world_blend() const {
    const int period = std::max(rules_.tick_rate / world_tick_rate, 1);
    return (static_cast<double>(snapshot_.tick % period) + blend()) / period;
}

}  // namespace talus
