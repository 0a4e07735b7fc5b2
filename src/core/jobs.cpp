#include "core/jobs.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <utility>

namespace talus {

JobPool::JobPool(int workers) {
    workers_.reserve(static_cast<std::size_t>(workers));
    for (int i = 0; i < workers; ++i) {
        workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

JobPool::~JobPool() {
    for (std::jthread& worker : workers_) worker.request_stop();
}

void JobPool::run_next(std::unique_lock<std::mutex>& lock) {
    Finished done{std::move(waiting_.front()), nullptr};
    waiting_.pop_front();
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
    while (work_arrived_.wait(lock, stop, [&] { return !waiting_.empty(); }) &&
           !stop.stop_requested()) {
        run_next(lock);
    }
}

void JobPool::submit(std::vector<std::unique_ptr<Job>> jobs) {
    if (jobs.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        for (auto& job : jobs) waiting_.push_back(std::move(job));
    }
    work_arrived_.notify_all();
}

void JobPool::withdraw() {
    std::unique_lock lock(mutex_);
    const auto withdrawn = std::exchange(waiting_, {});
    lock.unlock();
    for (const auto& job : withdrawn) job->abandon();
}

bool JobPool::help() {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return false;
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
    return {waiting_.size(), running_, finished_.size()};
}

}  // namespace talus
