#include <talus/character.hpp>

namespace talus {

int FixedStep::advance(double elapsed) {
    owed_ += elapsed > 0 ? std::min(elapsed, 1.0) : 0;
    // Frames that add up to a whole number of steps must not lose one to rounding.
    const int steps = static_cast<int>(owed_ / seconds_ + 1e-6);
    owed_ = std::max(owed_ - steps * seconds_, 0.0);
    return steps;
}

Vec3d Character::eye(double blend) const {
    return position - (last_move + ride.last_carry) * (1 - blend) +
           Vec3d{0, eye_height - std::lerp(last_eye_drop, eye_drop, blend), 0};
}

}  // namespace talus
