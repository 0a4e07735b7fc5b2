// Block bodies in a frame: culling their sections, and the light that they take and give.
#pragma once

#include "bodies/body_meshes.hpp"
#include "frame/frame.hpp"
#include "scene/light_probes.hpp"

namespace talus {

/// A body's part in a shadow pass. `frame` keeps its meshes alive.
[[nodiscard]] BodyDraw body_as_caster(const PlacedBody& body, Vec3d to_light, Frame& frame);

class BodyScene {
public:
    /// Adds the bodies in view, nearest first. With no aspect, only distance culls them.
    void add_bodies(const SceneSource& source, const Camera& camera, std::optional<double> aspect,
                    LightProbes& probes, Frame& frame);
    /// Adds the shade and the lamps of those bodies to the light of what is aboard them.
    void light_props(const SceneSource& source, std::span<PropDraw> props);

private:
    struct LitSection {
        SectionLight light;
        bool is_used = true;
    };

    [[nodiscard]] Light light_aboard(const SceneSource& source, Vec3d point, Light land);

    std::vector<const PlacedBody*> visible_;
    /// By the version of the body's mesh.
    absl::flat_hash_map<std::pair<std::uint64_t, SectionKey>, LitSection> sections_;
    std::unique_ptr<LightGrid> scratch_;
};

}  // namespace talus
