#include <talus/headless.hpp>
#include <talus/view_effects.hpp>

#include "bench.hpp"
#include "renderer/renderer_state.hpp"
#include "scene/effects/effect_scene.hpp"

namespace talus::bench {

/// Fifty fountains of debris on natural land, at 60 frames a second. A frame's cost is all that the
/// main thread does for effects short of the draw calls: stepping, extracting and uploading.
void measure_effects(Report& report) {
    const auto context = must(HeadlessContext::create());
    World world = must(World::open());
    const Vec3d eye = world.viewpoint().position;
    const auto over_ground = [&](double east, double south, double height) {
        const BlockPos place = block_at(eye + Vec3d{east, 0, south});
        return to_vec3d(place) +
               Vec3d{0.5, *must(world.height(place.x, place.z)) + height - place.y, 0.5};
    };
    Camera camera{.position = over_ground(0, 0, 12), .distance = 256};
    camera.look_at(over_ground(0, -30, 0));
    must(world.settle(camera));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    ViewEffects effects(renderer);

    const RendererState& state = RendererState::of(renderer);
    EffectRenderer backend;
    std::size_t sent = 0, lights = 0;
    // The mean of ten seconds, once three more have filled the air.
    const auto milliseconds_a_frame = [&](const auto& show) {
        constexpr int warm_up = 180, frames = 600;
        double start = 0;
        for (int tick = 0; tick < warm_up + frames; ++tick) {
            if (tick == warm_up) start = thread_seconds();
            require(effects.update(1.0 / 60));
            show(tick);
            Frame frame{.camera = camera};
            state.effect_scene->extract(scene_source_of(*state.world), 16.0 / 9, false, frame);
            require(backend.prepare(frame.effects));
            sent = 0;
            for (const ParticleDraw& draw : frame.effects.particles) sent += draw.particles->size();
            lights = frame.effects.lights.size();
        }
        return 1000 * (thread_seconds() - start) / frames;
    };

    const Vec3d path = over_ground(0, -20, 2.5);
    report.push_back({"moving_light_frame_ms", milliseconds_a_frame([&](int tick) {
                          require(effects.show(MovingLight{path + Vec3d{0.002 * tick, 0, 0}}));
                      })});
    require(lights == 1, "the light is not in view");

    const auto captured_ms = [&] {
        return 1000 * race(3, [&] { must(renderer.capture(camera, {1280, 720})); })[0];
    };
    require(effects.update(0));
    const double bare = captured_ms();

    ParticleDesc debris = ParticleDesc::debris(must(world.block("stone")));
    debris.life = 2;
    debris.velocity = {0, 7, 0};
    debris.scatter = 5;
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 10; ++column)
            must(effects.add(Emitter{debris, over_ground(4 * column - 18, -22 - 4 * row, 2), 505}));
    }
    report.push_back({"particles_50000_frame_ms", milliseconds_a_frame([](int) {})});
    require(effects.stats().particles >= 50'000 && sent >= 50'000, "too few particles are in view");
    // A software renderer also runs the vertex shader on this thread.
    report.push_back({"particles_50000_draw_calls_ms", captured_ms() - bare});
}

}  // namespace talus::bench
