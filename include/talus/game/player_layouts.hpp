// Screens and HUDs that the rules send to players. The game loop shows them, with no code in a
// view.
//
//     // In Rules::start:
//     layouts.emplace(host());
//     // In a handler or a tick:
//     must(layouts->show(player, "shop", shop, {.numbers = {{"coins", 12}}},
//                        [&](talus::Player& buyer, const talus::LayoutEvent& event) {
//                            return event.id == "buy" ? sell_to(buyer) : talus::Status();
//                        }));
//
// A handler hears only of what that player's layout could have reported. Use these on the world's
// thread, while the Host is open. They need no OpenGL.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <talus/game/host.hpp>
#include <talus/ui/layout.hpp>

namespace talus {

/// Copies are views of the same layouts. Make one for a Host.
class PlayerLayouts {
public:
    static constexpr std::size_t max_shown = 16;               ///< To one player at once.
    static constexpr std::size_t max_value_bytes = 512 << 10;  ///< In one call, pictures unpacked.

    explicit PlayerLayouts(Host& host);
    // Moving copies, so that it is never left empty.
    PlayerLayouts(const PlayerLayouts&) = default;
    PlayerLayouts& operator=(const PlayerLayouts&) = default;

    /// It runs as a command's handler does. The last event of a screen that the player closes is
    /// `closed`.
    using Handler = std::function<Status(Player&, const LayoutEvent&)>;
    /// In place of any of that name. It is a HUD if all its panels are, and otherwise a screen.
    [[nodiscard]] Status show(const Player& player, const std::string& name, const UiLayout& layout,
                              const LayoutValues& values = {}, Handler handler = {});
    /// Changes only the values that are given. Fails if the layout is not shown.
    [[nodiscard]] Status set(const Player& player, const std::string& name,
                             const LayoutValues& values);
    void hide(const Player& player, const std::string& name);
    [[nodiscard]] bool is_shown(const Player& player, const std::string& name) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// The command that tells what a player did in one.
struct LayoutReport {
    static constexpr std::string_view topic = "talus:layout_report";
    std::uint64_t serial = 0;
    LayoutEvent event = {};
    void fields(auto& f) { f(serial, event); }
};

/// A player's copy of the layouts that they have been sent. A Game has one, and a bot may.
struct LayoutsClient {
    struct Shown {
        std::uint64_t serial = 0;  ///< It is greater for each that is sent.
        UiLayout layout = {};
        LayoutValues values = {};
    };
    LayoutValues::Named<Shown> shown;

    /// Give it every event. True if that changed what is shown.
    bool receive(const Message& event, World& world);
};

}  // namespace talus
