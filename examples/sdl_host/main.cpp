// Talus inside a program that owns its window and OpenGL context, and draws an object of its own:
// a ring around a tower, partly sunk in the ground. Esc or Ctrl-Q quits.
#include <SDL.h>

#include <cstdio>
#include <memory>
#include <talus/renderer.hpp>

#include "ring.hpp"

namespace {

template <class T>
T* checked(T* made) {
    if (made == nullptr) throw std::runtime_error(SDL_GetError());
    return made;
}

bool keeps_running() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type != SDL_KEYDOWN) continue;
        const SDL_Keysym key = event.key.keysym;
        if (key.sym == SDLK_ESCAPE || (key.sym == SDLK_q && (key.mod & KMOD_CTRL) != 0))
            return false;
    }
    return true;
}

void show_world(SDL_Window* window) {
    auto world = must(talus::World::open({.preset = "hills"}));
    const talus::BlockPos foot{90, must(world.height(90, 60)).value(), 60};
    must(world.fill({foot - talus::BlockPos{3, 8, 3}, foot + talus::BlockPos{3, 18, 3}},
                    must(world.block("bricks"))));
    const talus::Vec3d centre = to_vec3d(foot) + talus::Vec3d{0, 3, 0};

    const talus::Quality quality = talus::Renderer::suitable_quality();
    auto renderer = must(talus::Renderer::create(world, {.quality = quality}));
    const Ring ring;
    talus::Camera camera{.distance = 4096};
    talus::RenderTarget target{.depth = talus::DepthRange{.near_plane = 0.5}};

    while (keeps_running()) {
        const double angle = static_cast<double>(SDL_GetTicks64()) / 20'000;
        camera.position = centre + talus::Vec3d{34 * std::sin(angle), 18, 34 * std::cos(angle)};
        camera.look_at(centre);
        SDL_GL_GetDrawableSize(window, &target.size.width, &target.size.height);

        must(world.update(camera));
        must(renderer.draw(camera, target));
        // There is none while the window has no area.
        if (const auto matrix = talus::view_projection(camera, target.size, *target.depth))
            ring.draw(*matrix, centre - camera.position);
        SDL_GL_SwapWindow(window);
    }
}

void run() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    const std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window(
        checked(SDL_CreateWindow("Talus in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 1280, 720, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE)),
        SDL_DestroyWindow);
    const std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context(
        checked(SDL_GL_CreateContext(window.get())), SDL_GL_DeleteContext);
    SDL_GL_SetSwapInterval(1);
    show_world(window.get());
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) try {
    run();
    SDL_Quit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "sdl_host: %s\n", error.what());
    return 1;
}
