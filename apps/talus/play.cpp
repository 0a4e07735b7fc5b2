#include "commands.hpp"
#include "interrupts.hpp"
#include "sandbox/saves.hpp"
#include "sandbox/session.hpp"
#include "sandbox/start_screen.hpp"
#include "scene.hpp"

namespace cli {
namespace {

/// What the command line names. It may change the settings to suit that.
talus::Result<sandbox::Visit> open_visit(const Options& options, talus::Settings& settings) {
    return open_scene(options, settings).map([&](Scene scene) {
        settings = scene.settings;
        const SourceKind kind = kind_of(options.source);
        const bool has_eye = options.eye || options.target || options.smooth ||
                             kind == SourceKind::model || kind == SourceKind::gltf;
        return sandbox::Visit{std::move(scene.world),
                              kind == SourceKind::world ? options.source : "",
                              options.source.empty() ? sandbox::for_people(options.world.preset)
                                                     : sandbox::utf8(options.source.stem()),
                              has_eye ? std::optional(scene.camera) : std::nullopt,
                              std::move(scene.warnings),
                              options.smooth};
    });
}

}  // namespace

talus::Status play(const Options& options) {
    // The source comes first, so that a mistake in it does not flash a window up.
    sandbox::Preferences preferences(options, talus::Quality::high);
    std::optional<sandbox::Visit> visit;
    if (options.command == Command::play) {
        auto opened = open_visit(options, preferences.settings);
        if (!opened) return tl::unexpected(opened.error());
        visit = std::move(*opened);
    }
    auto window = talus::Window::open({.size = options.size});
    if (!window)
        return tl::unexpected(
            talus::Error{window.error().message +
                         ".\nFor a picture without a window: talus render -o picture.png"});
    const auto usual_preferences = [&] {
        return sandbox::Preferences(options, talus::Renderer::suitable_quality());
    };
    preferences.settings.render.quality = usual_preferences().settings.render.quality;

    sandbox::Shell shell{std::move(*window), std::move(preferences)};
    for (const std::string& problem : shell.preferences.problems) shell.notices.warn(problem);
    shell.notices.check(shell.window.apply(shell.settings()));
    catch_interrupts();
    while (true) {
        if (!visit) {
            auto chosen = sandbox::choose_world(shell);
            if (!chosen) return {};
            visit = {std::move(chosen->world), chosen->file, sandbox::utf8(chosen->file.stem())};
            const auto warnings = load_packs(visit->world, options);
            if (shell.notices.check(warnings)) visit->warnings = *warnings;
        }
        const auto ending = sandbox::play_world(shell, *std::exchange(visit, std::nullopt));
        shell.save_changes();
        if (ending != sandbox::Ending::worlds) return ending.map([](sandbox::Ending /*quit*/) {});
        shell.preferences = usual_preferences();
    }
}

}  // namespace cli
