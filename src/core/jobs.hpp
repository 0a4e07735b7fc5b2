#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <vector>

#include "core/waiting_thread.hpp"

namespace talus {

/// `run` may be called on any thread and touches only what the job owns. Afterwards exactly one of
/// the other two is called on the thread that owns the pool, unless the pool is destroyed first.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    virtual void run() = 0;
    virtual void deliver() = 0;
    /// It was withdrawn, or `run` threw.
    virtual void abandon() = 0;
};

/// Runs the jobs of each lane in the order given, and the lanes by turns.
/// With no workers, they run only in `help`.
class JobPool {
public:
    enum Lane : std::uint8_t {
        planned,  ///< Withdrawn and planned afresh whenever the view changes.
        queued,   ///< Submitted once.
    };

    explicit JobPool(int workers);
    JobPool(const JobPool&) = delete;
    JobPool& operator=(const JobPool&) = delete;
    ~JobPool();

    void submit(std::vector<std::unique_ptr<Job>> jobs, Lane lane = planned);
    /// Abandons the jobs of a lane that have not started.
    void withdraw(Lane lane = planned);
    /// Runs the next job on this thread. False if none is waiting.
    bool help();
    /// Returns once a job is ready to deliver, or none is running.
    void wait();
    /// Delivers finished jobs and returns their number. Rethrows what a job threw.
    std::size_t deliver();

    struct Load {
        std::size_t waiting, running, finished;
    };
    [[nodiscard]] Load load() const;
    [[nodiscard]] std::size_t waiting_in(Lane lane) const;
    [[nodiscard]] int workers() const { return static_cast<int>(workers_.size()); }

private:
    struct Finished {
        std::unique_ptr<Job> job;
        std::exception_ptr failure;
    };

    [[nodiscard]] std::size_t waiting() const { return lanes_[0].size() + lanes_[1].size(); }
    void run_next(std::unique_lock<std::mutex>& lock);
    void work(const std::stop_token& stop);

    mutable std::mutex mutex_;
    std::condition_variable work_arrived_, job_finished_;
    std::array<std::deque<std::unique_ptr<Job>>, 2> lanes_;
    std::size_t last_lane_ = 0;
    std::vector<Finished> finished_;
    std::size_t running_ = 0;
    std::deque<WaitingThread> workers_;  // last, so that they stop before the rest goes
};

}  // namespace talus
