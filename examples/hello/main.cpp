// A window on an endless world. W, A, S and D fly, a click lets the mouse look, and Ctrl-Q quits.
#include <cstdio>
#include <talus/window.hpp>

int main() try {
    auto window = must(talus::Window::open({.title = "Hello, Talus"}));
    auto world = must(talus::World::open({.seed = 7}));
    const talus::Quality quality = talus::Renderer::suitable_quality();
    auto renderer = must(talus::Renderer::create(world, {.quality = quality}));
    talus::Camera camera = world.viewpoint();
    while (window.next_frame()) {
        window.fly(camera);
        must(world.update(camera));
        must(renderer.draw(camera, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "hello: %s\n", error.what());
    return 1;
}
