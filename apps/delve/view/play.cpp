#include "view/play.hpp"

#include "view/hints.hpp"
#include "view/menus.hpp"

namespace delve {
namespace {

talus::Sound sound_of(const Event& event) {
    switch (event.type) {
        case Event::swung: return {.name = "player/swing", .volume = 0.6, .pitch_spread = 0.1};
        case Event::hit: return {.name = "player/hit", .position = event.at, .pitch_spread = 0.1};
        case Event::slain: return {"creature/die", event.at};
        case Event::hurt: return {"player/hurt"};
        case Event::slammed: return {"stone/break", event.at, 2, 0.5};
        case Event::found: return {"item/pickup"};
        default: return {};
    }
}

}  // namespace

std::vector<talus::Action> actions() {
    std::vector<talus::Action> all{{"strike", "Strike and dig", "mouse_left, pad_right_trigger"},
                                   {"use", "Place and eat", "mouse_right, pad_left_trigger"},
                                   {"craft", "Craft", "e, pad_y"}};
    std::ranges::copy(talus::slot_actions(hotbar_slots), std::back_inserter(all));
    return all;
}

PlayView::PlayView(talus::Game& game) : game_(game) {
    follow_rules();
    if (sight_.run.ticks > 0) game.open("menu");
}

void PlayView::follow_rules() {
    const talus::Client& client = game_.client();
    sight_ = {must(talus::decode<Outlook>(client.snapshot().private_state)), client.self().body,
              client.snapshot().hour};
    if (client.is_caught_up()) hud_.chosen = sight_.hero.held;
}

void PlayView::take_input() {
    const auto chosen =
        static_cast<Item>(talus::choose_slot(game_.input(), hud_.chosen, hotbar_slots));
    if (std::exchange(hud_.chosen, chosen) != chosen) game_.send(Hold{chosen});
    if (game_.input().pressed("craft")) game_.open("craft");
}

void PlayView::on_event(const talus::Message& message) {
    if (const auto event = message.as<Event>()) {
        game_.shell().play(sound_of(*event));
        hud_.notice(*event);
        effects_.notice(*event, game_.world());
    }
}

void PlayView::prepare(talus::Camera& camera) {
    follow_rules();
    if (is_over()) game_.abandon();
    const std::string_view wanted =
        is_over() ? "summary" : (sight_.hero.offers.empty() ? "" : "perks");
    if (std::exchange(forced_screen_, wanted) != wanted) {
        game_.close_all();
        if (!wanted.empty()) game_.open(wanted);
    }
    if (const auto aimed = aimed_block(game_.world(), camera)) game_.outline(*aimed);

    const double seconds = game_.frame_seconds();
    if (!sight_.hero.is_alive()) seconds_dead_ += seconds;
    camera.position.y -= 1.3 * std::min(seconds_dead_, 1.0);
    effects_.show(sight_, camera, seconds, game_.client().blend());
    figures_.pose(sight_.run.creatures, game_.client().blend());
    shown_ = camera;

    // Eyes get used to the dark.
    const double wanted_adaptation = sight_.floor > 0 || sight_.run.is_night ? 2 : 1;
    adaptation_ = std::lerp(wanted_adaptation, adaptation_, std::exp(-seconds));
    game_.renderer().settings().exposure = game_.shell().settings().render.exposure * adaptation_;
}

void PlayView::draw_hud(talus::Ui& ui) {
    if (!is_over()) hud_.draw(ui, sight_, icons_, shown_, game_.frame_seconds());
}

std::string PlayView::hint() {
    return hint_for(sight_, game_.input());
}

std::optional<talus::Screen> PlayView::screen(std::string_view name, std::string_view /*data*/) {
    using talus::Screen;
    using talus::Ui;
    if (name == "menu")
        return Screen{.show = [this, is_giving_up = false](Ui& ui) mutable {
            show_pause(ui, game_, is_giving_up);
        }};
    if (name == "craft")
        return Screen{.show = [this](Ui& ui) { show_crafting(ui, game_, sight_.hero, icons_); }};
    // These two come in the middle of a fight.
    if (name == "perks")
        return Screen{.show = [this](Ui& ui) { show_perks(ui, game_, sight_.hero); },
                      .is_dismissable = false,
                      .delay = 0.6};
    if (name == "summary")
        return Screen{.show = [this](Ui& ui) { show_summary(ui, game_, sight_); },
                      .is_dismissable = false,
                      .delay = 1.2};
    return std::nullopt;
}

}  // namespace delve
