// Backups on a schedule. Each is `NAME-YYYYMMDD-HHMMSS.talus`, in UTC.
#pragma once

#include <future>

#include "server/config.hpp"

namespace server {

/// Of these times, in seconds since 1970, those whose backups may go. What stays is the newest
/// `kept`, and the oldest of each of the last 7 days and of each of the last 8 weeks.
[[nodiscard]] std::vector<std::int64_t> surplus_backups(std::vector<std::int64_t> times, int kept,
                                                        std::int64_t now);

class Backups {
public:
    explicit Backups(const Config& config);

    /// Starts one in the background if it is due. Returns how one has ended, once.
    [[nodiscard]] std::optional<talus::Result<std::filesystem::path>> poll();

private:
    [[nodiscard]] std::filesystem::path file_at(std::int64_t time) const;
    [[nodiscard]] std::vector<std::int64_t> existing() const;
    [[nodiscard]] talus::Result<std::filesystem::path> back_up(std::int64_t time) const;

    const Config& config_;
    std::string name_;
    std::int64_t last_ = 0;
    std::future<talus::Result<std::filesystem::path>> running_;
};

}  // namespace server
