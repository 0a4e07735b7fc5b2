#include "generate/map_relief.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace talus {
namespace {

double value_at(const HeightSamples& map, int column, int row) {
    return map.at(static_cast<std::size_t>(std::clamp(row, 0, map.size.height - 1)) *
                      map.size.width +
                  std::clamp(column, 0, map.size.width - 1));
}

/// Catmull-Rom: smooth, and exactly `b` where t is 0.
double cubic(double a, double b, double c, double d, double t) {
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/// The root mean square, in stored units for each sample, over the part that is not at the very
/// bottom.
double typical_slope(const HeightSamples& map) {
    const int stride = std::max(1, std::max(map.size.width, map.size.height) / 512);
    double total = 0;
    double count = 0;
    for (int row = 0; row < map.size.height; row += stride) {
        for (int column = 0; column < map.size.width; column += stride) {
            const double here = value_at(map, column, row);
            if (here == map.min) continue;
            const double east = value_at(map, column + 1, row) - here;
            const double south = value_at(map, column, row + 1) - here;
            total += east * east + south * south;
            ++count;
        }
    }
    return count > 0 ? std::sqrt(total / count) : 0;
}

struct LowSamples {
    std::size_t at_zero = 0, under_zero = 0;
};

LowSamples count_low_samples(const HeightSamples& map) {
    LowSamples low;
    if (map.min > 0) return low;
    std::visit(
        [&](const auto& values) {
            for (const auto value : values) {
                low.at_zero += value == 0 ? 1 : 0;
                low.under_zero += value < 0 ? 1 : 0;
            }
        },
        map.values);
    return low;
}

double or_one(double amount) {
    return amount > 0 ? amount : 1;
}

/// What the file says of its size is used, and the rest is chosen to give natural slopes.
MapRelief::Scale default_scale(const HeightSamples& map, std::optional<double> given_horizontal) {
    const Geography& real = map.geography;
    if (real.metres_per_column > 0) {
        if (!given_horizontal)
            return {real.metres_per_column, real.metres_per_unit,
                    real.metres_per_row / real.metres_per_column};
        return {*given_horizontal, real.metres_per_unit * *given_horizontal /
                                       std::sqrt(real.metres_per_column * real.metres_per_row)};
    }
    const double side = std::max(map.size.width, map.size.height);
    const double horizontal =
        given_horizontal.value_or(std::clamp(std::round(6000 / side), 1.0, 16.0));
    if (real.metres_per_unit > 0 && !given_horizontal) {
        constexpr double real_mountain_slope = 0.6;
        const double spacing = real.metres_per_unit * typical_slope(map) / real_mountain_slope;
        return {std::clamp(std::round(spacing), horizontal, 1024.0), real.metres_per_unit};
    }
    constexpr double natural_slope = 0.95;
    constexpr double highest_by_default = 1800;
    const double natural = natural_slope * horizontal / std::max(typical_slope(map), 1e-9);
    if (real.metres_per_unit > 0) return {horizontal, std::min(natural, real.metres_per_unit)};
    return {horizontal, std::min({natural, 0.25 * side * horizontal / or_one(map.max - map.min),
                                  highest_by_default / or_one(std::max(map.max, -map.min))})};
}

/// Roughly where trees and bare ground give out on Earth, in metres.
Zones earthly_zones(double latitude, double blocks_per_metre) {
    const double from_equator = std::abs(latitude);
    const double tree_line =
        std::clamp(std::max(6150 - 98 * from_equator, 2600 - 28 * from_equator), 200.0, 3700.0);
    return {.tree_line = static_cast<float>(tree_line * blocks_per_metre),
            .snow_line = static_cast<float>((tree_line + 550) * blocks_per_metre),
            .has_deserts = false};
}

}  // namespace

Result<MapRelief::Scale> MapRelief::choose_scale(const HeightSamples& samples,
                                                 std::optional<double> given_horizontal,
                                                 std::optional<double> given_vertical) {
    if (const double given = given_horizontal.value_or(1);
        std::isnan(given) || given < 1 || given > 1024)
        return fail("the horizontal scale is {}, and must be from 1 to 1024", given);
    Scale scale = default_scale(samples, given_horizontal);
    scale.vertical = given_vertical.value_or(scale.vertical);
    return check_scale(samples, scale).map([&] { return scale; });
}

Status MapRelief::check_scale(const HeightSamples& samples, Scale scale) {
    const auto fits = [](double per_sample, int count) {
        return per_sample >= 0.001 && per_sample * count <= max_horizontal;
    };
    if (!fits(scale.horizontal, samples.size.width) ||
        !fits(scale.per_row(), samples.size.height)) {
        return fail(
            "at {} blocks a sample, the map does not fit in the world: give a --horizontal-scale",
            scale.horizontal);
    }
    if (!std::isfinite(scale.vertical) || scale.vertical <= 0)
        return fail("the vertical scale is {}, and must be more than 0", scale.vertical);
    const double furthest = samples.max >= -samples.min ? samples.max : samples.min;
    if (std::abs(std::floor(furthest * scale.vertical)) > max_vertical) {
        return fail(
            "at a vertical scale of {}, the map's value of {} is outside the world, which reaches "
            "{} "
            "either way from 0: use a --vertical-scale of at most {:.4g}",
            scale.vertical, furthest, max_vertical, 0.9995 * max_vertical / std::abs(furthest));
    }
    return {};
}

MapRelief::MapRelief(std::shared_ptr<const HeightSamples> samples, Scale scale, bool bare,
                     std::uint64_t seed, bool arid)
    : samples_(std::move(samples)),
      scale_(scale),
      bare_(bare),
      arid_(arid),
      surroundings_(derive_seed(seed, 10), 1500, 6, 0.45F) {
    if (bare) return;
    // Black over a fair share of a picture is taken for sea. In a survey, a little is enough,
    // unless it is only the shore of a sea bed that has been surveyed too.
    const LowSamples low = count_low_samples(*samples_);
    const std::size_t fair_share = samples_->count() / 50;
    const bool is_survey = samples_->geography.metres_per_unit > 0;
    zero_is_sea_ = is_survey ? low.at_zero > std::min(low.under_zero, fair_share)
                             : samples_->max > 0 && low.at_zero > fair_share;
    has_sea_ = (zero_is_sea_ && low.at_zero > fair_share) || low.under_zero > fair_share;
}

double MapRelief::height_at(double column, double row) const {
    const HeightSamples& map = *samples_;
    column = std::clamp(column, 0.0, map.size.width - 1.0);
    row = std::clamp(row, 0.0, map.size.height - 1.0);
    const auto left = static_cast<int>(column);
    const auto top = static_cast<int>(row);
    const auto blocks = [&](int x, int z) {
        constexpr double sea_bed = -7;
        const double value = value_at(map, left + x, top + z);
        return zero_is_sea_ && value == 0 ? sea_bed : value * scale_.vertical;
    };
    if (column == left && row == top) return blocks(0, 0);
    const auto along_row = [&](int z) {
        return cubic(blocks(-1, z), blocks(0, z), blocks(1, z), blocks(2, z), column - left);
    };
    const double height = cubic(along_row(-1), along_row(0), along_row(1), along_row(2), row - top);
    return std::clamp(height, zero_is_sea_ ? -max_vertical : map.min * scale_.vertical,
                      map.max * scale_.vertical);
}

void MapRelief::blend_into_surroundings(const Points& points, int lod, Field& heights) const {
    const double width = samples_->size.width * scale_.horizontal;
    const double depth = samples_->size.height * scale_.per_row();
    const auto floor = static_cast<float>(samples_->min * scale_.vertical);
    const float relief = static_cast<float>(samples_->max * scale_.vertical) - floor;
    const Field noise = surroundings_.ridges(points, lod);
    for (int i = 0; i < points.count; ++i) {
        const double east = points.x[i] - std::clamp<double>(points.x[i], 0, width - 1);
        const double south = points.z[i] - std::clamp<double>(points.z[i], 0, depth - 1);
        if (east == 0 && south == 0) continue;
        const auto beyond = static_cast<float>(std::sqrt(east * east + south * south));
        // The map is mirrored as it sinks, so that its ridges carry on instead of smearing.
        const auto mirrored =
            static_cast<float>(height_at((points.x[i] - 2 * east + 0.5) / scale_.horizontal - 0.5,
                                         (points.z[i] - 2 * south + 0.5) / scale_.per_row() - 0.5));
        const float lowland =
            has_sea_ ? -24 : floor + 3 + std::min(0.22F * relief, 260.0F) * noise[i] * noise[i];
        heights[i] = blend(mirrored, lowland, ramp(0, 16 + 1.6F * relief, beyond));
    }
}

Field MapRelief::heights(const Points& points, int lod, const Field& /*dryness*/) const {
    Field heights{};
    for (int i = 0; i < points.count; ++i) {
        const double height = height_at((points.x[i] + 0.5) / scale_.horizontal - 0.5,
                                        (points.z[i] + 0.5) / scale_.per_row() - 0.5);
        // Rounding to a float must not lift it into the next block.
        heights[i] =
            std::min(static_cast<float>(height), static_cast<float>(std::floor(height)) + 0.998F);
    }
    if (!bare_) blend_into_surroundings(points, lod, heights);
    return heights;
}

/// Unless its heights are real, forest on the lowest third of the land and snow on the highest
/// quarter, if it is high enough.
Zones MapRelief::height_zones() const {
    if (const Geography& real = samples_->geography; real.metres_per_unit > 0)
        return earthly_zones(real.latitude, scale_.vertical / real.metres_per_unit);
    std::vector<double> land;
    const std::size_t stride = samples_->count() / 65'536 | 1;
    for (std::size_t i = 0; i < samples_->count(); i += stride) {
        const double value = samples_->at(i);
        if (value > 0 || (value == 0 && !has_sea_)) land.push_back(value);
    }
    land.push_back(std::max(samples_->max, 0.0));
    std::ranges::sort(land);
    const auto height = [&](std::size_t rank) {
        return static_cast<float>(land[rank] * scale_.vertical);
    };
    const float tree_line = std::max(height(land.size() / 3), height(0) + 70);
    return {.tree_line = tree_line,
            .snow_line = std::max(height(land.size() * 3 / 4), tree_line + 40),
            .has_deserts = false};
}

Zones MapRelief::zones() const {
    Zones zones = height_zones();
    zones.aridity = arid_ ? 0.68F : 0;
    return zones;
}

/// From the south-east, towards the middle of the high ground.
std::optional<Viewpoint> MapRelief::overview() const {
    const HeightSamples& map = *samples_;
    constexpr int steps = 64;
    Vec3d middle;
    Vec3d summit{0, -max_vertical, 0};
    double total_weight = 0;
    // What the middle half of the map has over its share of the height.
    double bulge = 0;
    for (int i = 0; i < steps * steps; ++i) {
        const int column = (2 * (i % steps) + 1) * map.size.width / (2 * steps);
        const int row = (2 * (i / steps) + 1) * map.size.height / (2 * steps);
        const double share =
            (value_at(map, column, row) - map.min) / or_one(map.max - map.min) + 1e-3;
        const double weight = share * share * share * share;
        const Vec3d place{column * scale_.horizontal, height_at(column, row),
                          row * scale_.per_row()};
        const bool is_inner = std::max(std::abs(2 * (i % steps) + 1 - steps),
                                       std::abs(2 * (i / steps) + 1 - steps)) < steps / 2;
        bulge += is_inner ? 3 * share : -share;
        if (place.y > summit.y) summit = place;
        middle = middle + place * weight;
        total_weight += weight;
    }
    middle = middle * (1 / total_weight);
    const double size =
        std::max(map.size.width * scale_.horizontal, map.size.height * scale_.per_row());
    // A map too large to take in at once is shown by its highest mountain.
    constexpr double widest_view = 30'000;
    if (size > widest_view)
        middle = summit - Vec3d{0, 0.15 * (map.max - map.min) * scale_.vertical, 0};
    // A canyon or a crater is hidden by its own rim, so it is seen from well above.
    if (size <= widest_view && bulge < -0.05 * steps * steps) {
        const Vec3d floor{map.size.width * scale_.horizontal / 2, map.min * scale_.vertical,
                          map.size.height * scale_.per_row() / 2};
        const double range = std::clamp(0.5 * size, 24.0, 6000.0);
        return Viewpoint{{floor.x + 0.45 * range, map.max * scale_.vertical + 0.3 * range,
                          floor.z + 0.9 * range},
                         floor};
    }
    const double back = std::clamp(0.36 * size, 24.0, 5000.0);
    Vec3d eye{middle.x + 0.3 * back, map.max * scale_.vertical, middle.z + 0.95 * back};
    // As low as still sees over the nearer half of the way, so that summits stand against the sky.
    eye.y = std::max(eye.y * 0.92, middle.y + 0.12 * back);
    for (int step = 0; step < steps / 2; ++step) {
        const Vec3d over = eye + (middle - eye) * (static_cast<double>(step) / steps);
        eye.y = std::max(eye.y, height_at(over.x / scale_.horizontal, over.z / scale_.per_row()) +
                                    0.08 * back + 16);
    }
    return Viewpoint{eye, middle};
}

}  // namespace talus
