#include "core/jobs.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <utility>

namespace talus {

JobPool::JobPool(int workers) {
    for (int i = 0; i < workers; ++i) {
        workers_.emplace_back(mutex_, work_arrived_,
                              [this](const std::stop_token& stop) { work(stop); });
    }
}

JobPool::~JobPool() {
    for (WaitingThread& worker : workers_) worker.request_stop();
}

void JobPool::run_next(std::unique_lock<std::mutex>& lock) {
    if (!lanes_[1 - last_lane_].empty()) last_lane_ = 1 - last_lane_;
    Finished done{std::move(lanes_[last_lane_].front()), nullptr};
    lanes_[last_lane_].pop_front();
    ++running_;
    lock.unlock();
    try {
        done.job->run();
    } catch (...) {
        done.failure = std::current_exception();
    }
    lock.lock();
    --running_;
    finished_.push_back(std::move(done));
    job_finished_.notify_all();
}

void JobPool::work(const std::stop_token& stop) {
#ifdef __linux__
    // Otherwise a worker that is woken takes the core from the frame that woke it.
    const sched_param no_priority{};
    sched_setscheduler(0, SCHED_BATCH, &no_priority);
#endif
    std::unique_lock lock(mutex_);
    while (true) {
        work_arrived_.wait(lock, [&] { return waiting() > 0 || stop.stop_requested(); });
        if (stop.stop_requested()) return;
        run_next(lock);
    }
}

void JobPool::submit(std::vector<std::unique_ptr<Job>> jobs, Lane lane) {
    if (jobs.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        for (auto& job : jobs) lanes_[lane].push_back(std::move(job));
    }
    work_arrived_.notify_all();
}

void JobPool::withdraw(Lane lane) {
    std::unique_lock lock(mutex_);
    const auto withdrawn = std::exchange(lanes_[lane], {});
    lock.unlock();
    for (const auto& job : withdrawn) job->abandon();
}

bool JobPool::help() {
    std::unique_lock lock(mutex_);
    if (waiting() == 0) return false;
    run_next(lock);
    return true;
}

void JobPool::wait() {
    std::unique_lock lock(mutex_);
    job_finished_.wait(lock, [&] { return !finished_.empty() || running_ == 0; });
}

std::size_t JobPool::deliver() {
    std::unique_lock lock(mutex_);
    const auto finished = std::exchange(finished_, {});
    lock.unlock();
    std::exception_ptr failure;
    for (const Finished& done : finished) {
        if (done.failure) {
            failure = done.failure;
            done.job->abandon();
        } else {
            done.job->deliver();
        }
    }
    if (failure) std::rethrow_exception(failure);
    return finished.size();
}

JobPool::Load JobPool::load() const {
    const std::scoped_lock lock(mutex_);
    return {waiting(), running_, finished_.size()};
}

std::size_t JobPool::waiting_in(Lane lane) const {
    const std::scoped_lock lock(mutex_);
    return lanes_[lane].size();
}

}  // namespace talus
