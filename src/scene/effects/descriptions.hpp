// Checks of the descriptions in <talus/effects.hpp>. Each names the first value out of range.
#pragma once

#include <talus/effects.hpp>

#include "blocks/registry.hpp"

namespace talus {

[[nodiscard]] Status check_effect_position(Vec3d position);
[[nodiscard]] Status check_effect(const ParticleDesc& particles, const BlockRegistry& blocks);
[[nodiscard]] Status check_effect(const Emitter& emitter, const BlockRegistry& blocks);
[[nodiscard]] Status check_effect(const Decal& decal);
[[nodiscard]] Status check_effect(const Crack& crack);
[[nodiscard]] Status check_effect(const Label& label);
[[nodiscard]] Status check_effect(const Sign& sign);
[[nodiscard]] Status check_effect(const NameTag& tag);
[[nodiscard]] Status check_effect(const MovingLight& light);
[[nodiscard]] Status check_effect(const HeldItem& item);

/// For each unit of its height.
[[nodiscard]] double aspect_of(const EffectImage& image);
[[nodiscard]] inline double height_of(const Decal& decal) {
    return decal.height.value_or(decal.width / aspect_of(decal.image));
}

}  // namespace talus
