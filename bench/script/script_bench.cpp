// Mods in Lua, beside Luanti's server.
#include <fmt/format.h>

#include <fstream>

#include "bench.hpp"
#include "sandbox/rules/creative.hpp"

namespace talus::bench {
namespace {

namespace fs = std::filesystem;

struct ModdedWorld {
    explicit ModdedWorld(const char* mod) {
        World world = must(World::open({.preset = "flat"}));
        must(world.load_pack(fs::path(TALUS_SOURCE) / mod));
        host = must(Host::open(std::move(world),
                               std::make_shared<sandbox::Creative>(sandbox::CreativeDesc{
                                   .scripts = {.watches_files = false, .needs_every_mod = true}})));
        must(host->teleport(*host->player(must(host->join("ada"))), {-50, 9, -50}));
    }
    // NOLINTNEXTLINE(modernize-use-nodiscard): most commands are run for their effect.
    std::string run(std::string_view line) const {
        return must(host->run_line(nullptr, line));
    }  // NOLINT(modernize-use-nodiscard)
    [[nodiscard]] double least_seconds(std::string_view line) const {
        double least = 1e30;
        for (int round = 0; round < 5; ++round)
            least = std::min(least, wall_seconds([&] { run(line); }));
        return least;
    }

    std::unique_ptr<Host> host;
};

/// Of single and of bulk access. The server listens on loopback, and stops by itself.
std::array<double, 2> luanti_seconds(const fs::path& folder) {
    fs::create_directories(folder / "world/game/mods");
    fs::copy(TALUS_SOURCE "/bench/script/luanti", folder / "world/game/mods/access");
    std::ofstream(folder / "world/game/game.conf") << "title = Bench\n";
    std::ofstream(folder / "world/game/mods/access/mod.conf") << "name = access\n";
    std::ofstream(folder / "world/world.mt") << "gameid = bench\nbackend = dummy\n";
    std::ofstream(folder / "minetest.conf")
        << "bind_address = 127.0.0.1\nipv6_server = false\nmg_name = singlenode\n";
    const std::string command = fmt::format(
        "cd '{}' && HOME=$PWD timeout 120 /usr/games/minetest --server --world world --config "
        "minetest.conf --port {} "
        "2>log | grep ^seconds >seconds",
        folder.string(), 30'000 + std::random_device()() % 2'000);
    // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): no other thread runs one.
    require(std::system(command.c_str()) == 0,
            "Debian's minetest runs: see " + (folder / "log").string());
    std::array<double, 2> seconds{};
    std::string word;
    std::ifstream(folder / "seconds") >> word >> seconds[0] >> seconds[1];
    return seconds;
}

}  // namespace

void measure_scripts(Report& report) {
    report.push_back(
        {"script_reload_ms", 1e3 * ModdedWorld("mods/homestead").least_seconds("reload")});

    const ModdedWorld modded("bench/script/access");
    modded.run("prepare");
    const double single = modded.least_seconds("single");
    require(modded.run("get 0 0 0") == "stone" && modded.run("get 1 0 0") == "bricks",
            "the blocks were swapped");
    const double bulk = modded.least_seconds("bulk");
    in_scratch_folder([&](const fs::path& folder) {
        const auto [their_single, their_bulk] = luanti_seconds(folder);
        report.insert(report.end(), {{"script_get_set_ns", 1e9 * single / (48 * 48 * 48)},
                                     {"script_get_set_vs_luanti", their_single / single},
                                     {"script_bulk_vs_luanti", their_bulk / bulk}});
    });

    modded.run("machines");
    modded.run("tick 20");
    constexpr int ticks = 200;
    const double seconds = wall_seconds([&] { modded.run(fmt::format("tick {}", ticks)); });
    require(modded.run("data -2 1 -2") == "11", "every machine has acted once a second");
    report.push_back({"script_machines_10000_tick_ms", 1e3 * seconds / ticks});
}

}  // namespace talus::bench
