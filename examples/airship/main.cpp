// An airship to walk about and build on while it flies. I and K set its speed, J and L steer, U and
// O climb and sink, and Enter sets it down or lifts it again. The mouse digs, uses and builds.
#include <cstdio>
#include <talus/block_body.hpp>
#include <talus/window.hpp>

#include "shipyard.hpp"

using namespace talus;

void work_aboard(World& world, const Input& input, const Camera& view) {
    BlockBodies bodies(world);
    const auto hit = must(bodies.raycast_drawn({view.position, view.forward(), 6}));
    if (!hit) return;
    if (input.pressed("dig")) must(bodies.set(hit->body, hit->aboard.position, Block::air));
    if (input.pressed("build") && !must(bodies.use(hit->body, hit->aboard.position))) {
        if (const auto place = bodies.placement(must(world.block("planks")), *hit))
            must(bodies.set(hit->body, place->position, place->block));
    }
}

int main() try {
    auto window = must(Window::open({.title = "Airship"}));
    Settings settings;
    settings.keys.insert({{"dig", "mouse_left"},
                          {"build", "mouse_right"},
                          {"moor", "enter"},
                          {"faster", "i"},
                          {"slower", "k"},
                          {"port", "j"},
                          {"starboard", "l"},
                          {"climb", "u"},
                          {"sink", "o"}});
    settings.render.quality = Renderer::suitable_quality();
    must(window.apply(settings));
    window.capture_mouse(true);
    const Input& input = window.input();

    auto world = must(World::open({.preset = "hills"}));
    auto renderer = must(Renderer::create(world, settings.render));
    const BlockPos keel{0, world.ground(0, 0) + 24, 0};
    Box berth = build_airship(world, keel);
    Character player{.position = to_vec3d(keel) + Vec3d{0.5, 2, -2.5}};
    Camera camera;

    BlockBodies bodies(world);
    Entity ship = must(bodies.lift({.box = berth}));

    FixedStep ticks(1.0 / 20);
    FixedStep steps(1.0 / 60);
    double speed = 0.2;
    while (window.next_frame()) {
        if (input.pressed("moor") && ship == Entity::none) {
            ship = must(bodies.lift({.box = berth}));
        } else if (input.pressed("moor")) {
            const auto landed = bodies.set_down(ship);
            if (!landed) std::puts(landed.error().message.c_str());
            if (landed) std::tie(ship, berth) = std::pair(Entity::none, *landed);
        }
        for (int due = ticks.advance(window.frame_seconds()); due > 0; --due) {
            speed = std::clamp(speed + 0.01 * (input.value("faster") - input.value("slower")), -0.2,
                               0.8);
            const double climb = 0.2 * (input.value("climb") - input.value("sink"));
            const double turn = input.value("starboard") - input.value("port");
            must(world.tick());
            if (ship != Entity::none) must(bodies.drive_by(ship, {0, climb, -speed}, turn));
        }

        input.look(camera);
        for (int due = steps.advance(window.frame_seconds()); due > 0; --due) {
            must(player.step(world, input.intent(camera), steps.seconds()));
            camera.yaw += player.ride.last_turn;
        }
        Entities(world).set_blend(ticks.blend());
        const Camera view = bodies.view(player, camera, steps.blend());

        work_aboard(world, input, view);
        must(world.update(view));
        must(renderer.draw(view, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "airship: %s\n", error.what());
    return 1;
}
