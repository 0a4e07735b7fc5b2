#include "render/frame_uniforms.hpp"

#include <glm/glm.hpp>

#include "scene/culler.hpp"

namespace talus {
namespace {

using glm::vec3;
using glm::vec4;

vec3 to_glm(Vec3d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Reversed depth with no far plane: depth is near / distance, which floats hold evenly well.
void set_camera(FrameUniforms& frame, const Camera& camera, Size size) {
    const double tan_y = std::tan(camera.fov * radians_per_degree / 2);
    const double tan_x = tan_y * size.width / size.height;
    const double near = near_plane_reach / length({tan_x, tan_y, 1});
    frame.clip_from_eye = glm::transpose(glm::mat4(
        vec4(to_glm(camera.right() * (1 / tan_x)), 0), vec4(to_glm(camera.up() * (1 / tan_y)), 0),
        vec4(0, 0, 0, near), vec4(to_glm(camera.forward()), 0)));
    frame.ray_centre = vec4(to_glm(camera.forward()), 0);
    frame.ray_right = vec4(to_glm(camera.right() * tan_x), 0);
    frame.ray_up = vec4(to_glm(camera.up() * tan_y), 0);
    frame.eye_fraction = vec4(to_glm(camera.position - to_vec3d(block_at(camera.position))), 0);
    frame.pixel_angle = static_cast<float>(2 * tan_y / size.height);

    constexpr float pixels_a_block_when_plain = 3;
    frame.texture_reach = 1 / (pixels_a_block_when_plain * frame.pixel_angle);
    frame.plant_reach =
        std::min({frame.texture_reach * 0.55F, static_cast<float>(camera.detail), 128.0F});
}

/// The sun rises in the east at 6:00 and passes to the south. At night the moon lights the land.
void set_daylight(FrameUniforms& frame, double hours) {
    const auto angle = static_cast<float>((hours - 6) * 15 * radians_per_degree);
    const vec3 sun = glm::normalize(
        vec3(std::cos(angle), 0.82F * std::sin(angle) + 0.06F, 0.52F * std::sin(angle)));
    const float day = glm::smoothstep(-0.2F, 0.14F, sun.y);
    const float low = 1 - glm::smoothstep(0.0F, 0.5F, sun.y);
    const float dusk = low * glm::smoothstep(-0.22F, 0.0F, sun.y);

    const vec3 sunlight =
        glm::mix(vec3(0.84F, 0.74F, 0.54F), vec3(1.05F, 0.52F, 0.22F), low * low) *
        glm::smoothstep(-0.02F, 0.08F, sun.y);
    const vec3 moonlight = vec3(0.035F, 0.05F, 0.085F) * glm::smoothstep(0.02F, 0.2F, -sun.y);
    frame.sun_direction = vec4(sun, 0);
    frame.light_direction = vec4(sun.y > -0.02F ? sun : -sun, 0);
    frame.direct_light = vec4(sunlight + moonlight, 0);
    frame.sky_light =
        vec4(glm::mix(vec3(0.022F, 0.03F, 0.06F), vec3(0.46F, 0.55F, 0.73F), day * day), 0);
    frame.ground_light =
        vec4(glm::mix(vec3(0.01F, 0.012F, 0.02F), vec3(0.33F, 0.33F, 0.35F), day * day), 0);

    frame.zenith = vec4(
        glm::mix(vec3(0.015F, 0.025F, 0.08F), vec3(0.25F, 0.48F, 0.86F), day * (1 - 0.3F * low)),
        0);
    frame.horizon = vec4(
        glm::mix(vec3(0.05F, 0.07F, 0.14F),
                 glm::mix(vec3(0.73F, 0.84F, 0.95F), vec3(0.82F, 0.7F, 0.68F), low * low), day),
        0);
    frame.glow =
        vec4(glm::mix(vec3(0.16F, 0.13F, 0.05F) * day, vec3(0.5F, 0.16F, -0.14F), dusk * low), 0);
}

void set_fog(FrameUniforms& frame, const Camera& camera) {
    constexpr double blocks_to_thin_by_e = 1800;
    constexpr double sea_level_density = 1.0 / 9000;
    const double altitude = std::max(camera.position.y, 0.0) / blocks_to_thin_by_e;
    frame.haze_density = static_cast<float>(sea_level_density);
    frame.haze_thinning = static_cast<float>(altitude);
    frame.edge_start = static_cast<float>(0.62 * camera.distance);
    frame.edge_scale = static_cast<float>(1 / (0.38 * camera.distance));
}

}  // namespace

FrameUniforms make_frame_uniforms(const Camera& camera, Size size, const RenderSettings& settings) {
    FrameUniforms frame{};
    frame.view = static_cast<int>(settings.view);
    set_camera(frame, camera, size);
    set_daylight(frame, settings.time_of_day);
    if (settings.fog) set_fog(frame, camera);
    if (const auto colour = settings.background) {
        frame.zenith = frame.horizon = vec4(colour->r, colour->g, colour->b, 0) / 255.0F;
        frame.glow = vec4(0);
    }
    return frame;
}

}  // namespace talus
