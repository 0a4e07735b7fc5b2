#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace talus {

/// A `std::jthread` that waits on a condition variable, which is notified when it is asked to stop.
/// `std::condition_variable_any` would do that through a stop callback, but with GCC 12.2 on
/// Windows the removal of one can miss its wake-up, and hang.
class WaitingThread {
public:
    /// `work` takes a `std::stop_token`, and looks at it in the predicate of each wait.
    template <class Work>
    WaitingThread(std::mutex& mutex, std::condition_variable& condition, Work work)
        : mutex_(mutex), condition_(condition), thread_(std::move(work)) {}
    WaitingThread(const WaitingThread&) = delete;
    WaitingThread& operator=(const WaitingThread&) = delete;
    ~WaitingThread() { request_stop(); }

    void request_stop() {
        const std::scoped_lock lock(mutex_);
        thread_.request_stop();
        condition_.notify_all();
    }

private:
    std::mutex& mutex_;
    std::condition_variable& condition_;
    std::jthread thread_;
};

}  // namespace talus
