#pragma once

#include <vector>

#include "blocks/brick.hpp"
#include "core/coords.hpp"

namespace talus {

/// A dense box of blocks from which a Stamp is made. Its foot, the origin, rests on the ground.
class Sketch {
public:
    static constexpr int max_side = 256;
    static constexpr int max_volume = 1 << 21;

    /// Whether a sketch may be so large.
    static bool fits(const Box& box) {
        const BlockPos size = box.max - box.min;
        return std::max({size.x, size.y, size.z}) <= max_side &&
               size.x * size.y * size.z <= max_volume;
    }

    /// All of it starts as `untouched_id`, which leaves the land as it is.
    explicit Sketch(const Box& box)
        : box_(box),
          size_(box.max - box.min),
          cells_(static_cast<std::size_t>(size_.x) * size_.y * size_.z, untouched_id) {}

    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] BlockId get(BlockPos at) const {
        return box_.contains(at) ? cells_[index(at)] : untouched_id;
    }
    /// What lies outside the box is passed over.
    void set(BlockPos at, BlockId id) {
        if (box_.contains(at)) cells_[index(at)] = id;
    }
    void set_if_empty(BlockPos at, BlockId id) {
        if (get(at) == untouched_id) set(at, id);
    }

private:
    [[nodiscard]] int index(BlockPos at) const {
        const BlockPos own = at - box_.min;
        return own.x + size_.x * (own.z + size_.z * own.y);
    }

    Box box_;
    BlockPos size_;
    std::vector<BlockId> cells_;
};

/// The box of a model that stands on its foot, in the middle of its lowest layer.
constexpr Box centred_on_foot(BlockPos size) {
    const BlockPos corner{-size.x / 2, 0, -size.z / 2};
    return {corner, corner + size};
}

}  // namespace talus
