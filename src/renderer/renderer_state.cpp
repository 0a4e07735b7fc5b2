#include "renderer/renderer_state.hpp"

#include "core/error.hpp"
#include "render/host_depth.hpp"
#include "scene/effects/effect_scene.hpp"
#include "world/world_state.hpp"

namespace talus {

SceneSource scene_source_of(const WorldState& world) {
    return {world.blocks, world.streamer.tree(), world.entities.drawn.index(),
            world.edits.revision(), world.bodies.meshes.placed()};
}

Frame RendererState::extract(const Camera& camera, Size size, const Effects& effects, bool exact) {
    FrameRequest request{.camera = camera,
                         .culling_camera = frozen_culling_camera,
                         .culling = {.aspect = static_cast<double>(size.width) / size.height,
                                     .frustum_and_facing = settings.culling,
                                     .occlusion = settings.culling && settings.occlusion},
                         .exact = exact,
                         .outlines_nodes = show_node_bounds};
    if (effects.shadows)
        request.shadows = {
            camera.position, Daylight(settings.time_of_day, settings.latitude).to_light,
            std::min(settings.shadow_distance, camera.distance), effects.shadow_size};
    const SceneSource source = scene_source_of(*world);
    Frame frame = extractor.extract(source, request);
    if (effect_scene && effects.lit)
        effect_scene->extract(source, request.culling.aspect, exact, frame);
    return frame;
}

Status RendererState::draw_frame(const Camera& camera, const RenderTarget& target,
                                 const Effects& effects, bool is_capture) {
    if (Status valid = camera.check(); !valid) return valid;
    if (Status valid = check_settings(settings); !valid) return valid;
    if (Status valid = check_host_depth(target); !valid) return valid;
    if (!is_capture) {
        const auto now = std::chrono::steady_clock::now();
        if (!first_frame_) first_frame_ = now;
        seconds_ = std::chrono::duration<double>(now - *first_frame_).count();
    }

    backend.timer.start();
    gl::reset_pixel_transfers();
    if (Status ready = backend.materials.update(world->blocks); !ready) return ready;
    const Frame frame = extract(camera, target.size, effects, is_capture);
    backend.timer.lap("cull");

    Status drawn = backend.draw(
        frame,
        {.settings = settings,
         .effects = effects,
         .seconds = settings.animation_time.value_or(seconds_),
         .is_capture = is_capture,
         .culls_quads = settings.culling && settings.occlusion && !frozen_culling_camera},
        target);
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
