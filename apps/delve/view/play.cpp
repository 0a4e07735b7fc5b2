#include "view/play.hpp"

#include <cstdio>
#include <talus/debug_ui.hpp>

#include "view/effects.hpp"
#include "view/hints.hpp"
#include "view/hud.hpp"
#include "view/menus.hpp"

namespace delve {
namespace {

class Game {
public:
    Game(talus::Window& window, const talus::Settings& settings, Run& run)
        : window_(window),
          run_(run),
          renderer_(must(talus::Renderer::create(run.world, settings.render))),
          debug_(window, settings.overlay),
          exposure_(settings.render.exposure) {
        camera_.fov = settings.fov;
        camera_.distance = settings.distance;
        camera_.detail = settings.detail;
        // Nobody should have to fight before they can see.
        must(run.world.settle(camera_));
        if (run.state.ticks > 0) go_to(Screen::paused);
    }

    Choice frame() {
        const Screen before = screen_;
        if (screen_ == Screen::playing) advance();
        for (const Event& event : std::exchange(run_.events, {})) {
            hud_.notice(event);
            effects_.notice(event, run_.world);
        }
        const bool is_over = run_.state.fate != Fate::undecided;
        if (is_over || !run_.state.hero.offers.empty())
            go_to(is_over ? Screen::summary : Screen::perks);
        window_.capture_mouse(screen_ == Screen::playing);
        draw();
        // A screen that has just opened must not see the press that opened it.
        return screen_ == before ? show_screen() : Choice::none;
    }

private:
    enum class Screen : std::uint8_t { playing, paused, crafting, perks, summary };

    void go_to(Screen screen) {
        if (std::exchange(screen_, screen) == screen) return;
        screen_seconds_ = 0;
        is_giving_up_ = false;
    }

    void advance() {
        const talus::Input& input = window_.input();
        input.look(camera_);
        int slot = hud_.chosen - input.wheel() + int{input.pressed("next_slot")} -
                   int{input.pressed("previous_slot")};
        for (int i = 0; i < hotbar_slots; ++i)
            slot = input.pressed("slot_" + std::to_string(i + 1)) ? i : slot;
        hud_.chosen = static_cast<Item>((slot % hotbar_slots + hotbar_slots) % hotbar_slots);

        // A tap must last until a tick has seen it, and there may be none in this frame.
        taps_.strikes = taps_.strikes || input.pressed("strike");
        taps_.intent.jump = taps_.intent.jump || input.pressed("jump");
        if (input.pressed("use")) taps_.uses = hud_.chosen;
        for (int ticks = clock_.advance(std::min(window_.frame_seconds(), 0.3)); ticks > 0;
             --ticks) {
            Command command{input.intent(camera_), taps_.strikes || input.held("strike"),
                            taps_.uses};
            command.intent.jump = command.intent.jump || taps_.intent.jump;
            if (input.held("use")) command.uses = hud_.chosen;
            run_.tick(command);
            taps_ = {};
        }
        if (input.pressed("craft")) go_to(Screen::crafting);
        if (input.pressed("menu") || window_.lost_focus()) go_to(Screen::paused);
    }

    void draw() {
        const State& state = run_.state;
        const double seconds = window_.frame_seconds();
        screen_seconds_ += seconds;
        camera_.position = state.hero.body.eye(clock_.blend());
        talus::Camera shaken = camera_;
        if (state.fate == Fate::died) shaken.position.y -= 1.3 * std::min(screen_seconds_, 1.0);
        effects_.show(state, shaken, seconds, clock_.blend());
        run_.figures.pose(state.creatures, clock_.blend());
        run_.update(camera_);

        // Eyes get used to the dark.
        talus::RenderSettings& look = renderer_.settings();
        const double wanted = exposure_ * (run_.floor() > 0 || run_.is_night() ? 2 : 1);
        look.exposure = std::lerp(wanted, look.exposure, std::exp(-seconds));
        look.time_of_day = state.hour;
        if (const auto aimed = run_.aimed_block(); aimed && screen_ == Screen::playing) {
            const talus::Vec3d corner = to_vec3d(aimed->position);
            for (const talus::Bounds& part : run_.world.info(aimed->block).shape)
                renderer_.outline({corner + part.min, corner + part.max}, {0, 0, 0, 150});
        }
        must(renderer_.draw(shaken, window_.target()));
        for (const std::string& notice : renderer_.take_notices())
            std::fprintf(stderr, "delve: %s\n", notice.c_str());

        talus::Ui ui = window_.ui();
        if (screen_ != Screen::summary) hud_.draw(ui, run_, icons_, shaken, seconds);
        const talus::Status file = run_.world.file_status();
        const std::string line = file ? hint(run_, window_.input()) : file.error().message;
        if (screen_ == Screen::playing || !file)
            ui.text({ui.size().x / 2, 22}, line,
                    {.align = 0.5, .wrap = ui.size().x - 80, .backdrop = {12, 14, 18, 190}});
        debug_.draw(run_.world, renderer_, camera_);
    }

    Choice show_screen() {
        talus::Ui ui = window_.ui();
        const talus::Input& input = window_.input();
        Choice choice = Choice::none;
        if (screen_ == Screen::paused) choice = show_pause(ui, input, is_giving_up_);
        if (screen_ == Screen::crafting)
            choice = input.pressed("craft") ? Choice::resume : show_crafting(ui, run_, icons_);
        if (input.pressed("menu") && (screen_ == Screen::paused || screen_ == Screen::crafting))
            choice = Choice::resume;
        // These two come in the middle of a fight, and a click meant for that must not choose.
        if (screen_ == Screen::summary && screen_seconds_ > 1.2) choice = show_summary(ui, run_);
        if (screen_ == Screen::perks && screen_seconds_ > 0.6) show_perks(ui, run_);
        if (screen_ == Screen::perks && run_.state.hero.offers.empty()) choice = Choice::resume;

        if (choice == Choice::resume) go_to(Screen::playing);
        if (choice == Choice::give_up) {
            run_.state.fate = Fate::died;
            run_.state.killer = "despair";
        }
        return choice;
    }

    talus::Window& window_;
    Run& run_;
    talus::Renderer renderer_;
    talus::DebugUi debug_;
    double exposure_;
    talus::Camera camera_ = run_.state.hero.eye();
    talus::FixedStep clock_{tick_seconds};
    Command taps_;
    Icons icons_{window_.ui()};
    Hud hud_;
    Effects effects_{run_.world};
    Screen screen_ = Screen::playing;
    double screen_seconds_ = 0;
    bool is_giving_up_ = false;
};

}  // namespace

void bind_keys(talus::Settings& settings) {
    settings.keys.insert({{"strike", "mouse_left, pad_right_trigger"},
                          {"use", "mouse_right, pad_left_trigger"},
                          {"craft", "e, pad_y"},
                          {"menu", "escape, pad_start"},
                          {"next_slot", "pad_right_bumper"},
                          {"previous_slot", "pad_left_bumper"}});
    for (int slot = 1; slot <= hotbar_slots; ++slot)
        settings.keys["slot_" + std::to_string(slot)] = std::to_string(slot);
}

bool play(talus::Window& window, const talus::Settings& settings, Run& run) {
    Game game(window, settings, run);
    while (window.next_frame()) {
        const Choice choice = game.frame();
        if (choice == Choice::new_run || choice == Choice::quit) return choice == Choice::new_run;
    }
    return false;
}

}  // namespace delve
