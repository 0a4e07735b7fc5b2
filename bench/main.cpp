#include <fmt/format.h>

#include <span>
#include <string_view>

#include "bench.hpp"

namespace talus::bench {
namespace {

struct Benchmark {
    std::string_view group, name;
    void (*measure)(Report&);

    [[nodiscard]] bool answers_to(std::string_view word) const {
        return word == group || word == name;
    }
};

// Storage comes first: it measures growth in resident memory, which freed memory would hide.
constexpr auto benchmarks = std::to_array<Benchmark>({
    {"kernels", "storage", measure_storage},
    {"kernels", "meshing", measure_meshing},
    {"kernels", "noise", measure_noise},
    {"world", "generation", measure_generation},
    {"world", "culling", measure_culling},
    {"world", "distance", measure_distance},
    {"world", "recipes", measure_recipes},
    {"world", "edits", measure_edits},
    {"world", "sets", measure_sets},
    {"world", "writes", measure_fifty_writes},
    {"world", "pastes", measure_pastes},
    {"world", "interests", measure_interests},
    {"world", "machines", measure_machines},
    {"world", "saving", measure_saving},
    {"world", "opening", measure_opening},
    {"world", "anvil", measure_anvil},
    {"large", "large_anvil", measure_large_anvil},
    {"world", "creatures", measure_creatures},
    {"world", "entities", measure_entities},
    {"world", "sleepers", measure_sleeping_entities},
    {"world", "bodies", measure_bodies},
    {"world", "replication", measure_replication},
#ifdef TALUS_HAS_NET
    {"net", "players", measure_scattered_players},
    {"net", "joining", measure_joining},
    {"net", "latency", measure_edit_latency},
    {"net", "crowd", measure_crowd},
    {"net", "hosting", measure_hosting},
    {"script", "script", measure_scripts},
#endif
#ifdef TALUS_HAS_AUDIO
    {"world", "audio", measure_audio},
#endif
#ifdef TALUS_HAS_RENDERER
    {"world", "props", measure_props},
    {"world", "animation", measure_animation},
    {"world", "effects", measure_effects},
    {"frames", "frames", measure_frames},
#endif
#ifdef TALUS_HAS_SANDBOX
    {"luanti", "luanti", measure_beside_luanti},
#endif
});

void print(const Report& report, bool json) {
    const char* separator = "{\n";
    for (const auto& [key, value] : report) {
        const int decimals = value >= 1000 ? 0 : (value >= 10 ? 1 : 3);
        if (json) {
            fmt::print("{}  \"{}\": {:.{}f}", separator, key, value, decimals);
            separator = ",\n";
        } else {
            fmt::print("{:<44}{:>14.{}f}\n", key, value, decimals);
        }
    }
    if (json) fmt::print("\n}}\n");
}

int run(std::span<char*> arguments) {
    bool json = false;
    std::vector<std::string_view> groups;
    for (const std::string_view argument : arguments) {
        if (argument == "--json") {
            json = true;
        } else if (std::ranges::any_of(benchmarks, [&](const Benchmark& known) {
                       return known.answers_to(argument);
                   })) {
            groups.push_back(argument);
        } else {
            fmt::print(
                stderr,
                "usage: talus_bench [kernels|world|net|script|frames|large|luanti|ONE BENCHMARK] "
                "[--json]\n");
            return 2;
        }
    }
    Report report;
    for (const Benchmark& benchmark : benchmarks) {
        if (groups.empty() || std::ranges::any_of(groups, [&](std::string_view word) {
                return benchmark.answers_to(word);
            })) {
            benchmark.measure(report);
        }
    }
    print(report, json);
    return 0;
}

}  // namespace
}  // namespace talus::bench

int main(int argc, char** argv) {
    try {
        return talus::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "talus_bench: %s\n", error.what());
        return 1;
    }
}
