// The game loop. It joins a Host as one player, turns input into commands, and shows the result.
//
//     auto shell = must(talus::Shell::open({.name = "my_game"}));
//     auto host = must(talus::Host::open(std::move(world), std::make_shared<MyRules>()));
//     auto game = must(talus::Game::join(shell, *host, {.file = file}));
//     MyView view(game);
//     must(game.run(view));
//
// The loop has the camera, a stack of screens, the pause and settings menus, footsteps and
// ambience, screenshots, the debug UI, and saving: in the background, on leaving, and elsewhere
// when that fails. A game adds Rules and a GameView. They share no memory, so a network can come
// between them: a view reads the world and its Client, and sends commands.
//
// With talus::net it also has "Invite friends", chat and a list of players, and can join a
// Connection in place of a Host. Neither the rules nor the view need know.
//
// Use it on the main thread. The Shell, and the Host or the Connection, must outlive it.
#pragma once

#include <talus/game/host.hpp>
#include <talus/game/shell.hpp>
#include <talus/net/connection.hpp>

namespace talus {

/// A menu or a panel. While one is open the pointer is free and the player stands still.
struct Screen {
    std::string name = {};
    /// Called in each frame while it is on top, but not in the one that opened it.
    std::function<void(Ui&)> show = {};
    bool pauses = true;
    bool is_dismissable = true;  ///< By the `menu` action.
    /// Seconds before it is shown, for one that comes unasked, so that a click which was meant for
    /// the game does not choose in it.
    double delay = 0;
    /// Once, however it is closed, unless the game ends first. It may send commands.
    std::function<void()> on_close = {};
};

/// The half of a game that a player sees. In each frame these are called in this order.
class GameView {
public:
    GameView() = default;
    GameView(const GameView&) = delete;
    GameView& operator=(const GameView&) = delete;
    virtual ~GameView() = default;

    /// The place to send commands. Only while no screen is open, and after the camera has turned.
    virtual void take_input() {}
    /// Each that the rules have emitted, the engine's own included.
    virtual void on_event(const Message& /*event*/) {}
    /// Before the world is drawn: the place for props and outlines. A change to the camera, such as
    /// a shake, lasts for this frame.
    virtual void prepare(Camera& /*camera*/) {}
    /// Also under screens, unless the player has hidden the interface.
    virtual void draw_hud(Ui& /*ui*/) {}
    /// A line for the top of the screen, while no screen is open.
    [[nodiscard]] virtual std::string hint() { return {}; }

    /// What an OpenScreen event or `Game::open` names. The loop opens "menu" for the `menu` action,
    /// and has its own "menu", "settings", "save_as" and "invite" for a view that gives none.
    [[nodiscard]] virtual std::optional<Screen> screen(std::string_view /*name*/,
                                                       std::string_view /*data*/) {
        return std::nullopt;
    }
};

struct GameDesc {
    /// That of the host's world. Without one, the player is offered a file for what they built.
    std::filesystem::path file = {};
    std::string title = {};       ///< The world's, for the window and the menu.
    bool can_be_saved = true;     ///< Otherwise the menu does not offer it.
    bool has_world_list = false;  ///< The program lists its Saves, and the menu leads back there.
    bool waits_for_land = false;  ///< Starts only once all that is in view has loaded.
    bool has_crosshair = true;
    double longest_frame = 1;  ///< Seconds, up to 1. In a slower frame the game slows down too.
    /// What "Invite friends" first offers, in place of the last name that was used, and of this
    /// machine's `HOST:PORT`. A loopback address opens the world to this machine alone.
    std::string player_name = {}, address = {};
};

enum class Ending : std::uint8_t {
    quit,   ///< The program should end.
    leave,  ///< The player wants another world.
    join,   ///< The player wants to join someone else's game. Only a view ends it so.
};

/// Shows a screen that takes an invitation and a name, until it has connected. It starts at once if
/// `desc` has an invitation. Empty if the player cancels or quits. It needs talus::net.
[[nodiscard]] std::optional<Connection> ask_to_join(Shell& shell, ConnectionDesc desc,
                                                    const std::function<void()>& draw_behind = {});

class PropModel;
struct BlockBodyHit;
struct GameState;

class Game {
public:
    /// As the player of `local_identity`.
    [[nodiscard]] static Result<Game> join(Shell& shell, Host& host, GameDesc desc = {});
    /// On a server, which does the saving. It needs talus::net.
    [[nodiscard]] static Result<Game> join(Shell& shell, Connection& connection,
                                           GameDesc desc = {});

    Game(Game&&) noexcept;
    Game& operator=(Game&&) noexcept;
    /// The player leaves the host.
    ~Game();

    /// Plays until the player leaves. Fails if drawing does, or if they quit with a save failing.
    /// When there is no time to ask, unsaved work goes into a new world, named on standard error.
    [[nodiscard]] Result<Ending> run(GameView& view);

    // For the view.

    [[nodiscard]] Shell& shell();
    [[nodiscard]] const Input& input() const;
    /// Only for reading, and for props that are not saved. The rules make every other change.
    [[nodiscard]] World& world();
    [[nodiscard]] const Client& client() const;
    /// A Message, or a struct that has a `topic`.
    template <class T>
    void send(const T& command) {
        mutable_client().send(command);
    }

    /// After `send`, on a server: shows at once what that command should do to the world, as
    /// `Connection::predict`. If that works, the sound is played now and not when the rules emit
    /// it.
    void predict(const std::function<Status()>& writes, const Sound& sound = {});
    /// Whether the world is on a server.
    [[nodiscard]] bool is_remote() const;
    /// Whether the "invite" screen can be opened.
    [[nodiscard]] bool can_invite() const;

    [[nodiscard]] Renderer& renderer();
    /// The player's eye. It turns in every frame, and moves smoothly between ticks.
    [[nodiscard]] const Camera& camera() const;
    /// From `GameView::prepare`: moves `camera()` until the next frame's ticks, so that input aims
    /// from there too, as from over a shoulder.
    void shift_camera(Vec3d offset);
    [[nodiscard]] double frame_seconds() const;
    /// Marks a block's shape in this frame, while `shows_hud`.
    void outline(const RayHit& hit);
    void outline(const BlockBodyHit& hit);
    /// From `GameView::prepare`: draws a player in this frame, also aboard a block body, with the
    /// model's clips `idle` and `walk` if it has them. It gives their figure, a local entity, which
    /// keeps its first model: remove it to change that.
    Result<Entity> show_player(const Avatar& avatar, const PropModel& model);

    /// The layouts, fonts and pictures of the world's packs.
    [[nodiscard]] const UiAssets& ui_assets() const;
    /// Takes those and the packs' sounds again, after the packs have been reloaded.
    void reload_assets();

    void open(Screen screen);
    /// By name, as `GameView::screen` makes it. Before `run`, it opens with the first frame.
    void open(std::string_view name, std::string_view data = {});
    /// The top one.
    void close();
    void close_all();
    /// The name of the top screen, or empty.
    [[nodiscard]] std::string_view screen() const;
    [[nodiscard]] bool is_playing() const;
    /// Unless the player has hidden it.
    [[nodiscard]] bool shows_interface() const;
    /// While playing, and the interface is shown.
    [[nodiscard]] bool shows_hud() const;

    /// Saves and ends `run`, or stays to ask if work would be lost.
    void leave(Ending ending);
    /// From now on leaving neither saves nor asks, as for a run that is over.
    void abandon();
    /// Where the world is saved now. "Save as" changes it.
    [[nodiscard]] const std::filesystem::path& file() const;
    [[nodiscard]] bool is_save_failing() const;

private:
    explicit Game(std::unique_ptr<GameState> state);
    [[nodiscard]] Client& mutable_client();

    std::unique_ptr<GameState> state_;
};

}  // namespace talus
