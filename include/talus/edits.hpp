// Transactions, an undo history for each editor, and boxes as arrays.
//
//     talus::Editor alice(world, 7);
//     must(alice.transact([&] {
//         for (const talus::BlockPos at : wall) must(world.set(at, bricks));
//         return world.set(gate, talus::Block::air);
//     }));
//     must(alice.undo());  // the whole wall, but for what others have built on it since
//
// Call these on the world's thread. An Editor is a view, cheap to make, that may outlive its world.
#pragma once

#include <functional>
#include <span>
#include <talus/world.hpp>
#include <vector>

namespace talus {

enum class Undoable : std::uint8_t {
    yes,
    no,
    if_written,  ///< It is no step, and keeps the redo history, unless it writes a block or its
                 ///< data.
    never,       ///< As `no`, and if it succeeds inside another, that is no step either.
};

/// Someone who changes a world: a player, a tool or a script.
class Editor {
public:
    /// The game chooses the numbers. Editor 0 makes every edit outside a transaction, and its
    /// history is the one that `World::undo` steps through.
    explicit Editor(World& world, std::uint32_t id = 0);

    [[nodiscard]] std::uint32_t id() const { return id_; }

    /// Calls `writes`, and commits all the blocks and data that it sets as one change set and one
    /// step of undo. If it fails or throws, nothing is changed. Meanwhile reads see what it has
    /// written so far, but for `light` and meshes; and `update`, `settle`, `tick`, `save`, `undo`
    /// and `redo` fail. Entities and props are part of it.
    ///
    /// A transaction inside another is all or nothing by itself, and is otherwise part of the outer
    /// one. One transaction may touch up to 262,144 sections of 32³ blocks.
    [[nodiscard]] Status transact(const std::function<Status()>& writes,
                                  Undoable undoable = Undoable::yes);

    /// Takes back this editor's last step, and what it set falling. A block that anything else has
    /// changed since is left as it is. Fails with `ErrorCode::empty` if there is no step.
    [[nodiscard]] Status undo();
    [[nodiscard]] Status redo();
    void clear_history();

private:
    std::shared_ptr<WorldState> world_;
    std::uint32_t id_;
};

/// Calls `work`, during which any write to a block or its data outside the box, or in one that is
/// `forbidden`, fails with `ErrorCode::read_only`. Undo and redo may leave the box.
[[nodiscard]] Status write_within(World& world, const Box& box, const std::function<Status()>& work,
                                  std::span<const Box> forbidden = {});

/// The blocks of a box of up to 2²⁷ blocks: x fastest, then z, then y.
[[nodiscard]] Result<std::vector<Block>> read_box(const World& world, const Box& box);
/// Sets every block of a box, as one edit. `blocks` is laid out as `read_box` gives it.
[[nodiscard]] Status write_box(World& world, const Box& box, std::span<const Block> blocks);

}  // namespace talus
