// A player's end of a game: it turns frames into commands, and keeps the latest snapshot.
//
//     talus::Client client(host->desc(), must(host->snapshot(id)));
//     const int ticks = client.advance(frame_seconds, {.intent = {.forward = 1}});
//     for (talus::Command& command : client.take_commands()) must(host->submit(id, command));
//     must(host->catch_up(ticks));
//     client.receive(must(host->snapshot(id)));
//     camera.position = client.self().body.eye(client.blend());
//
// A Game has one, and a bot or a test can use one with no window. It does no input or output of
// its own, and is a plain value.
#pragma once

#include <talus/game/protocol.hpp>

namespace talus {

class Client {
public:
    Client(RulesDesc rules, GameSnapshot first);

    /// Queues a command, which is applied in the next tick.
    void send(Message message);
    template <class T>
    void send(const T& command) {
        send(Message::of(command));
    }
    /// Queues a Movement for each tick that is now due, and returns how many that is. A press in a
    /// frame that has no tick goes with the next one.
    [[nodiscard]] int advance(double seconds, const Movement& movement);
    [[nodiscard]] std::vector<Command> take_commands();
    /// The sequence number of the last that `send` was given.
    [[nodiscard]] std::uint64_t last_sent() const { return last_sent_; }

    void receive(GameSnapshot snapshot);
    [[nodiscard]] std::vector<Message> take_events();

    [[nodiscard]] const RulesDesc& rules() const { return rules_; }
    /// Without its events.
    [[nodiscard]] const GameSnapshot& snapshot() const { return snapshot_; }
    [[nodiscard]] const Avatar& self() const { return snapshot_.self.avatar; }
    /// Whether the snapshot shows the outcome of all that `send` was given. Until then a view may
    /// show what it expects, such as the slot that was chosen.
    [[nodiscard]] bool is_caught_up() const { return snapshot_.acknowledged >= last_sent_; }
    /// Where to draw what moves, from the tick before, at 0, to the last, at 1.
    [[nodiscard]] double blend() const;
    /// The same for the world's ticks, which move entities.
    [[nodiscard]] double world_blend() const;

private:
    RulesDesc rules_;
    FixedStep clock_;
    GameSnapshot snapshot_;
    std::vector<Command> commands_;
    std::vector<Message> events_;
    Movement unsent_;  ///< What was held in the frames since the last tick.
    std::uint64_t sequence_ = 0, last_sent_ = 0;
};

}  // namespace talus
