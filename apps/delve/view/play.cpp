#include "view/play.hpp"

#include <fmt/format.h>

#include "view/hints.hpp"
#include "view/menus.hpp"

namespace delve {

std::vector<talus::Action> actions() {
    std::vector<talus::Action> all{{"strike", "Strike and dig", "mouse_left, pad_right_trigger"},
                                   {"use", "Place, eat and open", "mouse_right, pad_left_trigger"},
                                   {"craft", "Pack and crafting", "e, pad_y"},
                                   {"drop", "Drop", "g"}};
    std::ranges::copy(talus::slot_actions(hotbar_slots), std::back_inserter(all));
    return all;
}

PlayView::PlayView(talus::Game& game) : game_(game) {
    follow_rules();
    if (sight_.run.ticks > 0 && !game.is_remote()) game.open("menu");
}

void PlayView::follow_rules() {
    const talus::GameSnapshot& snapshot = game_.client().snapshot();
    const talus::Entities entities(game_.world());
    sight_ = {must(talus::decode<Outlook>(snapshot.private_state)),
              game_.client().self(),
              snapshot.hour,
              entities.now(),
              items_.own(),
              creatures_of(entities),
              {}};
    for (const talus::PlayerState& other : snapshot.others) {
        if (const auto seen = talus::decode<Appearance>(other.state))
            sight_.companions.push_back({*seen, other.avatar});
    }
}

void PlayView::take_input() {
    if (!sight_.hero.is_alive()) return;
    items_.choose(talus::choose_slot(game_.input(), items_.own().chosen, hotbar_slots));
    if (game_.input().pressed("drop")) items_.drop_held();
    if (!game_.input().pressed("craft")) return;
    is_choosing_ = !sight_.hero.offers.empty();
    if (!is_choosing_) items_.open_inventory();
}

void PlayView::on_event(const talus::Message& message) {
    items_.on_event(message);
    if (const auto gained = message.as<talus::ItemsGained>())
        hud_.notice_gain(
            fmt::format("+{} {}", gained->stack.count, items_.book().title(gained->stack.item)));
    if (const auto event = message.as<Event>()) {
        if (event->type == Event::told || event->who == sight_.self.id) hud_.notice(*event);
        effects_.notice(*event);
        companions_.notice(*event);
    }
}

void PlayView::prepare(talus::Camera& camera) {
    follow_rules();
    if (is_over()) game_.abandon();
    // A party's game does not stop for a menu, so there a perk waits until it is asked for.
    is_choosing_ = !sight_.hero.offers.empty() && sight_.hero.is_alive() &&
                   (is_choosing_ || (sight_.companions.empty() && game_.is_playing()));
    const std::string_view wanted = is_over() ? "summary" : (is_choosing_ ? "perks" : "");
    if (std::exchange(forced_screen_, wanted) != wanted) {
        game_.close_all();
        if (!wanted.empty()) game_.open(wanted);
    }
    if (const auto aimed = aimed_block(game_.world(), camera)) game_.outline(*aimed);

    const double seconds = game_.frame_seconds();
    fallen_ = std::clamp(fallen_ + (sight_.hero.is_alive() ? -seconds : seconds), 0.0, 1.0);
    camera.position.y -= 1.3 * fallen_;
    effects_.show(sight_, items_, camera);
    companions_.show(sight_, items_, game_.client().blend());
    shown_ = camera;

    // Eyes get used to the dark.
    const double wanted_adaptation = sight_.floor > 0 || sight_.run.is_night ? 2 : 1;
    adaptation_ = std::lerp(wanted_adaptation, adaptation_, std::exp(-seconds));
    game_.renderer().settings().exposure = game_.shell().settings().render.exposure * adaptation_;
}

void PlayView::draw_hud(talus::Ui& ui) {
    if (!is_over()) hud_.draw(ui, sight_, items_, shown_, game_.frame_seconds());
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
    // These two come in the middle of a fight.
    if (name == "perks")
        return Screen{.show = [this](Ui& ui) { show_perks(ui, game_, sight_.hero); },
                      .is_dismissable = false,
                      .delay = 0.6};
    if (name == "summary")
        return Screen{.show = [this](Ui& ui) { show_summary(ui, game_, sight_); },
                      .is_dismissable = false,
                      .delay = 1.6};
    return std::nullopt;
}

}  // namespace delve
