// Game: players' figures.
#include <talus/block_body.hpp>

#include "game/view/game_state.hpp"

namespace talus {

Result<Entity> Game::show_player(const Avatar& avatar, const PropModel& model) {
    Entities entities(state_->world);
    GameState::PlayerFigure& figure = state_->figures[avatar.id];
    figure.is_shown = true;
    if (!entities.drawn_at(figure.body)) {
        auto spawned =
            entities.spawn({.kind = "talus:player", .scope = Scope::local, .model = model});
        if (!spawned) return spawned;
        figure.body = *spawned;
    }
    Character feet = avatar.body;
    feet.eye_height = feet.eye_drop = feet.last_eye_drop = 0;
    const Camera placed =
        BlockBodies(state_->world).view(feet, {.yaw = avatar.yaw}, client().blend());
    Status done =
        entities.move(figure.body, {placed.position, Rotation::about({0, 1, 0}, 180 - placed.yaw)});
    const char* clip = std::hypot(feet.velocity.x, feet.velocity.z) > 0.3 ? "walk" : "idle";
    if (done && model.find_clip(clip)) done = entities.play(figure.body, clip);
    return done.map([&] { return figure.body; });
}

void GameState::drop_unshown_figures() {
    for (auto figure = figures.begin(); figure != figures.end();) {
        const bool stays = std::exchange(figure->second.is_shown, false);
        if (!stays) std::ignore = Entities(world).remove(figure->second.body);
        figure = stays ? std::next(figure) : figures.erase(figure);
    }
}

}  // namespace talus
