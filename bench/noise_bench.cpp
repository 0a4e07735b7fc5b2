#include "bench.hpp"
#include "generate/noise.hpp"
#include "stb_peer.hpp"

namespace talus::bench {
namespace {

/// Four octaves of gradient noise vary by about a third, and little from one sample to the next.
void check_noise(std::span<const float> samples) {
    double squares = 0;
    double steps = 0;
    for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
        squares += 2 * std::pow(samples[i], 2);
        steps += 2 * std::pow(samples[i + 1] - samples[i], 2);
    }
    const double spread = std::sqrt(squares / static_cast<double>(samples.size()));
    require(spread > 0.1 && spread < 0.7 && steps > 0 && steps < squares / 20, "that is not noise");
}

}  // namespace

void measure_noise(Report& report) {
    constexpr int samples = 512 * 512;
    const Octaves octaves{.seed = 1, .frequency = 0.01, .count = 4};
    std::vector<float> theirs(samples);
    std::vector<NoiseTile> ours(samples / section_area), flat(ours.size());

    const auto [ours_2d, stb_3d, ours_3d] = race(
        15,
        [&] {
            for (int tile = 0; tile < 256; ++tile) {
                perlin_2d(octaves, tile % 16 * section_size, tile / 16 * section_size, 1,
                          flat[tile]);
            }
        },
        [&] { stb_noise(64, 64, 64, theirs.data()); },
        [&] {
            std::span<NoiseTile> left(ours);
            for_each_cell({{0, 0, 0}, {2, 2, 2}}, [&](BlockPos section) {
                perlin_3d(octaves, section * section_size, 1, left.first(section_size));
                left = left.subspan(section_size);
            });
        });
    for (const std::vector<NoiseTile>* tiles : {&flat, &ours})
        check_noise({tiles->front().data(), samples});
    check_noise(theirs);
    // stb has no 2D noise, and its 3D function would be no fair rival.
    report.push_back({"noise_2d_million_samples_per_s", samples / ours_2d / 1e6});
    report.push_back({"noise_3d_vs_stb", stb_3d / ours_3d});
    report.push_back({"noise_3d_million_samples_per_s", samples / ours_3d / 1e6});
    report.push_back({"stb_noise_million_samples_per_s", samples / stb_3d / 1e6});
}

}  // namespace talus::bench
