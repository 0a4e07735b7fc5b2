#pragma once

#include <talus/animation.hpp>

#include "formats/gltf/rig.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

/// Evaluates poses. It keeps its scratch memory from one to the next.
class Poser {
public:
    /// The animator must have passed its check. The other calls read the last pose, whose rig must
    /// still exist.
    void pose(const Rig& rig, const Animator& animator, double now);

    /// In the model's space, with a scale of 1.
    [[nodiscard]] Transform joint(int joint) const;
    /// Appends what skinning needs: three rows for each bone, then a texel for each morph weight.
    void append_palette(std::vector<Rig::Value>& texels) const;
    /// Skins the rig's own model on the CPU.
    [[nodiscard]] TriangleModel skinned(const TriangleModel& model) const;

private:
    void blend_clips(const Animator& animator, double now);
    void turn_joint(const JointTurn& turn, double now);

    const Rig* rig_ = nullptr;
    std::vector<Rig::Value> channels_, other_;
    std::vector<Rig::Matrix> globals_;  ///< By joint + 1. The first is the model's own.
};

/// The time from which a pose no longer changes. It is infinite while a clip loops.
[[nodiscard]] double time_of_rest(const Rig& rig, const Animator& animator);

}  // namespace talus
