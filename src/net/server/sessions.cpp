// Server: letting players in and out, and taking what they send.
#include <absl/cleanup/cleanup.h>

#include <utility>

#include "core/error.hpp"
#include "net/server/server_state.hpp"
#include "net/wire/text.hpp"

namespace talus::net {
namespace {

constexpr std::ptrdiff_t most_tools_a_player = 4;

}  // namespace

Player* ServerState::player_named(std::string_view name) {
    const std::string skeleton = name_skeleton(name);
    const std::string identity = Admission::identity_of(name);
    for (Player* player : host.players()) {
        if (player->identity == identity ||
            (player->is_local() && name_skeleton(player->name) == skeleton))
            return player;
    }
    return nullptr;
}

Result<PlayerId> ServerState::seat(const Hello& hello, Role role) {
    if (const Player* const present = player_named(hello.name)) {
        const PlayerId id = present->id;
        const auto is_their_tool = [&](const auto& entry) {
            return entry.second.player == id && entry.second.purpose != Purpose::play;
        };
        if (hello.purpose != Purpose::play) {
            if (std::ranges::count_if(sessions, is_their_tool) < most_tools_a_player) return id;
            return fail(ErrorCode::in_use, "'{}' has too many connections", hello.name);
        }
        for (auto& entry : sessions) {
            if (entry.second.player == id && !is_their_tool(entry))
                entry.second.farewell =
                    Goodbye{"you have joined from somewhere else", ErrorCode::in_use};
        }
        // The new client must be told all that the rules tell one who joins.
        host.leave(id);
    } else if (role != Role::operator_ && std::ssize(host.players()) >= desc.max_players) {
        return fail(ErrorCode::too_large, "the server is full");
    }
    return host.join(Admission::identity_of(hello.name), hello.name,
                     {.role = role, .is_remote = true});
}

Result<Session> ServerState::admit(const LinkPtr& link, const Hello& hello) {
    if (hello.version != protocol_version)
        return fail(ErrorCode::unsupported,
                    "the server speaks version {} of the protocol, and this program version {}: {} "
                    "needs a newer Talus",
                    protocol_version, hello.version,
                    hello.version < protocol_version ? "this program" : "the server");
    std::string invitation = admission.digest_of(hello.secret);
    std::optional<Role> role = admission.role_of(invitation);
    if (!role)
        return fail(ErrorCode::not_found,
                    "the invitation is not this server's, or has been withdrawn");
    role = admission.given_role(link->peer()).value_or(*role);
    if (is_stopping) return fail(ErrorCode::io, "the server has stopped");
    if (!hello.game.empty() && hello.game != host.desc().name)
        return fail(ErrorCode::unsupported,
                    "the server runs the game '{}', and this program is '{}'", host.desc().name,
                    printable(hello.game, 64));
    const Result<PlayerId> id =
        check_player_name(hello.name)
            .and_then([&] { return admission.check(link->peer(), hello.name); })
            .and_then([&] { return seat(hello, *role); });
    if (!id) return fail(id.error());
    if (const Status kept = admission.claim(link->peer(), hello.name); !kept)
        log(LogLevel::warning, kept.error().message);
    return Session{.link = link,
                   .player = *id,
                   .purpose = hello.purpose,
                   .role = *role,
                   .invitation = std::move(invitation)};
}

void ServerState::greet(const LinkPtr& link, std::string_view message) {
    const std::optional<Hello> hello = unpack<Hello>(message);
    Result<Session> admitted = hello ? admit(link, *hello) : fail("its greeting is malformed");
    if (!admitted) {
        const Error& why = admitted.error();
        log_sparingly(LogLevel::info,
                      fmt::format("refused {}: {}", link->peer_host(), why.message));
        link->send(Lane::control, pack(Goodbye{why.message, why.code}));
        return link->close();
    }
    Session& session = sessions.emplace(link.get(), std::move(*admitted)).first->second;
    const Player& player = *host.player(session.player);
    const bool plays = session.purpose == Purpose::play;
    if (session.purpose != Purpose::console)
        session.subscriber = publisher.subscribe(
            player.body.position, {.sees_everywhere = session.role == Role::operator_});
    link->admit();
    link->queue(Lane::control, pack(Welcome{host.desc(), session.role}));
    if (!plays) {
        // A tool is told where the player is, once. Their events are not for it to take.
        link->queue(Lane::game, session.snapshots.write({.tick = host.ticks(),
                                                         .hour = host.hour(),
                                                         .self = host.public_state(player)},
                                                        {}));
    }
    link->flush();
    log(LogLevel::info,
        fmt::format("{} {} from {} as {}", player.name, plays ? "joined" : "connected a tool",
                    link->peer_host(), name_of(session.role)));
    if (plays) tell_news(player.name + " joined");
}

Status ServerState::take(Session& session, Lane lane, std::string_view message) {
    if (lane == Lane::world && session.subscriber) return session.subscriber->receive(message);
    if (lane == Lane::control && !session.request) {
        std::optional<Request> request = unpack<Request>(message);
        if (!request || request->line.size() > longest_console_line)
            return fail("it sent a malformed request");
        session.request = std::move(request->line);
        return {};
    }
    if (lane != Lane::game || session.purpose != Purpose::play) return fail("it spoke out of turn");
    auto commands = session.commands.read(message);
    if (!commands) return fail(commands.error());
    for (Command& command : *commands) {
        if (command.message.topic != Movement::topic) session.awaited.push_back(command.sequence);
        if (Status taken = host.submit(session.player, std::move(command)); !taken) return taken;
    }
    return {};
}

/// A script that asks for too much is slowed down, where a player's command would be refused.
void ServerState::answer_request(Session& session) {
    Player* const player = host.player(session.player);
    if (!session.request || session.farewell || player == nullptr) return;
    const Role own_role = std::exchange(player->role, session.role);
    const absl::Cleanup restore = [&] { player->role = own_role; };
    if (host.is_over_rate(*player)) return;
    const Result<std::string> answer = host.run_line(player, *std::exchange(session.request, {}));
    constexpr std::size_t longest_reply = 1'200 << 10;
    Reply reply = answer ? Reply{*answer} : Reply{answer.error().message, answer.error().code};
    if (reply.text.size() > longest_reply)
        reply = {"the answer is too long to send", ErrorCode::too_large};
    session.link->send(Lane::control, pack(reply));
}

void ServerState::receive() {
    if (metrics) metrics->poll();
    for (Inbox::Arrival& arrival : inbox.take()) {
        const auto found = sessions.find(arrival.link.get());
        const auto* const message = std::get_if<std::string>(&arrival.contents);
        if (message != nullptr) arrival.link->consume(message->size());
        if (found == sessions.end()) {
            if (message != nullptr && !arrival.link->is_admitted()) greet(arrival.link, *message);
            continue;
        }
        Session& session = found->second;
        if (session.farewell) continue;
        const Status taken = message != nullptr ? take(session, arrival.lane, *message)
                                                : fail(std::get<Error>(arrival.contents));
        if (!taken) session.farewell = Goodbye{taken.error().message, taken.error().code};
    }
    for (auto& [link, session] : sessions) answer_request(session);
    end_dismissed_sessions();
}

void ServerState::end_dismissed_sessions() {
    for (auto next = sessions.begin(); next != sessions.end();) {
        Player* const player = host.player(next->second.player);
        if (player != nullptr && !next->second.farewell) {
            ++next;
            continue;
        }
        const Session ended = std::move(sessions.extract(next++).mapped());
        const Goodbye goodbye = ended.farewell.value_or(Goodbye{"the game has sent you away"});
        ended.link->send(Lane::control, pack(goodbye));
        ended.link->close();
        if (player == nullptr) continue;

        const auto is_theirs = [&](const auto& entry) {
            return entry.second.player == ended.player;
        };
        const auto plays_on = [&](const auto& entry) {
            return is_theirs(entry) && entry.second.purpose == Purpose::play;
        };
        if (ended.purpose == Purpose::play) {
            log(LogLevel::info, fmt::format("{} left: {}", player->name, goodbye.reason));
            if (std::ranges::none_of(sessions, plays_on)) tell_news(player->name + " left");
        }
        if (std::ranges::none_of(sessions, is_theirs)) host.leave(ended.player);
    }
}

}  // namespace talus::net
