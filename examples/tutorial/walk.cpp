#include <cstdio>
#include <talus/window.hpp>

int main() try {
    auto window = must(talus::Window::open({.title = "Gems"}));
    talus::Settings settings;
    settings.keys["dig"] = "mouse_left";
    settings.render.quality = talus::Renderer::suitable_quality();
    must(window.apply(settings));
    window.capture_mouse(true);

    auto world = must(talus::World::open({.preset = "hills"}));
    auto renderer = must(talus::Renderer::create(world, settings.render));
    talus::Camera camera;
    talus::Character player{.position = {0.5, world.ground(0, 0) + 1.0, 0.5}};
    talus::FixedStep clock(1.0 / 60);

    while (window.next_frame()) {
        window.input().look(camera);
        for (int steps = clock.advance(window.frame_seconds()); steps > 0; --steps)
            must(player.step(world, window.input().intent(camera), clock.seconds()));
        camera.position = player.eye(clock.blend());

        const auto hit = must(world.raycast({camera.position, camera.forward(), 5}));
        if (hit && window.input().pressed("dig")) must(world.set(hit->position, talus::Block::air));

        must(world.update(camera));
        must(renderer.draw(camera, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
