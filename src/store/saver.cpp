#include "store/saver.hpp"

#include <utility>

#include "core/error.hpp"

namespace talus {

Saver::Saver(std::function<Status(const SaveBatch&)> write)
    : write_(std::move(write)),
      thread_(mutex_, changed_, [this](const std::stop_token& stop) { work(stop); }) {}

void Saver::add(SaveBatch batch, std::uint64_t revision) {
    const std::scoped_lock lock(mutex_);
    waiting_.add_newer(std::move(batch));
    added_revision_ = revision;
    changed_.notify_all();
}

void Saver::attempt(std::unique_lock<std::mutex>& lock) {
    changed_.wait(lock, [&] { return !writing_; });
    in_flight_ = std::exchange(waiting_, {});
    const std::uint64_t revision = added_revision_;
    writing_ = true;
    lock.unlock();
    Status written;
    try {
        written = write_(in_flight_);
    } catch (const std::bad_alloc&) {
        written = fail(ErrorCode::too_large, "cannot save the world: out of memory");
    }
    lock.lock();
    SaveBatch batch = std::exchange(in_flight_, {});
    status_ = written;
    if (written) {
        saved_revision_ = revision;
        lock.unlock();
        batch = {};  // freed without the lock, so that the frame does not wait for it
        lock.lock();
    } else {
        batch.add_newer(std::move(waiting_));
        waiting_ = std::move(batch);
    }
    writing_ = false;
    changed_.notify_all();
}

void Saver::work(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds gathering_time(400);
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return !waiting_.empty() || stop.stop_requested(); });
        if (changed_.wait_for(lock, gathering_time, [&] { return stop.stop_requested(); })) return;
        if (!waiting_.empty()) attempt(lock);
    }
}

Status Saver::flush() {
    std::unique_lock lock(mutex_);
    attempt(lock);
    return status_;
}

Status Saver::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

std::uint64_t Saver::saved_revision() const {
    const std::scoped_lock lock(mutex_);
    return saved_revision_;
}

void Saver::visit_pending(const std::function<void(const SaveBatch&)>& look) const {
    const std::scoped_lock lock(mutex_);
    look(in_flight_);
    look(waiting_);
}

}  // namespace talus
