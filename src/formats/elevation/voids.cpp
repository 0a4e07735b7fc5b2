#include "formats/elevation/voids.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.hpp"

namespace talus {
namespace {

/// Voids side by side in one row.
struct VoidRun {
    std::uint16_t row, begin, end;
};
static_assert(max_heightmap_side <= std::numeric_limits<std::uint16_t>::max());

template <class T>
class VoidFiller {
public:
    VoidFiller(std::vector<T>& values, Size size, std::optional<double> no_data)
        : values_(values), size_(size), no_data_(no_data.value_or(not_a_number)) {
        // The mark is written as text, with more or fewer digits than a float has.
        if (std::is_same_v<T, float> && std::abs(no_data_) < absurd)
            no_data_ = static_cast<float>(no_data_);
        for (int row = 0; row < size.height; ++row) find_runs(row);
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    /// A map of half the size gives the broad shape, so a few sweeps settle a void of any width.
    void fill() {
        if (runs_.empty()) return;
        const Size half{(size_.width + 1) / 2, (size_.height + 1) / 2};
        std::vector<float> coarse = halved(half);
        VoidFiller<float>(coarse, half, std::nullopt).fill();
        set_each_void([&](int x, int y) {
            return coarse[static_cast<std::size_t>(y / 2) * half.width + x / 2];
        });
        constexpr int sweeps = 8;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            set_each_void([&](int x, int y) {
                return (at(std::max(x - 1, 0), y) + at(std::min(x + 1, size_.width - 1), y) +
                        at(x, std::max(y - 1, 0)) + at(x, std::min(y + 1, size_.height - 1))) /
                       4;
            });
        }
    }

private:
    static constexpr double absurd = 1e30;
    static constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * size_.width + x;
    }
    [[nodiscard]] double at(int x, int y) const { return values_[index(x, y)]; }
    [[nodiscard]] bool is_void(double value) const {
        return value == no_data_ || std::isnan(value) || std::abs(value) > absurd;
    }

    void find_runs(int row) {
        for (int x = 0; x < size_.width; ++x) {
            if (const double value = at(x, row); !is_void(value)) {
                lowest_ = std::min(lowest_, value);
                highest_ = std::max(highest_, value);
                continue;
            }
            const auto column = static_cast<std::uint16_t>(x);
            if (runs_.empty() || runs_.back().row != row || runs_.back().end != column)
                runs_.push_back({static_cast<std::uint16_t>(row), column, column});
            ++runs_.back().end;
            ++count_;
        }
    }

    /// Of the two by two samples from there.
    [[nodiscard]] float mean_of_known(int left, int top) const {
        double sum = 0;
        int known = 0;
        for (int y = top; y < std::min(top + 2, size_.height); ++y) {
            for (int x = left; x < std::min(left + 2, size_.width); ++x) {
                if (is_void(at(x, y))) continue;
                sum += at(x, y);
                ++known;
            }
        }
        return known > 0 ? static_cast<float>(sum / known) : not_a_number;
    }

    [[nodiscard]] std::vector<float> halved(Size half) const {
        std::vector<float> coarse;
        coarse.reserve(static_cast<std::size_t>(half.width) * half.height);
        for (int y = 0; y < half.height; ++y) {
            for (int x = 0; x < half.width; ++x) coarse.push_back(mean_of_known(2 * x, 2 * y));
        }
        return coarse;
    }

    template <class Estimate>
    void set_each_void(Estimate estimate) {
        for (const VoidRun run : runs_) {
            for (int x = run.begin; x < run.end; ++x) {
                const double value = std::clamp<double>(estimate(x, run.row), lowest_, highest_);
                values_[index(x, run.row)] =
                    static_cast<T>(std::is_integral_v<T> ? std::rint(value) : value);
            }
        }
    }

    std::vector<T>& values_;
    Size size_;
    double no_data_;
    double lowest_ = absurd, highest_ = -absurd;
    std::vector<VoidRun> runs_;
    std::size_t count_ = 0;
};

}  // namespace

Status fill_voids(MarkedHeights& heights) {
    HeightSamples& map = heights.samples;
    return std::visit(
        [&](auto& values) -> Status {
            VoidFiller filler(values, map.size, heights.no_data);
            map.voids = filler.count();
            if (map.voids == map.count()) return fail("it has no heights: every sample is a void");
            filler.fill();
            return {};
        },
        map.values);
}

}  // namespace talus
