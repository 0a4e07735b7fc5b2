#pragma once

#include <talus/behaviour.hpp>

#include "terrain/block_reader.hpp"

namespace talus {

/// The handlers that a game has given its blocks, and the calling of them.
class Behaviours {
public:
    using Hook = BlockHandler BlockBehaviour::*;

    Behaviours(const BlockRegistry& blocks, Draft& draft) : blocks_(blocks), draft_(draft) {}

    /// Handlers are given this.
    void set_world(World* world) { world_ = world; }
    void set(BlockId block, BlockBehaviour behaviour);
    /// When the world is closed.
    void clear() {
        by_base_.clear();
        world_ = nullptr;
    }

    [[nodiscard]] bool empty() const { return by_base_.empty(); }
    /// Null if it has none.
    [[nodiscard]] const BlockBehaviour* of(BlockId block) const {
        if (by_base_.empty() || block == untouched_id) return nullptr;
        const std::size_t base = blocks_.type(block).base;
        return base < by_base_.size() ? by_base_[base].get() : nullptr;
    }
    [[nodiscard]] bool has(BlockId block, Hook hook) const {
        const BlockBehaviour* behaviour = of(block);
        return behaviour != nullptr && behaviour->*hook;
    }
    [[nodiscard]] bool any_has(Hook hook) const;

    /// Inside an open transaction. If the handler fails or throws, its writes are taken back. It
    /// may add blocks, so no reference into the registry outlasts this.
    [[nodiscard]] Status call(Hook hook, BlockPos position, BlockId block,
                              std::uint32_t editor = 0);

private:
    const BlockRegistry& blocks_;
    Draft& draft_;
    World* world_ = nullptr;
    std::vector<std::shared_ptr<const BlockBehaviour>> by_base_;
    int depth_ = 0;
};

}  // namespace talus
