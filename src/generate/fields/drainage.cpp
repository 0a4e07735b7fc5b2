#include "generate/fields/drainage.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace talus {
namespace {

/// The most reaches by which a junction looks for the sea, and gathers rain from upstream.
constexpr int rounds_of_search = 24, rounds_of_rain = 7;
/// How far a lake looks for other water to keep clear of.
constexpr int lake_margin = 3;
constexpr int window_margin = rounds_of_search + rounds_of_rain + lake_margin + 3;
constexpr std::array<std::pair<int, int>, 8> compass{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

class Drainage {
public:
    Drainage(const RiverDesc& desc, std::uint32_t seed, int first_x, int first_z, int side)
        : desc_(desc),
          seed_(seed),
          first_x_(first_x - window_margin),
          first_z_(first_z - window_margin),
          side_(side + 2 * window_margin),
          junctions_(static_cast<std::size_t>(side_) * side_) {}

    std::vector<Rivers::Reach> solve(const FieldProgram& program) {
        survey(program);
        find_levels();
        gather_rain();
        std::vector<Rivers::Reach> reaches;
        for_each_inside(window_margin, [&](int i) {
            reaches.push_back(junctions_[i].reach);
            reaches.back().lake = lake_at(i);
        });
        return reaches;
    }

private:
    struct Junction {
        Rivers::Reach reach;
        float climb = 0, rain = 0, lake = 0;
        bool is_split_to_south_east = false;  ///< Which diagonal its square has.
    };

    template <class Visit>
    void for_each_inside(int margin, Visit visit) const {
        for (int z = margin; z < side_ - margin; ++z) {
            for (int x = margin; x < side_ - margin; ++x) visit(z * side_ + x);
        }
    }
    [[nodiscard]] int offset(int x, int z) const { return z * side_ + x; }
    [[nodiscard]] int downstream(int i) const {
        return i + offset(junctions_[i].reach.to_x, junctions_[i].reach.to_z);
    }
    [[nodiscard]] std::pair<float, float> run(int i, int x, int z) const {
        const Rivers::Reach &from = junctions_[i].reach, &to = junctions_[i + offset(x, z)].reach;
        return {static_cast<float>(x * desc_.spacing) + to.x - from.x,
                static_cast<float>(z * desc_.spacing) + to.z - from.z};
    }

    void survey(const FieldProgram& program) {
        const int count = side_ * side_;
        for (int first = 0; first < count; first += max_points) {
            Points points;
            for (int i = first; i < std::min(first + max_points, count); ++i) {
                const int x = first_x_ + i % side_, z = first_z_ + i / side_;
                const std::uint32_t hash = hash_position(seed_, x, z);
                const auto jitter = [&](std::uint32_t bits) {
                    return (static_cast<int>(bits & 255) - 128) * desc_.spacing / 600;
                };
                junctions_[i].reach.x = static_cast<float>(jitter(hash));
                junctions_[i].reach.z = static_cast<float>(jitter(hash >> 8));
                junctions_[i].is_split_to_south_east = hash >> 31 != 0;
                points.add(x * desc_.spacing + desc_.spacing / 2 + jitter(hash),
                           z * desc_.spacing + desc_.spacing / 2 + jitter(hash >> 8));
            }
            const FieldValues values = program.run(points, {}, 0);
            for (int i = 0; i < points.count; ++i) {
                Junction& junction = junctions_[first + i];
                junction.reach.is_sea = values[desc_.sea][i] > 0;
                junction.climb = limited(values[desc_.climb][i], 0.0005F, 1);
                // A chain as long as rain is gathered over is always a river, so none dries up.
                junction.rain = limited(values[desc_.rain][i], 1.0F / (rounds_of_rain + 1), 1);
                junction.lake = limited(values[desc_.lakes][i], 0, 1);
            }
        }
    }

    /// How much higher a junction would be than its neighbour, if it drained that way.
    [[nodiscard]] float climb(int i, int x, int z) const {
        constexpr float no_way = 1e9F;
        const Junction& square = junctions_[i + offset(std::min(x, 0), std::min(z, 0))];
        if (x != 0 && z != 0 && square.is_split_to_south_east != (x == z)) return no_way;
        const Junction& to = junctions_[i + offset(x, z)];
        const auto [run_x, run_z] = run(i, x, z);
        // The last reach is nearly level, since the shore may be anywhere along it.
        const float slope = to.reach.is_sea ? 0.0001F : (junctions_[i].climb + to.climb) / 2;
        return slope * std::sqrt(run_x * run_x + run_z * run_z);
    }

    void find_levels() {
        std::array<std::vector<float>, compass.size()> climbs;
        for (std::size_t way = 0; way < compass.size(); ++way) {
            climbs[way].resize(junctions_.size());
            for_each_inside(1, [&](int i) {
                climbs[way][i] = climb(i, compass[way].first, compass[way].second);
            });
        }
        std::vector<float> levels(junctions_.size()), earlier;
        std::ranges::transform(junctions_, levels.begin(), [&](const Junction& junction) {
            return junction.reach.is_sea ? 0 : desc_.ceiling;
        });
        for (int round = 1; round <= rounds_of_search; ++round) {
            earlier = levels;
            for (std::size_t way = 0; way < compass.size(); ++way) {
                const int step = offset(compass[way].first, compass[way].second);
                const float *from = earlier.data(), *rise = climbs[way].data();
                float* to = levels.data();
                for_each_inside(round,
                                [=](int i) { to[i] = std::min(to[i], from[i + step] + rise[i]); });
            }
        }
        for_each_inside(rounds_of_search + 1, [&](int i) {
            Rivers::Reach& reach = junctions_[i].reach;
            reach.base = levels[i];
            float best = desc_.ceiling, lower = levels[i];
            for (std::size_t way = 0; way < compass.size(); ++way) {
                const float there = levels[i + offset(compass[way].first, compass[way].second)];
                if (there >= levels[i] || there + climbs[way][i] >= best) continue;
                best = there + climbs[way][i];
                lower = there;
                std::tie(reach.to_x, reach.to_z) = compass[way];
            }
            reach.upper = stepped(levels[i]);
            reach.lower = stepped(lower);
            std::tie(reach.run_x, reach.run_z) = run(i, reach.to_x, reach.to_z);
        });
    }

    [[nodiscard]] float stepped(float level) const {
        const int steps = static_cast<int>(level) / desc_.step;
        return static_cast<float>(steps * desc_.step);
    }

    void gather_rain() {
        std::vector<float> flows(junctions_.size()), earlier;
        for (int round = 0; round <= rounds_of_rain; ++round) {
            earlier = flows;
            std::ranges::transform(junctions_, flows.begin(), &Junction::rain);
            for_each_inside(rounds_of_search + 1, [&](int i) {
                if (downstream(i) != i) flows[downstream(i)] += earlier[i];
            });
        }
        for_each_inside(rounds_of_search + 1, [&](int i) {
            if (flows[i] < 0.999F || downstream(i) == i) return;
            const float size = limited((std::sqrt(flows[i]) - 1) / 2.5F, 0, 1);
            junctions_[i].reach.radius = blend(desc_.narrowest, desc_.widest, size) / 2;
        });
    }

    /// A lake keeps clear of any water that does not flow into it or out of it.
    [[nodiscard]] float lake_at(int i) const {
        const Rivers::Reach& own = junctions_[i].reach;
        if (own.radius == 0 || own.upper == 0) return 0;
        const bool is_long = own.upper == own.lower;
        const float run_x = is_long ? own.run_x : 0, run_z = is_long ? own.run_z : 0;
        float radius = 0.22F * junctions_[i].lake * static_cast<float>(desc_.spacing);
        constexpr int across = 2 * lake_margin + 1;
        for (int near_by = 0; near_by < across * across && radius > 0; ++near_by) {
            const int x = near_by % across - lake_margin, z = near_by / across - lake_margin;
            const int j = i + offset(x, z);
            const Rivers::Reach& other = junctions_[j].reach;
            if (j == i || other.radius == 0) continue;
            const auto [start_x, start_z] = run(i, x, z);
            const auto keep_from = [&](float distance) {
                radius = std::min(radius, 0.45F * distance);
            };
            if (other.upper != own.upper)
                keep_from(nearest_on_segment(start_x, start_z, run_x, run_z).distance);
            const int end = is_long ? downstream(i) : i;
            if (j == downstream(i) || downstream(j) == i || downstream(j) == end) continue;
            const float end_x = start_x + other.run_x, end_z = start_z + other.run_z;
            keep_from(nearest_on_segment(start_x, start_z, run_x, run_z).distance);
            if (other.lower != own.upper)
                keep_from(nearest_on_segment(end_x, end_z, run_x, run_z).distance);
            keep_from(nearest_on_segment(-start_x, -start_z, other.run_x, other.run_z).distance);
            keep_from(nearest_on_segment(run_x - start_x, run_z - start_z, other.run_x, other.run_z)
                          .distance);
        }
        return radius > 2 * own.radius ? radius : 0;
    }

    const RiverDesc& desc_;
    std::uint32_t seed_;
    int first_x_, first_z_, side_;
    std::vector<Junction> junctions_;
};

}  // namespace

std::vector<Rivers::Reach> find_reaches(const RiverDesc& desc, const FieldProgram& program,
                                        std::uint32_t seed, int first_x, int first_z, int side) {
    return Drainage(desc, seed, first_x, first_z, side).solve(program);
}

}  // namespace talus
