#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "render/gl.hpp"

namespace talus {

/// Times the passes of a frame.
class PassTimer {
public:
    struct Lap {
        std::string_view name;
        double ms;
    };

    /// Waiting for the GPU after each step gives its true cost on any driver, but slows the frame.
    bool waits_for_gpu = false;
    /// Timer queries never wait, and answer a few frames late.
    bool asks_gpu = false;
    bool governs = false;  ///< The same, for the scale governor rather than the debug UI.

    void start();
    void lap(std::string_view name);

    /// The passes' times on this thread, in the last frame.
    [[nodiscard]] const std::vector<Lap>& laps() const { return laps_; }
    /// The passes' times on the GPU, in the latest frame whose queries are ready.
    [[nodiscard]] const std::vector<Lap>& gpu_laps() const { return gpu_laps_; }

    /// The sum of those, once for each frame that has been measured.
    [[nodiscard]] std::optional<double> take_gpu_ms() {
        return std::exchange(gpu_ms_, std::nullopt);
    }

private:
    std::optional<double> gpu_ms_;
    [[nodiscard]] std::chrono::steady_clock::time_point now() const;
    void stamp(std::string_view name);
    void collect_stamps();

    std::vector<Lap> laps_, gpu_laps_;
    std::chrono::steady_clock::time_point last_;
    std::vector<gl::Query> queries_;
    std::vector<std::string_view> stamps_;  ///< Of the one frame that is waiting for answers.
    bool is_stamping_ = false;
};

}  // namespace talus
