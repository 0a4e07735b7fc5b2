// The sunlight that the air near the eye scatters, from steps through the shadow maps.
// Options: MULTISAMPLED.

#include "shadow.glsl"
#include "scene_depth.glsl"

in vec3 ray;
in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
    const int steps = 8;
    const float reach = 64.0;
    vec3 direction = normalize(ray);
    float range = min(distance_ahead(depth_at(place)) * length(ray), reach);
    float offset = mix(0.5, moving_noise(gl_FragCoord.xy), 0.5 + 0.5 * temporal.y);
    float lit = 0.0;
    for (int i = 0; i < steps; ++i) {
        float along = range * (float(i) + offset) / float(steps);
        lit += sunlight_in(greaterThan(vec3(along), shadow_reach.xyz), direction * along, light_direction.xyz);
    }
    float sunward = max(dot(direction, light_direction.xyz), 0.0);
    sunward *= sunward;
    colour = vec4(lit / float(steps) * sqrt(range / reach) * sunward * (0.3 + 0.7 * sunward * sunward));
}
