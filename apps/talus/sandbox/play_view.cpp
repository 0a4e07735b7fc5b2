#include "sandbox/play_view.hpp"

#include <fmt/format.h>

namespace sandbox {

using talus::Gait;

std::vector<talus::Action> actions() {
    std::vector<talus::Action> all{
        {"fly", "Fly", "f, pad_up"},
        {"ghost", "Pass through walls", "g"},
        {"faster", "Fly faster", "equal, num_plus, pad_right"},
        {"slower", "Fly slower", "minus, num_minus, pad_left"},
        {"dig", "Dig", "mouse_left, pad_right_trigger"},
        {"place", "Place", "mouse_right, pad_left_trigger"},
        {"pick", "Pick a block", "mouse_middle, pad_right_stick"},
        {"blocks", "List of blocks", "e, pad_y"},
        {"inventory", "Inventory", "i, pad_back"},
        {"undo", "Undo", "ctrl+z, pad_x"},
        {"redo", "Redo", "ctrl+y"},
        {"mark", "Mark a corner", "b, pad_down"},
        {"fill", "Fill the selection", "ctrl+f"},
        {"clear", "Clear the selection", "delete"},
        {"copy", "Copy", "ctrl+c"},
        {"paste", "Paste", "ctrl+v"},
        {"rotate", "Turn what is pasted", "r"},
        {"deselect", "Deselect", "x"},
        {"launch", "Launch or land a vessel", "l"},
        {"helm", "Take the helm", "h"},
        {"view", "Third-person view", "v"},
        {"console", "Console", "t, slash"},
        {"reload", "Reload packs", "f5"},
    };
    std::ranges::copy(talus::slot_actions(hotbar_slots), std::back_inserter(all));
    return all;
}

PlayView::PlayView(talus::Game& game, bool can_build, double lesson_seconds)
    : game_(game), can_build_(can_build), lesson_seconds_(lesson_seconds) {
    follow_rules();
}

void PlayView::follow_rules() {
    const talus::Client& client = game_.client();
    const auto state = talus::decode<PrivateState>(client.snapshot().private_state);
    if (state && client.is_caught_up()) {
        builder_.follow(state->clipboard_size);
        is_first_visit_ = state->is_first_visit;
    }
    if (gait_ == client.self().body.gait) return;
    gait_ = client.self().body.gait;
    const std::string flying =
        fmt::format("Flying. {} and {} change the speed", game_.input().describe("faster"),
                    game_.input().describe("slower"));
    game_.shell().tell(gait_ == Gait::walking
                           ? "Walking"
                           : (gait_ == Gait::flying ? flying : "Passing through walls"));
}

void PlayView::change_gait() {
    const talus::Input& input = game_.input();
    since_jump_ += game_.frame_seconds();
    const bool jumps_twice = input.pressed("jump") && std::exchange(since_jump_, 0) < 0.3;
    if (input.pressed("fly") || (jumps_twice && gait_ != Gait::ghost)) {
        game_.send(ChangeGait{ChangeGait::toggle_flight});
        since_jump_ = 1;
    }
    if (input.pressed("ghost")) game_.send(ChangeGait{ChangeGait::toggle_ghost});
    if (input.pressed("faster")) game_.send(ChangeGait{ChangeGait::faster});
    if (input.pressed("slower")) game_.send(ChangeGait{ChangeGait::slower});
}

void PlayView::take_input() {
    const talus::Input& input = game_.input();
    if (!is_modded_game_) {
        if (helm_.steered() == talus::Entity::none) change_gait();
        helm_.take_input(builder_.selection());
    }
    mods_.take_input();
    onlooker_.take_input();
    if (input.pressed("dig")) hand_.swing();
    if (can_build_) hotbar_.take_input(!placer_.is_carrying());
    if (placer_.take_input()) {
        builder_.let_go();
    } else {
        builder_.take_input();
    }
    if (input.pressed("reload")) game_.send(ReloadPacks{});
    if (input.pressed("blocks") && can_build_ && !is_modded_game_) {
        game_.open("blocks");
    } else if ((input.pressed("inventory") || input.pressed("blocks")) && can_build_) {
        items_.open_inventory();
    } else if (input.pressed("console")) {
        game_.open("console");
    }
}

void PlayView::on_event(const talus::Message& event) {
    items_.on_event(event);
    if (const auto dug = event.as<Dug>()) {
        const talus::Vec3d middle = to_vec3d(dug->position) + talus::Vec3d{0.5, 0.5, 0.5};
        if (const auto block = game_.world().block(dug->block))
            std::ignore = effects_.burst(talus::ParticleDesc::debris(*block), middle);
    }
    if (const auto answer = event.as<Answer>()) console_.log(*answer);
    if (const auto moored = event.as<VesselMoored>()) builder_.select(moored->berth);
    if (const auto swing = event.as<Swing>(); swing && swing->player == game_.client().self().id)
        hand_.swing();
    if (auto transfer = event.as<talus::Transfer>()) {
        transfer_ = std::move(transfer->invitation);
        game_.leave(talus::Ending::leave);
    }
    mods_.on_event(event);
    helm_.on_event(event);
    onlooker_.on_event(event);
    if (event.topic == ReloadPacks::topic) game_.reload_assets();
    if (event.topic == Copy::topic)
        game_.shell().tell(fmt::format("Copied. {} pastes", game_.input().describe("paste")));
}

bool PlayView::shows_hand() const {
    return can_build_ && game_.shows_interface() && !placer_.is_carrying() &&
           !onlooker_.is_third_person() && !mods_.holds_camera();
}

/// Now and then, with long silences between.
void PlayView::play_music(double seconds) {
    music_in_ -= seconds;
    if (music_in_ > 0) return;
    music_in_ = 600;
    game_.shell().play_music("music/meadow");
}

void PlayView::prepare(talus::Camera& camera) {
    const double seconds = std::min(game_.frame_seconds(), 1.0);
    std::ignore = effects_.update(game_.client().snapshot().is_paused ? 0 : seconds);
    hand_.show(seconds, shows_hand());
    signs_.follow(seconds);
    play_music(seconds);
    follow_rules();
    onlooker_.prepare(camera, helm_.steered());
    mods_.prepare(camera);
    for (const auto& file : game_.shell().window().dropped_files()) {
        if (game_.shell().check(placer_.pick_up(file))) game_.close_all();
    }
    if (!game_.is_playing()) builder_.let_go();
    if (!game_.client().snapshot().is_paused) lesson_seconds_ -= seconds;
    placer_.follow_crosshair();
    if (game_.shows_hud()) placer_.is_busy() ? placer_.draw_outline() : builder_.draw_outlines();
}

void PlayView::draw_lesson(talus::Ui& ui) const {
    const auto key = [&](const char* action) { return game_.input().describe(action); };
    const std::array<std::pair<std::string, const char*>, 6> hints{
        {{fmt::format("{} {} {} {}", key("forward"), key("left"), key("back"), key("right")),
          "Move"},
         {key("fly"), "Fly"},
         {key("dig"), "Dig"},
         {key("place"), "Place"},
         {key("blocks"), "Blocks"},
         {key("menu"), "All controls"}}};
    talus::Point at{ui.size().x - 220, 90};
    ui.box({at.x - 12, at.y - 10, 218, 150}, talus::hud_backdrop, 8);
    for (const auto& [control, effect] : hints) {
        ui.text(at, control, {.colour = {159, 224, 138}});
        ui.text({at.x + 100, at.y}, effect);
        at.y += 22;
    }
}

void PlayView::draw_hud(talus::Ui& ui) {
    if (!game_.is_playing()) return;
    if (can_build_) items_.draw_hotbar(ui);
    if (is_modded_game_) return;
    placer_.is_busy() ? placer_.draw_hints(ui) : builder_.draw_hints(ui);
    if (!placer_.is_busy() && !builder_.is_busy()) helm_.draw_hints(ui);
    if (is_first_visit_ && lesson_seconds_ > 0) draw_lesson(ui);
}

std::optional<talus::Screen> PlayView::screen(std::string_view name, std::string_view data) {
    if (const auto sign = talus::decode<WriteSign>(data); sign && name == "sign")
        return signs_.editor(*sign);
    if (name == "blocks") return hotbar_.list();
    if (name == "console") return console_.screen();
    return std::nullopt;
}

}  // namespace sandbox
