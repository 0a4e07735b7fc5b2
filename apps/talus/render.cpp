#include <talus/headless.hpp>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "interrupts.hpp"
#include "report.hpp"
#include "scene.hpp"

namespace cli {

talus::Status render(const Options& options) {
    std::error_code ignored;
    if (std::filesystem::equivalent(options.source, options.output, ignored)) {
        return tl::unexpected(talus::Error{"the picture would replace its own source, " +
                                           talus::display_name(options.source) +
                                           ": give -o another name"});
    }
    if (options.animation &&
        (options.source.empty() || kind_of(options.source) != SourceKind::gltf))
        return tl::unexpected(talus::Error{"--animation needs a .gltf or .glb model as SOURCE"});
    const Stopwatch since_start;
    auto scene = open_scene(options);
    if (!scene) return tl::unexpected(scene.error());
    const auto context = talus::HeadlessContext::create();
    if (!context) return tl::unexpected(context.error());
    auto renderer = talus::Renderer::create(scene->world, scene->settings.render);
    if (!renderer) return tl::unexpected(renderer.error());

    catch_interrupts();
    Progress progress;
    scene->world.on_progress([&](double share) { return progress.show("loading", share); });
    talus::Status settled = scene->world.settle(scene->camera);
    progress.finish();
    if (!settled) return settled;
    if (talus::Status sound = scene->world.file_status(); !sound) return sound;
    const double seconds_to_complete = since_start.seconds();
    const auto picture = renderer->capture(scene->camera, options.size);
    if (!picture) return tl::unexpected(picture.error());
    if (talus::Status written = talus::write_png(options.output, *picture);
        !written || !options.json)
        return written;

    // The first frames pay for compiling shaders and uploading meshes, so a later one is timed.
    talus::link_on_demand(*renderer);
    std::ignore = talus::draw_offscreen(*renderer, scene->camera, options.size);
    const Stopwatch frame;
    if (talus::Status drawn = talus::draw_offscreen(*renderer, scene->camera, options.size); !drawn)
        return drawn;
    const double frame_ms = frame.ms();
    const talus::FrameStats stats = renderer->stats();
    Report report;
    report.count("terrain_draw_calls", stats.terrain_draw_calls);
    report.count("quads_drawn", stats.quads_drawn);
    report.count("visibility_tests", stats.visibility_tests);
    report.count("props_drawn", stats.props_drawn);
    report.count("prop_draw_calls", stats.prop_draw_calls);
    report.count("chunks_loaded", scene->world.stats().chunks);
    report.count("chunks_drawn", stats.chunks_drawn);
    report.count("storage_bytes", scene->world.stats().storage_bytes);
    report.count("mesh_bytes", scene->world.stats().mesh_bytes);
    report.count("gpu_bytes", stats.gpu_bytes);
    report.count("peak_memory_bytes", talus::process_memory().peak);
    report.add("seconds_to_complete", seconds_to_complete);
    report.add("frame_ms", frame_ms);
    report.add("renderer", renderer->device());
    report.print(true);
    return {};
}

}  // namespace cli
