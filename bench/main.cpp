#include <fmt/core.h>

#include <span>
#include <string_view>

#include "bench.hpp"

namespace talus::bench {
namespace {

struct Benchmark {
    std::string_view group;
    void (*measure)(Report&);
};

// Storage comes first: it measures growth in resident memory, which freed memory would hide.
constexpr auto benchmarks = std::to_array<Benchmark>({
    {"kernels", measure_storage},
    {"kernels", measure_meshing},
    {"kernels", measure_noise},
    {"world", measure_generation},
    {"world", measure_culling},
    {"world", measure_distance},
    {"world", measure_edits},
    {"world", measure_saving},
#ifdef TALUS_HAS_RENDERER
    {"frames", measure_frames},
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
        } else if (std::ranges::count(benchmarks, argument, &Benchmark::group) > 0) {
            groups.push_back(argument);
        } else {
            fmt::print(stderr, "usage: talus_bench [kernels|world|frames] [--json]\n");
            return 2;
        }
    }
    Report report;
    for (const Benchmark& benchmark : benchmarks) {
        if (groups.empty() || std::ranges::count(groups, benchmark.group) > 0) {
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
