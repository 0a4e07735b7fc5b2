#include "world/streamer.hpp"

namespace talus {
namespace {

/// Enough to keep a worker busy through a slow frame. It also bounds the bytes in flight.
constexpr std::size_t most_jobs_per_thread = 256;
constexpr std::size_t fewest_jobs_per_thread = 32;

}  // namespace

Status Streamer::update(std::span<const Camera> viewers) {
    // With no workers, each update spends a little time on jobs.
    if (pool_.workers() == 0) help_for(std::chrono::milliseconds(4));
    plan(viewers);
    return terrain_.take_land_status();
}

Status Streamer::settle(std::span<const Camera> viewers, ProgressFn advance) {
    view_.plan_again();
    std::size_t largest_backlog = 1;
    for (plan(viewers); !is_complete(); plan(viewers)) {
        largest_backlog = std::max(largest_backlog, backlog());
        const double left = static_cast<double>(backlog()) / static_cast<double>(largest_backlog);
        if (Status going = advance(1 - left); !going) return going;
        help_for(std::chrono::milliseconds(20));
        pool_.wait();
    }
    return terrain_.take_land_status();
}

Status Streamer::load_interests(ProgressFn advance) {
    for (plan_interests(); interests_.backlog() > 0; plan_interests()) {
        if (Status going = advance(0); !going) return going;
        view_.plan_again();
        help_for(std::chrono::milliseconds(20));
        pool_.wait();
        pool_.deliver();
    }
    return terrain_.take_land_status();
}

void Streamer::plan_interests() {
    const std::size_t most = most_jobs_per_thread * threads();
    const std::size_t room = most - std::min(most, pool_.waiting_in(JobPool::queued));
    pool_.submit(interests_.plan(room), JobPool::queued);
}

void Streamer::help_for(std::chrono::microseconds time) {
    const auto deadline = std::chrono::steady_clock::now() + time;
    while (pool_.help() && std::chrono::steady_clock::now() < deadline) {
    }
}

void Streamer::plan(std::span<const Camera> viewers) {
    view_.follow_changes();
    const bool moved = view_.set_viewers(viewers);
    if (moved || !view_.is_up_to_date() || pool_.load().finished > 0) {
        view_.plan_again();  // which stands if a job threw
        const bool had_jobs_to_spare = pool_.waiting_in(JobPool::planned) > 0;
        pool_.withdraw();
        const std::size_t done = pool_.deliver();
        plan_interests();
        // In fast frames, most of a full list would be made only to be withdrawn.
        const std::size_t enough =
            had_jobs_to_spare ? fewest_jobs_per_thread * threads() + 4 * done : SIZE_MAX;
        pool_.submit(view_.plan(std::min(enough, most_jobs_per_thread * threads())));
    } else {
        plan_interests();
    }
    terrain_.release_unpinned();
}

void Streamer::pause() {
    view_.plan_again();
    pool_.withdraw(JobPool::planned);
    pool_.withdraw(JobPool::queued);
    do {
        pool_.wait();
    } while (pool_.deliver() > 0);
}

}  // namespace talus
