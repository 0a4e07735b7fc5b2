// The dedicated server alone, with no graphics or sound library. It is `talus serve --config FILE`,
// and makes the world if there is none yet.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <random>
#include <talus/files.hpp>
#include <talus/game/interrupts.hpp>

#include "sandbox/rules/land.hpp"
#include "server/config.hpp"

namespace {

/// A world that exists keeps its own land.
talus::Status create_unless_there(const server::Config& config) {
    talus::WorldDesc desc{.file = config.world,
                          .mode = talus::FileMode::create,
                          .preset = "frontier",
                          .seed = std::random_device()(),
                          .workers = 0};
    const auto world = sandbox::take_land_of(config.packs, desc).and_then([&] {
        return talus::World::open(desc);
    });
    if (world) {
        std::fprintf(stderr, "talus-server: there was no world, so it has made %s\n",
                     talus::display_name(config.world).c_str());
    }
    if (world || world.error().code == talus::ErrorCode::already_exists) return {};
    return tl::unexpected(world.error());
}

}  // namespace

int main(int argc, char** argv) try {
    CLI::App app("A dedicated server for Talus. Standard input is its console.", "talus-server");
    app.allow_windows_style_options(false);
    std::string file;
    server::Config config;
    app.add_option("CONFIG", file, "Its settings, as TOML")->required();
    app.add_flag("--json", config.json, "Print the port and an invitation as JSON");
    app.set_version_flag("--version", "talus-server " TALUS_VERSION);
    CLI11_PARSE(app, argc, argv);
    const talus::InterruptCatcher catcher;
#ifdef SIGPIPE
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
#endif
    must(config.read(std::u8string(file.begin(), file.end())));
    if (config.world.empty()) throw std::runtime_error(file + " names no world");
    if (!config.standby) must(create_unless_there(config));
    must(server::serve(config, talus::InterruptCatcher::is_interrupted));
} catch (const std::exception& error) {
    std::fprintf(stderr, "talus-server: %s\n", error.what());
    return 1;
}
