#pragma once

#include <future>
#include <talus/debug_ui.hpp>
#include <talus/entity.hpp>
#include <talus/game/game.hpp>
#include <talus/game/player_layouts.hpp>
#include <talus/net/server.hpp>

#include "game/view/chat.hpp"
#include "game/view/settings_menu.hpp"
#include "game/view/shell_state.hpp"

namespace talus {

struct GameState {
    struct OpenedScreen {
        Screen screen;
        bool is_from_rules = false;
        double seconds = 0;  ///< For which it has been on top.
    };

    /// Where the game is: on a Host in this program, or else at the end of a Connection.
    struct Source {
        World& world;
        Host* host = nullptr;
        std::optional<Client> own_client = {};
        Connection* connection = nullptr;
        Client* connections_client = nullptr;
    };
    struct InviteForm {
        std::string name, address, invitation;
        int role = static_cast<int>(Role::builder);
    };
    /// With the sequence number of its command.
    struct PlayerFigure {
        Entity body = Entity::none;
        bool is_shown = false;  ///< In this frame.
    };
    using PredictedSound = std::pair<std::uint64_t, Sound>;

    GameState(Shell& its_shell, Source source, GameDesc its_desc, Renderer its_renderer);
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;
    ~GameState();

    // game.cpp: the frame.
    Status frame();
    void follow_settings();
    [[nodiscard]] Movement movement(bool is_playing) const;
    /// Hands the commands to the host, runs its ticks, and takes the snapshot through its encoding.
    Status exchange(int ticks);
    /// Lets that time pass, here or on the server.
    Status advance(double seconds, const Movement& now);
    Status update(const Camera& viewer);
    /// Puts the camera at the player's eye. Aboard a block body, it turns with the deck.
    void follow_player();
    void act_on(const Message& event);
    void load_assets();
    void listen(const Camera& from);
    void drop_unshown_figures();
    void draw_interface(const OpenedScreen* top_before);
    void take_screenshot(const Camera& from);

    // game_screens.cpp
    void open(Screen screen);
    void open(std::string_view name, std::string_view data);
    void close();
    void close_all();
    void screens_changed();
    void show_top_screen(Ui& ui);
    [[nodiscard]] std::optional<Screen> standard_screen(std::string_view name);
    void show_menu(Ui& ui);
    void show_settings(Ui& ui);
    /// Gives a screen to each layout from the rules that needs one.
    void open_layouts();
    void draw_hud_layouts(Ui& ui);

    // game_together.cpp
    [[nodiscard]] bool is_together() const { return server || connection != nullptr; }
    void exchange_with_server(double seconds, const Movement& now);
    void predict(const std::function<Status()>& writes, const Sound& sound);
    /// Whether it has been played already. That counts only once.
    bool was_predicted(const Sound& sound);
    void show_disconnection(Ui& ui);
    /// Returns how much room it took.
    double draw_link_failure(Ui& ui, double top) const;
    void draw_chat(Ui& ui);
    [[nodiscard]] bool can_invite() const;
    [[nodiscard]] Screen invitation_screen();
    void ask_whom_to_invite(Ui& ui);
    Status open_server();
    void make_invitation();
    void copy_invitation();
    void let_friends_in();
    void send_to_friends();

    // game_saving.cpp
    [[nodiscard]] bool is_saved() const { return !desc.file.empty(); }
    void show_title();
    /// Returns how much room it took.
    double draw_save_failure(Ui& ui, double top);
    void leave(Ending wanted);
    /// For an end that leaves no time to ask.
    void rescue();
    void keep_thumbnail();
    void start_backup();
    void report_backup();
    void offer_new_name();
    bool ask_for_name(Ui& ui);
    bool save_under_new_name();
    void ask_where_to_save(Ui& ui);
    void ask_before_leaving(Ui& ui);

    Shell& shell;
    ShellState& shell_state = ShellState::of(shell);
    Window& window = shell.window();
    Host* host;              ///< Null on a server.
    Connection* connection;  ///< Null unless on a server.
    World& world;
    GameDesc desc;
    std::optional<Client> own_client;
    Client& client;
    GameView* view = nullptr;  ///< During `run`.

    Renderer renderer;
    DebugUi debug{window, shell.settings().overlay};
    Camera camera = client.self().eye();
    Ride followed_ride = client.self().body.ride;
    double deck_lag =
        0;  ///< The part of the camera's yaw by which the drawn deck trails the true one.
    int settings_revision = -1;
    std::map<PlayerId, Footsteps> footsteps;
    std::map<PlayerId, PlayerFigure> figures;
    bool shows_interface = true;

    std::vector<std::shared_ptr<OpenedScreen>> screens;
    std::vector<std::shared_ptr<OpenedScreen>>
        last_screens;                       ///< As `screens_changed` last saw them.
    std::vector<OpenScreen> early_screens;  ///< Named before there was a view to make them.
    SettingsMenu settings_menu{shell};
    UiAssets ui_assets;
    LayoutsClient layouts;
    std::uint64_t last_layout = 0;  ///< The serial number of the newest that has been opened.

    std::shared_ptr<Server> server;  ///< Unlike a unique pointer, it links without talus::net.
    InviteForm invite_form;
    Chat chat;
    std::vector<PredictedSound> predicted_sounds;
    Status link_status;
    bool is_sent_away = false;

    Ending ending = Ending::quit;
    bool has_ended = false, is_abandoned = false;
    Status last_save;
    std::string new_name;
    std::future<Result<std::filesystem::path>> backup;
};

}  // namespace talus
