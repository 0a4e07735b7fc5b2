// What `talus serve` runs: the sandbox's rules on a world file, on loopback.
#pragma once

#include <filesystem>
#include <random>
#include <talus/net/connection.hpp>
#include <talus/net/server.hpp>
#include <thread>

#include "bench.hpp"
#include "sandbox/rules/creative.hpp"

namespace talus::bench {

struct ScratchFolder {
    ScratchFolder() { std::filesystem::create_directory(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    [[nodiscard]] ConnectionDesc client(const std::string& invitation,
                                        const std::string& name) const {
        return {
            .invitation = invitation, .name = name, .keys = path / "keys", .cache = path / name};
    }

    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("talus-net-" + std::to_string(std::random_device()()));
};

struct ServedWorld {
    /// The world is in the folder, unless `database` gives it an address.
    ServedWorld(const ScratchFolder& folder, const std::string& preset,
                const sandbox::CreativeDesc& rules = {}, const std::filesystem::path& database = {})
        : host(must(Host::open(
              must(World::open({.file = database.empty() ? folder.path / "world.talus" : database,
                                .preset = preset})),
              std::make_shared<sandbox::Creative>(rules)))),
          server(
              must(Server::open(*host, {.listen = "127.0.0.1:0", .keys = folder.path / "keys"}))) {}

    /// Until the result is destroyed. `between_ticks` runs on that thread.
    [[nodiscard]] std::jthread run_aside(std::function<void()> between_ticks = {}) {
        return std::jthread(
            [this, between_ticks = std::move(between_ticks)](const std::stop_token& stop) {
                std::ignore = server.run([&] {
                    if (between_ticks) between_ticks();
                    return !stop.stop_requested();
                });
            });
    }

    std::unique_ptr<Host> host;
    Server server;
    std::string invitation = must(server.invite(Role::builder));
};

/// The least that this share of the samples do not exceed.
inline double percentile(std::vector<double> samples, double share) {
    require(!samples.empty(), "there are samples");
    std::ranges::sort(samples);
    return samples[static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1))];
}

}  // namespace talus::bench
