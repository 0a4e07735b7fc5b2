#include <cstdio>
#include <talus/window.hpp>

#include "shrines.hpp"
#include "wolf.hpp"

int main() try {
    auto window = must(talus::Window::open({.title = "Gems"}));
    talus::Settings settings;
    settings.keys["dig"] = "mouse_left";
    settings.render.quality = talus::Renderer::suitable_quality();
    must(window.apply(settings));

    const auto shrines = std::make_shared<Shrines>();
    auto world =
        must(talus::World::open({.file = "gems.talus", .preset = "hills", .generator = shrines}));
    auto renderer = must(talus::Renderer::create(world, settings.render));
    talus::Camera camera =
        world.player().value_or(talus::Camera{{0.5, world.ground(0, 0) + 2.7, 0.5}});
    talus::Character player;
    player.position = camera.position - talus::Vec3d{0, player.eye_height, 0};
    talus::FixedStep clock(1.0 / 60);
    Wolf wolf(world);
    wolf.start_near(world, player.position);
    int gems = std::stoi(world.data("gems").value_or("0"));
    bool is_caught = false;

    while (window.next_frame()) {
        window.capture_mouse(!is_caught);
        window.input().look(camera);
        for (int steps = clock.advance(window.frame_seconds()); steps > 0 && !is_caught; --steps) {
            must(player.step(world, window.input().intent(camera), clock.seconds()));
            is_caught = wolf.chase(world, player.position, clock.seconds());
        }
        camera.position = player.eye(clock.blend());

        const auto hit = must(world.raycast({camera.position, camera.forward(), 5}));
        if (hit && !is_caught && window.input().pressed("dig")) {
            must(world.set(hit->position, talus::Block::air));
            if (hit->block == shrines->gem) ++gems;
        }
        must(world.set_data("gems", std::to_string(gems)));
        must(world.set_player(camera));
        must(world.update(camera));
        must(renderer.draw(camera, window.target()));

        talus::Ui ui = window.ui();
        ui.box({ui.size().x / 2 - 2, ui.size().y / 2 - 2, 4, 4}, {255, 255, 255});
        ui.picture({20, 20, 44, 44}, ui.icon(world, shrines->gem));
        ui.text({74, 28}, std::to_string(gems), {.large = true});
        if (!is_caught) continue;
        ui.panel({.title = "The wolf has your gems"}, [&] {
            if (!ui.button("Try again", talus::Tone::accent)) return;
            gems = 0;
            is_caught = false;
            wolf.start_near(world, player.position);
        });
    }
    must(world.save());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
