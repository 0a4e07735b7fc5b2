#include <cstdlib>
#include <talus/entity.hpp>
#include <talus/figure.hpp>
#include <talus/headless.hpp>

#include "bench.hpp"
#include "renderer/renderer_state.hpp"

namespace talus::bench {
namespace {

/// In place of the sample fox: a snake of the same size, whose 24 joints all have keys.
PropModel snake_for_fox() {
    talus::Figure snake(1);
    for (int i = 0; i < 24; ++i) {
        snake.joint(std::to_string(i), {0, 30, 6.0 * i - 72}, i > 0 ? std::to_string(i - 1) : "")
            .box({{{-12, 0, 6.0 * i - 72}, {12, 60, 6.0 * i - 66}}, {210, 120, 50}});
    }
    for (const char* name : {"Walk", "Run"}) {
        FigureClip& clip = snake.clip(name, 1);
        for (int i = 0; i < 24; ++i) clip.swing(std::to_string(i), {0, 10, 0}, i / 12.0);
    }
    return must(snake.build());
}

}  // namespace

/// 1,000 foxes wander in view at 60 frames a second, each at its own place in a walk or a run. A
/// frame's cost is all that the main thread does short of the draw calls: interpolating, culling,
/// lighting, posing and uploading. Their ticks are timed apart.
void measure_animation(Report& report) {
    constexpr int count = 1000, warm_up = 60, frames = 300;
    const auto context = must(HeadlessContext::create());
    const char* samples = std::getenv("TALUS_SAMPLES");  // NOLINT(concurrency-mt-unsafe)
    const auto sample = PropModel::read(
        std::filesystem::path(samples != nullptr ? samples : TALUS_DEFAULT_SAMPLES) /
        "models/Fox.glb");
    const PropModel fox = sample ? *sample : snake_for_fox();

    World world = must(World::open({.preset = "flat"}));
    const Camera camera{.position = {0, 30, 60}, .pitch = -28, .distance = 256};
    must(world.settle(camera));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::medium}));
    Entities entities(world);
    for (int i = 0; i < count; ++i) {
        const Vec3d home = to_vec3d({i % 40 * 2 - 40, 1, i / 40 * 2 - 40});
        const Entity one = must(
            entities.spawn({.kind = "fox",
                            .transform = {.position = home, .scale = 0.01},
                            .model = fox,
                            .body = Character{.height = 0.8},
                            .steering = {.mode = Steering::wander, .place = home, .pause = 0}}));
        must(entities.play(one, i % 2 == 0 ? "Walk" : "Run", {.offset = 0.013 * i}));
    }

    RendererState& state = RendererState::of(renderer);
    PropBatches batches;
    double spent = 0;
    for (int number = 0; number < warm_up + frames; ++number) {
        if (number % 3 == 0) must(world.tick());
        const double start = thread_seconds();
        entities.set_blend(number % 3 / 3.0);
        must(world.update(camera));
        const Frame frame = state.extract(camera, {1280, 720}, Effects(state.settings), false);
        batches.upload_poses(frame.poses);
        for (const ShadowPass& pass : frame.shadow_passes)
            batches.build(pass.props, camera.position);
        batches.build(frame.props, camera.position, true);
        if (number >= warm_up) spent += thread_seconds() - start;
        require(std::ranges::count(frame.props, -1, &PropDraw::pose) == 0 &&
                    frame.props.size() == count,
                "not every fox is posed and in view");
    }
    must(renderer.capture(camera, {320, 180}));
    report.push_back({"foxes_1000_frame_ms", 1000 * spent / frames});
    report.push_back(
        {"foxes_1000_draw_calls", static_cast<double>(renderer.stats().prop_draw_calls)});
    report.push_back({"foxes_are_the_sample", sample ? 1.0 : 0.0});
}

}  // namespace talus::bench
