// One layer of cloud, which repeats every 16,384 blocks.

layout(binding = 5) uniform sampler2D noise;

const float cloud_base = 2200.0, cloud_thickness = 1000.0, cloud_height = 2450.0;

float cloud_noise(vec2 at) {
#ifdef NO_DERIVATIVES
    return textureLod(noise, at, 0.0).r;
#else
    return texture(noise, at).r;
#endif
}

// From 0 at a cloud's edge to about 1 in its thickest part, and negative in the clear.
float cloud_depth(vec2 from_eye) {
    vec2 at = (eye_wrapped.xz + from_eye) / 16384.0 + vec2(eye_wrapped.w / 2400.0, 0.0);
    float shape = cloud_noise(at) + 0.24 * (cloud_noise(at * 6.0 + eye_wrapped.w / 800.0) - 0.5);
    return (shape - mix(0.9, 0.15, cloud_light.w)) * 4.0;
}

// For reflections, as if it were flat: its colour, and how much of the sky behind it hides.
vec4 cloud_in(vec3 direction, vec3 sky) {
    float rise = max(direction.y, 0.0);
    // The layer curves down a little, as it would over a round world.
    vec2 at = direction.xz * (max(cloud_height - eye_height, 700.0) / (rise + 0.09));
    float depth = cloud_depth(at);
    // What lies towards the sun shades it, and so does what lies behind, since that is its base.
    vec2 away = direction.xz / max(length(direction.xz), 0.3);
    float towards_light = cloud_depth(at + light_direction.xz * 260.0 - away * (60.0 + 0.035 * length(at)));
    float lit = clamp(0.78 + 0.9 * (depth - towards_light) - 0.5 * max(depth, 0.0), 0.0, 1.0);
    float sunward = max(dot(direction, light_direction.xyz), 0.0);
    sunward *= sunward;
    sunward *= sunward;
    vec3 cloud = 0.55 * sky + 0.3 * sky_light.rgb + cloud_light.rgb * (0.12 + lit * (0.75 + sunward));
    return vec4(cloud, smoothstep(0.0, 0.3, depth) * smoothstep(0.0, 0.16, rise));
}

// Only distant land is shaded, so that the ground underfoot does not keep dimming.
float cloud_shadow(vec3 position, float range) {
    float climb = (cloud_height - eye_height - position.y) / max(light_direction.y, 0.3);
    float depth = cloud_depth(position.xz + light_direction.xz * climb);
    return 1.0 - 0.75 * smoothstep(0.0, 0.5, depth) * smoothstep(300.0, 900.0, range);
}
