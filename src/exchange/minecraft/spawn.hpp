// Where the player of a converted world starts.
#pragma once

#include <talus/camera.hpp>

#include "exchange/minecraft/lod_node.hpp"
#include "formats/anvil/java_world.hpp"

namespace talus {

/// Standing at the spawn point, or in the Nether under its roof, near the middle of `land`. Empty
/// if there is no such place.
Result<std::optional<Camera>> find_start(const JavaWorld& world, const Box& land,
                                         const Store& store, const StateTable& states);

}  // namespace talus
