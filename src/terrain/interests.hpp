#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include "terrain/terrain.hpp"

namespace talus {

/// Places that are kept resident at full detail. Planning is incremental: only an interest that has
/// gone a few blocks is looked at, and only columns that are missing.
class Interests {
public:
    using Id = std::uint64_t;

    explicit Interests(Terrain& terrain) : terrain_(terrain) {}

    /// An upright cylinder, which reaches `half_height` up and down.
    [[nodiscard]] Id add(Vec3d position, double radius, double half_height);
    void move(Id id, Vec3d position);
    void remove(Id id);
    [[nodiscard]] bool is_loaded(Id id) const;

    /// Pins what has come into reach, unpins what has been left behind, and returns up to `limit`
    /// jobs for what is missing.
    [[nodiscard]] std::vector<std::unique_ptr<Job>> plan(std::size_t limit);
    /// As of the last plan, the columns that are missing, and since then the interests that moved.
    [[nodiscard]] std::size_t backlog() const { return missing_.size() + moved_.size(); }

private:
    struct Area {
        Vec3d centre;  ///< It lags behind the position by up to `slack`.
        double radius, half_height;
        bool has_moved = true;
        Range sections = {};
        absl::flat_hash_map<NodeKey, ColumnSlot*> columns = {};
    };
    struct Claim {
        Id id;
        Range sections;
    };

    void replan(Id id, Area& area);
    /// Says which sections of a column one interest needs: none if they are empty.
    void claim(Id id, ColumnSlot& slot, Range sections);

    Terrain& terrain_;
    Id last_id_ = 0;
    absl::flat_hash_map<Id, Area> areas_;
    absl::flat_hash_map<NodeKey, absl::InlinedVector<Claim, 1>> claims_;
    std::vector<Id> moved_;
    std::vector<NodeKey> missing_;  ///< In the order wanted.
};

}  // namespace talus
