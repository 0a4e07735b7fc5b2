#pragma once

#include <absl/container/inlined_vector.h>

#include <map>
#include <variant>

#include "blocks/registry.hpp"
#include "edit/edit_layer.hpp"

namespace talus {

/// The land under the edits, as far as a draft needs it: only where blocks carry data.
class GeneratedLand {
public:
    virtual ~GeneratedLand() = default;

    [[nodiscard]] virtual Result<BlockId> generated_block(BlockPos position) = 0;
    /// Generates nothing unless the world's generator gives data.
    [[nodiscard]] virtual Result<BlockDataList> generated_data(SectionKey section) = 0;
};

/// Something that is written in place and keeps an undo log of its own, as entities are. It is
/// rolled back with a draft's savepoints.
class UndoLog {
public:
    virtual ~UndoLog() = default;

    [[nodiscard]] virtual std::size_t mark() const = 0;
    virtual void roll_back_to(std::size_t mark) = 0;
};

/// Is told how many blocks are about to be added to the registry.
using MakeRoom = absl::FunctionRef<void(std::size_t)>;

struct ScheduledTick {
    BlockPos position;
    std::int64_t due;
};

/// An open transaction: new versions of the sections and block data that have been written. The
/// edit layer is not changed until they are committed.
class Draft {
public:
    static constexpr std::size_t max_sections = 262'144;
    static constexpr std::size_t max_data_bytes = 1 << 20;

    using DataWrites = std::map<std::string, std::optional<std::string>, std::less<>>;

    Draft(EditLayer& layer, const BlockRegistry& blocks, GeneratedLand& land)
        : layer_(layer), blocks_(blocks), land_(land) {}

    // Writing, inside the world. A block that is replaced by another kind loses its data.

    [[nodiscard]] Status set(BlockPos position, BlockId id);
    /// Gives a section a new version, which differs from `section(key)` only within `bounds`.
    [[nodiscard]] Status put(SectionKey key, const Box& bounds, Section section);
    [[nodiscard]] Status set_data(BlockPos position, std::optional<std::string> value);
    /// Says in which tick a block is next due, unless it is replaced later in this draft.
    [[nodiscard]] Status schedule(ScheduledTick tick);
    /// One of the world's own records.
    void set_keyed(std::string key, std::optional<std::string> value);
    /// Drops the tick that a block was waiting for before this draft.
    void unschedule_old(BlockPos position) { unscheduled_.push_back(position); }
    /// Of blocks whose sections have been written to.
    void clear_data(const ColumnPart& part);

    // Reading the edits, as they are with these writes.

    [[nodiscard]] Result<Section> section(SectionKey key);
    [[nodiscard]] Result<BlockId> get(BlockPos position);
    [[nodiscard]] Result<std::optional<std::string>> data(BlockPos position);
    /// Null if the section has not been written to.
    [[nodiscard]] const PatchedSection* written(SectionKey key) const;
    /// From the lowest to the highest that has been, in one column.
    [[nodiscard]] Range written_sections(NodeKey column);
    /// Null if no data in the column has been. They go by record name.
    [[nodiscard]] const DataWrites* written_data(NodeKey column) const;
    [[nodiscard]] const DataWrites& keyed() const { return keyed_; }
    [[nodiscard]] bool empty() const { return sections_.empty(); }

    /// What has changed since the last call, for the rules and handlers that react to it.
    [[nodiscard]] std::vector<SectionDelta> take_fresh();
    struct Loss {
        BlockPos position;
        BlockId block;
        bool is_moved =
            false;  ///< It has come from a block body or gone into one, and lost nothing.
    };
    /// The blocks that have been replaced, and so lost their data, since the last call.
    [[nodiscard]] std::vector<Loss> take_fresh_losses();
    /// Says that a block is only moved, so that the game is not told of its breaking or placing.
    void note_moved(BlockPos position, BlockId block);
    /// Visits every id that it holds, and perhaps some that it held.
    void for_each_id(absl::FunctionRef<void(BlockId)> visit) const;
    /// What a block carried until it was replaced in this draft.
    [[nodiscard]] std::optional<std::string> lost_data(BlockPos position) const;

    /// Writes since a savepoint can be taken back. Savepoints nest, and end in one of two ways.
    [[nodiscard]] std::size_t begin_savepoint();
    void release_savepoint();
    void roll_back_to(std::size_t savepoint);
    void enlist(UndoLog& log) { enlisted_ = &log; }

    struct Changes {
        std::vector<SectionWrite> sections;  ///< In the order of their keys.
        std::vector<DataChange> data;
        DataWrites keyed;
        std::vector<BlockPos> unscheduled;
        std::vector<ScheduledTick> schedule;  ///< In the order given, and after those.
    };
    /// What differs from the edit layer. The draft is left empty.
    [[nodiscard]] Changes take_changes();
    void clear();

    std::optional<Box> fence;        ///< While it is set, writes outside it fail.
    std::span<const Box> forbidden;  ///< So do those that touch any of these.

private:
    /// The writes to one section since some moment.
    struct Writes {
        PatchedSection before;
        Box bounds = {};
        absl::InlinedVector<std::uint16_t, 8> listed = {};  ///< Empty if they are too many.

        void note(const Box& cells);
        [[nodiscard]] std::optional<SectionDelta> delta(SectionKey key,
                                                        const PatchedSection& after);
    };
    struct Written {
        SectionKey key;
        bool has_records;  ///< Its column had some in the edit layer.
        PatchedSection after;
        Writes all, fresh;
    };
    struct CellUndo {
        Written* section;
        BlockPos cell;
        BlockId id;
    };
    struct SectionUndo {
        Written* section;
        PatchedSection cells;
    };
    struct DataUndo {
        BlockPos position;
        std::optional<std::string> value;
    };

    struct ScheduleUndo {};
    struct LossUndo {};
    struct EnlistedUndo {
        std::size_t mark;
    };
    struct KeyedUndo {
        std::string key;
        DataWrites::node_type earlier;  ///< Empty if it is the first write to that key.
    };

    [[nodiscard]] Status check_fence(const Box& blocks) const;
    void note(Written& section, const Box& cells);
    Result<Written*> open(SectionKey key);
    Status keep_generated_data(SectionKey key);
    [[nodiscard]] std::optional<std::string> data_at(BlockPos position) const;
    [[nodiscard]] bool may_have_data(const Written& section) const {
        return section.has_records || !data_.empty();
    }
    /// The blocks of a box within one column that carry data, or have in this draft.
    [[nodiscard]] std::vector<BlockPos> data_carriers(const Box& box) const;
    Status drop_data_if_replaced(BlockPos position, BlockId before, BlockId after);
    Status drop_replaced_data(const Written& section, const Section& after);
    void write_data(BlockPos position, std::optional<std::string> value);

    EditLayer& layer_;
    const BlockRegistry& blocks_;
    GeneratedLand& land_;

    absl::node_hash_map<SectionKey, Written> sections_;
    std::vector<Written*> order_, fresh_;
    Written* last_ = nullptr;
    /// For `written_sections`, which is seldom asked: it covers the first `spanned_` of `order_`.
    absl::flat_hash_map<NodeKey, Range> spans_;
    std::size_t spanned_ = 0;
    std::map<NodeKey, DataWrites> data_, lost_data_;
    DataWrites keyed_;
    std::vector<BlockPos> unscheduled_;
    std::vector<std::pair<ScheduledTick, BlockId>> schedule_;  ///< With the edit that was there.
    std::vector<Loss> losses_;
    std::size_t losses_taken_ = 0;

    UndoLog* enlisted_ = nullptr;
    int savepoints_ = 0;
    std::vector<std::variant<CellUndo, SectionUndo, DataUndo, ScheduleUndo, LossUndo, KeyedUndo,
                             EnlistedUndo>>
        undo_log_;
};

}  // namespace talus
