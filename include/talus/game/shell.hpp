// What a game's every screen shares: its window, its settings and their file, notices, and sound.
//
//     auto shell = must(talus::Shell::open({
//         .name = "my_game",
//         .title = "My game",
//         .actions = {{"dig", "Dig", "mouse_left, pad_right_trigger"}},
//     }));
//
// It outlives each Game that is played in it. Use it on the main thread. While one is open, Ctrl-C
// and SIGTERM close the program in good order, as Ctrl-Q does but without asking anything.
#pragma once

#include <talus/sound.hpp>
#include <talus/window.hpp>

namespace talus {

struct Action {
    std::string name, label;    ///< For `Input`, and for the settings menu.
    std::string controls = {};  ///< As in `Settings::keys`.
};

/// `next_slot`, `previous_slot`, and `slot_1` onwards on the number keys, up to 9.
[[nodiscard]] std::vector<Action> slot_actions(int slots);
/// The slot, from 0, to which this frame's use of those and of the wheel leads.
[[nodiscard]] int choose_slot(const Input& input, int chosen, int slots, bool with_wheel = true);

struct ShellDesc {
    std::string name = "talus";  ///< Of the user's folders, and before each line on standard error.
    std::string title = "Talus";
    Size size = WindowDesc{}.size;
    /// Besides moving and looking, `menu`, `accept`, `chat`, `players`, `hide`, `screenshot`,
    /// `debug` and `fullscreen`.
    std::vector<Action> actions = {};
    /// These change the settings before the user's file does, and after, as a command line would.
    std::function<void(Settings&)> defaults = {};
    std::function<Status(Settings&)> overrides = {};
};

/// What a Shell would start with, for a program that needs them before it has a window.
[[nodiscard]] Settings read_settings(const ShellDesc& desc);

/// With a capital letter, and spaces for underscores if it is a single word.
[[nodiscard]] std::string for_people(std::string text);

/// Behind text and slots that lie over the world.
inline constexpr Colour hud_backdrop{14, 18, 26, 190};

class Audio;
struct ShellState;

class Shell {
public:
    /// The settings are `settings.toml` in the user's folder. Its mistakes become warnings.
    [[nodiscard]] static Result<Shell> open(ShellDesc desc);

    Shell(Shell&&) noexcept;
    Shell& operator=(Shell&&) noexcept;
    ~Shell();

    [[nodiscard]] Window& window();
    [[nodiscard]] const Input& input() const;

    [[nodiscard]] const Settings& settings() const;
    /// As `Settings::set`. It takes effect at once, and is kept in the user's file.
    [[nodiscard]] Status change(const std::string& key, const std::string& value);
    /// Replaces them all without touching the file, until the next `reload_settings`.
    [[nodiscard]] Status use(const Settings& settings);
    void reload_settings();

    /// A short message at the top of the screen, which goes by itself or with the next one.
    void tell(std::string text);
    /// It stays for longer, and goes to standard error too.
    void warn(const std::string& text);
    /// Warns of a failure. True if there was none.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result) warn(result.error().message);
        return result.has_value();
    }

    /// For this player alone, as for a click. The rules emit PlaySound for what others hear too.
    void play(const Sound& sound);
    /// As `Audio::play_music`. It stops when a Game ends.
    void play_music(std::string_view name, bool loop = false);
    /// For voices that move or stop. Null in a build without `talus::audio`, where all is silent.
    /// The shell keeps its volumes and its listener up to date.
    [[nodiscard]] Audio* audio();

    /// Shows a screen that has no world behind it, such as a title screen, by calling `show` in
    /// each frame until it returns false. False if the user quits instead.
    bool run_menu(const std::function<bool(Ui&)>& show);
    /// Whether the last menu ended so.
    [[nodiscard]] bool is_quitting() const;

private:
    friend ShellState;
    explicit Shell(std::unique_ptr<ShellState> state);
    std::unique_ptr<ShellState> state_;
};

}  // namespace talus
