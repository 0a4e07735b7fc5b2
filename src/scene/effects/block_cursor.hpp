// Fast reads of resident blocks, for effects.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <climits>

#include "core/rounding.hpp"
#include "scene/light_probes.hpp"

namespace talus {

/// Keeps a copy of each section that was read, to learn later where collision boxes have changed.
/// Copies share their words with the world, so an unchanged section costs a comparison of pointers.
class SectionWatch {
public:
    void note(SectionKey key, const Section& section);
    /// Also forgets the sections that have not been read for `patience` seconds.
    std::vector<Box> take_changes(const SceneSource& source, double now, double patience);

private:
    struct Watched {
        Section section;
        double read_at;
    };

    absl::flat_hash_map<SectionKey, Watched> sections_;
    double now_ = 0;
};

/// Remembers the sections that it has found, so it is valid only until the world changes. Land that
/// is not resident reads as air.
class BlockCursor {
public:
    explicit BlockCursor(const SceneSource& source, SectionWatch* watch = nullptr)
        : source_(source), watch_(watch) {}

    BlockId id(BlockPos cell) {
        const BlockPos section = cell >> section_shift;
        Found& found = found_[(section.x & 7) | (section.z & 7) << 3 | (section.y & 1) << 6];
        if (found.place != section) [[unlikely]]
            found = {section, &find(section_at(cell))};
        return found.section->get(cell & section_mask);
    }
    const BlockType& type(BlockPos cell) { return source_.blocks.type(id(cell)); }
    unsigned optics(BlockPos cell) { return source_.blocks.optics()[id(cell)].flags; }
    [[nodiscard]] const SceneSource& source() const { return source_; }

    /// Nothing in a cell that light cannot enter.
    std::optional<Light> light(LightProbes& probes, BlockPos cell) {
        if ((optics(cell) & Optics::blocks) != 0) return std::nullopt;
        return probes.within_limit(source_, cell);
    }

private:
    struct Found {
        BlockPos place{INT_MIN, 0, 0};
        const Section* section = nullptr;
    };

    const Section& find(SectionKey key);

    const SceneSource& source_;
    SectionWatch* watch_;
    std::array<Found, 128> found_;
};

/// Visits the cells on a line in order, until `stops_at(cell)`. Returns whether it stopped.
template <class StopsAt>
bool walk_line(Vec3d from, Vec3d to, StopsAt stops_at) {
    BlockPos cell = cell_holding(from);
    const BlockPos last = cell_holding(to);
    const auto leaves_at = [](int at, int goal, double start, double end) {
        return at == goal ? 2.0 : (at + int{goal > at} - start) / (end - start);
    };
    while (!stops_at(cell)) {
        if (cell == last) return false;
        const double x = leaves_at(cell.x, last.x, from.x, to.x);
        const double y = leaves_at(cell.y, last.y, from.y, to.y);
        const double z = leaves_at(cell.z, last.z, from.z, to.z);
        if (x <= y && x <= z) {
            cell.x += last.x > cell.x ? 1 : -1;
        } else if (y <= z) {
            cell.y += last.y > cell.y ? 1 : -1;
        } else {
            cell.z += last.z > cell.z ? 1 : -1;
        }
    }
    return true;
}

}  // namespace talus
