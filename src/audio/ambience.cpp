#include "audio/ambience.hpp"

#include <numbers>

#include "core/hash.hpp"

namespace talus {
namespace {

/// 0 up to `low`, and rising to 1 at `high`.
double share_between(double value, double low, double high) {
    return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

}  // namespace

Reverb reverb_of(const Soundscape& place) {
    if (place.is_submerged) return {0.3, 1.2};
    // As in Sabine's formula, the time grows with the room's size and its walls' hardness.
    return {.level = share_between(place.enclosure, 0.5, 0.95) * place.hardness *
                     (0.5 + 0.5 * share_between(place.room_size, 1, 6)),
            .decay = std::min(0.3 + 0.3 * place.room_size * place.hardness, 4.5)};
}

double Ambience::chance() {
    return unit_float(static_cast<std::uint32_t>(random_()));
}

bool Ambience::happens(double per_second, double seconds) {
    return chance() < per_second * std::min(seconds, 0.5);
}

void Ambience::call(const char* name, Vec3d position, double volume, double range) {
    std::ignore = mixer_.play({.name = name,
                               .position = position,
                               .volume = volume * (0.6 + 0.4 * chance()),
                               .pitch_spread = 0.07,
                               .range = range,
                               .channel = SoundChannel::ambient});
}

Sound* Ambience::steer(Loop& loop, double volume, double seconds, std::optional<Vec3d> position) {
    constexpr double time_constant = 0.6, faint = 0.004;
    loop.volume += (volume - loop.volume) * seconds / (seconds + time_constant);
    if (loop.volume < faint) {
        mixer_.stop(std::exchange(loop.voice, Voice::none), 0.2);
        return nullptr;
    }
    if (mixer_.find(loop.voice) == nullptr && volume > 0) {
        loop.voice = mixer_
                         .play({.name = loop.name,
                                .position = position,
                                .range = 26,
                                .loop = true,
                                .fade_in = 0.3,
                                .channel = SoundChannel::ambient})
                         .value_or(Voice::none);
    }
    Sound* sound = mixer_.find(loop.voice);
    if (sound != nullptr) sound->volume = loop.volume;
    return sound;
}

void Ambience::steer(Loop& loop, const LiquidNearby& liquid, double plenty, double seconds) {
    Sound* sound =
        steer(loop, std::sqrt(share_between(liquid.amount, 0, plenty)), seconds, liquid.nearest);
    if (sound == nullptr || liquid.amount == 0) return;
    const Vec3d at = *sound->position;
    sound->position = at + (liquid.nearest - at) * (seconds / (seconds + 0.7));
}

void Ambience::follow(const Soundscape& place, Vec3d ear, double hour, double seconds) {
    const double in_air = place.is_loaded && !place.is_submerged ? 1 : 0;
    // A little of the weather comes through the walls of a house, and none into a cave.
    const double outdoors =
        in_air * (1 - place.cave) * (1 - 0.85 * share_between(place.enclosure, 0.4, 1));
    const double sun = -std::cos(hour * std::numbers::pi / 12);
    const double day = share_between(sun, -0.2, 0.1), night = 1 - share_between(sun, -0.25, 0.05);
    const double trees = std::sqrt(share_between(place.foliage, 0, 0.4));

    steer(wind_, outdoors * (0.3 + 0.7 * place.altitude) * (0.7 + 0.3 * day), seconds);
    steer(rain_, outdoors * place.rain, seconds);
    steer(leaves_, outdoors * trees * (0.5 + 0.5 * day), seconds);
    steer(night_, outdoors * night * share_between(place.greenery, 0, 0.4), seconds);
    steer(cave_, in_air * place.cave, seconds);
    steer(underwater_, place.is_submerged ? 1 : 0, seconds * 4);
    steer(shore_, place.still_water, 0.5, seconds);
    steer(stream_, place.running_water, 0.08, seconds);
    steer(lava_, place.lava, 0.1, seconds);

    if (!place.perches.empty()) {
        const Vec3d perch = place.perches[random_() % place.perches.size()];
        const bool is_morning = std::sin(hour * std::numbers::pi / 12) > 0;
        const double chorus = is_morning ? 2 - share_between(sun, 0.3, 0.8) : 1;
        const double audible = in_air * (1 - place.cave) * trees * (1 - place.rain);
        if (happens(0.3 * audible * day * chorus, seconds)) call("ambient/bird", perch, 1, 56);
        if (happens(0.03 * audible * night, seconds)) call("ambient/owl", perch, 1, 56);
    }
    if (happens(0.22 * in_air * place.cave, seconds)) {
        const Vec3d offset{chance() - 0.5, 0, chance() - 0.5};
        call("ambient/drip", ear + offset * (1.5 * place.room_size), 1, 32);
    }
}

}  // namespace talus
