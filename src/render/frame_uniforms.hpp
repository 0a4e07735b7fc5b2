#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>
#include <talus/renderer.hpp>

namespace talus {

/// The block of the same name in `frame.glsl`, which says what each member means.
struct FrameUniforms {
    glm::mat4 clip_from_eye;
    glm::vec4 ray_centre, ray_right, ray_up;
    glm::vec4 eye_fraction;
    glm::vec4 sun_direction, light_direction, direct_light, sky_light, ground_light;
    glm::vec4 zenith, horizon, glow;
    float haze_density, haze_thinning, edge_start, edge_scale;
    float texture_reach, plant_reach, pixel_angle;
    int view;
};

FrameUniforms make_frame_uniforms(const Camera& camera, Size size, const RenderSettings& settings);

}  // namespace talus
