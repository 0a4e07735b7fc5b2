// MARCH steps through the layer of cloud at a quarter of the picture's width. COMPOSITE lays that
// over whatever is behind the clouds.
// Variants: MARCH, COMPOSITE.
// Options: HDR, MULTISAMPLED.

#define NO_DERIVATIVES
#include "air.glsl"
#include "clouds.glsl"
#include "scene_depth.glsl"

layout(binding = 6) uniform sampler2D marched;

in vec3 ray;
in vec2 place;
layout(location = 0) out vec4 colour;

// From under it, the layer curves down a little, as it would over a round world.
vec3 bent(vec3 direction) {
    return direction + vec3(0.0, 0.07 * clamp(1.0 - eye_height / cloud_base, 0.0, 1.0), 0.0);
}

// Where a ray enters the layer and leaves it.
vec2 stretch_in_layer(vec3 way) {
    vec2 ends = (vec2(cloud_base, cloud_base + cloud_thickness) - eye_height) / (abs(way.y) < 1e-4 ? 1e-4 : way.y);
    return max(vec2(min(ends.x, ends.y), max(ends.x, ends.y)), 0.0);
}

// The height of the cloud's top here, as a share of the layer.
float cloud_top(vec2 at) {
    float depth = cloud_depth(at);
    return depth / (0.35 + 0.75 * abs(depth));
}

void main() {
    vec3 direction = normalize(ray);
    vec3 way = bent(direction);
    vec2 stretch = stretch_in_layer(way);
#ifdef MARCH
    const int steps = 10;
    float reach = min(stretch.y - stretch.x, 2600.0 + 0.1 * stretch.x);
    float offset = mix(0.5, moving_noise(gl_FragCoord.xy), 0.35 + 0.45 * temporal.y);
    float sunward = max(dot(direction, light_direction.xyz), 0.0);
    sunward *= sunward;
    vec3 sky = sky_colour(vec3(direction.x, abs(direction.y), direction.z));
    vec3 ambient = 0.42 * sky + 0.34 * sky_light.rgb, sun = cloud_light.rgb * (0.95 + 0.9 * sunward * sunward);
    vec3 light = vec3(0.0);
    float clear = 1.0;
    bool is_hidden = reach <= 0.0 || stretch.x > 9e4 || (eye_height < cloud_base && direction.y < 0.0);
    for (int i = 0; i < steps && clear > 0.02 && !is_hidden; ++i) {
        // Steps lengthen, since the first of a cloud is most of what one sees of it.
        float share = (float(i) + offset) / float(steps);
        vec3 at = way * (stretch.x + reach * share * (0.3 + 0.7 * share));
        float height = (at.y + eye_height - cloud_base) / cloud_thickness;
        float top = cloud_top(at.xz);
        float density = clamp((top - height) * 7.0, 0.0, 1.0) * clamp(height * 14.0 + top, 0.0, 1.0);
        float shading = max(top - height, 0.0) + max(cloud_top(at.xz + light_direction.xz * 380.0) - height - 0.38 * light_direction.y, 0.0) * 1.5;
        float taken = clear * (1.0 - exp(-density * reach * (0.3 + 1.4 * share) / float(steps) / 110.0));
        light += taken * (ambient * (1.05 - 0.3 * min(shading, 1.0)) + sun / (1.0 + 2.6 * shading * (1.0 + shading)));
        clear -= taken;
    }
    float cover = min((1.0 - clear) / 0.98, 1.0);
    // Far clouds take the sky's colour, and then melt into it.
    light = mix(light / max(1.0 - clear, 1e-4), sky, 1.0 - 1.0 / (1.0 + stretch.x * (2e-5 + 0.4 * haze_density.g + 1200.0 * haze_density.g * haze_density.g)));
    cover *= eye_height < cloud_base ? smoothstep(0.0, 0.13, direction.y) : 1.0 - smoothstep(2e4, 9e4, stretch.x);
    colour = vec4(light * cover, cover);
#else
    vec4 cloud = textureLod(marched, place, 0.0);
    if (eye_height > cloud_base) cloud *= clamp((distance_ahead(depth_at(place)) * length(ray) - stretch.x) / 300.0, 0.0, 1.0);
    colour = vec4(finished(cloud.rgb / max(cloud.a, 1e-4)) * cloud.a, cloud.a);
#endif
}
