// A gliding entity in about 15 bytes: its position to 1/256 of a block and its rotation to 16 bits.
#pragma once

#include "entities/entity_state.hpp"
#include "replicate/wire.hpp"

namespace talus {

struct EntityMotion {
    Vec3d position = {};
    Rotation rotation = {};
    bool on_ground = false, in_liquid = false, on_ladder = false;
};

/// The positions of entities that have no parent are counted from the topic's corner.
[[nodiscard]] wire::MoveEntity pack_motion(const EntityState& entity, const wire::TopicKey& topic);
[[nodiscard]] EntityMotion unpack_motion(const wire::MoveEntity& move, const wire::TopicKey& topic);

}  // namespace talus
