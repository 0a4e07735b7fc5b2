#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <span>
#include <talus/render_settings.hpp>

#include "frame/frame.hpp"
#include "render/liquid.hpp"
#include "render/sky/weather_look.hpp"

namespace talus {

inline constexpr std::size_t light_slots = 16;
/// The clouds' base, as in `clouds.glsl`.
inline constexpr double cloud_base = 2200;

/// The block of the same name in `frame.glsl`, which says what each member means.
struct alignas(16) FrameUniforms {
    glm::mat4 clip_from_eye;
    glm::vec4 ray_centre, ray_right, ray_up;
    glm::vec4 eye_fraction, eye_wrapped;
    glm::vec4 sun_direction, pole;
    glm::vec4 light_direction, direct_light, sky_light, ground_light;
    glm::vec4 zenith, horizon, glow;
    glm::vec4 cloud_light, haze_density;
    std::array<glm::vec4, std::size_t{3} * max_cascades> shadow_rows;
    glm::vec4 shadow_reach, shadow_texel;
    glm::vec4 shadow_extras{0}, temporal{0}, weather{0}, side_light{0};
    std::array<glm::vec4, light_slots> light_corners{};
    float edge_start = 0, edge_scale = 0;
    float texture_reach, plant_reach;
    float pixel_angle, near_plane;
    float shadow_end = 1, shadow_step = 0;
    float exposure, wind;
    float eye_height;
    int view;
    int in_liquid = 0;

    FrameUniforms(const Camera& camera, Size size, const RenderSettings& settings,
                  const Daylight& day, double seconds);
    void set_shadows(std::span<const Cascade> cascades, Vec3d eye, double softness);
    /// Shifts the picture by a part of a pixel. `number` counts the frames of the jitter's cycle.
    void jitter(glm::vec2 pixels, int number, Size size);
    /// What only the shaders' option EXTRAS reads.
    void set_extras(const Frame& frame, const WeatherLook& look,
                    std::array<bool, tinted_cascades> tinted);
    /// Puts the eye inside a liquid. `open_sky` is the sky light there, from 0 to 1. `murk` is
    /// water's visibility over this liquid's.
    void submerge(const LiquidOptics& liquid, float murk, float open_sky);
};

/// Reversed depth with no far plane: depth is near / distance, which floats hold evenly well.
glm::mat4 clip_from_eye_of(const Camera& camera, Size size);

/// A cascade's projection, for positions measured from the eye.
glm::mat4 clip_from_eye_for(const Cascade& cascade, Vec3d eye);

/// The light that tone mapping turns into this colour.
glm::vec3 light_displayed_as(Colour colour, double exposure);

}  // namespace talus
