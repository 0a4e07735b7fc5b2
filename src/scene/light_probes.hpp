#pragma once

#include <absl/container/flat_hash_map.h>

#include "light/section_light.hpp"
#include "scene/scene_source.hpp"

namespace talus {

/// Samples voxel light for props and for the eye. A section's light is a pure function of nine
/// resident columns, so it is flooded here and cached until one of them changes.
class LightProbes {
public:
    /// `floods` limits the sections that props may have lit in this frame. Props that must wait
    /// keep the light that they had.
    void begin_frame(const SceneSource& source, int floods);
    /// The light at a prop's middle. Where the land is not resident, the sky is taken to be open.
    Light of_prop(const SceneSource& source, const PlacedProp& prop);
    /// The light at one cell, whatever the limit.
    Light at(const SceneSource& source, BlockPos cell);
    /// The same, but at the limit a section that has been lit before keeps its old light.
    Light within_limit(const SceneSource& source, BlockPos cell);
    [[nodiscard]] bool is_at_limit() const { return floods_left_ == 0; }
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

private:
    struct LitSection {
        SectionLight light;
        std::array<std::uint64_t, 9> columns{};  ///< The versions that it was flooded from.
        std::uint64_t epoch = 0;                 ///< When they were last found current.
        std::uint64_t asked_in = 0;  ///< The last frame that flooded it, or asked `within_limit`.
    };
    struct LitProp {
        Light light{.sky = full_light};
        std::uint64_t version = 0, epoch = 0, frame = 0;
    };

    /// Nothing if it would take a flood and none is left.
    std::optional<Light> sample(const SceneSource& source, BlockPos cell, int& floods_left);

    absl::flat_hash_map<std::pair<NodeKey, int>, LitSection> sections_;
    absl::flat_hash_map<std::uint64_t, LitProp> props_;
    std::unique_ptr<LightGrid> scratch_;
    std::uint64_t epoch_ = 0;  ///< Changes whenever any resident column may have.
    std::uint64_t frame_ = 0;
    std::size_t props_in_frame_ = 0;
    int redefinitions_ = 0, floods_left_ = 0;
};

}  // namespace talus
