// Real files with their right answers. They are other people's, so they live outside the project.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/file.hpp"

namespace talus {

struct Sample {
    std::filesystem::path file;
    /// By JSON pointer into the expected values, such as "/size/0".
    std::map<std::string, double> numbers;
    std::map<std::string, std::string> texts;
};

/// From TALUS_SAMPLES, or else the build's default. Empty if the folder is not there.
std::vector<Sample> samples_of_kind(const std::string& kind);

std::string sha256(ByteSpan bytes);

}  // namespace talus
