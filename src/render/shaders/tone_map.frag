// Options: BLOOM, SHAFTS.

layout(binding = 5) uniform sampler2D bloom;
layout(binding = 6) uniform sampler2D scene_colour;
layout(binding = 9) uniform sampler2D shafts;
layout(location = 0) uniform float bloom_strength;

in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
    vec4 light = texelFetch(scene_colour, ivec2(gl_FragCoord.xy), 0);
    bool is_background = light.a < -0.99;
    light = clamp(mix(light, vec4(0.0), isnan(light)), 0.0, 64.0);
#ifdef SHAFTS
    // They show in a low sun, in mist and under water, and hardly at a clear noon.
    float mist = (0.05 + 0.16 * (1.0 - smoothstep(0.15, 0.7, light_direction.y))) * (1.0 + weather.z) + (in_liquid ? 0.25 : 0.0);
    light.rgb += direct_light.rgb * (mist * textureLod(shafts, place, 0.0).r * float(!is_background));
#endif
#ifdef BLOOM
    light.rgb += bloom_strength * textureLod(bloom, place, 0.0).rgb * float(!is_background);
#endif
    // Half a step of noise hides the bands in a slow gradient.
    float dither = is_background ? 0.0 : (pixel_noise(gl_FragCoord.xy) - 0.5) / 256.0;
    colour = vec4(displayed(light.rgb) + dither, 1.0);
}
