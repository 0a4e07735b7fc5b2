#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "core/waiting_thread.hpp"
#include "store/save_batch.hpp"

namespace talus {

/// Writes batches on a thread of its own, within half a second. What cannot be written is kept, and
/// tried again.
class Saver {
public:
    /// `write` is called on one thread at a time.
    explicit Saver(std::function<Status(const SaveBatch&)> write);
    Saver(const Saver&) = delete;
    Saver& operator=(const Saver&) = delete;
    ~Saver() = default;

    /// Never waits for the disk. `revision` never falls from call to call.
    void add(SaveBatch batch, std::uint64_t revision);
    /// Returns once everything added is on disk, or an attempt at that has failed. With nothing to
    /// write it still asks the store, whose file may have gone.
    [[nodiscard]] Status flush();

    /// Of the last attempt.
    [[nodiscard]] Status status() const;
    [[nodiscard]] std::uint64_t saved_revision() const;
    /// Shows `look` each batch that may not be in the store yet, the older first.
    void visit_pending(const std::function<void(const SaveBatch&)>& look) const;

private:
    void work(const std::stop_token& stop);
    void attempt(std::unique_lock<std::mutex>& lock);

    std::function<Status(const SaveBatch&)> write_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    SaveBatch waiting_, in_flight_;
    bool writing_ = false;
    std::uint64_t added_revision_ = 0, saved_revision_ = 0;
    Status status_;
    WaitingThread thread_;  // last, so that it stops before the rest goes
};

}  // namespace talus
