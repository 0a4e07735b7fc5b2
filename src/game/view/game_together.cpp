// Game: inviting friends, playing on a server, and the chat in either case.
#include <fmt/format.h>

#include <utility>

#include "game/view/game_state.hpp"
#include "game/view/player_name.hpp"

namespace talus {
namespace {

constexpr auto invited_roles = std::to_array<std::string_view>({"Guests", "Builders", "Operators"});
constexpr std::array what_roles_may{"They may look, but change nothing.",
                                    "They may play and build near themselves.",
                                    "They may do all that you may, and invite or ban others."};

bool is_loopback(std::string_view host) {
    return host.starts_with("127.") || host == "localhost" || host == "[::1]";
}

}  // namespace

void GameState::exchange_with_server([[maybe_unused]] double seconds,
                                     [[maybe_unused]] const Movement& now) {
    if constexpr (has_net) {
        const Status alive = connection->advance(seconds, now);
        link_status = connection->online();
        if (alive || (!screens.empty() && screens.back()->screen.name == "disconnected")) return;
        if (!std::exchange(is_sent_away, true))
            std::fprintf(stderr, "%s: %s\n", shell_state.desc.name.c_str(),
                         alive.error().message.c_str());
        open({.name = "disconnected",
              .show = [this](Ui& ui) { show_disconnection(ui); },
              .is_dismissable = false,
              .delay = 0.5});
    }
}

void GameState::show_disconnection(Ui& ui) {
    ui.panel({.title = "Disconnected"}, [&] {
        if (!link_status) ui.label(for_people(link_status.error().message) + ".");
        if (ui.button(desc.has_world_list ? "Worlds" : "Quit", Tone::accent))
            leave(desc.has_world_list ? Ending::leave : Ending::quit);
    });
}

void GameState::let_friends_in() {
    if constexpr (has_net) {
        if (server && server->is_stopping()) {
            server.reset();
            invite_form.invitation.clear();
            shell.tell("The world is closed to others");
        }
        if (server) server->receive();
    }
}

void GameState::send_to_friends() {
    if constexpr (has_net) {
        if (server) server->send();
    }
}

void GameState::predict([[maybe_unused]] const std::function<Status()>& writes,
                        const Sound& sound) {
    if constexpr (has_net) {
        if (connection == nullptr || !connection->predict(writes) || sound.name.empty()) return;
        shell.play(sound);
        predicted_sounds.emplace_back(client.last_sent(), sound);
    }
}

bool GameState::was_predicted(const Sound& sound) {
    const auto found = std::ranges::find(predicted_sounds, sound, &PredictedSound::second);
    if (found == predicted_sounds.end()) return false;
    predicted_sounds.erase(found);
    return true;
}

bool GameState::can_invite() const {
    return has_net && host != nullptr && desc.can_be_saved;
}

Status GameState::open_server() {
    if constexpr (has_net) {
        const std::string& address = invite_form.address;
        const std::size_t colon = address.find(':', address.find(']') + 1);
        std::string own_host = address.substr(0, colon);
        const std::string port = colon == std::string::npos ? "" : address.substr(colon);
        // Behind a router, the address that friends use is none of this machine's.
        const char* const everywhere = own_host.starts_with('[') ? "[::]" : "0.0.0.0";
        const std::string listen = (is_loopback(own_host) ? own_host : everywhere) + port;
        std::erase_if(own_host, [](char c) { return c == '[' || c == ']'; });
        if (Status fit = check_player_name(invite_form.name); !fit) return fit;

        Player& own = *host->player(client.self().id);
        const std::string old_name = std::exchange(own.name, invite_form.name);
        const auto log = [this](LogLevel level, std::string_view line) {
            if (level == LogLevel::warning) shell.warn(std::string(line));
        };
        auto opened = Server::open(*host, {.listen = listen, .public_host = own_host, .log = log});
        if (!opened) {
            own.name = old_name;
            return tl::unexpected(opened.error());
        }
        server = std::make_shared<Server>(std::move(*opened));
        remember_name(shell_state.desc, own.name);
    }
    return {};
}

void GameState::make_invitation() {
    if constexpr (has_net) {
        const auto invitation = (server ? Status() : open_server()).and_then([&] {
            return server->invite(static_cast<Role>(invite_form.role));
        });
        if (!shell.check(invitation)) return;
        invite_form.invitation = *invitation;
        copy_invitation();
    }
}

void GameState::copy_invitation() {
    window.set_clipboard(invite_form.invitation);
    shell.tell("The invitation is copied. Paste it to your friends");
}

Screen GameState::invitation_screen() {
    if constexpr (has_net) {
        if (invite_form.name.empty()) invite_form.name = desc.player_name;
        if (invite_form.name.empty()) invite_form.name = remembered_name(shell_state.desc);
        if (invite_form.name.empty()) invite_form.name = client.self().name;
        if (invite_form.address.empty())
            invite_form.address = desc.address.empty()
                                      ? fmt::format("{}:{}", local_host(), default_port)
                                      : desc.address;
    }
    return {.show = [this](Ui& ui) {
        ui.panel({.title = "Invite friends", .width = 620}, [&] { ask_whom_to_invite(ui); });
    }};
}

void GameState::ask_whom_to_invite(Ui& ui) {
    bool entered = false;
    if (!server) {
        entered =
            ui.field("Your name", invite_form.name, {.takes_keyboard = true}) == FieldEvent::enter;
        entered = ui.field("Your address", invite_form.address) == FieldEvent::enter || entered;
        ui.label(
            "That is where friends find this machine. For those beyond your network, forward the "
            "port on your router and give its address.",
            Tone::muted);
    }
    if (ui.choice("Invite as", invite_form.role, invited_roles)) invite_form.invitation.clear();
    ui.label(what_roles_may[invite_form.role], Tone::muted);
    const bool has_invitation = !invite_form.invitation.empty();
    if (has_invitation) {
        std::string shown = invite_form.invitation;
        ui.field("", shown, {.id = "invitation"});
        ui.label("Anyone who has it can join while this world is open.", Tone::muted);
    }
    server ? ui.row({1, 1, 1}) : ui.row({1, 1});
    if (ui.button(has_invitation ? "Copy" : "Make an invitation", Tone::accent) || entered)
        has_invitation ? copy_invitation() : make_invitation();
    if (server && ui.button("Send all away", Tone::danger))
        shell.check(host->run_line(nullptr, "stop"));
    if (ui.button("Done")) close();
}

double GameState::draw_link_failure(Ui& ui, double top) const {
    if (link_status || is_sent_away) return 0;
    const TextStyle style{.align = 0.5, .wrap = ui.size().x - 80, .backdrop = alarm_backdrop};
    return ui.text({ui.size().x / 2, top},
                   for_people(link_status.error().message) + ". Reconnecting\u2026", style)
               .height +
           14;
}

void GameState::draw_chat(Ui& ui) {
    if (!is_together() || !screens.empty()) return;
    chat.draw_recent(ui, window.frame_seconds());
    if (shell.input().held("players")) chat.draw_players(ui, client, window.frame_seconds());
}

}  // namespace talus
