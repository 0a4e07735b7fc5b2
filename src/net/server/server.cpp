// Server: opening, the real-time loop, and closing.
#include <cstdio>
#include <talus/changes.hpp>
#include <utility>

#include "core/coords.hpp"
#include "core/error.hpp"
#include "core/file.hpp"
#include "net/server/server_state.hpp"
#include "net/wire/text.hpp"

namespace talus {
namespace net {

void Inbox::push(Arrival arrival) {
    const bool is_urgent = arrival.lane == Lane::control;
    {
        const std::scoped_lock lock(mutex_);
        arrivals_.push_back(std::move(arrival));
        is_urgent_ = is_urgent_ || is_urgent;
    }
    if (is_urgent) urgency_.notify_one();
}

std::vector<Inbox::Arrival> Inbox::take() {
    const std::scoped_lock lock(mutex_);
    is_urgent_ = false;
    return std::exchange(arrivals_, {});
}

void Inbox::wait_until(Clock::time_point time) {
    std::unique_lock lock(mutex_);
    urgency_.wait_until(lock, time, [this] { return is_urgent_; });
}

ServerState::ServerState(Host& its_host, ServerDesc its_desc, Admission its_admission,
                         Publisher its_publisher)
    : host(its_host),
      desc(std::move(its_desc)),
      admission(std::move(its_admission)),
      publisher(std::move(its_publisher)) {
    add_verbs();
}

ServerState::~ServerState() {
    try {
        shut_down();
        remove_verbs();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "talus: the server did not stop cleanly: %s\n", error.what());
    }
    transport.stop();
}

void ServerState::log(LogLevel level, std::string_view line) const {
    if (desc.log) desc.log(level, printable(line));
}

void ServerState::log_sparingly(LogLevel level, std::string_view line) {
    const Clock::time_point now = Clock::now();
    if (now - last_sparing_line < std::chrono::seconds(1)) return;
    last_sparing_line = now;
    log(level, line);
}

Status ServerState::save() {
    Status saved = host.save();
    const auto is_refusal = [](const Status& status) {
        return !status && status.error().code == ErrorCode::invalid;
    };
    // The world itself refuses so only for want of a file.
    return is_refusal(saved) && is_refusal(host.world().save()) ? Status() : saved;
}

Result<std::string> ServerState::invite(Role role) {
    if (role > Role::operator_) return fail("there is no such role");
    auto secret = admission.invite(role);
    if (!secret) return secret;
    // The invitation works even so, and the save is tried again.
    if (const Status saved = save(); !saved) log(LogLevel::warning, saved.error().message);
    return Invitation{address, admission.key().fingerprint(), *secret}.text();
}

Status ServerState::watch_saves() {
    Status saves = save_status(host.world());
    if (!saves && saves.error().code == ErrorCode::in_use) return saves;
    const auto tell = [&](LogLevel level, const std::string& news) {
        log(level, news);
        for (const Player* player : host.players()) {
            if (player->role == Role::operator_)
                host.emit(Notice{printable(news), level == LogLevel::warning}, player->id);
        }
    };
    if (saves && std::exchange(failing_since, std::nullopt))
        tell(LogLevel::info, "saving has caught up");
    if (!saves && !failing_since) {
        failing_since = Clock::now();
        tell(LogLevel::warning,
             saves.error().message + ". Play goes on, and saving is tried again");
    }
    const bool is_overdue = failing_since && Clock::now() - *failing_since > desc.unsaved_limit;
    if (!std::exchange(*is_frozen, is_overdue) && is_overdue) {
        host.emit(Notice{"The server cannot save, so building is paused", true});
        log(LogLevel::warning, "building is paused until a save succeeds");
    }
    return {};
}

std::string ServerState::metrics_text() {
    std::string text;
    const auto add = [&](std::string_view name, std::string_view help, auto value) {
        text += fmt::format("# HELP talus_{0} {1}\n# TYPE talus_{0} {2}\ntalus_{0} {3}\n", name,
                            help, name.ends_with("_total") ? "counter" : "gauge", value);
    };
    const WorldStats world = host.world().stats();
    add("players", "Players in the game.", host.players().size());
    add("connections", "Links of players and of tools.", sessions.size());
    add("ticks_total", "Ticks that the world has had.", host.ticks());
    add("tick_seconds", "How long the last tick took.", tick_seconds);
    add("busy_seconds_total", "Time spent in ticks.", busy_seconds);
    add("loaded_chunks", "Columns in memory.", world.chunks);
    add("block_bytes", "Memory that blocks take.", world.storage_bytes);
    add("unsaved_seconds", "How long saves have been failing.",
        failing_since ? std::chrono::duration<double>(Clock::now() - *failing_since).count() : 0.0);
    return text;
}

void ServerState::shut_down() {
    is_stopping = true;
    *is_frozen = false;
    for (auto& [link, session] : sessions)
        session.farewell = Goodbye{"the server has stopped", ErrorCode::io};
    end_dismissed_sessions();
    transport.stop();
}

}  // namespace net

Result<Server> Server::open(Host& host, ServerDesc desc) {
    using namespace net;
    const bool has_sight = desc.sight >= 0;
    if (desc.max_players < 1 || !has_sight || desc.patience.count() < 1)
        return fail("a server's max_players and patience must be over 0, and its sight 0 or more");
    const auto wanted = Address::parse(desc.listen);
    if (!wanted) return fail("cannot listen on '{:.80}': {}", desc.listen, wanted.error().message);
    if (std::ranges::count(desc.public_host, ':') == 1)
        return fail("the public host '{:.80}' must be a name with no port", desc.public_host);
    auto admission = Admission::open(host.world(), desc.keys);
    if (!admission) return fail(admission.error());
    auto publisher = Publisher::create(host.world());
    if (!publisher) return fail(publisher.error());

    // Whoever plays at this machine has the server's own key.
    for (const Player* player : host.players()) {
        const Fingerprint& own = admission->key().fingerprint();
        const Status named = check_player_name(player->name)
                                 .and_then([&] { return admission->check(own, player->name); })
                                 .and_then([&] { return admission->claim(own, player->name); });
        if (!named && player->is_local()) return fail(named.error());
    }

    auto state = std::make_unique<ServerState>(host, std::move(desc), std::move(*admission),
                                               std::move(*publisher));
    Inbox& inbox = state->inbox;
    const LinkEvents events{
        .received = [&inbox](const LinkPtr& link, Lane lane,
                             std::string message) { inbox.push({link, lane, std::move(message)}); },
        .closed =
            [&inbox](const LinkPtr& link, const Error& reason) {
                if (!link->peer().empty()) inbox.push({link, Lane::game, reason});
            }};
    const auto bound = state->transport.listen(
        *wanted, {state->admission.key(), events, from_client_limits, state->desc.patience});
    if (!bound) return fail(bound.error());

    const bool is_everywhere = bound->host == "0.0.0.0" || bound->host == "::";
    const std::string& given = state->desc.public_host;
    state->address = {given.empty() ? (is_everywhere ? local_host() : bound->host) : given,
                      bound->port};
    if (const auto sound = Address::parse(state->address.text()); !sound)
        return fail(sound.error());
    if (const auto& file = state->admission.lost_key())
        state->log(
            LogLevel::warning,
            fmt::format("this world was served with a key that is not here, so its invitations, "
                        "names and bans start afresh. To keep them, put the old key at {}",
                        display_name(*file)));
    if (const auto port = state->desc.metrics_port) {
        auto metrics =
            MetricsEndpoint::listen(*port, [own = state.get()] { return own->metrics_text(); });
        if (!metrics) return fail(metrics.error());
        state->metrics = std::move(*metrics);
        state->log(LogLevel::info, fmt::format("metrics are at http://127.0.0.1:{}/metrics",
                                               state->metrics->port()));
    }
    host.add_hooks({.forbid = [is_frozen = state->is_frozen](const Player& /*player*/,
                                                             std::vector<Box>& forbidden) {
        if (*is_frozen) forbidden.push_back(world_box);
    }});
    state->log(LogLevel::info, "listening on " + bound->text());
    return Server(std::move(state));
}

Server::Server(std::unique_ptr<net::ServerState> state) : state_(std::move(state)) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

std::uint16_t Server::port() const {
    return state_->address.port;
}

Result<std::string> Server::invite(Role role) {
    return state_->invite(role);
}

Status Server::run(const std::function<bool()>& goes_on) {
    using net::Clock;
    using Seconds = std::chrono::duration<double>;
    net::ServerState& state = *state_;
    Host& host = state.host;
    const auto report = [&](const Status& status) {
        if (!status) state.log_sparingly(LogLevel::warning, status.error().message);
    };
    FixedStep clock(host.tick_seconds());
    Status file;
    for (Clock::time_point last = Clock::now(); !state.is_stopping && (!goes_on || goes_on());) {
        const Clock::time_point now = Clock::now();
        const int ticks = clock.advance(Seconds(now - std::exchange(last, now)).count());
        state.receive();
        if (ticks > 0) {
            report(host.catch_up(ticks));
            report(host.update());
            state.send();
            state.tick_seconds = Seconds(Clock::now() - now).count();
            const bool was_sound = std::exchange(file, host.world().file_status()).has_value();
            if (Status owned = state.watch_saves(); !owned) return owned;
            if (was_sound && !file && !state.failing_since)
                state.log(LogLevel::warning, file.error().message);
            state.busy_seconds += state.tick_seconds;
        }
        state.inbox.wait_until(now + std::chrono::ceil<Clock::duration>(
                                         Seconds((1 - clock.blend()) * clock.seconds())));
    }
    state.shut_down();
    return state.save();
}

double Server::tick_seconds() const {
    return state_->tick_seconds;
}

void Server::receive() {
    state_->receive();
}

void Server::send() {
    state_->send();
}

bool Server::is_stopping() const {
    return state_->is_stopping;
}

}  // namespace talus
