#pragma once

#include <span>
#include <talus/effects.hpp>

#include "scene/effects/effect_view.hpp"

namespace talus {

/// Floods a light by the rules of lamplight, but in sixteenths of a level and from a point, so that
/// it glides. In the middle of a cell it gives exactly a lamp's light.
std::shared_ptr<const LightVolume> flood_light(const MovingLight& light, BlockCursor& blocks);

/// Chooses the lights to draw, and keeps the floods of those that have not changed.
class MovingLights {
public:
    /// `epoch` changes whenever any block may have.
    void extract(std::span<const MovingLight> lights, std::uint64_t epoch, EffectView& view,
                 EffectFrame& frame);

private:
    struct Flooded {
        MovingLight light;
        std::shared_ptr<const LightVolume> volume;
    };

    std::vector<Flooded> flooded_;
    std::uint64_t epoch_ = 0;
};

}  // namespace talus
