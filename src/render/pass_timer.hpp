#pragma once

#include <array>
#include <chrono>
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

    void start();
    void lap(std::string_view name);

    /// The passes' times on this thread, in the last frame.
    [[nodiscard]] const std::vector<Lap>& laps() const { return laps_; }
    /// The passes' times on the GPU, in the latest frame whose queries are ready.
    [[nodiscard]] const std::vector<Lap>& gpu_laps() const { return gpu_laps_; }

private:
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
