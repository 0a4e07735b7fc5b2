#pragma once

#include <deque>
#include <memory>

#include "edit/commit.hpp"

namespace talus {

/// Commits that some reader has yet to see. It is bounded: past the budget the oldest go unread.
class Journal {
public:
    /// The revision that a reader saw last. The journal waits for it while it is alive.
    using Cursor = std::shared_ptr<std::uint64_t>;

    explicit Journal(std::size_t budget) : budget_(budget) {}

    [[nodiscard]] Cursor new_cursor();
    /// Gives it the next revision.
    const Commit& append(Commit commit);
    /// Null at the present.
    [[nodiscard]] std::shared_ptr<const Commit> next(const Cursor& cursor) const;
    /// Whether commits were dropped before this reader saw them.
    [[nodiscard]] bool is_overrun(const Cursor& cursor) const {
        return *cursor + entries_.size() < revision_;
    }

    [[nodiscard]] bool is_over_budget() const { return bytes_ > budget_; }
    /// Drops what every reader has seen, and then all but the newest that the budget has no room
    /// for.
    void trim();

    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// Visits each commit that is still in memory, here or in the hands of a reader.
    void for_each_alive(absl::FunctionRef<void(const Commit&)> visit) const;

private:
    struct Entry {
        std::shared_ptr<const Commit> commit;
        std::size_t bytes;
    };

    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::uint64_t revision_ = 0;
    std::deque<Entry> entries_;
    std::vector<std::weak_ptr<std::uint64_t>> cursors_;
    std::vector<std::weak_ptr<const Commit>> lent_;  ///< Dropped here, but held by a reader.
    std::size_t lent_at_last_sweep_ = 0;
};

}  // namespace talus
