#pragma once

#include <deque>

#include "replicate/wire.hpp"

namespace talus {

/// Gathers operations into batches, which a client applies whole, and cuts those into messages.
class Outbox {
public:
    enum class Packed : std::uint8_t { no, already };

    void add(std::string_view op, Packed packed = Packed::no);
    void add(wire::ServerOp op) { add(wire::server_op(std::move(op))); }
    /// Ends the batch.
    void seal();
    /// Up to `allowance` bytes of the batches that have been sealed.
    [[nodiscard]] std::vector<std::string> take(std::size_t allowance);

    /// The bytes that wait, counting the open batch as it is before compression.
    [[nodiscard]] std::size_t size() const { return sealed_bytes_ + batch_.size(); }

private:
    struct Sealed {
        std::string bytes;
        bool is_compressed;
    };

    std::string batch_;
    std::size_t packed_bytes_ = 0;  ///< Those of the batch that compression would not shrink.
    std::deque<Sealed> sealed_;
    std::size_t sealed_bytes_ = 0, taken_of_first_ = 0;
};

}  // namespace talus
