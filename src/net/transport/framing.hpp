// Messages as frames in one stream, so that a long one never holds up an urgent one.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <talus/types.hpp>

namespace talus::net {

/// In order of priority. Messages keep their order within a lane.
enum class Lane : std::uint8_t { control, game, world };
inline constexpr std::size_t lane_count = 3;
/// The bytes of the longest message in each lane.
using LaneLimits = std::array<std::size_t, lane_count>;

inline constexpr std::size_t max_frame_bytes = 4'096;
/// A frame of no lane, which only shows that its sender is still there.
inline constexpr std::string_view keep_alive_frame{"\0\xc0", 2};

class FrameWriter {
public:
    void push(Lane lane, std::string message);
    /// Frames for one write, the most urgent first: up to 12 KiB and a frame, of which the world's
    /// lane has only a frame's worth.
    [[nodiscard]] std::string take();
    [[nodiscard]] std::size_t unsent(Lane lane) const { return queue_of(lane).bytes; }
    [[nodiscard]] std::size_t unsent() const;
    void clear(Lane lane) { queues_[static_cast<std::size_t>(lane)] = {}; }

private:
    struct Queue {
        std::deque<std::string> messages;
        std::size_t taken = 0;  ///< Of the first message.
        std::size_t bytes = 0;
    };
    [[nodiscard]] const Queue& queue_of(Lane lane) const {
        return queues_[static_cast<std::size_t>(lane)];
    }
    std::array<Queue, lane_count> queues_;
};

class FrameReader {
public:
    using Deliver = absl::FunctionRef<void(Lane, std::string)>;
    /// Takes any part of the stream, and returns how many frames it completed. Fails as soon as a
    /// header is malformed, or announces a message that is too long.
    [[nodiscard]] Result<int> feed(std::string_view bytes, const LaneLimits& limits,
                                   Deliver deliver);

private:
    std::string unread_;
    std::array<std::string, lane_count> partial_;
};

}  // namespace talus::net
