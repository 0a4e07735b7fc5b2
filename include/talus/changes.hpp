// Following what changes in a world, block by block, and repeating it in another.
//
//     talus::ChangeReader reader(world);
//     // After each frame:
//     while (const auto change = must(reader.next())) {
//         for (const talus::BlockChange& block : must(change->blocks())) repaint(block.position);
//         must(talus::apply_changes(replica, must(change->encode())));
//     }
//
// Every edit, tick and undo that changes something yields one ChangeSet. Any number of readers
// follow them, each at its own pace, and nothing is called back. Use these on the world's thread.
// They may outlive their world.
#pragma once

#include <optional>
#include <string>
#include <talus/world.hpp>
#include <vector>

namespace talus {

enum class Cause : std::uint8_t {
    edit,
    undo,
    redo,
    tick,
    applied,  ///< By `apply_changes`.
};

struct BlockChange {
    BlockPos position = {};
    Block before = Block::air, after = Block::air;

    friend bool operator==(const BlockChange&, const BlockChange&) = default;
};

/// Of the data that one block carries.
struct DataChange {
    BlockPos position = {};
    std::optional<std::string> before = {}, after = {};

    friend bool operator==(const DataChange&, const DataChange&) = default;
};

struct Commit;
struct EntityChange;

/// What one transaction did. It never changes, and copies share their data.
class ChangeSet {
public:
    /// 1 for the first since the world was opened, and one more for each that follows.
    [[nodiscard]] std::uint64_t revision() const;
    [[nodiscard]] Cause cause() const;
    /// The id of the Editor that made it, undid it or redid it; otherwise 0.
    [[nodiscard]] std::uint32_t editor() const;

    /// Boxes that hold every block that it wrote. They cost nothing, however large it is.
    [[nodiscard]] std::vector<Box> boxes() const;
    /// Exactly the blocks that differ, each once. Land that is not loaded is generated to learn
    /// what was there. Fails past 2²⁴ blocks: ask for a part `within` it then.
    [[nodiscard]] Result<std::vector<BlockChange>> blocks(std::optional<Box> within = {}) const;
    [[nodiscard]] const std::vector<DataChange>& data() const;
    /// Each entity that it spawned, changed, moved or removed, once. Include talus/entity.hpp.
    [[nodiscard]] std::vector<EntityChange> entities() const;

    /// As bytes that name their blocks, for `apply_changes`. Fails if they are too many for that.
    [[nodiscard]] Result<std::string> encode() const;

private:
    friend class ChangeReader;
    ChangeSet(std::shared_ptr<WorldState> world, std::shared_ptr<const Commit> commit)
        : world_(std::move(world)), commit_(std::move(commit)) {}

    std::shared_ptr<WorldState> world_;
    std::shared_ptr<const Commit> commit_;
};

/// A cursor in the world's journal, which keeps change sets until every reader has had them.
class ChangeReader {
public:
    /// It starts with the next change.
    explicit ChangeReader(World& world);
    ChangeReader(ChangeReader&&) noexcept = default;
    ChangeReader& operator=(ChangeReader&&) noexcept = default;
    ~ChangeReader() = default;

    /// The oldest that this reader has not had, if there is one. A reader that has fallen more than
    /// `WorldDesc::journal_budget` behind fails once with `ErrorCode::overrun`, and goes on from
    /// the present: read the blocks afresh then. The newest is kept whatever its size.
    [[nodiscard]] Result<std::optional<ChangeSet>> next();

private:
    std::shared_ptr<WorldState> world_;
    std::shared_ptr<std::uint64_t> cursor_;
};

/// Repeats an encoded change set, as one edit that is no step of undo. Names that the world lacks
/// become unknown blocks. A world with the same land that is given every one, in order, stays equal
/// to the first at every distance. The bytes need not be trusted.
[[nodiscard]] Status apply_changes(World& world, std::string_view bytes);

/// How the last attempt to save went. `World::file_status` also tells of what could not be read.
[[nodiscard]] Status save_status(const World& world);

/// The world's clock: the ticks that have passed in it since it was made. It is saved.
[[nodiscard]] std::int64_t ticks_passed(const World& world);

}  // namespace talus
