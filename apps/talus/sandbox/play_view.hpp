#pragma once

#include "sandbox/builder.hpp"
#include "sandbox/console.hpp"
#include "sandbox/hand.hpp"
#include "sandbox/mod_view.hpp"
#include "sandbox/onlooker.hpp"
#include "sandbox/sign_view.hpp"

namespace sandbox {

[[nodiscard]] std::vector<talus::Action> actions();

/// What a player of the sandbox sees and works. The rules are in `rules/`.
class PlayView final : public talus::GameView {
public:
    /// A first visit shows the main controls for `lesson_seconds`.
    PlayView(talus::Game& game, bool can_build, double lesson_seconds);

    void take_input() override;
    void on_event(const talus::Message& event) override;
    void prepare(talus::Camera& camera) override;
    void draw_hud(talus::Ui& ui) override;
    [[nodiscard]] std::optional<talus::Screen> screen(std::string_view name,
                                                      std::string_view data) override;

    /// The invitation with which the server has sent the player on, or nothing.
    [[nodiscard]] const std::string& transfer() const { return transfer_; }

private:
    void follow_rules();
    void change_gait();
    [[nodiscard]] bool shows_hand() const;
    void play_music(double seconds);
    void draw_lesson(talus::Ui& ui) const;

    talus::Game& game_;
    talus::ViewEffects effects_{game_.renderer()};
    /// Mods have replaced the sandbox's rules, so its tools are not offered.
    bool is_modded_game_ = is_modded_game(game_);
    talus::ItemView items_{game_, {.close_action = "inventory", .shows_counts = is_modded_game_}};
    ModView mods_{game_};
    std::string transfer_;
    HotbarView hotbar_{game_, items_};
    Hand hand_{game_, items_};
    SignView signs_{game_};
    Helm helm_{game_};
    Onlooker onlooker_{game_};
    Builder builder_{game_, hotbar_, helm_};
    Placer placer_{game_};
    Console console_{game_, placer_};

    bool can_build_, is_first_visit_ = false;
    double lesson_seconds_, since_jump_ = 1, music_in_ = 20;
    talus::Gait gait_ = game_.client().self().body.gait;
};

}  // namespace sandbox
