#include "render/frame_uniforms.hpp"

#include <glm/glm.hpp>

namespace talus {
namespace {

using glm::vec3;
using glm::vec4;

vec3 to_glm(Vec3d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

void set_camera(FrameUniforms& frame, const Camera& camera, Size size) {
    const double tan_y = std::tan(camera.fov * radians_per_degree / 2);
    const double tan_x = tan_y * size.width / size.height;
    frame.clip_from_eye = clip_from_eye_of(camera, size);
    frame.ray_centre = vec4(to_glm(camera.forward()), 0);
    frame.ray_right = vec4(to_glm(camera.right() * tan_x), 0);
    frame.ray_up = vec4(to_glm(camera.up() * tan_y), 0);
    frame.eye_fraction = vec4(to_glm(camera.position - to_vec3d(block_at(camera.position))), 0);
    frame.pixel_angle = static_cast<float>(2 * tan_y / size.height);
    frame.near_plane = frame.clip_from_eye[3][2];
    frame.eye_height = static_cast<float>(camera.position.y);

    constexpr float pixels_a_block_when_plain = 3;
    frame.texture_reach = 1 / (pixels_a_block_when_plain * frame.pixel_angle);
    frame.plant_reach =
        std::min({frame.texture_reach * 0.55F, static_cast<float>(camera.detail), 128.0F});
}

void set_daylight(FrameUniforms& frame, const Daylight& day, double cloud_cover) {
    const SkyColours& colours = day.colours;
    frame.sun_direction = vec4(to_glm(day.to_sun), day.stars);
    frame.pole = vec4(to_glm(day.pole), day.turn);
    frame.light_direction = vec4(to_glm(day.to_light), 0);
    frame.direct_light = vec4(colours.direct, 0);
    frame.sky_light = vec4(colours.sky, 0);
    frame.ground_light = vec4(colours.ground, 0);
    frame.cloud_light = vec4(colours.cloud, cloud_cover);
    frame.zenith = vec4(colours.zenith, 0);
    frame.horizon = vec4(colours.horizon, 0);
    frame.glow = vec4(colours.glow, 0);
}

void set_fog(FrameUniforms& frame, const Camera& camera, double haze) {
    constexpr float blocks_to_thin = 1500;
    constexpr vec3 blocks_to_fade{24'000, 18'000, 12'500};
    frame.haze_density = vec4(static_cast<float>(haze) / blocks_to_fade, 1 / blocks_to_thin);
    frame.edge_start = static_cast<float>(0.5 * camera.distance);
    frame.edge_scale = static_cast<float>(1 / (0.5 * camera.distance));
}

void set_plain_sky(FrameUniforms& frame, vec3 light) {
    frame.zenith = frame.horizon = vec4(glm::sqrt(light), 0);
    frame.glow = vec4(0);
}

}  // namespace

glm::mat4 clip_from_eye_of(const Camera& camera, Size size) {
    const double tan_y = std::tan(camera.fov * radians_per_degree / 2);
    const double tan_x = tan_y * size.width / size.height;
    const double near = near_plane_reach / length({tan_x, tan_y, 1});
    return glm::transpose(glm::mat4(vec4(to_glm(camera.right() * (1 / tan_x)), 0),
                                    vec4(to_glm(camera.up() * (1 / tan_y)), 0), vec4(0, 0, 0, near),
                                    vec4(to_glm(camera.forward()), 0)));
}

FrameUniforms::FrameUniforms(const Camera& camera, Size size, const RenderSettings& settings,
                             const Daylight& day, double seconds)
    : haze_density(0),
      shadow_rows{},
      shadow_reach(0),
      shadow_texel(0),

      exposure(static_cast<float>(settings.exposure)),
      wind(static_cast<float>(settings.wind)),
      view(static_cast<int>(settings.view)) {
    set_camera(*this, camera, size);
    // Clouds, waves and wind all repeat over these.
    constexpr double pattern_blocks = 16'384, pattern_seconds = 2'400;
    const auto wrapped = [&](int axis) {
        return std::remainder(camera.position[axis], pattern_blocks);
    };
    eye_wrapped =
        vec4(wrapped(0), wrapped(1), wrapped(2), std::remainder(seconds, pattern_seconds));
    set_daylight(*this, day, settings.cloud_cover);
    if (settings.fog) set_fog(*this, camera, settings.haze);
    if (settings.background)
        set_plain_sky(*this, light_displayed_as(*settings.background, settings.exposure));
}

void FrameUniforms::set_shadows(std::span<const Cascade> cascades, Vec3d eye, double softness) {
    const int last = static_cast<int>(cascades.size()) - 1;
    for (int index = 0; index < max_cascades; ++index) {
        const Cascade& cascade = cascades[std::min(index, last)];
        const glm::mat4 rows = glm::transpose(clip_from_eye_for(cascade, eye));
        for (int row = 0; row < 2; ++row)
            shadow_rows[3 * index + row] = 0.5F * (rows[row] + rows[3]);
        shadow_rows[3 * index + 2] = rows[2];
        shadow_reach[index] = index < last ? static_cast<float>(cascade.reach) : 1e30F;
        shadow_texel[index] = static_cast<float>(cascade.texel());
        if (index >= tinted_cascades)
            shadow_extras[index - tinted_cascades] = static_cast<float>(cascade.layer);
        shadow_end = static_cast<float>(cascade.reach);
        shadow_step = static_cast<float>(softness / cascade.map_size);
    }
}

void FrameUniforms::jitter(glm::vec2 pixels, int number, Size size) {
    const glm::vec2 shift = 2.0F * pixels / glm::vec2(size.width, size.height);
    for (int column = 0; column < 3; ++column)
        clip_from_eye[column] += vec4(shift * clip_from_eye[column].w, 0, 0);
    ray_centre -= shift.x * ray_right + shift.y * ray_up;
    // Steps of a quarter fill four frames evenly, and the next four fall between them.
    const auto eighths = number % 4 * 2 + number / 4 + 1;
    const float phase = static_cast<float>(eighths) / 8 - 1.0F / 16;
    const float angle = phase * glm::radians(90.0F);
    temporal = {phase, 1, std::cos(angle), std::sin(angle)};
}

void FrameUniforms::set_extras(const Frame& frame, const WeatherLook& look,
                               std::array<bool, tinted_cascades> tinted) {
    const Vec3d eye = frame.camera.position;
    constexpr float fog_depth = 26;
    weather = {look.wetness, look.snow_cover, frame.submersion ? 0 : look.fog,
               std::max(frame.valley_floor, 0.0F) + fog_depth - eye_height};
    side_light.x = frame.side_light ? frame.side_light_share : 0;
    shadow_extras.z = tinted[0] ? 1 : 0;
    shadow_extras.w = tinted[1] ? 1 : 0;
    const std::size_t count = std::min(frame.effects.lights.size(), light_slots);
    for (std::size_t slot = 0; slot < count; ++slot) {
        const Vec3d corner = to_vec3d(frame.effects.lights[slot]->corner) - eye;
        light_corners[slot] = vec4(corner.x, corner.z, corner.y, count);
    }
}

void FrameUniforms::submerge(const LiquidOptics& liquid, float murk, float open_sky) {
    in_liquid = 1;
    const vec4 tint(liquid.response({0.42F, 0.8F, 0.92F}), 0);
    const vec3 light = vec3(sky_light + direct_light * light_direction.y) * open_sky * open_sky;
    set_plain_sky(*this, liquid.scattering({0.012F, 0.13F, 0.24F}) * (light + 0.02F) +
                             0.6F * liquid.emission());
    zenith *= 1.5F - 0.5F * liquid.thickness();
    for (vec4* colour : {&direct_light, &sky_light, &ground_light}) *colour *= tint;
    const float density = murk > 1 ? std::max(liquid.density(), murk) : liquid.density() * murk;
    // Sight ends within a few blocks of a thick liquid, whatever the colour of what is beyond.
    haze_density =
        vec4(liquid.response({0.13F, 0.06F, 0.05F}) * density + 0.8F * liquid.thickness(), 0);
    edge_start = 20;
    edge_scale = std::max(edge_scale, 1.0F / 100);
}

glm::mat4 clip_from_eye_for(const Cascade& cascade, Vec3d eye) {
    const Vec3d at = cascade.project(eye);
    const double scale = 1 / cascade.radius;
    return glm::transpose(glm::mat4(
        vec4(to_glm(cascade.right * scale), at.x), vec4(to_glm(cascade.up * scale), at.y),
        vec4(to_glm(cascade.to_light * (-0.5 * scale)), 0.5 * at.z + 0.5), vec4(0, 0, 0, 1)));
}

glm::vec3 light_displayed_as(Colour colour, double exposure) {
    // The inverse of `displayed` in frame.glsl.
    const vec3 shown = vec3(colour.r, colour.g, colour.b) / 255.0F;
    const vec3 over = glm::max(shown * shown - 0.55F, 0.0F);
    return (shown * shown - over + over / (1.0F - 1.932F * over)) / static_cast<float>(exposure);
}

}  // namespace talus
