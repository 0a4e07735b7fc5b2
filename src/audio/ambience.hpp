#pragma once

#include "audio/acoustics.hpp"
#include "audio/mixer.hpp"

namespace talus {

Reverb reverb_of(const Soundscape& place);

/// The sounds of the land: loops whose volumes follow the surroundings, and calls at random.
class Ambience {
public:
    Ambience(Mixer& mixer, std::uint32_t seed) : mixer_(mixer), random_(seed + 1) {}

    /// `seconds` have passed since the last call. A place that is not loaded is silent.
    void follow(const Soundscape& place, Vec3d ear, double hour, double seconds);

private:
    struct Loop {
        const char* name;
        Voice voice = Voice::none;
        double volume = 0;
    };

    /// Returns its sound, if it is playing.
    Sound* steer(Loop& loop, double volume, double seconds, std::optional<Vec3d> position = {});
    void steer(Loop& loop, const LiquidNearby& liquid, double plenty, double seconds);
    /// A Poisson process.
    [[nodiscard]] bool happens(double per_second, double seconds);
    void call(const char* name, Vec3d position, double volume, double range);
    [[nodiscard]] double chance();

    Mixer& mixer_;
    std::mt19937 random_;
    Loop wind_{"ambient/wind"}, leaves_{"ambient/leaves"}, night_{"ambient/night"},
        cave_{"ambient/cave"}, underwater_{"ambient/underwater"}, shore_{"ambient/shore"},
        stream_{"ambient/stream"}, lava_{"ambient/lava"}, rain_{"ambient/rain"};
};

}  // namespace talus
