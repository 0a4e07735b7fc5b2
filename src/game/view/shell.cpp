#include <cstdio>
#include <talus/files.hpp>
#include <thread>
#include <utility>

#include "game/view/shell_state.hpp"

namespace talus {
namespace {

/// Opaque and paler than a panel, over whose title it may lie.
constexpr Colour notice_backdrop{44, 54, 70};

std::vector<Action> listed_actions(const ShellDesc& desc) {
    std::vector<Action> actions{{"forward", "Forward"},    {"back", "Back"},
                                {"left", "Left"},          {"right", "Right"},
                                {"jump", "Jump, or rise"}, {"sneak", "Sneak, or sink"},
                                {"sprint", "Sprint"}};
    actions.insert(actions.end(), {{"look_up", "Look up"},
                                   {"look_down", "Look down"},
                                   {"look_left", "Look left"},
                                   {"look_right", "Look right"},
                                   {"chat", "Chat", "enter, num_enter"},
                                   {"players", "List of players", "tab"},
                                   {"hide", "Hide the interface", "f1"},
                                   {"screenshot", "Screenshot", "f2"},
                                   {"debug", "Debug UI"},
                                   {"fullscreen", "Full screen", "f11"}});
    auto place = std::ranges::find(actions, "look_up", &Action::name);
    for (const Action& own : desc.actions) {
        if (const auto same = std::ranges::find(actions, own.name, &Action::name);
            same != actions.end()) {
            *same = own;
        } else {
            place = actions.insert(place, own) + 1;
        }
    }
    return actions;
}

Result<std::filesystem::path> settings_file_of(const ShellDesc& desc) {
    return user_folder(Folder::settings, desc.name).map([](const std::filesystem::path& folder) {
        return folder / "settings.toml";
    });
}

Settings load_settings(const ShellDesc& desc, Quality quality, std::vector<std::string>& problems) {
    Settings settings;
    settings.keys["menu"] = "escape, pad_start";
    settings.keys["accept"] = "enter, num_enter";
    for (const Action& action : listed_actions(desc)) {
        std::string& controls = settings.keys[action.name];
        if (!action.controls.empty()) controls = action.controls;
    }
    settings.render.quality = quality;
    if (desc.defaults) desc.defaults(settings);
    if (const auto file = settings_file_of(desc)) problems = settings.read(*file);
    if (const Status applied = desc.overrides ? desc.overrides(settings) : Status(); !applied)
        problems.push_back(applied.error().message);
    settings.fit_budgets_to_detail();
    // A software renderer would only ever sit at the lowest scale.
    if (!settings.has_quality && quality == Quality::high && settings.render.frame_rate == 0)
        settings.render.frame_rate = 60;
    return settings;
}

}  // namespace

std::vector<Action> slot_actions(int slots) {
    std::vector<Action> actions{{"next_slot", "Next slot", "pad_right_bumper"},
                                {"previous_slot", "Previous slot", "pad_left_bumper"}};
    for (int slot = 1; slot <= std::min(slots, 9); ++slot) {
        const std::string number = std::to_string(slot);
        actions.push_back({"slot_" + number, "Slot " + number, number});
    }
    return actions;
}

int choose_slot(const Input& input, int chosen, int slots, bool with_wheel) {
    if (slots < 1) return 0;
    for (int slot = 0; slot < std::min(slots, 9); ++slot) {
        if (input.pressed("slot_" + std::to_string(slot + 1))) chosen = slot;
    }
    const std::int64_t steps = int{input.pressed("next_slot")} -
                               int{input.pressed("previous_slot")} -
                               (with_wheel ? input.wheel() : 0);
    return static_cast<int>(((chosen + steps) % slots + slots) % slots);
}

Settings read_settings(const ShellDesc& desc) {
    std::vector<std::string> unheard;
    return load_settings(desc, Quality::high, unheard);
}

std::string for_people(std::string text) {
    if (text.find(' ') == std::string::npos) std::ranges::replace(text, '_', ' ');
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    return text;
}

ShellState::ShellState(ShellDesc its_desc, Window its_window)
    : desc(std::move(its_desc)), window(std::move(its_window)), actions(listed_actions(desc)) {}

bool ShellState::next_frame() {
    const bool goes_on = window.next_frame() && !InterruptCatcher::is_interrupted();
    if (window.input().pressed("fullscreen")) {
        if (const Status set = change("fullscreen", settings.fullscreen ? "false" : "true"); !set)
            warn(set.error().message);
    }
    // A slider that is being dragged changes its setting in every frame.
    since_change += window.frame_seconds();
    if (!goes_on || since_change > 0.5) store_changes();
    return goes_on;
}

Status ShellState::change(const std::string& key, const std::string& value) {
    Settings changed = settings;
    if (Status set = changed.set(key, value); !set) return set;
    if (Status applied = window.apply(changed); !applied) return applied;
    settings = std::move(changed);
    ++settings_revision;
    since_change = 0;
    if (std::ranges::count(unstored_keys, key) == 0) unstored_keys.push_back(key);
    return {};
}

void ShellState::store_changes() {
    for (const std::string& key : std::exchange(unstored_keys, {})) {
        const Status stored = settings_file_of(desc).and_then(
            [&](const std::filesystem::path& file) { return settings.store(file, key); });
        if (!stored) return warn(stored.error().message);
    }
}

void ShellState::add(ShownNotice notice) {
    std::erase_if(notices, [&](const ShownNotice& old) {
        return old.text == notice.text || !old.is_warning;
    });
    constexpr std::size_t most_shown = 5;
    if (notices.size() == most_shown) notices.pop_front();
    notices.push_back(std::move(notice));
}

void ShellState::warn(const std::string& text) {
    std::fprintf(stderr, "%s: %s\n", desc.name.c_str(), text.c_str());
    add({for_people(text), 12, true});
}

void ShellState::click_if_used(const Ui& ui) {
    if (ui.was_button_used()) sound.play({.name = "ui/click", .volume = 0.5});
}

void ShellState::draw_notices(Ui& ui, double top) {
    for (ShownNotice& notice : notices) {
        const TextStyle style{.align = 0.5,
                              .wrap = std::min(ui.size().x - 60, 760.0),
                              .backdrop = notice.is_warning ? alarm_backdrop : notice_backdrop,
                              .over_panels = true};
        top += ui.text({ui.size().x / 2, top}, notice.text, style).height + 14;
        notice.seconds_left -= std::min(window.frame_seconds(), 0.25);
    }
    std::erase_if(notices, [](const ShownNotice& notice) { return notice.seconds_left < 0; });
}

Result<Shell> Shell::open(ShellDesc desc) {
    auto window = Window::open({.title = desc.title, .size = desc.size});
    if (!window) return tl::unexpected(window.error());
    Shell shell(std::make_unique<ShellState>(std::move(desc), std::move(*window)));
    std::vector<std::string> problems;
    const Status used =
        shell.use(load_settings(shell.state_->desc, Renderer::suitable_quality(), problems));
    if (!used) return tl::unexpected(used.error());
    for (const std::string& problem : problems) shell.warn(problem);
    return shell;
}

Shell::Shell(std::unique_ptr<ShellState> state) : state_(std::move(state)) {}
Shell::Shell(Shell&&) noexcept = default;
Shell& Shell::operator=(Shell&&) noexcept = default;
Shell::~Shell() {
    if (state_) state_->store_changes();
}

Window& Shell::window() {
    return state_->window;
}

const Input& Shell::input() const {
    return state_->window.input();
}

const Settings& Shell::settings() const {
    return state_->settings;
}

Status Shell::change(const std::string& key, const std::string& value) {
    return state_->change(key, value);
}

Status Shell::use(const Settings& settings) {
    state_->store_changes();
    return state_->window.apply(settings).map([&] {
        state_->settings = settings;
        ++state_->settings_revision;
    });
}

void Shell::reload_settings() {
    state_->store_changes();
    std::vector<std::string> told_before;
    check(use(load_settings(state_->desc, Renderer::suitable_quality(), told_before)));
}

void Shell::tell(std::string text) {
    const double reading_time = 1.5 + 0.05 * static_cast<double>(text.size());
    state_->add({for_people(std::move(text)), std::min(reading_time, 12.0), false});
}

void Shell::warn(const std::string& text) {
    state_->warn(text);
}

void Shell::play(const Sound& sound) {
    state_->sound.play(sound);
}

void Shell::play_music(std::string_view name, bool loop) {
    state_->sound.play_music(name, loop);
}

Audio* Shell::audio() {
    return state_->sound.audio();
}

bool Shell::run_menu(const std::function<bool(Ui&)>& show) {
    Window& shown_in = state_->window;
    shown_in.set_title(state_->desc.title);
    shown_in.capture_mouse(false);
    state_->is_quitting = false;
    while (state_->next_frame()) {
        state_->sound.listen(state_->settings.volumes);
        if (shown_in.target().size.width == 0) continue;
        // A menu has no need of more frames than this, even with vsync off.
        if (shown_in.frame_seconds() < 0.012)
            std::this_thread::sleep_for(std::chrono::milliseconds(12));
        Ui ui = shown_in.ui();
        const bool goes_on = show(ui);
        state_->click_if_used(ui);
        if (!goes_on) return true;
        state_->draw_notices(ui, 16);
    }
    state_->is_quitting = true;
    return false;
}

bool Shell::is_quitting() const {
    return state_->is_quitting;
}

}  // namespace talus
