#pragma once

#include "render/programs.hpp"
#include "render/prop_batches.hpp"
#include "render/terrain_batches.hpp"
#include "scene/cascades.hpp"

namespace talus {

/// The cascades on the GPU, as the layers of one depth texture.
class ShadowMaps {
public:
    /// Makes room for the maps, and decides which to draw in this frame.
    [[nodiscard]] Status plan(const Quadtree& tree, const ShadowParameters& parameters, bool exact);
    /// With the frame's uniforms and materials bound. It leaves another frame buffer bound.
    void draw(Vec3d eye, MeshPool& pool, PropBatches& props, Programs& programs);
    void bind() const;
    void release();

    [[nodiscard]] const Cascades& cascades() const { return cascades_; }
    [[nodiscard]] GLuint texture() const { return maps_; }
    [[nodiscard]] int redrawn() const {
        return redraws_ != nullptr ? static_cast<int>(redraws_->size()) : 0;
    }
    [[nodiscard]] std::size_t bytes() const {
        return std::size_t{2} * Cascades::max_count * size_ * size_;
    }

private:
    Cascades cascades_;
    const std::vector<Cascades::Redraw>* redraws_ = nullptr;
    TerrainBatches batches_;
    gl::Texture maps_;
    gl::Sampler comparer_;
    gl::Framebuffer framebuffer_;
    int size_ = 0;
};

}  // namespace talus
