#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>

#include "mesh/section_mesh.hpp"
#include "render/gl.hpp"
#include "render/range_allocator.hpp"

namespace talus {

/// One GPU buffer for every mesh. A mesh is uploaded when first drawn, and its range is reused once
/// the world has dropped it. Uploads are ordered by OpenGL, so reuse needs no fence.
class MeshPool {
public:
    struct Allocation {
        std::uint32_t first_quad, first_shade;
    };

    /// The pool grows towards the budget as needed. If the GPU has no room at all, its capacity is
    /// 0.
    explicit MeshPool(std::size_t budget);

    /// `world_version` says when to look for dropped meshes.
    void begin_frame(std::uint64_t world_version);
    /// Uploads a mesh unless it is resident. Fails if it cannot fit beside this frame's meshes.
    std::optional<Allocation> place(const std::shared_ptr<const SectionMesh>& mesh);
    /// Puts the translucent faces of a placed mesh in order from far to near. `eye` is in its
    /// cells.
    void sort_translucent(const SectionMesh& mesh, BlockPos eye);
    void bind() const;
    /// Reports, once, that the GPU had no room for the pool to grow.
    [[nodiscard]] Status take_failure() { return std::exchange(failure_, {}); }

    [[nodiscard]] const RangeAllocator& ranges() const { return ranges_; }
    /// The budget is lowered if the GPU runs out of memory first.
    [[nodiscard]] std::size_t budget() const { return budget_; }
    [[nodiscard]] std::size_t meshes() const { return entries_.size(); }

private:
    void upload(std::size_t offset, std::span<const std::byte> bytes) const;

    struct Entry {
        std::weak_ptr<const SectionMesh> mesh;  // which also keeps its address from being reused
        std::size_t offset, size;
        std::uint64_t last_frame;
        std::optional<BlockPos> sorted_for = {};
    };

    bool grow();
    std::optional<std::size_t> find_room(std::size_t size);
    template <class Predicate>
    void release_if(Predicate predicate);

    std::size_t budget_;
    Status failure_;
    gl::Buffer buffer_, staging_ = gl::make_buffer();
    gl::Texture quads_, shades_;
    RangeAllocator ranges_;
    absl::flat_hash_map<const SectionMesh*, Entry> entries_;
    std::uint64_t frame_ = 0, full_in_frame_ = 0, world_version_ = 0;
};

}  // namespace talus
