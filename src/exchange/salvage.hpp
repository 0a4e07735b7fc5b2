#pragma once

#include <filesystem>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct CheckReport {
    std::vector<std::string> problems;  ///< Empty if the file is sound.
    std::size_t sound_sections = 0;     ///< At full detail.
    std::size_t sound_props = 0;
    std::size_t sound_entities = 0;  ///< Other than props.
    std::vector<std::string> notices = {};
};

/// Reads the whole of a world file and never changes it. If `salvage_to` is not empty, everything
/// that is sound goes into a new world there, whose distant views are made afresh.
Result<CheckReport> check_world(const std::filesystem::path& file,
                                const std::filesystem::path& salvage_to = {});

}  // namespace talus
