#pragma once

#include <condition_variable>
#include <thread>

#include "store/sqlite/world_file.hpp"

namespace talus {

/// Writes batches on a thread of its own, within half a second. What cannot be written is kept, and
/// tried again.
class Saver {
public:
    Saver(WorldFile& file, const IdMap& to_file);
    Saver(const Saver&) = delete;
    Saver& operator=(const Saver&) = delete;
    ~Saver() = default;

    /// Never waits for the disk. `revision` rises from call to call.
    void add(SaveBatch batch, std::uint64_t revision);
    /// Returns once everything added is on disk, or an attempt at that has failed.
    [[nodiscard]] Status flush();

    /// Of the last attempt.
    [[nodiscard]] Status status() const;
    [[nodiscard]] std::uint64_t saved_revision() const;

private:
    void work(const std::stop_token& stop);
    void attempt(std::unique_lock<std::mutex>& lock);

    WorldFile& file_;
    const IdMap& to_file_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    SaveBatch waiting_;
    bool writing_ = false;
    std::uint64_t added_revision_ = 0, saved_revision_ = 0;
    Status status_;
    std::jthread thread_;  // last, so that it stops before the rest goes
};

}  // namespace talus
