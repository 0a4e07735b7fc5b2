#include "formats/elevation/voids.hpp"

#include <algorithm>
#include <array>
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

constexpr double absurd_height = 1e30;

struct UsualMark {
    double value;
    /// It is taken for a height if another sample lies beyond this, as in an ocean trench.
    double clearance;
};
constexpr auto usual_marks = std::to_array<UsualMark>({{-999, -500},
                                                       {-9999, -9000},
                                                       {-10'000, -9000},
                                                       {-32'767, -16'000},
                                                       {-32'768, -16'000},
                                                       {-99'999, -50'000},
                                                       {-999'999, -500'000},
                                                       {-2'147'483'647, -1e9},
                                                       {-2'147'483'648.0, -1e9},
                                                       {9999, 9000},
                                                       {32'767, 16'000},
                                                       {65'535, 32'000},
                                                       {99'999, 50'000},
                                                       {2'147'483'647, 1e9},
                                                       {4'294'967'295.0, 1e9}});

/// The usual marks that a map has, and the range of its other samples.
struct MarkCensus {
    std::array<std::size_t, usual_marks.size()> counts{};
    double lowest = absurd_height, highest = -absurd_height;

    void add(double value) {
        if (value <= -999 || value >= 9999) {
            const auto mark =
                std::ranges::find(usual_marks, value, &UsualMark::value) - usual_marks.begin();
            if (mark < std::ssize(usual_marks)) {
                ++counts[mark];
                return;
            }
        }
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
};

template <class T>
class VoidFiller {
public:
    VoidFiller(std::vector<T>& values, Size size, std::optional<double> no_data,
               std::vector<bool> masked = {})
        : values_(values),
          masked_(std::move(masked)),
          size_(size),
          no_data_(no_data.value_or(not_a_number)) {
        // The mark is written as text, with more or fewer digits than a float has.
        if (std::is_same_v<T, float> && std::abs(no_data_) < absurd_height)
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
    static constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * size_.width + x;
    }
    [[nodiscard]] double at(int x, int y) const { return values_[index(x, y)]; }
    [[nodiscard]] bool is_void(int x, int y) const {
        const double value = at(x, y);
        return value == no_data_ || std::isnan(value) || std::abs(value) > absurd_height ||
               (!masked_.empty() && masked_[index(x, y)]);
    }

    void find_runs(int row) {
        for (int x = 0; x < size_.width; ++x) {
            if (const double value = at(x, row); !is_void(x, row)) {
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
                if (is_void(x, y)) continue;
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
    std::vector<bool> masked_;
    Size size_;
    double no_data_;
    double lowest_ = absurd_height, highest_ = -absurd_height;
    std::vector<VoidRun> runs_;
    std::size_t count_ = 0;
};

}  // namespace

void mask_undeclared_voids(MarkedHeights& heights) {
    HeightSamples& map = heights.samples;
    MarkCensus census;
    std::visit(
        [&](const auto& values) {
            for (std::size_t i = 0; i < values.size(); ++i) {
                const auto stored = static_cast<double>(values[i]);
                if (stored != heights.reference.no_data && std::abs(stored) < absurd_height &&
                    (heights.masked.empty() || !heights.masked[i]))
                    census.add(stored / map.steps_per_unit);
            }
        },
        map.values);
    // In a picture, the largest value is simply white.
    const bool is_survey = heights.reference.transform && census.lowest < census.highest;
    for (std::size_t mark = 0; mark < usual_marks.size(); ++mark) {
        const auto [value, clearance] = usual_marks[mark];
        const bool stands_alone =
            value < 0 ? census.lowest > clearance : is_survey && census.highest < clearance;
        if (census.counts[mark] == 0 || !stands_alone) continue;
        for (std::size_t i = 0; i < map.count(); ++i) {
            if (map.at(i) == value) heights.mask(i);
        }
        map.notices.push_back(fmt::format(
            "{:.0f} is assumed to mark a void, though the file does not say so ({} of its samples)",
            value, census.counts[mark]));
    }
}

Status fill_voids(MarkedHeights& heights) {
    HeightSamples& map = heights.samples;
    return std::visit(
        [&](auto& values) -> Status {
            VoidFiller filler(values, map.size, heights.reference.no_data,
                              std::move(heights.masked));
            map.voids = filler.count();
            if (map.voids == map.count()) return fail("it has no heights: every sample is a void");
            filler.fill();
            return {};
        },
        map.values);
}

}  // namespace talus
