// Server: chat, the list of players, and the console's verbs.
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "net/server/server_state.hpp"
#include "net/wire/text.hpp"

namespace talus::net {
namespace {

using Answer = Result<std::string>;

Answer ok_if(const Status& done) {
    return done.map([] { return std::string("ok"); });
}

Answer answer_players(ServerState& server, std::string_view /*rest*/) {
    std::vector<std::string_view> names;
    for (const Player* player : server.host.players()) names.emplace_back(player->name);
    std::ranges::sort(names);
    return fmt::format("{}", fmt::join(names, " "));
}

Answer answer_invite(ServerState& server, std::string_view word) {
    for (const Role role : {Role::guest, Role::builder, Role::operator_}) {
        if (lower_case(word) == name_of(role)) return server.invite(role);
    }
    return fail("invite takes guest, builder or operator");
}

Answer answer_unban(ServerState& server, std::string_view name) {
    return server.admission.set_banned(name, false).and_then([&](const Fingerprint& /*player*/) {
        return ok_if(server.save());
    });
}

std::pair<std::string_view, std::string_view> name_and_rest(std::string_view words) {
    const std::string_view name = words.substr(0, words.find(' '));
    return {name, trimmed(words.substr(name.size()))};
}

Answer answer_role(ServerState& server, std::string_view words) {
    const auto [name, word] = name_and_rest(words);
    std::optional<Role> role;
    for (const Role each : {Role::guest, Role::builder, Role::operator_}) {
        if (lower_case(word) == name_of(each)) role = each;
    }
    if (!role && lower_case(word) != "invited")
        return fail("role takes NAME, and guest, builder, operator or invited");
    // A player who is sent away for `io` comes straight back, in the new role.
    return ok_if(server.admission.set_role(name, role).and_then([&](const Fingerprint& key) {
        return server.dismiss(key, {"your role has changed", ErrorCode::io});
    }));
}

Answer answer_forget(ServerState& server, std::string_view name) {
    return ok_if(server.admission.forget(name).and_then([&](const Fingerprint& key) {
        return server.dismiss(key, {"an operator has freed your name", ErrorCode::read_only});
    }));
}

Answer answer_transfer(ServerState& server, std::string_view words) {
    const auto [name, invitation] = name_and_rest(words);
    if (!Invitation::parse(invitation))
        return fail("transfer takes NAME, and an invitation to the other server");
    const Player* player = server.player_named(name);
    if (player == nullptr)
        return fail(ErrorCode::not_found, "nobody named '{}' is here",
                    printable(name, longest_name_bytes));
    server.host.emit(Transfer{std::string(invitation)}, player->id);
    return "ok";
}

Answer answer_say(ServerState& server, std::string_view text) {
    server.host.emit(ChatLine{.text = printable(text, longest_chat_line)});
    return "ok";
}

Answer answer_stop(ServerState& server, std::string_view rest) {
    if (!rest.empty()) return fail("stop takes no values");
    server.is_stopping = true;
    return "ok";
}

struct ServerVerb {
    std::string_view name;
    Role least;
    Answer (*run)(ServerState&, std::string_view);
};

constexpr auto server_verbs = std::to_array<ServerVerb>({
    {"players", Role::guest, answer_players},
    {"invite", Role::operator_, answer_invite},
    {"withdraw", Role::operator_,
     [](ServerState& s, std::string_view rest) { return ok_if(s.withdraw(rest)); }},
    {"kick", Role::operator_,
     [](ServerState& s, std::string_view rest) { return ok_if(s.kick(rest)); }},
    {"ban", Role::operator_,
     [](ServerState& s, std::string_view rest) { return ok_if(s.ban(rest)); }},
    {"unban", Role::operator_, answer_unban},
    {"role", Role::operator_, answer_role},
    {"forget", Role::operator_, answer_forget},
    {"transfer", Role::operator_, answer_transfer},
    {"say", Role::operator_, answer_say},
    {"stop", Role::operator_, answer_stop},
});

}  // namespace

void ServerState::add_verbs() {
    for (const ServerVerb& verb : server_verbs) {
        host.on_line(verb.name, verb.least, [this, &verb](Player* from, std::string_view rest) {
            Answer answer = verb.run(*this, rest);
            // An invitation among the words is a secret.
            if (answer && verb.least == Role::operator_) {
                log(LogLevel::info,
                    fmt::format("{}: {} {}", from != nullptr ? from->name : "console", verb.name,
                                rest.substr(0, rest.find("talus://"))));
            }
            return answer;
        });
    }
    host.on<Say>([this](Player& player, const Say& command) { return say(player, command.text); },
                 Writes::by_itself);
    host.on(
        PlayerList::topic,
        [this](Player& asker, std::string_view /*data*/) {
            PlayerList list;
            for (const Player* player : host.players())
                list.players.push_back({player->name, player->role});
            host.emit(list, asker.id);
            return Status();
        },
        Writes::by_itself);
    host.allow<Say>(Role::guest);
    host.allow<PlayerList>(Role::guest);
}

void ServerState::remove_verbs() {
    for (const ServerVerb& verb : server_verbs) host.on_line(verb.name, verb.least, {});
    host.on(Say::topic, {});
    host.on(PlayerList::topic, {});
}

Status ServerState::say(Player& player, const std::string& text) {
    if (text.starts_with('/')) {
        const Answer answer = host.run_line(&player, std::string_view(text).substr(1));
        host.emit(ChatLine{.text = printable(answer ? *answer : answer.error().message)},
                  player.id);
        return {};
    }
    const std::string line(trimmed(printable(text, longest_chat_line)));
    if (line.empty()) return {};
    constexpr std::int64_t lines_at_once = 5;
    const std::int64_t ticks_a_line = host.desc().tick_rate;
    std::int64_t& paid_at = chat_debts[player.id];
    if (player.role != Role::operator_ &&
        paid_at - host.ticks() > (lines_at_once - 1) * ticks_a_line)
        return fail(ErrorCode::too_large, "that is too much chat at once: wait a moment");
    paid_at = std::max(paid_at, host.ticks()) + ticks_a_line;
    if (!host.lets_chat(player, line)) return {};
    host.emit(ChatLine{player.name, line});
    log(LogLevel::info, fmt::format("<{}> {}", player.name, line));
    return {};
}

void ServerState::tell_news(const std::string& news) {
    constexpr std::size_t largest_party = 32;
    if (sessions.size() <= largest_party) host.emit(ChatLine{.text = news});
}

Status ServerState::kick(std::string_view name) {
    const Player* const player = player_named(name);
    if (player == nullptr)
        return fail(ErrorCode::not_found, "nobody named '{}' is here",
                    printable(name, longest_name_bytes));
    if (player->is_local()) return fail("the host cannot be kicked");
    for (auto& [link, session] : sessions) {
        if (session.player == player->id)
            session.farewell = Goodbye{"an operator has kicked you", ErrorCode::read_only};
    }
    return {};
}

Status ServerState::dismiss(const Fingerprint& key, const Goodbye& goodbye) {
    for (auto& [link, session] : sessions) {
        if (link->peer() == key) session.farewell = goodbye;
    }
    return save();
}

Status ServerState::ban(std::string_view name) {
    return admission.set_banned(name, true).and_then([&](const Fingerprint& key) {
        return dismiss(key, {"you are banned from this server", ErrorCode::read_only});
    });
}

Status ServerState::withdraw(std::string_view invitation) {
    std::optional<std::string> digest;
    if (invitation != "all") {
        const auto parsed = Invitation::parse(invitation);
        if (!parsed) return fail("withdraw takes a whole invitation, or 'all'");
        digest = admission.digest_of(parsed->secret);
    }
    if (Status gone = admission.withdraw(digest); !gone) return gone;
    for (auto& [link, session] : sessions) {
        if (!admission.role_of(session.invitation))
            session.farewell = Goodbye{"your invitation has been withdrawn", ErrorCode::not_found};
    }
    return save();
}

}  // namespace talus::net
