#include <talus/block_body.hpp>
#include <talus/net/connection.hpp>
#include <utility>

#include "core/error.hpp"
#include "net/client/interpolator.hpp"
#include "net/client/predictor.hpp"
#include "net/client/uplink.hpp"
#include "net/wire/text.hpp"

namespace talus {
namespace net {

struct ConnectionState {
    /// What there is once the server has let the player in.
    struct Play {
        Client client;
        Predictor predictor{1.0 / client.rules().tick_rate};
        Interpolator others{client.rules().tick_rate};
    };

    ConnectionState() = default;
    ConnectionState(const ConnectionState&) = delete;
    ConnectionState& operator=(const ConnectionState&) = delete;
    ~ConnectionState() { transport.stop(); }

    [[nodiscard]] Status wait_until_ready(const ConnectionDesc& desc) const;
    void take_arrivals(Uplink::Arrivals arrivals);
    void take_commands();
    void show();

    Transport transport;
    std::unique_ptr<Uplink> uplink;
    std::optional<World> world;
    std::optional<Play> play;
    Purpose purpose = Purpose::play;

    Role role = Role::guest;
    int admissions = 0;
    GameSnapshot latest;  ///< But for its tick, which goes by the client's clock.
    std::vector<Command> unsent;
};

Status ConnectionState::wait_until_ready(const ConnectionDesc& desc) const {
    // A server that keeps the link alive must still get on with it.
    double share = 0;
    Clock::time_point last_gain = Clock::now();
    while (true) {
        const Result<bool> is_ready = uplink->wait_until_ready(std::chrono::milliseconds(15));
        if (!is_ready) return fail(is_ready.error());
        if (*is_ready) return {};
        const double now = uplink->replica() ? uplink->replica()->progress() : 0;
        if (now > std::exchange(share, std::max(share, now))) last_gain = Clock::now();
        if (Clock::now() - last_gain > 6 * desc.patience)
            return fail(ErrorCode::io, "the server at {} does not send its world",
                        uplink->address().text());
        if (desc.progress && !desc.progress(share))
            return fail(ErrorCode::cancelled, "joining was cancelled");
    }
}

void ConnectionState::take_arrivals(Uplink::Arrivals arrivals) {
    std::ranges::move(arrivals.events, std::back_inserter(latest.events));
    if (arrivals.snapshots.empty()) return;
    GameSnapshot& newest = arrivals.snapshots.back().own;
    if (!play) play.emplace(Play{Client(arrivals.welcome.rules, newest)});
    const bool is_new_link = std::exchange(admissions, arrivals.admissions) != arrivals.admissions;
    if (is_new_link) {
        role = arrivals.welcome.role;
        unsent.clear();
        play->others.clear();
        play->predictor.reset(newest.self.avatar);
    }
    play->predictor.confirm(newest.self.avatar, newest.acknowledged);
    for (ReceivedSnapshot& snapshot : arrivals.snapshots)
        play->others.add(snapshot.own.tick, std::move(snapshot.others));

    const int rate = play->client.rules().tick_rate;
    if (!is_new_link && std::abs(newest.tick - latest.tick) < rate) newest.tick = latest.tick;
    newest.acknowledged = std::max(newest.acknowledged, latest.acknowledged);
    newest.events = std::move(latest.events);
    latest = std::move(newest);
}

void ConnectionState::take_commands() {
    bool is_urgent = false;
    for (Command& command : play->client.take_commands()) {
        const Message& message = command.message;
        if (const auto movement = message.as<Movement>()) {
            const bool has_land = uplink->replica()->has_arrived(play->predictor.position());
            play->predictor.step(has_land ? &*world : nullptr, command.sequence, movement->intent);
            play->others.step();
            ++latest.tick;
            is_urgent = is_urgent || movement->pressed != 0;
        } else if (message.topic.size() + message.data.size() > CommandCodec::longest_command) {
            latest.events.push_back(Message::of(Notice{"that command is too large to send", true}));
            continue;
        } else {
            is_urgent = true;
        }
        unsent.push_back(std::move(command));
    }
    constexpr int packets_a_second = 20;
    if (is_urgent || std::ssize(unsent) >= play->client.rules().tick_rate / packets_a_second)
        uplink->send(std::exchange(unsent, {}), admissions);
}

void ConnectionState::show() {
    std::vector<Message> events = std::exchange(latest.events, {});
    GameSnapshot shown = latest;
    shown.events = std::move(events);
    shown.self.avatar = play->predictor.shown();
    Interpolator::Decks decks;
    for (const Entity body :
         purpose == Purpose::play ? BlockBodies(*world).awake() : std::vector<Entity>()) {
        if (const auto place = Entities(*world).drawn_at(body)) decks[body] = *place;
    }
    shown.others = play->others.shown(decks);
    // With no ticks to come, a blend between the last two would only shake.
    shown.is_paused = !uplink->online();
    play->client.receive(std::move(shown));
}

}  // namespace net

Result<Connection> Connection::open(const ConnectionDesc& desc) {
    if (desc.patience.count() < 1) return fail("a connection's patience must be over 0");
    auto state = std::make_unique<net::ConnectionState>();
    auto uplink = net::Uplink::start(state->transport, desc);
    if (!uplink) return fail(uplink.error());
    state->uplink = std::move(*uplink);
    // The link may be replaced between the two calls, which takes its snapshots away.
    while (!state->play) {
        if (const Status ready = state->wait_until_ready(desc); !ready) return fail(ready.error());
        state->take_arrivals(state->uplink->take());
    }
    if (std::optional<Replica>& replica = state->uplink->replica()) {
        auto world = replica->open();
        if (!world) return fail(world.error());
        state->world = std::move(*world);
    }
    state->purpose = desc.purpose;
    state->show();
    return Connection(std::move(state));
}

Connection::Connection(std::unique_ptr<net::ConnectionState> state) : state_(std::move(state)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

World& Connection::world() {
    return state_->world.value();
}

Client& Connection::client() {
    return state_->play->client;
}

Purpose Connection::purpose() const {
    return state_->purpose;
}

Role Connection::role() const {
    return state_->role;
}

std::string Connection::address() const {
    return state_->uplink->address().text();
}

Status Connection::advance(double seconds, const Movement& movement) {
    net::ConnectionState& state = *state_;
    if (state.purpose != Purpose::play) return fail("this connection was not opened to play");
    Client& client = state.play->client;
    if (const Status applied = state.uplink->replica()->apply(); !applied)
        state.latest.events.push_back(
            Message::of(Notice{net::printable(applied.error().message), true}));
    const bool is_online = state.uplink->online().has_value();
    state.take_arrivals(state.uplink->take());
    // Steps that are any further ahead of the server would be dropped there.
    const auto most_ahead = 2 * static_cast<std::size_t>(client.rules().tick_rate);
    if (is_online) {
        if (state.play->predictor.unconfirmed() < most_ahead)
            std::ignore = client.advance(seconds, movement);
        state.take_commands();
    } else {
        std::ignore = client.take_commands();
    }
    state.show();
    return state.uplink->alive();
}

bool Connection::predict(const std::function<Status()>& writes) {
    if (state_->purpose != Purpose::play || state_->role == Role::guest || !online()) return false;
    return state_->uplink->replica()->predict(client().last_sent(), writes).has_value();
}

Result<std::string> Connection::run_line(std::string_view line,
                                         const std::function<bool()>& is_wanted) {
    return state_->uplink->run_line(line, is_wanted);
}

Status Connection::online() const {
    return state_->uplink->online();
}

Traffic Connection::traffic() const {
    return state_->uplink->traffic();
}

}  // namespace talus
