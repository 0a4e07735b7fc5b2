#include <random>
#include <talus/headless.hpp>
#include <talus/prop.hpp>

#include "bench.hpp"
#include "renderer/renderer_state.hpp"
#include "world/world_state.hpp"

namespace talus::bench {
namespace {

std::shared_ptr<const TriangleModel> pyramid(std::uint8_t red) {
    TriangleModel model;
    for (const auto& corner : {std::array<float, 3>{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 2, 0}})
        model.vertices.push_back({corner, {}, {}, {red, 90, 90}});
    model.surfaces.push_back({{}, {0, 3, 1, 1, 3, 2, 2, 3, 0}});
    require(model.finish(), "the model is not sound");
    return std::make_shared<const TriangleModel>(std::move(model));
}

}  // namespace

/// Two worlds have the same 10,000 props in view. The second has 90,000 more, all around it.
void measure_props(Report& report) {
    const auto context = must(HeadlessContext::create());
    const std::array models{pyramid(60), pyramid(120), pyramid(180), pyramid(240)};
    const Camera camera{.position = {0, 40, 0}, .pitch = -15, .distance = 4096};
    const auto populate = [&](int unseen) {
        World world = must(World::open({.preset = "flat"}));
        std::mt19937 random(1);
        std::uniform_real_distribution<double> share;
        for (int i = 0; i < 10'000 + unseen; ++i) {
            const double bearing = i < 10'000 ? 90 * share(random) - 45 : 62 + 236 * share(random);
            const Vec3d at =
                Camera{.yaw = bearing}.forward() * (80 + 1500 * std::sqrt(share(random))) +
                Vec3d{0, 1, 0};
            must(Props(world).add({.model = TriangleModel::handle(models[i % models.size()]),
                                   .transform = {.position = at},
                                   .saved = false}));
        }
        must(world.settle(camera));
        return world;
    };
    std::array worlds{populate(0), populate(90'000)};

    Culler culler;
    const auto cull = [&](const World& world) {
        WorldState& state = *WorldState::of(world);
        const DrawList& list =
            culler.cull(state.streamer.tree(), state.blocks, camera,
                        {.aspect = 16.0 / 9, .props = &state.entities.drawn.index()});
        require(list.props.size() == 10'000, "the wrong props are in view");
    };
    const auto [few, many] = race(50, [&] { cull(worlds[0]); }, [&] { cull(worlds[1]); });
    report.push_back({"props_10000_cull_ms", 1000 * few});
    report.push_back({"props_100000_vs_10000_cull", many / few});

    Renderer renderer = must(Renderer::create(worlds[0], {.quality = Quality::low}));
    must(renderer.capture(camera, {1280, 720}));
    report.push_back({"props_10000_drawn", static_cast<double>(renderer.stats().props_drawn)});
    report.push_back({"props_10000_of_4_models_draw_calls",
                      static_cast<double>(renderer.stats().prop_draw_calls)});

    Props props(worlds[0]);
    const std::vector<Prop> all = props.all();
    double step = 0.1;
    const auto [moving] = race(10, [&] {
        for (const Prop prop : all)
            must(props.move(prop,
                            {.position = must(props.bounds(prop)).min + Vec3d{1 + step, 0, 1}}));
        WorldState::of(worlds[0])->entities.drawn.refit();
        step = -step;
    });
    report.push_back({"props_10000_move_ms", 1000 * moving});
}

}  // namespace talus::bench
