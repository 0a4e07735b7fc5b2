#include "bench.hpp"
#include "world/world_state.hpp"

namespace talus::bench {

/// 400 × 160 × 400 blocks of `wilds` around the surface, with their caves and ores, at the starting
/// places of several seeds. Nodes reach past the box, and that work is done but not counted.
void measure_generation(Report& report) {
    constexpr int seeds = 5;
    constexpr int nodes_across = 13;
    double seconds = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const World world =
            World::open({.seed = static_cast<std::uint64_t>(seed), .workers = 0}).value();
        const LandMaker& wilds = *WorldState::of(world)->generator;
        const BlockPos middle = block_at(world.viewpoint().position) >> section_shift;
        seconds += race(3, [&] {
            std::size_t bytes = 0;
            for (int n = 0; n < nodes_across * nodes_across; ++n) {
                const NodeKey key{0, middle.x + n % nodes_across - 6,
                                  middle.z + n / nodes_across - 6};
                bytes += wilds.generate(key, {middle.y - 3, middle.y + 2}).cells.bytes();
            }
            require(bytes > 400'000, "the land is too plain to be a fair test");
        })[0];
    }
    const double million_blocks_a_second = seeds * 400.0 * 160 * 400 / seconds / 1e6;
    report.push_back({"generate_million_blocks_per_s", million_blocks_a_second});
}

/// A whole view of `wilds`, generated and meshed, at two distances and on one core and two.
void measure_distance(Report& report) {
    const Camera start = World::open().value().viewpoint();
    struct View {
        double distance;
        int workers;
        double seconds = 1e30, bytes = 0;
    };
    std::array views{View{6400, 1}, View{64'000, 1}, View{16'384, 1}, View{16'384, 0}};
    for (int round = 0; round < 3; ++round) {
        for (View& view : views) {
            World world = World::open({.workers = view.workers}).value();
            Camera camera = start;
            camera.distance = view.distance;
            view.seconds =
                std::min(view.seconds, wall_seconds([&] { require(world.settle(camera)); }));
            view.bytes =
                static_cast<double>(world.stats().storage_bytes + world.stats().mesh_bytes);
        }
    }
    report.push_back({"view_16384_seconds", views[2].seconds});
    report.push_back({"view_16384_mib", views[2].bytes / (1 << 20)});
    report.push_back({"view_two_cores_vs_one", views[3].seconds / views[2].seconds});
    report.push_back({"view_64000_vs_6400_time", views[1].seconds / views[0].seconds});
    report.push_back({"view_64000_vs_6400_memory", views[1].bytes / views[0].bytes});
}

/// Whole views of 16,384 blocks from each land's own viewpoints, with the time to open the world.
void measure_recipes(Report& report) {
    const std::array<WorldDesc, 3> lands{
        WorldDesc{.preset = "wilds"}, WorldDesc{.preset = "frontier"},
        WorldDesc{.recipe = LandRecipe::read(TALUS_ISLANDS).value()}};
    std::array<double, 3> totals{};
    constexpr int seeds = 5;
    for (int seed = 1; seed <= seeds; ++seed) {
        std::array<double, 3> best{1e30, 1e30, 1e30};
        for (std::size_t run = 0; run < 2 * lands.size(); ++run) {
            const std::size_t land = run % lands.size();
            WorldDesc desc = lands[land];
            desc.seed = static_cast<std::uint64_t>(seed);
            desc.workers = 1;
            std::optional<World> world;
            best[land] = std::min(best[land], wall_seconds([&] {
                                      world = World::open(desc).value();
                                      Camera camera = world->viewpoint();
                                      camera.distance = 16'384;
                                      require(world->settle(camera));
                                  }));
        }
        for (std::size_t land = 0; land < lands.size(); ++land) totals[land] += best[land];
    }
    report.push_back({"frontier_view_seconds", totals[1] / seeds});
    report.push_back({"frontier_view_vs_wilds", totals[1] / totals[0]});
    report.push_back({"recipe_islands_vs_wilds", totals[2] / totals[0]});
}

}  // namespace talus::bench
