#include "server/backups.hpp"

#include <absl/time/time.h>

#include <set>
#include <talus/files.hpp>

namespace server {
namespace {

namespace fs = std::filesystem;
constexpr const char* backup_stamp = "-%Y%m%d-%H%M%S.talus";

}  // namespace

std::vector<std::int64_t> surplus_backups(std::vector<std::int64_t> times, int kept,
                                          std::int64_t now) {
    constexpr std::int64_t day = 86'400, week = 7 * day;
    std::ranges::sort(times);
    std::set<std::int64_t> days, weeks;
    std::vector<std::int64_t> surplus;
    for (std::ptrdiff_t i = 0; i < std::ssize(times) - kept; ++i) {
        const bool opens_day = days.insert(times[i] / day).second && now - times[i] < 7 * day;
        const bool opens_week = weeks.insert(times[i] / week).second && now - times[i] < 8 * week;
        if (!opens_day && !opens_week) surplus.push_back(times[i]);
    }
    return surplus;
}

Backups::Backups(const Config& config) : config_(config) {
    name_ = talus::display_name(config.world);
    name_ = talus::is_database_address(config.world) ? name_.substr(name_.rfind('#') + 1)
                                                     : talus::display_name(config.world.stem());
    std::ranges::replace_if(name_, [](char c) { return c == '/' || c == '\\'; }, '_');
    for (const std::int64_t time : existing()) last_ = std::max(last_, time);
}

fs::path Backups::file_at(std::int64_t time) const {
    const std::string file =
        name_ + absl::FormatTime(backup_stamp, absl::FromUnixSeconds(time), absl::UTCTimeZone());
    return config_.backup_folder / std::u8string(file.begin(), file.end());
}

std::vector<std::int64_t> Backups::existing() const {
    std::vector<std::int64_t> times;
    std::error_code unknown;
    for (fs::directory_iterator file(config_.backup_folder, unknown), end; file != end;
         file.increment(unknown)) {
        const std::string name = talus::display_name(file->path().filename());
        constexpr std::size_t stamp_length = 22;
        std::string stamp = name.substr(std::min(name_.size(), name.size()));
        if (stamp.size() != stamp_length) continue;
        // With nothing between them, the year would take every digit.
        for (const std::size_t at : {14, 12, 7, 5}) stamp.insert(at, " ");
        absl::Time time;
        if (absl::ParseTime("-%Y %m %d-%H %M %S.talus", stamp, &time, nullptr) &&
            file_at(absl::ToUnixSeconds(time)) == file->path())
            times.push_back(absl::ToUnixSeconds(time));
    }
    return times;
}

talus::Result<fs::path> Backups::back_up(std::int64_t time) const {
    std::error_code unknown;
    fs::create_directories(config_.backup_folder, unknown);
    // Old ones go only once there is a new one.
    return talus::backup_world(config_.world, file_at(time)).map([&](const auto& /*notices*/) {
        for (const std::int64_t old : surplus_backups(existing(), config_.backups_kept, time))
            std::ignore = talus::remove_world(file_at(old));
        return file_at(time);
    });
}

std::optional<talus::Result<fs::path>> Backups::poll() {
    if (running_.valid()) {
        if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return std::nullopt;
        return running_.get();
    }
    const std::int64_t now = std::time(nullptr);
    if (!config_.backup_folder.empty() &&
        std::abs(static_cast<double>(now - last_)) >= 60 * config_.backup_minutes)
        running_ = std::async(std::launch::async, &Backups::back_up, this, last_ = now);
    return std::nullopt;
}

}  // namespace server
