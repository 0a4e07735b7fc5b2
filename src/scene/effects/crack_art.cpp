#include "scene/effects/crack_art.hpp"

#include "core/coords.hpp"
#include "core/hash.hpp"

namespace talus {
namespace {

constexpr int crack_side = 32;

/// When each pixel cracks, from 0 to 1, or later if it never does.
using CrackTimes = std::array<double, std::size_t{crack_side} * crack_side>;

struct Fissure {
    double x, y, bearing, time;
    int steps;
    bool forks;
};

CrackTimes grow_cracks() {
    CrackTimes times;
    times.fill(2);
    std::uint32_t rolls = 40;
    const auto roll = [&] { return 2.0 * unit_float(mix(++rolls)) - 1; };
    constexpr int arms = 5;
    std::vector<Fissure> growing;
    growing.reserve(arms);
    for (int arm = 0; arm < arms; ++arm) {
        growing.push_back({crack_side / 2.0, crack_side / 2.0,
                           0.5 + 2 * std::numbers::pi * (arm * 2 % arms) / arms, 0.025 * arm, 24,
                           true});
    }
    while (!growing.empty()) {
        Fissure tip = growing.back();
        growing.pop_back();
        double kink = 0;
        for (int step = 0; step < tip.steps; ++step) {
            if (std::min(tip.x, tip.y) < 0 || std::max(tip.x, tip.y) >= crack_side) break;
            double& time = times[static_cast<int>(tip.y) * crack_side + static_cast<int>(tip.x)];
            time = std::min(time, tip.time);
            if (step % 3 == 0) kink = 0.75 * roll();
            if (tip.forks && step % 5 == 4) {
                growing.push_back({tip.x, tip.y, tip.bearing + (step % 2 == 0 ? 1.1 : -1.1),
                                   tip.time + 0.2, 4 + step / 3, false});
            }
            // One pixel along the nearer axis, so that a line is unbroken and thin.
            const double dx = std::cos(tip.bearing + kink), dy = std::sin(tip.bearing + kink);
            const double longer = std::max(std::abs(dx), std::abs(dy));
            tip.x += dx / longer;
            tip.y += dy / longer;
            tip.time += 0.04;
        }
    }
    return times;
}

}  // namespace

Image paint_crack(int stage) {
    const CrackTimes times = grow_cracks();
    const double now = (stage + 1.4) / crack_stages;
    const auto age = [&](int x, int y) {
        return std::min(x, y) < 0 ? -1 : now - times[y * crack_side + x];
    };
    Image image{{crack_side, crack_side}, std::vector<Colour>(times.size(), {0, 0, 0, 0})};
    for (int y = 0; y < crack_side; ++y) {
        for (int x = 0; x < crack_side; ++x) {
            // An old crack is darker and wider. A pale lip under each shows it on dark blocks too.
            if (age(x, y) > 0) {
                image.at(x, y) = {
                    10, 8, 8, static_cast<std::uint8_t>(std::min(235.0, 170 + 200 * age(x, y)))};
            } else if (age(x - 1, y) > 0.6) {
                image.at(x, y) = {10, 8, 8, 170};
            } else if (age(x, y - 1) > 0) {
                image.at(x, y) = {225, 222, 215, 50};
            }
        }
    }
    return image;
}

}  // namespace talus
