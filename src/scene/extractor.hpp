#pragma once

#include "animation/poser.hpp"
#include "scene/body_scene.hpp"
#include "scene/cascades.hpp"
#include "scene/cover_map.hpp"
#include "scene/light_probes.hpp"
#include "scene/lod_fades.hpp"

namespace talus {

struct FrameRequest {
    Camera camera;
    std::optional<Camera> culling_camera = {};  ///< For debugging: culls from here instead.
    CullOptions culling = {};
    std::optional<ShadowParameters> shadows = {};
    /// Brings every shadow map and every prop's light up to date, however long that takes.
    bool exact = false;
    bool outlines_nodes = false;
    double seconds = 0;  ///< Of real time, for fades.
    bool fades_lods = false, has_side_light = false, has_roofs = false;
};

/// Turns a world into Frames, for one renderer. It holds what lasts between frames: which shadow
/// maps are current, and the light of props.
class FrameExtractor {
public:
    [[nodiscard]] Frame extract(const SceneSource& source, const FrameRequest& request);
    /// Call this when a frame was not drawn, so that the next one lists every shadow pass.
    void forget_shadows() { cascades_.forget(); }

    /// Only its counters outlive a change to the world.
    [[nodiscard]] const DrawList& last_cull() const { return culler_.last(); }

private:
    void add_shadows(const SceneSource& source, ShadowParameters parameters, bool exact,
                     Frame& frame);
    void add_cover(const SceneSource& source, const FrameRequest& request, Frame& frame);
    std::optional<Submersion> submersion_at(const SceneSource& source, Vec3d eye);
    /// Poses it, once in a frame however many passes draw it.
    PropDraw draw_of(const PlacedProp& prop, Light light, double seconds, Frame& frame);

    Culler culler_;
    Cascades cascades_;
    LightProbes probes_;
    Poser poser_;
    absl::flat_hash_map<const PlacedProp*, std::int32_t> poses_;  ///< Of the present frame.
    std::size_t last_pose_texels_ = 0;
    BodyScene bodies_;
    LodFades fades_;
    CoverMap roofs_{CoverMap::Kind::roofs}, overhangs_{CoverMap::Kind::overhangs};
    /// The eye's block and the terrain's version, when `is_under_sky_` was found.
    std::optional<std::pair<BlockPos, std::uint64_t>> sky_sought_at_;
    bool is_under_sky_ = true;
    float side_light_share_ = 1, valley_floor_ = 0;
    double last_seconds_ = 0;
};

}  // namespace talus
