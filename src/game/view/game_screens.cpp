// Game: the stack of screens, and the standard menus.
#include <utility>

#include "game/view/game_state.hpp"

namespace talus {

void GameState::open(Screen screen) {
    screens.push_back(std::make_shared<OpenedScreen>(OpenedScreen{std::move(screen)}));
    screens_changed();
}

void GameState::open(std::string_view name, std::string_view data) {
    if (view == nullptr) return early_screens.push_back({std::string(name), std::string(data)});
    std::optional<Screen> screen = view->screen(name, data);
    if (!screen) screen = standard_screen(name);
    if (!screen) return shell.warn("there is no screen named '" + std::string(name) + "'");
    if (screen->name.empty()) screen->name = name;
    open(std::move(*screen));
}

void GameState::close() {
    if (!screens.empty()) screens.pop_back();
    screens_changed();
}

void GameState::close_all() {
    screens.clear();
    screens_changed();
}

void GameState::screens_changed() {
    window.capture_mouse(screens.empty());
    for (const auto& opened : std::exchange(last_screens, screens)) {
        if (opened->screen.on_close && std::ranges::count(screens, opened) == 0)
            opened->screen.on_close();
    }
}

void GameState::show_top_screen(Ui& ui) {
    const std::shared_ptr<OpenedScreen> top = screens.back();  // It may close itself.
    top->seconds += window.frame_seconds();
    if (top->seconds < top->screen.delay) return;
    if (top->screen.show) top->screen.show(ui);
    const bool is_still_on_top = !screens.empty() && screens.back() == top;
    if (is_still_on_top && top->screen.is_dismissable && shell.input().pressed("menu")) close();
}

void GameState::open_layouts() {
    for (auto& [name, shown] : layouts.shown) {
        shown.values.pictures.insert(ui_assets.pictures.begin(), ui_assets.pictures.end());
        if (shown.serial <= last_layout || !shown.layout.takes_input()) continue;
        last_layout = shown.serial;
        const auto show = [this, key = name, serial = shown.serial](Ui& ui) {
            const auto found = layouts.shown.find(key);
            if (found == layouts.shown.end() || found->second.serial != serial) return close();
            for (LayoutEvent& event : ui.show(found->second.layout, found->second.values, world))
                client.send(LayoutReport{serial, std::move(event)});
        };
        open({.name = name,
              .show = show,
              .pauses = false,
              .on_close = [this, serial = shown.serial] {
                  client.send(LayoutReport{serial, {.kind = LayoutEvent::closed}});
              }});
    }
}

void GameState::draw_hud_layouts(Ui& ui) {
    for (auto& [name, shown] : layouts.shown) {
        if (!shown.layout.takes_input()) ui.show(shown.layout, shown.values, world);
    }
}

std::optional<Screen> GameState::standard_screen(std::string_view name) {
    if (name == "menu") return Screen{.show = [this](Ui& ui) { show_menu(ui); }};
    if (name == "invite" && can_invite()) return invitation_screen();
    if (name == "chat")
        return Screen{.show =
                          [this](Ui& ui) {
                              if (chat.show(ui, client)) close();
                          },
                      .pauses = false};
    if (name == "save_as") {
        offer_new_name();
        return Screen{.show = [this](Ui& ui) { ask_where_to_save(ui); }};
    }
    if (name != "settings") return std::nullopt;
    return Screen{.show = [this](Ui& ui) {
        ui.panel({.title = "Settings", .width = 760}, [&] {
            show_settings(ui);
            if (ui.button("Done", Tone::accent)) close();
        });
    }};
}

void GameState::show_settings(Ui& ui) {
    const std::optional<Action> action = settings_menu.show(ui);
    if (!action) return;
    open({.name = "rebind", .show = [this, action](Ui& prompt) {
              if (settings_menu.ask_for_control(prompt, *action)) close();
          }});
}

void GameState::show_menu(Ui& ui) {
    struct Button {
        const char* label;
        std::function<void()> action;
        Tone tone = Tone::plain;
    };
    // A brief menu leaves the view clear for the debug UI.
    const bool is_brief = debug.visible();
    const bool is_failing = is_saved() && !world.file_status();
    std::vector<Button> buttons{{"Resume", [&] { close(); }, Tone::accent}};
    if (!is_brief && is_saved() && !is_failing)
        buttons.push_back({"Back up", [&] { start_backup(); }});
    if (!is_brief && desc.can_be_saved)
        buttons.push_back({"Save as\u2026", [&] { open("save_as", {}); },
                           is_failing ? Tone::danger : Tone::plain});
    if (!is_brief && can_invite())
        buttons.push_back({"Invite friends", [&] { open("invite", {}); }});
    if (desc.has_world_list) buttons.push_back({"Worlds", [&] { leave(Ending::leave); }});
    buttons.push_back({"Quit", [&] { leave(Ending::quit); }});

    const std::string& title = desc.title.empty() ? shell_state.desc.title : desc.title;
    const Button* pressed = nullptr;
    ui.panel(is_brief
                 ? PanelDesc{.width = 340, .anchor = {1, 0}}
                 : PanelDesc{.title = title, .width = 760, .offset = {0, is_failing ? 16.0 : 0}},
             [&] {
                 ui.row(std::vector(buttons.size(), 1.0));
                 for (const Button& button : buttons) {
                     if (ui.button(button.label, button.tone)) pressed = &button;
                 }
                 if (!is_brief) show_settings(ui);
             });
    if (pressed != nullptr) pressed->action();
}

}  // namespace talus
