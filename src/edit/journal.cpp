#include "edit/journal.hpp"

namespace talus {

Journal::Cursor Journal::new_cursor() {
    Cursor cursor = std::make_shared<std::uint64_t>(revision_);
    cursors_.emplace_back(cursor);
    return cursor;
}

const Commit& Journal::append(Commit commit) {
    commit.revision = ++revision_;
    const std::size_t bytes = commit.bytes();
    bytes_ += bytes;
    entries_.push_back({std::make_shared<const Commit>(std::move(commit)), bytes});
    return *entries_.back().commit;
}

std::shared_ptr<const Commit> Journal::next(const Cursor& cursor) const {
    if (*cursor == revision_ || is_overrun(cursor)) return nullptr;
    return entries_[entries_.size() - (revision_ - (*cursor)++)].commit;
}

void Journal::trim() {
    if (entries_.empty()) return;
    std::uint64_t seen_by_all = revision_;
    std::erase_if(cursors_, [&](const std::weak_ptr<std::uint64_t>& weak) {
        const Cursor cursor = weak.lock();
        if (cursor && !is_overrun(cursor)) seen_by_all = std::min(seen_by_all, *cursor);
        return !cursor;
    });
    while (!entries_.empty() && (entries_.front().commit->revision <= seen_by_all ||
                                 (is_over_budget() && entries_.size() > 1))) {
        if (entries_.front().commit.use_count() > 1) lent_.emplace_back(entries_.front().commit);
        bytes_ -= entries_.front().bytes;
        entries_.pop_front();
    }
    if (lent_.size() > 2 * lent_at_last_sweep_) {
        std::erase_if(lent_, [](const auto& commit) { return commit.expired(); });
        lent_at_last_sweep_ = lent_.size();
    }
}

void Journal::for_each_alive(absl::FunctionRef<void(const Commit&)> visit) const {
    for (const Entry& entry : entries_) visit(*entry.commit);
    for (const auto& weak : lent_) {
        if (const auto commit = weak.lock()) visit(*commit);
    }
}

}  // namespace talus
