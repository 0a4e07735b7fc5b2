// A game with assets of its own. The target `shipped_package` makes an archive of it.
#include <cstdio>
#include <talus/files.hpp>
#include <talus/window.hpp>

int main() try {
    auto window = must(talus::Window::open({.title = "Shipped"}));
    auto world = must(talus::World::open({.seed = 7}));
    must(world.load_pack(talus::program_folder() / "assets"));
    const talus::Quality quality = talus::Renderer::suitable_quality();
    auto renderer = must(talus::Renderer::create(world, {.quality = quality}));
    talus::Camera camera = world.viewpoint();
    must(world.sphere(block_at(camera.position + camera.forward() * 30), 3,
                      must(world.block("beacon"))));
    while (window.next_frame()) {
        window.fly(camera);
        must(world.update(camera));
        must(renderer.draw(camera, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "shipped: %s\n", error.what());
    return 1;
}
