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

// The optical depth of fog that thickens downwards from its top, along a ray that rises this much.
float valley_fog(float rise, float range) {
    const float thickness = 14.0;
    // A ramp from none to full, and its integral over height.
    vec2 under = (weather.w - vec2(0.0, rise + (abs(rise) < 0.05 ? 0.1 : 0.0))) / thickness;
    vec2 ramp = clamp(under, 0.0, 1.0);
    vec2 summed = 0.5 * ramp * ramp + max(under - 1.0, 0.0);
    return weather.z * 0.016 * range * (summed.x - summed.y) / (under.x - under.y);
}

vec3 fog_colour(vec3 direction) {
    float sunward = dot(direction, light_direction.xyz) * 0.5 + 0.5;
    return 0.45 * horizon.rgb * horizon.rgb + 0.45 * sky_light.rgb + direct_light.rgb * (0.14 + 0.22 * sunward * sunward);
}

// How much of each colour gets from this position to the eye.
vec3 clearness_at(vec3 position, float range) {
    float mean_height = max(eye_height + 0.5 * position.y, 0.0) * haze_density.w;
    vec3 depth = haze_density.rgb * (range / (1.0 + mean_height * (1.0 + mean_height)));
    float edge = clamp((length(position.xz) - edge_start) * edge_scale, 0.0, 1.0);
    edge *= edge;
#ifdef EXTRAS
    depth += valley_fog(position.y, range);
#endif
    return (1.0 - edge * edge * (3.0 - 2.0 * edge)) / (1.0 + depth * (1.0 + 0.5 * depth));
}

// The colour that this position fades into.
vec3 haze_at(vec3 position, float range) {
    vec3 haze = sky_colour(position / range);
#ifdef EXTRAS
    float fog = valley_fog(position.y, range);
    haze = mix(haze, fog_colour(position / range), fog / (fog + haze_density.g * range + edge_scale * range * 0.3 + 1e-6));
#endif
    return haze;
}
