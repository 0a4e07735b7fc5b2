#include "sandbox/player.hpp"

#include <fmt/format.h>

namespace sandbox {

using talus::Gait;

void Player::start(const talus::World& world, const talus::Camera& eye, bool flies) {
    camera = eye;
    body.position = eye.position - talus::Vec3d{0, body.eye_height, 0};
    if (!flies) {
        const talus::Sweep drop = world.sweep(body.bounds(), {0, -64, 0}).value_or(talus::Sweep{});
        flies = drop.blocked.y == 0;
        if (!flies) body.position = body.position + drop.moved;
    }
    body.gait = flies ? Gait::flying : Gait::walking;
    camera.position = body.eye();
}

void Player::take_input(Shell& shell) {
    const talus::Input& input = shell.input();
    input.look(camera);
    since_jump_ += shell.window.frame_seconds();
    const bool jumps_twice = input.pressed("jump") && std::exchange(since_jump_, 0) < 0.3;
    wants_jump_ = wants_jump_ || input.pressed("jump");

    const Gait before = body.gait;
    if (input.pressed("fly") || (jumps_twice && before != Gait::ghost))
        body.gait = before == Gait::walking ? Gait::flying : Gait::walking;
    if (input.pressed("ghost")) body.gait = before == Gait::ghost ? Gait::flying : Gait::ghost;
    if (body.gait != before) {
        since_jump_ = 1;
        const std::string flying = fmt::format("Flying. {} and {} change the speed",
                                               input.describe("faster"), input.describe("slower"));
        shell.notices.tell(body.gait == Gait::walking
                               ? "Walking"
                               : (body.gait == Gait::flying ? flying : "Passing through walls"));
    }
    if (input.pressed("faster") || input.pressed("slower")) {
        body.flying_speed =
            std::clamp(body.flying_speed * (input.pressed("faster") ? 2 : 0.5), 2.75, 704.0);
        shell.notices.tell(fmt::format("Flying speed: {:.0f} blocks a second", body.flying_speed));
    }
}

talus::Status Player::move(const talus::World& world, const talus::Intent& intent, double seconds) {
    talus::Status moved = body.gait == Gait::ghost ? talus::Status() : body.climb_out(world);
    for (int steps = clock_.advance(seconds); steps > 0 && moved; --steps) {
        talus::Intent now = intent;
        now.jump = std::exchange(wants_jump_, false) || now.jump;
        moved = body.step(world, now, clock_.seconds());
    }
    // There is nothing to land on under the world.
    if (body.position.y < -talus::max_vertical && body.gait == Gait::walking)
        body.gait = Gait::flying;
    camera.position = body.eye(clock_.blend());
    return moved;
}

talus::Status Player::teleport(const talus::World& world, talus::Vec3d feet) {
    talus::Character moved = body;
    moved.position = feet;
    moved.velocity = moved.last_move = {};
    return talus::Camera{.position = feet}
        .check()
        .and_then(
            [&] { return moved.gait == Gait::ghost ? talus::Status() : moved.climb_out(world); })
        .map([&] { body = moved; });
}

talus::Camera Player::standing_camera() const {
    return {.position = body.position + talus::Vec3d{0, body.eye_height, 0},
            .yaw = camera.yaw,
            .pitch = camera.pitch};
}

}  // namespace sandbox
