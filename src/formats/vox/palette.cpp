// Splits the group with the most error until there are enough, then refines them by k-means.
#include "formats/vox/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace talus {
namespace {

/// Red, green, blue, alpha and light, then whether it is glass and whether it glows.
using Traits = std::array<double, 7>;
/// The eye is keenest in green. The last two outweigh any difference in colour.
constexpr Traits importance{1.5, 2, 1.2, 1.5, 24, 1e6, 1e6};

struct WeightedTraits {
    Traits traits;
    double weight;
};

WeightedTraits traits_of(const PaintUse& use) {
    const auto [colour, light] = use.paint;
    const std::array<int, 7> plain{
        colour.r, colour.g, colour.b, colour.a, light, colour.a != 255 ? 1 : 0, light > 0 ? 1 : 0};
    // The root lets small details keep their colours beside large masses.
    WeightedTraits point{{}, std::sqrt(static_cast<double>(use.count))};
    for (std::size_t i = 0; i < plain.size(); ++i) point.traits[i] = plain[i] * importance[i];
    return point;
}

Paint paint_with(const Traits& traits) {
    const auto part = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::lround(traits[i] / importance[i]));
    };
    return {{part(0), part(1), part(2), part(3)}, part(4)};
}

struct PaintGroup {
    std::vector<std::size_t> members;
    Traits mean{};
    Traits error{};

    PaintGroup(std::vector<std::size_t> indices, std::span<const WeightedTraits> points)
        : members(std::move(indices)) {
        for (std::size_t axis = 0; axis < mean.size(); ++axis) {
            double weight = 0;
            for (const std::size_t i : members) {
                mean[axis] += points[i].weight * points[i].traits[axis];
                weight += points[i].weight;
            }
            mean[axis] /= weight;
            for (const std::size_t i : members) {
                const double off = points[i].traits[axis] - mean[axis];
                error[axis] += points[i].weight * off * off;
            }
        }
    }
    [[nodiscard]] double total_error() const {
        return std::accumulate(error.begin(), error.end(), 0.0);
    }
};

std::vector<PaintGroup> split_into_groups(std::span<const WeightedTraits> points,
                                          std::size_t limit) {
    std::vector<std::size_t> all(points.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<PaintGroup> groups;
    groups.emplace_back(std::move(all), points);
    while (groups.size() < limit) {
        PaintGroup& worst = *std::ranges::max_element(groups, {}, &PaintGroup::total_error);
        const auto axis =
            static_cast<std::size_t>(std::ranges::max_element(worst.error) - worst.error.begin());
        std::vector<std::size_t> low, high;
        for (const std::size_t i : worst.members)
            (points[i].traits[axis] < worst.mean[axis] ? low : high).push_back(i);
        if (low.empty() || high.empty()) break;
        worst = PaintGroup(std::move(low), points);
        groups.emplace_back(std::move(high), points);
    }
    return groups;
}

std::size_t nearest_group(const Traits& traits, std::span<const PaintGroup> groups) {
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < groups.size(); ++i) {
        double distance = 0;
        for (std::size_t axis = 0; axis < traits.size() && distance < least; ++axis) {
            const double off = traits[axis] - groups[i].mean[axis];
            distance += off * off;
        }
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

}  // namespace

ReducedPalette reduce_palette(std::span<const PaintUse> uses, std::size_t limit) {
    ReducedPalette palette{{}, std::vector<std::size_t>(uses.size())};
    if (uses.size() <= limit) {
        for (const PaintUse& use : uses) palette.paints.push_back(use.paint);
        std::iota(palette.index_of.begin(), palette.index_of.end(), 0);
        return palette;
    }
    std::vector<WeightedTraits> points(uses.size());
    std::ranges::transform(uses, points.begin(), traits_of);
    std::vector<PaintGroup> groups = split_into_groups(points, limit);
    constexpr int refinements = 6;
    for (int round = 0; round < refinements; ++round) {
        std::vector<std::vector<std::size_t>> members(groups.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            palette.index_of[i] = nearest_group(points[i].traits, groups);
            members[palette.index_of[i]].push_back(i);
        }
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (!members[i].empty()) groups[i] = PaintGroup(std::move(members[i]), points);
        }
    }
    for (const PaintGroup& group : groups) palette.paints.push_back(paint_with(group.mean));
    return palette;
}

}  // namespace talus
