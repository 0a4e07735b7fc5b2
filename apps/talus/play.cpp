#include <cstdio>
#include <talus/debug_ui.hpp>
#include <utility>

#include "commands.hpp"
#include "interrupts.hpp"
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
    const bool is_saved = kind_of(options.source) == SourceKind::world;
    std::string last_trouble;
    catch_interrupts();
    while (status && !is_interrupted() && window->next_frame()) {
        window->fly(camera);
        if (is_saved) status = world.set_player(camera);
        if (status) status = world.update(camera);
        if (status) status = renderer->draw(camera, window->target());
        overlay->draw(*renderer, camera);

        const talus::Status file = world.file_status();
        const std::string trouble = file ? "" : file.error().message;
        if (std::exchange(last_trouble, trouble) != trouble && !file)
            std::fprintf(stderr, "talus: %s\n", trouble.c_str());
    }
    return status && is_saved ? world.save() : status;
}

}  // namespace cli
