#include <talus/debug_ui.hpp>

#include "commands.hpp"
#include "scene.hpp"

namespace cli {

talus::Status play(const Options& options) {
    auto scene = open_scene(options);
    if (!scene) return tl::unexpected(scene.error());
    auto& [world, camera, settings] = *scene;

    const std::string subject =
        options.source.empty() ? options.world.preset : options.source.filename().string();
    auto window = talus::Window::open(
        {.title = subject + " - Talus", .size = options.size, .vsync = settings.vsync});
    if (!window) {
        return tl::unexpected(
            talus::Error{window.error().message +
                         ".\nFor a picture without a window: talus render -o picture.png"});
    }
    auto renderer = talus::Renderer::create(world, settings.render);
    if (!renderer) return tl::unexpected(renderer.error());
    auto overlay = talus::DebugUi::create(*window, settings.overlay);
    if (!overlay) return tl::unexpected(overlay.error());

    settings.render.quality = renderer->suitable_quality();
    talus::Status status = options.apply_to(settings);
    renderer->settings() = settings.render;
    while (status && window->next_frame()) {
        window->fly(camera);
        status = world.update(camera);
        if (status) status = renderer->draw(camera, window->target());
        overlay->draw(*renderer, camera);
    }
    return status;
}

}  // namespace cli
