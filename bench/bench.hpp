// A shared machine's speed drifts, so rivals take turns in one process, and the least thread time
// of each is what counts.
#pragma once

#include <malloc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus::bench {

struct Figure {
    std::string key;
    double value;
};
using Report = std::vector<Figure>;

inline double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

inline double allocated_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

template <class Work>
double wall_seconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The least seconds that each rival took in any of the rounds.
template <class... Rivals>
std::array<double, sizeof...(Rivals)> race(int rounds, Rivals... rivals) {
    std::array<double, sizeof...(Rivals)> best;
    best.fill(1e30);
    for (int round = 0; round < rounds; ++round) {
        std::size_t next = 0;
        const auto time = [&](auto& rival) {
            const double start = thread_seconds();
            rival();
            best[next] = std::min(best[next], thread_seconds() - start);
            ++next;
        };
        (time(rivals), ...);
    }
    return best;
}

template <class Work>
void in_scratch_folder(Work work) {
    const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                         ("talus-bench-" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    work(folder);
    std::filesystem::remove_all(folder);
}

/// A figure for work that was not really done would be worthless.
inline void require(bool condition, const std::string& what) {
    if (!condition) throw std::runtime_error(what);
}

inline void require(const Status& status) {
    require(status.has_value(), status ? "" : status.error().message);
}

void measure_animation(Report& report);
void measure_beside_luanti(Report& report);
void measure_audio(Report& report);
void measure_joining(Report& report);
void measure_edit_latency(Report& report);
void measure_scattered_players(Report& report);
void measure_hosting(Report& report);
void measure_scripts(Report& report);
void measure_crowd(Report& report);
void measure_anvil(Report& report);
void measure_large_anvil(Report& report);
void measure_frames(Report& report);
void measure_props(Report& report);
void measure_effects(Report& report);
void measure_generation(Report& report);
void measure_creatures(Report& report);
void measure_entities(Report& report);
void measure_sleeping_entities(Report& report);
void measure_bodies(Report& report);
void measure_replication(Report& report);
void measure_culling(Report& report);
void measure_distance(Report& report);
void measure_recipes(Report& report);
void measure_edits(Report& report);
void measure_sets(Report& report);
void measure_fifty_writes(Report& report);
void measure_pastes(Report& report);
void measure_interests(Report& report);
void measure_machines(Report& report);
void measure_opening(Report& report);
void measure_saving(Report& report);
void measure_meshing(Report& report);
void measure_noise(Report& report);
void measure_storage(Report& report);

}  // namespace talus::bench
