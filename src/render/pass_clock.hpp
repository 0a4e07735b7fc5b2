#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "render/gl.hpp"

namespace talus {

/// Times the steps of a frame.
class PassClock {
public:
    struct Lap {
        std::string_view name;
        double ms;
    };

    /// Waiting for the GPU after each step gives its true cost on any driver, but slows the frame.
    bool waits_for_gpu = false;

    void start() {
        laps_.clear();
        last_ = now();
    }
    void lap(std::string_view name) {
        const auto time = now();
        laps_.push_back({name, std::chrono::duration<double, std::milli>(time - last_).count()});
        last_ = time;
    }
    [[nodiscard]] const std::vector<Lap>& laps() const { return laps_; }

private:
    [[nodiscard]] std::chrono::steady_clock::time_point now() const {
        if (waits_for_gpu) glFinish();
        return std::chrono::steady_clock::now();
    }

    std::vector<Lap> laps_;
    std::chrono::steady_clock::time_point last_;
};

}  // namespace talus
