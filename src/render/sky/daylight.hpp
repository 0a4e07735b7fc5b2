#pragma once

#include <glm/vec3.hpp>
#include <talus/render_settings.hpp>

namespace talus {

/// The colours of one moment. The lights are linear, and the sky is as displayed.
struct SkyColours {
    glm::vec3 direct, sky, ground, cloud;
    glm::vec3 zenith, horizon, glow;
};

/// The sun rises in the east at 6:00. At night the moon, which is opposite it, lights the land.
struct Daylight {
    explicit Daylight(const RenderSettings& settings);

    Vec3d to_sun, to_light;
    Vec3d pole;
    double turn;  ///< Of the sky about the pole, in radians.
    float stars;  ///< From 0 to 1.
    SkyColours colours;
};

}  // namespace talus
