#pragma once

#include <algorithm>

namespace talus {

/// Dynamic resolution: chooses a render scale from the GPU's frame times. Each change reallocates
/// the render targets, so it moves in steps, and only on the evidence of many frames.
class ScaleGovernor {
public:
    [[nodiscard]] double scale() const { return tenths_ / 10.0; }

    void add_frame(double gpu_ms, double frame_rate) {
        const double budget = 1000 / frame_rate;
        const double growth = (tenths_ + 1.0) / tenths_;
        if (gpu_ms > 0.95 * budget) {
            streak_ = std::min(streak_, 0) - 1;
        } else {
            streak_ = gpu_ms * growth * growth < 0.85 * budget ? std::max(streak_, 0) + 1 : 0;
        }
        if (streak_ > -slow_frames && streak_ < fast_frames) return;
        tenths_ = std::clamp(tenths_ + (streak_ > 0 ? 1 : -1), 5, 10);
        streak_ = 0;
    }

private:
    static constexpr int slow_frames = 6, fast_frames = 60;

    int tenths_ = 10;
    int streak_ = 0;  ///< Of frames with time to spare, or negative for those that were too slow.
};

}  // namespace talus
