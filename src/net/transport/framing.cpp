#include "net/transport/framing.hpp"

#include <utility>

#include "core/error.hpp"

namespace talus::net {
namespace {

// A header is 16 bits, little-endian: the length, whether more of the message follows, the lane.
constexpr std::size_t header_bytes = 2, length_mask = 0x1fff, continues_bit = 0x2000;
constexpr int lane_shift = 14;

}  // namespace

void FrameWriter::push(Lane lane, std::string message) {
    if (message.empty()) return;
    Queue& queue = queues_[static_cast<std::size_t>(lane)];
    queue.bytes += message.size();
    queue.messages.push_back(std::move(message));
}

std::string FrameWriter::take() {
    constexpr std::size_t enough = 12 << 10;
    std::string frames;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        Queue& queue = queues_[lane];
        const std::size_t end = static_cast<Lane>(lane) == Lane::world
                                    ? std::min(frames.size() + max_frame_bytes, enough)
                                    : enough;
        while (!queue.messages.empty() && frames.size() < end) {
            const std::string& message = queue.messages.front();
            const std::size_t length = std::min(message.size() - queue.taken, max_frame_bytes);
            const bool continues = queue.taken + length < message.size();
            const std::size_t header =
                length | (continues ? continues_bit : 0) | lane << lane_shift;
            frames += {static_cast<char>(header), static_cast<char>(header >> 8)};
            frames.append(message, queue.taken, length);
            queue.bytes -= length;
            queue.taken = continues ? queue.taken + length : 0;
            if (!continues) queue.messages.pop_front();
        }
    }
    return frames;
}

std::size_t FrameWriter::unsent() const {
    return unsent(Lane::control) + unsent(Lane::game) + unsent(Lane::world);
}

Result<int> FrameReader::feed(std::string_view bytes, const LaneLimits& limits, Deliver deliver) {
    unread_ += bytes;
    std::string_view rest = unread_;
    int frames = 0;
    for (; rest.size() >= header_bytes; ++frames) {
        if (rest.starts_with(keep_alive_frame)) {
            rest.remove_prefix(header_bytes);
            continue;
        }
        const std::size_t header = static_cast<std::uint8_t>(rest[0]) |
                                   std::size_t{static_cast<std::uint8_t>(rest[1])} << 8;
        const std::size_t lane = header >> lane_shift;
        const std::size_t length = header & length_mask;
        if (lane == lane_count || length == 0 || length > max_frame_bytes)
            return fail("it sent a malformed frame");
        std::string& message = partial_[lane];
        if (message.size() + length > limits[lane])
            return fail(ErrorCode::too_large, "it sent a message of over {} bytes", limits[lane]);
        if (rest.size() < header_bytes + length) break;
        message += rest.substr(header_bytes, length);
        rest.remove_prefix(header_bytes + length);
        if ((header & continues_bit) == 0)
            deliver(static_cast<Lane>(lane), std::exchange(message, {}));
    }
    unread_.erase(0, unread_.size() - rest.size());
    return frames;
}

}  // namespace talus::net
