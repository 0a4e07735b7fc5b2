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
    struct Place {
        std::uint32_t first_quad, first_shade;
    };

    explicit MeshPool(std::size_t bytes);

    /// `world_version` says when to look for dropped meshes.
    void begin_frame(std::uint64_t world_version);
    /// Empty if it does not fit even beside only the meshes of this frame.
    std::optional<Place> place(const std::shared_ptr<const SectionMesh>& mesh);
    void bind(GLuint quad_unit, GLuint shade_unit) const;

    [[nodiscard]] const RangeAllocator& ranges() const { return ranges_; }
    [[nodiscard]] std::size_t meshes() const { return entries_.size(); }

private:
    struct Entry {
        std::weak_ptr<const SectionMesh> mesh;  // which also keeps its address from being reused
        std::size_t offset, size;
        std::uint64_t last_frame;
    };

    template <class Predicate>
    void release_if(Predicate predicate);

    gl::Buffer buffer_;
    gl::Texture quads_, shades_;
    RangeAllocator ranges_;
    absl::flat_hash_map<const SectionMesh*, Entry> entries_;
    std::uint64_t frame_ = 0, evicted_in_frame_ = 0, world_version_ = 0;
};

}  // namespace talus
