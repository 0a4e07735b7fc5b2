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
/// The spare one takes a wide cascade that is drawn over several frames.
inline constexpr int shadow_layers = max_cascades + 1;
/// Glass colours the sunlight in this many of the nearest.
inline constexpr int tinted_cascades = 2;

struct SectionDraw {
    const std::shared_ptr<const SectionMesh>* mesh;  ///< Within one of `Frame::meshes`.
    BlockPos corner;                                 ///< In blocks.
    int lod;
    float distance;        ///< From the eye to its nearest point.
    std::uint8_t facings;  ///< A bit for each cube facing that may be turned to the eye.
    std::uint8_t skirts;   ///< A bit for each of `skirt_facings` to draw.
    /// While one LOD gives way to another, each is dithered. From 1 to 127 it has come in that far,
    /// from -1 to -127 it has gone out that far, and at 0 it is whole.
    std::int8_t fade = 0;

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
    int layer = 0;  ///< Of the shadow maps.

    [[nodiscard]] double texel() const { return 2 * radius / map_size; }
    /// Maps a point to -1..1 over the map. Depth rises away from the light.
    [[nodiscard]] Vec3d project(Vec3d point) const {
        const Vec3d offset = (point - centre) * (1 / radius);
        return {dot(offset, right), dot(offset, up), -dot(offset, to_light)};
    }
};

/// A shadow map, or a part of one, that must be drawn again. The others are kept from earlier
/// frames.
struct ShadowPass {
    Cascade cascade;
    bool clears = true;  ///< It is the first part.
    std::vector<SectionDraw> sections = {};
    std::vector<PropDraw> props = {};
    std::vector<BodyDraw> bodies = {};
    bool has_glass = false;  ///< Some of the sections have translucent faces that are no liquid's.
};

/// A square of texels around the eye, which wraps: the texel of a place is its number of `spacing`s
/// modulo `side`. See scene/cover_map.hpp.
struct CoverGrid {
    static constexpr int side = 64;
    int spacing = 1;
    std::uint64_t version = 0;
    std::array<std::array<float, 4>, std::size_t{side} * side> texels{};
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

    std::shared_ptr<const CoverGrid> roofs = {};  ///< Null unless something falls from the sky.
    std::shared_ptr<const CoverGrid> side_light =
        {};                      ///< Null unless there is an overhang to light.
    float side_light_share = 0;  ///< 0 while the eye is sealed in.
    float valley_floor = 0;      ///< The height on which fog lies.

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
