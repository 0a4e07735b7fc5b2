#pragma once

#include "frame/frame.hpp"
#include "scene/effects/decals.hpp"
#include "scene/effects/lettering.hpp"
#include "scene/effects/moving_lights.hpp"
#include "scene/effects/particle_system.hpp"

namespace talus {

/// The effects of one view, and the front end that puts them in its frames.
class EffectScene {
public:
    /// What lasts only until the next update.
    struct Shown {
        std::vector<Crack> cracks;
        std::vector<Label> labels;
        std::vector<MovingLight> lights;
        std::vector<HeldItem> held;
    };

    void update(const SceneSource& source, double seconds);
    /// `exact` brings all light up to date, however long that takes.
    void extract(const SceneSource& source, double aspect, bool exact, Frame& frame);

    [[nodiscard]] double now() const { return now_; }
    std::uint64_t new_id() { return ++last_id_; }

    ParticleSystem particles;
    DecalSet decals;
    NameTagCache name_tags;
    Shown shown;

private:
    LightProbes probes_;
    MovingLights lights_;
    CrackPainter cracks_;
    double now_ = 0;
    std::uint64_t last_id_ = 0;
};

}  // namespace talus
