#pragma once

#include <algorithm>
#include <talus/camera.hpp>

namespace talus {

/// Trades detail for memory: scales the viewers' `detail` down while a budget is exceeded.
class DetailGovernor {
public:
    [[nodiscard]] double scale() const { return scale_; }

    /// False once detail is as low as it goes.
    bool coarsen(Vec3d viewer) {
        coarsened_at_ = viewer;
        if (scale_ * Camera::max_detail <= Camera::min_detail) return false;
        scale_ *= step;
        return true;
    }

    /// `usage` is the share of the budget in use. Waits for the viewer to move on, or land that
    /// only just does not fit would load and drop for ever.
    bool recover(double usage, Vec3d viewer) {
        if (scale_ == 1 || usage > 0.6 || length(viewer - coarsened_at_) < 64) return false;
        scale_ = std::min(1.0, scale_ / step);
        return true;
    }

private:
    static constexpr double step = 0.9;

    double scale_ = 1;
    Vec3d coarsened_at_;
};

}  // namespace talus
