// A dedicated server's settings. docs/hosting/service.md describes the file.
#pragma once

#include <filesystem>
#include <talus/net/server.hpp>

namespace server {

struct Config {
    std::filesystem::path world;
    std::vector<std::filesystem::path> packs = {};
    std::vector<std::string> dropped_packs = {};
    std::optional<int> workers = {};
    talus::ServerDesc server = {};
    talus::LogLevel log_level = talus::LogLevel::info;
    std::size_t history_bytes = std::size_t{128} << 20;
    bool standby = false;
    bool json = false;  ///< Prints the port and an invitation as JSON.

    std::filesystem::path backup_folder = {};  ///< Empty: no backups.
    double backup_minutes = 60;
    int backups_kept = 24;

    /// Lays a file over these. Any mistake fails it, with its line. Paths are from the file's
    /// folder.
    [[nodiscard]] talus::Status read(const std::filesystem::path& file);
};

/// Serves until `stop`, or until `is_interrupted`.
[[nodiscard]] talus::Status serve(const Config& config,
                                  const std::function<bool()>& is_interrupted);

}  // namespace server
