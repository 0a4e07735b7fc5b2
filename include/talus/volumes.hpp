// How loud a player wants each kind of sound. Settings keeps one, and Audio takes it.
//
//     audio.set_volumes(settings.volumes);
//
// A plain value.
#pragma once

namespace talus {

/// Each is from 0, which is silent, to 1. The amplitude is its square, so that a slider feels even.
struct Volumes {
    double master = 1;  ///< Scales everything, the two below included.
    double ambient = 1;
    double music = 1;

    friend constexpr bool operator==(Volumes, Volumes) = default;
};

}  // namespace talus
