// A change as a value: what one transaction did to the edit layer, at every LOD.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <talus/changes.hpp>
#include <vector>

#include "edit/patched_section.hpp"

namespace talus {

/// Either id is `untouched_id` where the generated land shows.
struct CellDelta {
    std::uint16_t index;  ///< As `cell_index` gives it.
    BlockId before, after;
};

/// The cells that changed in one section of edits: a list if they are few, and otherwise the two
/// versions of the section, which share their words with the edit layer.
class SectionDelta {
public:
    /// More written cells than this are not listed.
    static constexpr std::size_t max_listed = 1024;

    /// `cells` is sorted by index, and not empty.
    SectionDelta(SectionKey key, std::vector<CellDelta> cells);
    /// They differ only within `bounds`.
    SectionDelta(SectionKey key, const Box& bounds, Section before, Section after);

    [[nodiscard]] SectionKey key() const { return key_; }
    /// Around the changed cells, within the section.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// The same among all the cells of its LOD.
    [[nodiscard]] Box box() const { return moved(bounds_, key_.corner()); }

    [[nodiscard]] bool is_listed() const { return !cells_.empty(); }
    [[nodiscard]] const std::vector<CellDelta>& cells() const { return cells_; }
    /// These two only if it is not listed.
    [[nodiscard]] const Section& before() const { return before_; }
    [[nodiscard]] const Section& after() const { return after_; }

    /// In the order of their indices.
    void for_each_cell(absl::FunctionRef<void(CellDelta)> visit) const;
    /// Visits every id before and after, and perhaps others that the section holds.
    void for_each_id(absl::FunctionRef<void(BlockId)> visit) const;
    [[nodiscard]] std::optional<CellDelta> find(BlockPos cell) const;
    /// Adds a later change. A cell that it has already keeps its `before`.
    void append(CellDelta cell);

    [[nodiscard]] std::size_t bytes() const;

private:
    SectionKey key_;
    Box bounds_;
    std::vector<CellDelta> cells_;
    Section before_, after_;
};

/// A section's new version, with how it differs from the old.
struct SectionWrite {
    SectionDelta delta;
    PatchedSection section;
};

struct EntityChanges;

/// What is behind a ChangeSet.
struct Commit {
    std::uint64_t revision = 0;
    Cause cause = Cause::edit;
    std::uint32_t editor = 0;
    std::vector<SectionDelta> sections = {};  ///< At LOD 0, in the order of their keys.
    std::vector<SectionDelta> coarser = {};   ///< At every other LOD, and in their lamps.
    std::vector<DataChange> data = {};
    std::vector<NodeKey> raised = {};  ///< Nodes that now have edits higher up than before.
    std::shared_ptr<const EntityChanges> entities = {};  ///< Null if none changed.
    std::size_t entity_bytes = 0;
    /// The records of block bodies that it wrote, by key. Their entities are among the above.
    std::vector<std::pair<std::string, std::optional<std::string>>> grids = {};

    /// One box if it is compact, and otherwise one for each section.
    [[nodiscard]] std::vector<Box> boxes() const;
    [[nodiscard]] const SectionDelta* find(SectionKey key) const;
    [[nodiscard]] std::size_t bytes() const;
};

std::size_t bytes_of(const DataChange& change);

}  // namespace talus
