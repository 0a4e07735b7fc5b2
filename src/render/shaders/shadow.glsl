// Reads the sun's shadow maps. See scene/cascades.hpp.

layout(binding = 4) uniform sampler2DArrayShadow shadow_maps;  // with one level, so derivatives do not matter

// Selected rather than indexed, which a software renderer does far more quickly.
vec4 of_cascade(bvec3 beyond, int row) {
    return beyond.z ? shadow_rows[9 + row] : (beyond.y ? shadow_rows[6 + row] : (beyond.x ? shadow_rows[3 + row] : shadow_rows[row]));
}

float sunlight_in(bvec3 beyond, vec3 position, vec3 normal) {
    mat3x4 rows = mat3x4(of_cascade(beyond, 0), of_cascade(beyond, 1), of_cascade(beyond, 2));
    float texel = beyond.z ? shadow_texel.w : (beyond.y ? shadow_texel.z : (beyond.x ? shadow_texel.y : shadow_texel.x));
    float layer = beyond.z ? shadow_extras.y : (beyond.y ? shadow_extras.x : float(beyond.x));
    // Lifted just clear of the four texels that one sample compares with, and no further.
    float facing = dot(normal, light_direction.xyz);
    float lift = texel * (0.2 + 1.42 * sqrt(max(1.0 - facing * facing, 0.0)));
    vec3 at = vec4(position + normal * lift, 1.0) * rows;
#ifdef SOFT_SHADOWS
    // The other samples follow the face's own plane, so a wide filter needs no more bias.
    vec3 tilt = vec4(normal, 0.0) * rows;
    vec2 slope = clamp(tilt.xy / max(-tilt.z, 1e-12), -30.0, 30.0);
    float light = 0.0;
#ifdef TEMPORAL
    // Four samples, on a cross that turns from frame to frame.
    for (int i = 0; i < 4; ++i) {
        vec2 offset = (i < 2 ? temporal.zw : vec2(-temporal.w, temporal.z)) * ((i & 1) == 0 ? shadow_step : -shadow_step);
        light += texture(shadow_maps, vec4(at.xy + offset, layer, at.z + dot(offset, slope)));
    }
    return light / 4.0;
#else
    for (int i = 0; i < 9; ++i) {
        vec2 steps = vec2(i % 3 - 1, i / 3 - 1);
        vec2 offset = steps * shadow_step;
        float weight = (3.0 - abs(steps.x)) * (3.0 - abs(steps.y));
        light += weight * texture(shadow_maps, vec4(at.xy + offset, layer, at.z + dot(offset, slope)));
    }
    return light / 49.0;
#endif
#else
    return texture(shadow_maps, vec4(at.xy, layer, at.z));
#endif
}

// From 0 in shadow to 1. Each cascade gives way to the next over the last quarter of its reach.
float sunlight_at(vec3 position, vec3 normal, float range) {
#if defined(SOFT_SHADOWS) && !defined(TEMPORAL)
    bvec3 beyond = greaterThan(vec3(range), shadow_reach.xyz);
    float light = sunlight_in(beyond, position, normal);
    float reach = beyond.z ? shadow_reach.w : (beyond.y ? shadow_reach.z : (beyond.x ? shadow_reach.y : shadow_reach.x));
    float next = smoothstep(0.75, 1.0, range / reach);
    if (next > 0.0) light = mix(light, sunlight_in(bvec3(true, beyond.xy), position, normal), next);
#else
    vec3 reach = shadow_reach.xyz * (1.0 - 0.25 * moving_noise(gl_FragCoord.xy));
    float light = sunlight_in(greaterThan(vec3(range), reach), position, normal);
#endif
    return max(light, clamp(range / shadow_end * 5.0 - 4.0, 0.0, 1.0));
}

#ifdef EXTRAS
layout(binding = 13) uniform sampler2DArray sun_tints;

// The colour that glass has given the sunlight.
vec3 sun_tint_at(vec3 position, float range) {
    bvec3 beyond = bvec3(range > shadow_reach.x, false, false);
    float share = (beyond.x ? shadow_extras.w : shadow_extras.z) * clamp(4.0 - 4.0 * range / shadow_reach.y, 0.0, 1.0);
    if (share == 0.0) return vec3(1.0);
    vec2 at = vec4(position, 1.0) * mat2x4(of_cascade(beyond, 0), of_cascade(beyond, 1));
    return mix(vec3(1.0), textureLod(sun_tints, vec3(at, beyond.x), 0.0).rgb, share);
}
#endif
