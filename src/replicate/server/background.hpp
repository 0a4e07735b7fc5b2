#pragma once

#include <functional>
#include <talus/types.hpp>

#include "core/jobs.hpp"

namespace talus {

/// The publisher's thread for reading and encoding, with its clock and its failures.
class Background {
public:
    /// With no thread, the work is done in `update`.
    explicit Background(bool has_thread) : pool_(has_thread ? 1 : 0) {}

    /// Calls `work` on any thread, and gives its result to `done` in a later `update`.
    template <class Work, class Done>
    void run(Work work, Done done) {
        std::vector<std::unique_ptr<Job>> jobs;
        jobs.push_back(std::make_unique<Task<Work, Done>>(std::move(work), std::move(done)));
        pool_.submit(std::move(jobs), JobPool::queued);
    }

    void update() {
        ++updates_;
        while (pool_.workers() == 0 && pool_.help()) {
        }
        pool_.deliver();
    }
    [[nodiscard]] std::uint64_t updates() const { return updates_; }

    void report(const Error& error) {
        if (status_) status_ = tl::unexpected(error);
    }
    /// The first failure since the last call.
    [[nodiscard]] Status take_status() { return std::exchange(status_, {}); }

private:
    template <class Work, class Done>
    class Task final : public Job {
    public:
        Task(Work work, Done done) : work_(std::move(work)), done_(std::move(done)) {}
        void run() override { result_ = work_(); }
        void deliver() override { done_(std::move(result_)); }
        void abandon() override { done_(tl::unexpected(Error{"memory has run out"})); }

    private:
        Work work_;
        Done done_;
        std::invoke_result_t<Work> result_;
    };

    std::uint64_t updates_ = 0;
    Status status_;
    JobPool pool_;
};

}  // namespace talus
