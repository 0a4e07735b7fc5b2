#pragma once

#include <chrono>

#include "options.hpp"

namespace cli {

/// Models are told by their contents or their name; anything else is tried as a heightmap.
bool is_model(const std::filesystem::path& file);

/// What the command line asks to see.
struct Scene {
    talus::World world;
    talus::Camera camera;
    talus::Settings settings;
};

talus::Result<Scene> open_scene(const Options& options);

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }
    [[nodiscard]] double ms() const { return 1000 * seconds(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace cli
