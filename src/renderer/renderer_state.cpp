#include "renderer/renderer_state.hpp"

#include "core/error.hpp"
#include "render/post/host_depth.hpp"
#include "scene/effects/effect_scene.hpp"
#include "world/world_state.hpp"

namespace talus {

SceneSource scene_source_of(const WorldState& world) {
    return {world.blocks, world.streamer.tree(), world.entities.drawn.index(),
            world.edits.revision(), world.bodies.meshes.placed()};
}

Frame RendererState::extract(const Camera& camera, Size size, const Effects& effects, bool exact) {
    FrameRequest request{
        .camera = camera,
        .culling_camera = frozen_culling_camera,
        .culling = {.aspect = static_cast<double>(size.width) / size.height,
                    .frustum_and_facing = settings.culling,
                    .occlusion = settings.culling && settings.occlusion},
        .exact = exact,
        .outlines_nodes = show_node_bounds,
        .seconds = seconds_,
        .fades_lods = effects.lit && effects.filtered,
        .has_side_light = effects.lit,
        .has_roofs =
            WeatherLook::of(settings.weather.value_or(world_weather)).has_precipitation() ||
            (!exact && weather_ && weather_->has_precipitation())};
    if (effects.shadows)
        request.shadows = {camera.position, Daylight(settings).to_light,
                           std::min(settings.shadow_distance, camera.distance),
                           effects.shadow_size};
    const SceneSource source = scene_source_of(*world);
    Frame frame = extractor.extract(source, request);
    if (effect_scene && effects.lit)
        effect_scene->extract(source, request.culling.aspect, exact, frame);
    return frame;
}

DrawOptions RendererState::options_for(Effects effects, const RenderTarget& target,
                                       bool is_capture) {
    WeatherLook weather = WeatherLook::of(settings.weather.value_or(world_weather));
    if (!is_capture) {
        const auto now = std::chrono::steady_clock::now();
        if (!first_frame_) first_frame_ = now;
        const double before =
            std::exchange(seconds_, std::chrono::duration<double>(now - *first_frame_).count());
        if (!weather_) weather_ = weather;
        weather_->approach(weather, seconds_ - before);
        weather = *weather_;
    }
    const bool is_governed = settings.frame_rate > 0 && !settings.render_scale && !is_capture;
    backend.timer.governs = is_governed;
    if (const auto gpu_ms = backend.timer.take_gpu_ms(); gpu_ms && is_governed)
        governor_.add_frame(*gpu_ms, settings.frame_rate);
    const bool is_full_size =
        target.depth || settings.view == View::mask || settings.view == View::normals;
    if (target.depth && std::exchange(effects.taa, false)) effects.msaa = true;
    return {.settings = settings,
            .effects = effects,
            .seconds = settings.animation_time.value_or(seconds_),
            .culls_quads = settings.culling && settings.occlusion && !frozen_culling_camera,
            .is_tuned_for_software = settings.software_tuning.value_or(is_software_),
            .scale = is_full_size
                         ? 1
                         : settings.render_scale.value_or(is_governed ? governor_.scale() : 1),
            .weather = effects.lit ? weather : WeatherLook{},
            .sample = is_capture && effects.taa ? std::optional(0) : std::nullopt,
            .links_ahead = links_ahead && !is_capture};
}

Status RendererState::draw_frame(const Camera& camera, const RenderTarget& target,
                                 const Effects& effects, bool is_capture) {
    if (Status valid = camera.check(); !valid) return valid;
    if (Status valid = check_settings(settings); !valid) return valid;
    if (Status valid = check_host_depth(target); !valid) return valid;
    DrawOptions options = options_for(effects, target, is_capture);

    backend.timer.start();
    gl::reset_pixel_transfers();
    if (Status ready = backend.materials.update(world->blocks); !ready) return ready;
    Frame frame = extract(camera, target.size, effects, is_capture);
    backend.timer.lap("cull");

    Status drawn = backend.draw(frame, options, target);
    if (options.sample) {
        const FrameStats first = backend.stats;
        frame.shadow_passes.clear();
        while (drawn && ++*options.sample < TemporalAa::capture_samples)
            drawn = backend.draw(frame, options, target);
        backend.stats = first;
    }
    if (!drawn) extractor.forget_shadows();
    *mesh_budget = room_for_meshes();
    return drawn;
}

Status RendererState::draw_or_fall_back(const Camera& camera, const RenderTarget& target) {
    const Effects wanted(settings);
    if (std::exchange(effects_wanted_, wanted) != wanted) quality_limit_ = Quality::high;
    const auto draw_at = [&](Quality limit) {
        return draw_frame(camera, target, wanted.limited_to(limit), false);
    };
    Status first = draw_at(quality_limit_);
    if (first || first.error().code != ErrorCode::graphics) return first;
    // The same limit comes first, since a shortage of memory may pass.
    for (const Quality limit : {Quality::high, Quality::medium, Quality::low}) {
        if (limit > quality_limit_ || !draw_at(limit)) continue;
        if (std::exchange(quality_limit_, limit) != limit)
            notices.push_back(fmt::format("drawing goes on at {} quality, because {}",
                                          limit == Quality::low ? "low" : "medium",
                                          first.error().message));
        return {};
    }
    return first;
}

}  // namespace talus
