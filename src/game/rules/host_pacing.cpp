// Host: the steps of a remote player.
//
// A client predicts one step for each Movement, so the host takes exactly those steps, whenever
// they arrive. Each tick earns the credit for one. Movements beyond the credit are dropped, which
// stops a client whose clock runs fast, and credit that lies unused is spent on steps without
// input, which stops one that hangs in the air by keeping silent.
#include "game/rules/host_state.hpp"

namespace talus {

Status Host::State::run_remote(Seat& seat, int ticks_left) {
    Player& player = seat.player;
    Pacing& pacing = *seat.pacing;
    ++pacing.credit;

    Status outcome;
    double landing_speed = 0;
    int steps = 0;
    const auto step = [&] {
        --pacing.credit;
        ++steps;
        Status moved = player.move(world, player.movement.intent, 1.0 / desc.tick_rate);
        if (outcome) outcome = std::move(moved);
        landing_speed = std::max(landing_speed, player.body.landing_speed);
    };

    // A backlog is worked off gently, for the sake of those who watch, unless a command waits.
    const int backlog = std::max(seat.waiting_movements - ticks_left, 0);
    const int wanted_steps = 1 + std::max(int{backlog >= 5}, backlog / 15);
    std::uint32_t pressed = 0;
    for (int taken = 0; taken < max_commands_a_tick && !seat.commands.empty(); ++taken) {
        if (seat.commands.front().message.topic != Movement::topic) {
            apply(seat, seat.next_command().message);
            continue;
        }
        const bool is_surplus = seat.waiting_movements > pacing.credit + ticks_left;
        const bool delays_command = std::ssize(seat.commands) > seat.waiting_movements;
        if (!is_surplus && (pacing.credit == 0 || (steps >= wanted_steps && !delays_command)))
            break;
        seat.take(seat.next_command().message.as<Movement>().value_or(Movement{}));
        pressed |= player.movement.pressed;
        if (!is_surplus) step();
    }

    const int longest_silence = desc.tick_rate * 3 / 2, resting_credit = desc.tick_rate / 4;
    const int unused = pacing.credit - seat.waiting_movements;
    pacing.is_idling = unused > (pacing.is_idling ? resting_credit : longest_silence);
    if (pacing.is_idling && steps == 0) {
        player.movement = {.intent = {.yaw = player.yaw, .pitch = player.pitch}};
        step();
        step();
    }

    // The rules see each press and each landing in exactly one tick.
    player.movement.pressed = pressed;
    player.movement.held |= pressed;
    player.body.landing_speed = landing_speed;
    return outcome;
}

}  // namespace talus
