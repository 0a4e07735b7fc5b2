// The stream that a client reads once TLS has opened it, as far as prediction and interpolation.
#include "fuzz.hpp"
#include "net/client/interpolator.hpp"
#include "net/client/predictor.hpp"
#include "net/wire/messages.hpp"
#include "net/wire/text.hpp"

namespace talus {
namespace {

std::vector<Bytes> from_server_seeds() {
    using namespace net;
    FrameWriter stream;
    stream.push(Lane::control, pack(Welcome{{.buttons = {"dig"}}, Role::builder}));
    stream.push(Lane::control, pack(Reply{"ok"}));
    stream.push(Lane::control, pack(Goodbye{"bye", ErrorCode::io}));
    SnapshotWriter snapshots;
    PlayerState other{{2, "Bob", {.position = {4, 1, 4}}}, "hat"};
    for (int tick = 3; tick < 12; tick += 3) {
        other.avatar.body.position.x += 0.2;
        other.avatar.body.ride.on = tick == 9 ? Entity{1} : Entity::none;
        const GameSnapshot own{
            .tick = tick,
            .acknowledged = 1,
            .self = {{1, "Ada", {.position = {0, 1, 0}}}},
            .private_state = "secret",
            .events = {Message::of(ChatLine{"Bob", "hi"}), Message::of(PlayerList{{{"Ada"}}})}};
        stream.push(Lane::game,
                    snapshots.write(own, {{2, Pose::of(other.avatar),
                                           std::make_shared<const std::string>(look_of(other))}}));
    }
    return {bytes_in(stream.take())};
}

void take_server_control(std::string_view message) {
    using namespace net;
    if (const auto welcome = unpack<Welcome>(message)) succeeded(welcome->rules.check());
    const std::string text = printable(unpack<Goodbye>(message).value_or(Goodbye{}).reason +
                                       unpack<Reply>(message).value_or(Reply{}).text);
    insist(printable(text) == text && text.find_first_of("\x1b\n") == std::string::npos,
           "text is printable");
}

void run_from_server(ByteSpan input) {
    using namespace net;
    static const World world = must(World::open({.preset = "void", .workers = 0}));
    std::optional<SnapshotReader> reader = SnapshotReader();
    Predictor predictor(1.0 / 60);
    Interpolator others(60);
    std::uint64_t sequence = 0;
    succeeded(FrameReader().feed(
        text_in(input), from_server_limits, [&](Lane lane, const std::string& message) {
            if (lane == Lane::control) return take_server_control(message);
            if (!reader) return;
            Result<ReceivedSnapshot> snapshot = reader->read(message);
            if (!succeeded(snapshot)) return reader.reset();
            predictor.confirm(snapshot->own.self.avatar, snapshot->own.acknowledged);
            predictor.step(&world, ++sequence, {.forward = 1});
            insist(std::isfinite(length(predictor.shown().body.eye(0.5))), "the eye has a place");
            others.add(snapshot->own.tick, std::move(snapshot->others));
            others.step();
            for (const PlayerState& other : others.shown({{Entity{1}, Transform{}}}))
                insist(std::isfinite(length(other.avatar.body.eye(0.5))),
                       "another player has a place");
        }));
}

}  // namespace

const FuzzTarget from_server_target{from_server_seeds, run_from_server};

}  // namespace talus
