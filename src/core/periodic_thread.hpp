#pragma once

#include <chrono>

#include "core/waiting_thread.hpp"

namespace talus {

/// Rests and takes a step, again and again, until a step returns false or the thread is destroyed.
class PeriodicThread {
public:
    /// `step` takes a `std::stop_token`, by which a long one can end early.
    template <class Step>
    PeriodicThread(std::chrono::milliseconds rest, Step step)
        : thread_(mutex_, stopped_,
                  [this, rest, step = std::move(step)](const std::stop_token& stop) mutable {
                      while (rests_for(rest, stop) && step(stop)) {
                      }
                  }) {}

private:
    bool rests_for(std::chrono::milliseconds rest, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        return !stopped_.wait_for(lock, rest, [&] { return stop.stop_requested(); });
    }

    std::mutex mutex_;
    std::condition_variable stopped_;
    WaitingThread thread_;
};

}  // namespace talus
