#pragma once

#include "frame/effect_frame.hpp"
#include "scene/effects/block_cursor.hpp"
#include "scene/frustum.hpp"

namespace talus {

/// What each kind of effect needs to add itself to a frame.
struct EffectView {
    const Camera& camera;
    Frustum frustum;
    BlockCursor blocks;
    LightProbes& probes;

    [[nodiscard]] double distance_to(Vec3d point) const { return length(point - camera.position); }
    [[nodiscard]] bool sees(Vec3d middle, double radius) const {
        const Vec3d offset = middle - camera.position, half{radius, radius, radius};
        return std::hypot(offset.x, offset.z) - radius < camera.distance &&
               frustum.test({offset - half, offset + half}, Frustum::all_sides);
    }
    /// For something blended: whether the surface of water or glass lies between it and the eye.
    EffectPass pass_at(Vec3d point) {
        constexpr double searched = 128;
        const Vec3d way = point - camera.position;
        const Vec3d end = camera.position + way * std::min(1.0, searched / (length(way) + 1e-9));
        const BlockId around_eye = blocks.type(block_at(camera.position)).form.liquid;
        const bool is_behind = walk_line(camera.position, end, [&](BlockPos cell) {
            const BlockType& type = blocks.type(cell);
            return type.form.liquid != around_eye ||
                   (type.style == BlockStyle::translucent && !type.liquid);
        });
        return is_behind ? EffectPass::before_translucent : EffectPass::after_translucent;
    }
};

}  // namespace talus
