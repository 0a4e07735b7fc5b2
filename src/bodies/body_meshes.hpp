#pragma once

#include <span>

#include "bodies/pose.hpp"
#include "mesh/column_mesh.hpp"

namespace talus {

/// A grid as the mesher takes it and gives it back, by columns of its sections.
struct BodyMesh {
    struct Part {
        SharedColumn cells;
        std::shared_ptr<const ColumnMesh> mesh;
    };
    SharedGrid grid;
    std::map<NodeKey, Part> columns;
    int redefinitions = 0;      ///< The registry's, when it was made.
    std::uint64_t version = 0;  ///< No other mesh has had it.

    /// All that lights one of its columns: it stands alone under an open sky.
    [[nodiscard]] Surroundings around(NodeKey column, const BlockRegistry& blocks) const;
};

/// A body as it is drawn.
struct PlacedBody {
    Entity id;
    std::shared_ptr<const BodyMesh> mesh;
    Affine pose;
    Bounds bounds;  ///< In the world.
};

/// Lights and meshes the bodies that are awake, on the world's thread, so that an edit shows in the
/// next frame. A body keeps its old mesh until the whole of the new one is ready.
class BodyMeshes {
public:
    explicit BodyMeshes(const BlockRegistry& blocks) : blocks_(blocks) {}

    /// Forgets all other bodies. It meshes up to `columns` columns.
    void update(std::span<const PosedGrid> bodies, int columns);

    [[nodiscard]] const std::vector<PlacedBody>& placed() const { return placed_; }
    [[nodiscard]] bool is_complete() const { return is_complete_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Entry {
        std::shared_ptr<const BodyMesh> shown;
        std::optional<BodyMesh> next;
        std::vector<std::pair<NodeKey, Staleness>> stale;  ///< What `next` still lacks.
    };

    [[nodiscard]] bool is_current(const Entry& entry, const BlockGrid& grid) const;
    void begin(Entry& entry, const SharedGrid& grid);
    void advance(Entry& entry, int& columns) const;

    const BlockRegistry& blocks_;
    std::map<Entity, Entry> entries_;
    std::vector<PlacedBody> placed_;
    std::uint64_t versions_ = 0;
    bool is_complete_ = true;
};

}  // namespace talus
