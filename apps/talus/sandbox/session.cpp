#include "sandbox/session.hpp"

#include <fmt/format.h>

#include <future>
#include <talus/debug_ui.hpp>

#include "interrupts.hpp"
#include "sandbox/bookmark.hpp"
#include "sandbox/builder.hpp"
#include "sandbox/console.hpp"
#include "sandbox/pause_menu.hpp"
#include "sandbox/placer.hpp"
#include "sandbox/saves.hpp"

namespace sandbox {
namespace {

using talus::Tone;

constexpr double seconds_a_day = 20 * 60;

class Session {
public:
    Session(Shell& shell, Visit& visit, talus::Renderer& renderer)
        : shell_(shell), visit_(visit), renderer_(renderer) {
        const double given_time = time_of_day_;
        const auto left_at = world_.player();
        player_.start(world_, visit.eye ? *visit.eye : (left_at ? *left_at : world_.viewpoint()),
                      visit.eye || left_at);
        is_first_visit_ = !bookmark_.read(world_);
        if (visit.eye)
            player_.body.gait =
                world_.info(world_.get(block_at(visit.eye->position)).value_or(talus::Block::air))
                        .solid
                    ? talus::Gait::ghost
                    : talus::Gait::flying;
        kept_time_ = time_of_day_;
        if (shell.preferences.time_stands_still) time_of_day_ = given_time;
        world_.clear_history();
        std::ignore = world_.take_changes();
        follow_settings();
        shell.window.set_title(visit.title + " - Talus");
        for (const std::string& warning : visit.warnings) shell.notices.warn(warning);
        if (!is_saved())
            shell.notices.tell(
                visit.is_smooth
                    ? "Smooth ground is for looking at. Leave out --smooth to build here"
                    : "Nothing here is saved. If you build something, you can keep it when you "
                      "leave");
        go_to(Screen::playing);
    }

    talus::Result<Ending> run() {
        while (!has_ended_) {
            if (!shell_.next_frame()) leave(Ending::quit);
            if (has_ended_ || shell_.window.target().size.width == 0) continue;
            if (const talus::Status drawn = frame(); !drawn) {
                rescue();
                return tl::unexpected(drawn.error());
            }
        }
        if (cli::is_interrupted()) rescue();
        if (backup_.valid()) backup_.wait();
        report_backup();
        return last_save_.map([&] { return ending_; });
    }

private:
    enum class Screen : std::uint8_t { playing, paused, blocks, console, saving_as, leaving };

    [[nodiscard]] bool is_saved() const { return !visit_.file.empty(); }

    void go_to(Screen screen) {
        screen_ = screen;
        shell_.window.capture_mouse(screen == Screen::playing);
        builder_.let_go();
    }

    void follow_settings() {
        player_.camera.fov = shell_.settings().fov;
        player_.camera.distance = shell_.settings().distance;
        player_.camera.detail = shell_.settings().detail;
    }

    talus::Status draw_world() {
        talus::Status drawn = renderer_.draw(player_.camera, shell_.window.target());
        for (const std::string& notice : renderer_.take_notices()) shell_.notices.warn(notice);
        return drawn;
    }

    talus::Status frame() {
        const double seconds = shell_.window.frame_seconds();
        const Screen screen = screen_;
        for (const auto& file : shell_.window.dropped_files()) {
            if (shell_.notices.check(placer_.pick_up(file))) go_to(Screen::playing);
        }
        if (screen == Screen::playing) take_input();
        if (screen == Screen::playing || screen == Screen::blocks || screen == Screen::console)
            simulate(seconds);
        report_backup();
        is_edited_ = !world_.take_changes().empty() || placer_.has_changed_props() || is_edited_;
        // Every change means a write to the disk, so the time is kept only now and then.
        if (!shell_.preferences.time_stands_still && std::abs(time_of_day_ - kept_time_) > 0.2)
            kept_time_ = time_of_day_;

        talus::Status status = bookmark_.write(world_, kept_time_).and_then([&] {
            return world_.update(player_.camera);
        });
        if (shell_.input().pressed("screenshot")) take_screenshot();
        if (shows_interface_ && screen_ == Screen::playing)
            placer_.is_busy() ? placer_.draw_outline(renderer_) : builder_.draw_outlines(renderer_);
        if (status) status = draw_world();
        // A screen that has just opened must not see the press that opened it.
        draw_interface(seconds, screen == screen_);
        return status;
    }

    void take_input() {
        const talus::Input& input = shell_.input();
        player_.take_input(shell_);
        hotbar_.take_input(input, !placer_.is_carrying());
        if (placer_.take_input()) {
            builder_.let_go();
        } else {
            builder_.take_input();
        }
        if (input.pressed("reload")) reload_packs();
        if (input.pressed("hide")) shows_interface_ = !shows_interface_;
        if (input.pressed("menu") || shell_.window.lost_focus()) go_to(Screen::paused);
        if (input.pressed("blocks")) {
            hotbar_.open_list();
            go_to(Screen::blocks);
        } else if (input.pressed("console")) {
            console_.open();
            go_to(Screen::console);
        }
    }

    void simulate(double seconds) {
        const talus::Intent intent =
            screen_ == Screen::playing ? shell_.input().intent(player_.camera) : talus::Intent{};
        talus::Status status = player_.move(world_, intent, seconds);
        // In a slow frame water takes its time, rather than making the next frame slower still.
        for (int ticks = std::min(ticks_.advance(seconds), 4); ticks > 0 && status; --ticks)
            status = world_.tick();
        if (!status) shell_.notices.tell(status.error().message);
        if (!shell_.preferences.time_stands_still)
            time_of_day_ =
                std::fmod(time_of_day_ + std::min(seconds, 1.0) * 24 / seconds_a_day, 24);
        seconds_played_ += seconds;
    }

    void reload_packs() {
        const std::vector<std::string> warnings = world_.reload_packs();
        for (const std::string& warning : warnings) shell_.notices.warn(warning);
        shell_.notices.tell("Reloaded the blocks and textures");
    }

    void take_screenshot() {
        const auto file = renderer_.capture(player_.camera, shell_.window.target().size)
                              .and_then(save_screenshot);
        if (shell_.notices.check(file)) shell_.notices.tell("Saved " + utf8(*file));
    }

    void draw_hud(talus::Ui& ui, double seconds) {
        const talus::Point middle{std::round(ui.size().x / 2), std::round(ui.size().y / 2)};
        for (const auto& [edge, colour] : {std::pair{1.0, talus::Colour{0, 0, 0, 110}},
                                           {0.0, talus::Colour{255, 255, 255, 230}}}) {
            ui.box({middle.x - 8 - edge, middle.y - 1 - edge, 16 + 2 * edge, 2 + 2 * edge}, colour);
            ui.box({middle.x - 1 - edge, middle.y - 8 - edge, 2 + 2 * edge, 16 + 2 * edge}, colour);
        }
        if (!visit_.is_smooth) hotbar_.draw(ui, world_, seconds);
        placer_.is_busy() ? placer_.draw_hints(ui) : builder_.draw_hints(ui);
        if (!is_first_visit_ || seconds_played_ > (visit_.eye ? 5 : 20)) return;
        const auto key = [&](const char* action) { return shell_.input().describe(action); };
        const std::array<std::pair<std::string, const char*>, 6> hints{
            {{fmt::format("{} {} {} {}", key("forward"), key("left"), key("back"), key("right")),
              "Move"},
             {key("fly"), "Fly"},
             {key("dig"), "Dig"},
             {key("place"), "Place"},
             {key("blocks"), "Blocks"},
             {key("menu"), "All controls"}}};
        talus::Point at{ui.size().x - 220, ui.size().y - 240};
        ui.box({at.x - 12, at.y - 10, 218, 150}, backdrop, 8);
        for (const auto& [control, effect] : hints) {
            ui.text(at, control, {.colour = {159, 224, 138}});
            ui.text({at.x + 100, at.y}, effect);
            at.y += 22;
        }
    }

    void draw_interface(double seconds, bool is_open) {
        talus::Ui ui = shell_.window.ui();
        double top = 16;
        if (const talus::Status file = world_.file_status(); !file) {
            const std::string text =
                for_people(file.error().message) +
                (file.error().code == talus::ErrorCode::damaged
                     ? "."
                     : ". Your changes are kept while Talus runs, and saving is tried again. To "
                       "keep them elsewhere, choose Save as in the menu.");
            top += ui.text({ui.size().x / 2, top}, text,
                           {.align = 0.5, .wrap = ui.size().x - 80, .backdrop = alarm})
                       .height +
                   14;
        }
        if (shows_interface_ && screen_ == Screen::playing) draw_hud(ui, seconds);
        if (is_open) show_screen(ui);
        if (shows_interface_ || screen_ != Screen::playing) {
            shell_.notices.draw(ui, seconds, top);
            debug_.draw(world_, renderer_, player_.camera);
        }
    }

    void show_screen(talus::Ui& ui) {
        const bool backs_out = shell_.input().pressed("menu");
        switch (screen_) {
            case Screen::playing: return;
            case Screen::paused: return show_pause_menu(ui);
            case Screen::saving_as:
                return backs_out ? go_to(Screen::paused) : ask_where_to_save(ui);
            case Screen::leaving: return backs_out ? go_to(Screen::paused) : ask_before_leaving(ui);
            case Screen::console: console_.show(ui); break;
            case Screen::blocks:
                hotbar_.take_input(shell_.input(), false);
                if (hotbar_.show_list(ui, world_) || shell_.input().pressed("blocks"))
                    go_to(Screen::playing);
                break;
        }
        if (backs_out) go_to(Screen::playing);
    }

    [[nodiscard]] PauseMenu::Saving saving() const {
        using Saving = PauseMenu::Saving;
        if (!is_saved()) return visit_.is_smooth ? Saving::impossible : Saving::no_file;
        return world_.file_status() ? Saving::file : Saving::failing;
    }

    void show_pause_menu(talus::Ui& ui) {
        const PauseMenu::Choice choice =
            menu_.show(ui, visit_.title, renderer_, saving(), debug_.visible());
        if (choice == PauseMenu::Choice::back_up) start_backup();
        if (choice == PauseMenu::Choice::save_as) offer_new_file(Screen::saving_as);
        if (!shell_.unsaved_keys.empty()) follow_settings();
        if (choice == PauseMenu::Choice::resume) go_to(Screen::playing);
        if (choice == PauseMenu::Choice::worlds) leave(Ending::worlds);
        if (choice == PauseMenu::Choice::quit) leave(Ending::quit);
    }

    void start_backup() {
        if (backup_.valid() || !shell_.notices.check(world_.save())) return;
        shell_.notices.tell("Backing up\u2026");
        backup_ = std::async(std::launch::async, back_up, visit_.file, time_stamp());
    }

    void report_backup() {
        if (!backup_.valid() ||
            backup_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        if (const auto copy = backup_.get(); shell_.notices.check(copy))
            shell_.notices.tell("Backed up into " + utf8(*copy));
    }

    void offer_new_file(Screen screen) {
        new_name_ = free_name(is_saved() ? visit_.title : "My world");
        go_to(screen);
    }

    /// Stays to ask if work would be lost, unless it is the system that wants the program to end.
    void leave(Ending ending) {
        ending_ = ending;
        if (is_saved()) {
            if (!shell_.preferences.time_stands_still) kept_time_ = time_of_day_;
            last_save_ =
                bookmark_.write(world_, kept_time_).and_then([&] { return world_.save(); });
            keep_thumbnail();
        }
        has_ended_ = cli::is_interrupted() || (is_saved() ? last_save_.has_value() : !is_edited_);
        if (!has_ended_) offer_new_file(Screen::leaving);
    }

    /// For an end that leaves no time to ask.
    void rescue() {
        if (is_saved() ? world_.save().has_value() : !is_edited_) return;
        const std::string name = free_name("Rescued world");
        const talus::Status kept = file_for_new_world(name).and_then(
            [&](const std::filesystem::path& file) { return world_.save_as(file); });
        fmt::print(stderr, "talus: {}\n",
                   kept ? fmt::format("what you built is in your list, as '{}'", name)
                        : kept.error().message);
        if (kept) last_save_ = {};
    }

    void keep_thumbnail() {
        const std::filesystem::path file = thumbnail_of(visit_.file);
        if (file.empty()) return;
        renderer_.settings().msaa = true;
        // The list does without a thumbnail that could not be made.
        std::ignore =
            renderer_.capture(player_.camera, {320, 180})
                .and_then([&](const talus::Image& picture) { return write_png(file, picture); });
        renderer_.settings().msaa = shell_.settings().render.msaa;
    }

    /// Returns whether the world now lives under the name that was typed.
    bool save_under_new_name() {
        const auto file = file_to_save_as(new_name_);
        if (!shell_.notices.check(file)) return false;
        const talus::Status kept = world_.save_as(*file);
        // A file that could be made is the world's from now on, even if the save into it failed.
        std::error_code unknown;
        if (!shell_.notices.check(kept) && (kept.error().code == talus::ErrorCode::already_exists ||
                                            !std::filesystem::exists(*file, unknown)))
            return false;
        visit_.file = *file;
        visit_.title = utf8(file->stem());
        shell_.window.set_title(visit_.title + " - Talus");
        if (kept) shell_.notices.tell("Saved as " + utf8(*file));
        for (const std::string& notice : world_.file_notices()) shell_.notices.warn(notice);
        return true;
    }

    /// Returns whether Enter was pressed.
    bool ask_for_name(talus::Ui& ui) {
        const talus::FieldEvent event = ui.field("Name", new_name_, {.takes_keyboard = true});
        ui.label("A name puts it in your list of worlds. A path puts it anywhere else.",
                 Tone::muted);
        return event == talus::FieldEvent::enter;
    }

    void ask_where_to_save(talus::Ui& ui) {
        ui.panel({.title = "Save as", .width = 600}, [&] {
            ui.label("The whole world goes into a new file, and is saved there from now on.");
            const bool entered = ask_for_name(ui);
            ui.row({1, 1});
            if ((ui.button("Save", Tone::accent) || entered) && save_under_new_name())
                go_to(Screen::paused);
            if (ui.button("Cancel")) go_to(Screen::paused);
        });
    }

    void ask_before_leaving(talus::Ui& ui) {
        const bool has_failed = is_saved() && !last_save_;
        ui.panel(
            {.title = has_failed ? "The world is not saved" : "Keep this world?", .width = 600},
            [&] {
                ui.label(has_failed ? for_people(last_save_.error().message) +
                                          ". You can save it as a new world."
                                    : "What you built here is not saved anywhere yet.");
                const bool entered = ask_for_name(ui);
                has_failed ? ui.row({1, 1, 1, 1}) : ui.row({1, 1, 1});
                if ((ui.button(has_failed ? "Save as" : "Keep it", Tone::accent) || entered) &&
                    save_under_new_name())
                    leave(ending_);
                if (has_failed && ui.button("Try again")) leave(ending_);
                if (ui.button(has_failed ? "Leave anyway" : "Discard it", Tone::danger)) discard();
                if (ui.button("Go back")) go_to(Screen::playing);
            });
    }

    void discard() {
        has_ended_ = true;
        if (ending_ == Ending::worlds) last_save_ = {};
    }

    Shell& shell_;
    Visit& visit_;
    talus::Renderer& renderer_;
    talus::World& world_ = visit_.world;
    double& time_of_day_ = renderer_.settings().time_of_day;

    Player player_;
    Hotbar hotbar_{world_};
    Builder builder_{shell_, world_, player_, hotbar_};
    Placer placer_{shell_, world_, player_};
    Console console_{world_, player_, placer_, time_of_day_};
    PauseMenu menu_{shell_};
    talus::DebugUi debug_{shell_.window, shell_.settings().overlay};
    Bookmark bookmark_{player_, hotbar_, time_of_day_};
    talus::FixedStep ticks_{1.0 / 20};

    Screen screen_ = Screen::playing;
    Ending ending_ = Ending::quit;
    talus::Status last_save_;
    std::string new_name_;
    std::future<talus::Result<std::filesystem::path>> backup_;
    double kept_time_ = 0, seconds_played_ = 0;
    bool is_first_visit_ = false, is_edited_ = false, shows_interface_ = true, has_ended_ = false;
};

}  // namespace

talus::Result<Ending> play_world(Shell& shell, Visit visit) {
    return talus::Renderer::create(visit.world, shell.settings().render)
        .and_then([&](talus::Renderer renderer) { return Session(shell, visit, renderer).run(); });
}

}  // namespace sandbox
