#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <span>
#include <vector>

#include "core/coords.hpp"

namespace talus {

/// The broad phase for bodies that stop each other: a spatial hash of their boxes, seen from above.
class BodyGrid {
public:
    void clear();
    /// Adds a body, or moves it.
    void put(std::uint64_t id, const Bounds& box);
    /// The boxes that overlap a region, but for one body's. They are good until the next call.
    [[nodiscard]] std::span<const Bounds> others_in(const Bounds& region, std::uint64_t own_id);

private:
    struct Entry {
        std::uint64_t id;
        Bounds box;
        std::uint64_t last_query = 0;
    };

    std::vector<Entry> entries_;
    absl::flat_hash_map<std::uint64_t, std::uint32_t> numbers_;
    /// A cell goes on listing a body that has left it.
    absl::flat_hash_map<std::pair<int, int>, absl::InlinedVector<std::uint32_t, 4>> cells_;
    std::vector<Bounds> found_;
    std::uint64_t queries_ = 0;
};

}  // namespace talus
