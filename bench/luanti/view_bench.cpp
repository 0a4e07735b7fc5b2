// Luanti and `talus play` in turn, each in a window at full resolution. See
// docs/engine/performance.md.
#include <fmt/format.h>

#include <talus/files.hpp>
#include <talus/world.hpp>
#include <thread>

#include "core/file.hpp"
#include "luanti/screen.hpp"

namespace talus::bench {
namespace {

namespace fs = std::filesystem;

constexpr int map_side = 640, middle = map_side / 2, seconds_a_turn = 10;

struct ViewScene {
    std::string name;
    double relief = 0;  ///< Scales the heights of the preset `hills`. 0: each engine's own world.
    bool has_shadows = false;
};

struct ViewCost {
    double seconds_to_full_view, frame_ms, peak_mib;
};

/// Returns the height of the camera's feet, 30 blocks over the middle.
int write_heights(const fs::path& file, double relief) {
    const World hills = must(World::open({.preset = "hills", .workers = 0}));
    std::vector<std::uint16_t> heights;
    for (int z = 0; z < map_side; ++z) {
        for (int x = 0; x < map_side; ++x)
            heights.push_back(static_cast<std::uint16_t>(relief * hills.ground(x, z)));
    }
    must(write_file(file,
                    {reinterpret_cast<const std::uint8_t*>(heights.data()), 2 * heights.size()}));
    return heights[middle * map_side + middle] + 30;
}

/// The first turns let the game load what was behind it.
ViewCost watch(const fs::path& folder, const std::vector<std::string>& command,
               const std::function<void()>& start_turning, const std::string& picture) {
    const Screen screen(folder);
    const std::unique_ptr<Child> game = screen.start(command);
    const double seconds = screen.seconds_to_full_view(*game);
    must(write_png(fs::temp_directory_path() / picture, screen.picture()));
    start_turning();
    std::this_thread::sleep_for(std::chrono::seconds(3 * seconds_a_turn));
    return {seconds, screen.moving_frame_ms(*game, seconds_a_turn), game->peak_mib()};
}

ViewCost cost_of_luanti(const fs::path& folder, const ViewScene& scene) {
    const fs::path source = TALUS_SOURCE "/bench/luanti", mod = folder / "world/worldmods/peer";
    fs::create_directories(mod);
    fs::copy(source / "peer", mod);
    fs::copy(source / "minetest.conf", folder);
    std::ofstream(folder / "world/world.mt") << "gameid = minetest\nbackend = sqlite3\n";
    // In its own world: over plains, with a forest and a bay in view.
    const std::string land =
        scene.relief == 0
            ? "mg_name = v7\nstatic_spawnpoint = -960,38,1760"
            : fmt::format(
                  "mg_name = singlenode\nenable_clouds = false\nstatic_spawnpoint = {},{},{}",
                  middle, write_heights(mod / "heights.r16", scene.relief), -middle);
    std::ofstream(folder / "minetest.conf", std::ios::app)
        << fmt::format("{}\nenable_dynamic_shadows = {}\n", land, scene.has_shadows);
    return watch(
        folder,
        {"/usr/games/minetest", "--go", "--config", folder / "minetest.conf", "--world",
         folder / "world", "--logfile", ""},
        [&] { std::ofstream(mod / "turn") << '\n'; }, scene.name + "-luanti.png");
}

ViewCost cost_of_talus(const fs::path& folder, const ViewScene& scene) {
    fs::create_directory(folder / "turning");
    std::ofstream(folder / "turning/init.lua") << '\n';
    std::vector<std::string> command{program_folder() / "talus",
                                     "play",
                                     "--mod",
                                     folder / "turning",
                                     "--fov",
                                     "72",
                                     "--time",
                                     "12:00",
                                     "--quality",
                                     "low",
                                     "--set",
                                     "vsync=false",
                                     "--set",
                                     "render_scale=1",
                                     "--set",
                                     fmt::format("shadows={}", scene.has_shadows)};
    if (scene.relief > 0) {
        // Luanti centres a block on its coordinates, and its eye is 1.625 over its feet.
        const double y = write_heights(folder / "heights.r16", scene.relief) + 2.125;
        command.insert(command.end(),
                       {folder / "heights.r16",
                        "--raw-size",
                        fmt::format("{0}x{0}", map_side),
                        "--raw-type",
                        "uint16",
                        "--byte-order",
                        "little",
                        "--bare",
                        "--horizontal-scale",
                        "1",
                        "--vertical-scale",
                        "1",
                        "--distance",
                        "256",
                        "--detail",
                        "256",
                        "--eye",
                        fmt::format("{0}.5,{1},{0}.5", middle, y),
                        "--target",
                        fmt::format("{}.5,{},{}.5", middle, y - 17.63, middle - 100)});
    }
    const auto start_turning = [&] {
        std::ofstream(folder / "turning/init.lua") << R"(talus.on("tick", function()
            talus.set_player(talus.players()[1], {yaw = 36 * talus.clock() % 360})
        end))";
    };
    return watch(folder, command, start_turning, scene.name + "-talus.png");
}

}  // namespace

void measure_beside_luanti(Report& report) {
    for (const ViewScene& scene :
         {ViewScene{"hilly", 1}, {"flat", 0.125}, {"shadows", 1, true}, {"horizon"}}) {
        ViewCost theirs{}, ours{};
        in_scratch_folder([&](const fs::path& folder) { theirs = cost_of_luanti(folder, scene); });
        in_scratch_folder([&](const fs::path& folder) { ours = cost_of_talus(folder, scene); });
        for (const auto& [what, figure] : {std::pair{"frame_ms", &ViewCost::frame_ms},
                                           {"full_view_s", &ViewCost::seconds_to_full_view},
                                           {"peak_mib", &ViewCost::peak_mib}}) {
            const std::string key = scene.name + "_" + what;
            report.insert(report.end(), {{key + "_luanti", theirs.*figure},
                                         {key + "_talus", ours.*figure},
                                         {key + "_ratio", theirs.*figure / ours.*figure}});
        }
    }
}

}  // namespace talus::bench
