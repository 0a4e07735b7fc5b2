#pragma once

#include <condition_variable>
#include <mutex>

#include "replicate/client/mirror.hpp"

namespace talus {

/// A mirror that the link's thread writes and others read. Messages are decoded outside the lock.
class ReplicaLink {
public:
    explicit ReplicaLink(ReplicaDesc desc);
    ReplicaLink(const ReplicaLink&) = delete;
    ReplicaLink& operator=(const ReplicaLink&) = delete;
    /// Saves the cache, if it can.
    ~ReplicaLink();

    // For the link's thread.

    void connect();
    void disconnect();
    [[nodiscard]] Status receive(std::string_view message);

    /// Calls `use(mirror)` under the lock, and wakes the link if that has given it work.
    template <class Use>
    auto with(Use use) {
        const Access access(*this);
        return use(mirror_);
    }
    /// Waits until `Mirror::arrivals` is no longer `seen`. False if the time ran out first.
    [[nodiscard]] bool wait(std::uint64_t seen, Mirror::Clock::time_point deadline);

    [[nodiscard]] const ReplicaDesc& desc() const { return desc_; }

private:
    class Access {
    public:
        explicit Access(ReplicaLink& link);
        Access(const Access&) = delete;
        Access& operator=(const Access&) = delete;
        ~Access();

    private:
        ReplicaLink& link_;
        std::unique_lock<std::mutex> lock_;
        bool had_messages_;
        std::uint64_t arrivals_;
    };

    Status take_in(std::string_view message);
    Result<DecodedBatch> decode_batch(std::string_view bytes);

    ReplicaDesc desc_;
    NodeCache cache_;
    std::string partial_;  ///< The start of a batch.
    std::mutex mutex_;
    std::condition_variable arrived_;
    Mirror mirror_;
};

}  // namespace talus
