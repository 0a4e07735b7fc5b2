// What `scene` extracts from a world and `render` draws. A Frame owns or shares all that it refers
// to, so it stays valid when the world changes or is gone. Blocks are named by id.
#pragma once

#include <memory>
#include <optional>
#include <talus/block.hpp>
#include <talus/camera.hpp>
#include <vector>

#include "core/affine.hpp"
#include "formats/gltf/rig.hpp"
#include "formats/gltf/triangle_model.hpp"
#include "frame/effect_frame.hpp"
#include "mesh/column_mesh.hpp"

namespace talus {

/// No corner of the near plane may be further than this from the eye.
inline constexpr double near_plane_reach = 0.1;

inline constexpr int max_cascades = 4;

struct SectionDraw {
    const std::shared_ptr<const SectionMesh>* mesh;  ///< Within one of `Frame::meshes`.
    BlockPos corner;                                 ///< In blocks.
    int lod;
    float distance;        ///< From the eye to its nearest point.
    std::uint8_t facings;  ///< A bit for each cube facing that may be turned to the eye.
    std::uint8_t skirts;   ///< A bit for each of `skirt_facings` to draw.

    friend bool operator==(const SectionDraw&, const SectionDraw&) = default;
};

struct PropDraw {
    std::shared_ptr<const TriangleModel> model;
    Affine transform;
    Colour tint;
    Light light;
    float opacity = 1;
    /// Its first texel in `Frame::poses`. Negative if it is at rest.
    std::int32_t pose = -1;
};

/// A block body. The corners, distances and facings of its sections are in its own frame.
struct BodyDraw {
    Affine pose;                        ///< It only turns and moves.
    std::vector<SectionDraw> sections;  ///< Front to back.
    Light land_light;  ///< What the land lets reach it. Its meshes are lit as under an open sky.
};

/// The orthographic projection of one shadow map.
struct Cascade {
    Vec3d centre;
    Vec3d right, up, to_light;
    double radius = 0;  ///< Half the width and the depth of the map.
    double reach = 0;   ///< The distance from the eye that the map serves.
    int map_size = 0;

    [[nodiscard]] double texel() const { return 2 * radius / map_size; }
    /// Maps a point to -1..1 over the map. Depth rises away from the light.
    [[nodiscard]] Vec3d project(Vec3d point) const {
        const Vec3d offset = (point - centre) * (1 / radius);
        return {dot(offset, right), dot(offset, up), -dot(offset, to_light)};
    }
};

/// A shadow map that must be drawn again. The others are kept from earlier frames.
struct ShadowPass {
    int cascade;
    std::vector<SectionDraw> sections;
    std::vector<PropDraw> props;
    std::vector<BodyDraw> bodies = {};
};

/// The liquid that the eye is in.
struct Submersion {
    BlockId liquid;
    std::optional<Colour> fog;     ///< In place of the liquid's own colour.
    float murk;                    ///< Water's visibility over this liquid's.
    std::uint8_t glow, sky_light;  ///< From 0 to 15.
};

struct NodeBounds {
    Box blocks;
    int lod;
};

struct Frame {
    Camera camera;
    std::uint64_t terrain_version = 0;  ///< Changes whenever the terrain's meshes may have.
    std::vector<SectionDraw> sections;  ///< Front to back.
    std::vector<PropDraw> props;
    /// The matrix palettes and morph weights of the props here and in the shadow passes.
    std::vector<std::array<float, 4>> poses;
    std::vector<BodyDraw> bodies = {};  ///< Nearest first.
    std::optional<Submersion> submersion;

    EffectFrame effects = {};
    std::vector<PropDraw> held = {};  ///< Scaled about the eye by `held_item_scale`.

    std::vector<Cascade> cascades;  ///< Nearest first. Empty without shadows.
    std::vector<ShadowPass> shadow_passes;

    std::vector<NodeBounds> outlined_nodes;  ///< For debugging.
    int nodes = 0, frustum_tests = 0;

    /// Keeps alive the meshes of every SectionDraw above.
    std::vector<std::shared_ptr<const ColumnMesh>> meshes;
};

}  // namespace talus
