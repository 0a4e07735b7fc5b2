// What liquids, falling blocks and unsupported things do next. Each rule only reads, and speaks for
// one cell, so the order in which cells are asked does not matter.
#pragma once

#include <optional>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

struct Motion {
    enum Kind : std::uint8_t {
        rests,
        waits,    ///< For land that is not loaded.
        falls,    ///< `block` moves one cell down.
        becomes,  ///< It has lost its support, or met another liquid, and is `block` for good.
        flows,    ///< The cell becomes `block`, which is a liquid or air.
    };
    Kind kind = rests;
    BlockId block = air_id;
    /// If it would not go back by itself, a bit for each Facing from which it was caused.
    std::uint8_t causes = 0;
    int ticks = 0;  ///< How long a flow takes.
};

class MotionRules {
public:
    MotionRules(const BlockRegistry& blocks, const BlockReader& reader)
        : blocks_(blocks), reader_(reader) {}

    [[nodiscard]] Motion motion_at(BlockPos cell);
    /// A cheap first look: false only if the cell certainly rests.
    [[nodiscard]] bool may_move(BlockPos cell);
    /// The cells read so far, as a measure of work.
    [[nodiscard]] int reads() const { return reads_; }

private:
    /// Outside the world, and where nothing is loaded, there is rock.
    const BlockType& at(BlockPos cell);
    [[nodiscard]] Motion decide(BlockPos cell);
    /// For a block that has lost its support or its other half.
    [[nodiscard]] Motion collapse(BlockPos cell, const BlockType& type);
    [[nodiscard]] Motion reaction(BlockPos cell, const BlockType& type);
    /// The liquid that a neighbour lets out towards `cell`, if any. `way` is how that would flow.
    [[nodiscard]] const BlockType* outflow(BlockPos cell, Facing way, const BlockType& type);
    /// What the cell's neighbours feed it: a state of a liquid, or air.
    [[nodiscard]] Motion inflow(BlockPos cell, const BlockType& type);
    /// A bit for each Facing that leads most quickly from a cell to a way down.
    [[nodiscard]] unsigned ways_down(BlockPos from);

    const BlockRegistry& blocks_;
    const BlockReader& reader_;
    const BlockType rock_ = plain_cube({}, {});
    bool missed_land_ = false;
    int reads_ = 0;
};

}  // namespace talus
