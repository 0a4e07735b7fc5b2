#pragma once

#include <talus/world.hpp>

#include "world/streamer.hpp"

namespace talus {

/// What is behind a World. A Renderer shares it, so the two may be destroyed in either order.
struct WorldState {
    WorldState(BlockRegistry registry, std::unique_ptr<Generator> land, int workers,
               std::size_t memory_budget)
        : blocks(std::move(registry)),
          generator(std::move(land)),
          streamer(*generator, blocks, edits, workers, memory_budget) {}

    static const std::shared_ptr<WorldState>& of(const World& world) { return world.state_; }

    BlockRegistry blocks;
    std::unique_ptr<Generator> generator;
    EditLayer edits;
    Streamer streamer;

    /// The last land that was generated only to be read, since reads tend to come in clusters.
    struct Unloaded {
        NodeKey key;
        int section;
        Land land;
    };
    std::optional<Unloaded> last_read;
};

}  // namespace talus
