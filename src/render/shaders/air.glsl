// The sky's colour, and the haze that fades land into it.

vec3 sky_colour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float haze = low * low;
    haze *= haze;
    float sunward = dot(direction, sun_direction.xyz) * 0.5 + 0.5;
    sunward *= sunward;
    float near_sun = sunward * sunward;
    near_sun *= near_sun;
    vec3 colour = mix(zenith.rgb, horizon.rgb, 0.25 * low + 0.75 * haze) +
                  glow.rgb * (0.55 * sunward * haze * haze + near_sun * (0.3 * haze + 0.25 * near_sun));
    return colour * colour;
}

// How much of each colour gets from this position to the eye.
vec3 clearness_at(vec3 position, float range) {
    float mean_height = max(eye_height + 0.5 * position.y, 0.0) * haze_density.w;
    vec3 depth = haze_density.rgb * (range / (1.0 + mean_height * (1.0 + mean_height)));
    float edge = clamp((length(position.xz) - edge_start) * edge_scale, 0.0, 1.0);
    edge *= edge;
    return (1.0 - edge * edge * (3.0 - 2.0 * edge)) / (1.0 + depth * (1.0 + 0.5 * depth));
}
