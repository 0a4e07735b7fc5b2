#pragma once

#include <memory>
#include <span>

#include "light/light_grid.hpp"
#include "mesh/cell_grid.hpp"
#include "mesh/section_mesh.hpp"

namespace talus {

/// Turns a section into quads. A face is hidden by an opaque neighbour, or by the same block.
///
/// It holds a few megabytes of scratch memory, so keep one for each thread.
class Mesher {
public:
    Mesher();
    Mesher(const Mesher&) = delete;
    Mesher& operator=(const Mesher&) = delete;
    ~Mesher();

    static Mesher& for_this_thread();

    SectionMesh mesh(const Neighbourhood& around, const BlockKinds& kinds, const LightGrid& light);

    /// The first step of `mesh`: every visible face, merged but not shaded. Valid until the next
    /// call.
    std::span<const Quad> visible_quads(const Neighbourhood& around, const BlockKinds& kinds);

private:
    struct Scratch;

    [[nodiscard]] Quad* add_plants(Quad* out) const;
    [[nodiscard]] bool has_several_translucent_blocks() const;
    [[nodiscard]] Quad* add_single_faces(int facing, Quad* out) const;
    [[nodiscard]] Quad* add_skirt(Facing facing, Quad* out);
    [[nodiscard]] std::array<std::uint32_t, tile_count> find_solid_layers() const;

    std::unique_ptr<Scratch> scratch_;
    GroupStarts starts_{};
    bool needs_sorting_ = false;
};

}  // namespace talus
