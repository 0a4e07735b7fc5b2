// Where a walker of some size can stand, and get to in one move.
#pragma once

#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// A place is the lowest corner of the walker's cells, with y in half blocks so that slabs count.
/// Stairs and top slabs are taken as whole blocks.
class Footing {
public:
    Footing(BlockReader& reader, const BlockRegistry& blocks, const Character& walker,
            const RouteDesc& desc);

    /// Where it would come to rest from some feet.
    [[nodiscard]] BlockPos place_under(Vec3d feet);
    [[nodiscard]] BlockPos place_at(Vec3d feet) const;
    [[nodiscard]] Vec3d feet_at(BlockPos place) const;

    /// The y at which it lands after moving by one cell along x or z.
    [[nodiscard]] std::optional<int> step(BlockPos from, int dx, int dz);
    /// It has room there, and something under it.
    [[nodiscard]] bool holds(BlockPos place);
    [[nodiscard]] bool is_afloat(BlockPos place);

    /// The first failure to read. Land that could not be read is taken as air.
    [[nodiscard]] const Status& status() const { return status_; }

private:
    static constexpr int nothing = INT_MIN;
    enum class Fill : std::uint8_t { open, liquid, lower_half, whole };

    [[nodiscard]] Fill fill_of(BlockPos cell);
    /// The highest top of anything in the walker's cells between two heights.
    [[nodiscard]] int obstacle(BlockPos place, int end);
    [[nodiscard]] bool has_floor(BlockPos place) {
        return obstacle(place - BlockPos{0, 1, 0}, place.y) != nothing;
    }

    struct Cached {
        BlockPos section{INT_MIN, 0, 0};
        SharedColumn column;
        const Section* cells = nullptr;
    };
    void load(Cached& cached, BlockPos section);

    BlockReader& reader_;
    const BlockRegistry& blocks_;
    const BlockKinds& kinds_;
    int width_, height_, climb_, drop_;
    bool swims_;
    std::array<Cached, 32> cache_;
    Status status_;
};

}  // namespace talus
