// What every shader knows. Positions are measured from the eye. Colours are as displayed, except
// the three lights, which are linear; a square root stands in for the display's curve.

layout(std140, binding = 0) uniform FrameUniforms {
    mat4 clip_from_eye;
    vec4 ray_centre, ray_right, ray_up;  // through the middle of the picture, and on to its edges
    vec4 eye_fraction;                   // the eye's place within its block
    vec4 sun_direction, light_direction, direct_light, sky_light, ground_light;
    vec4 zenith, horizon, glow;
    float haze_density;   // for each block, at sea level
    float haze_thinning;  // the eye's height, in units over which the air thins by e
    float edge_start, edge_scale;  // the land melts into the sky before the view ends
    float texture_reach;           // beyond this, a block is one plain colour
    float plant_reach;
    float pixel_angle;
    int view;
};

const int view_mask = 1, view_normals = 2, view_levels = 3, view_wireframe = 4;

vec3 sky_colour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float haze = low * low;
    haze *= haze;
    float sunward = max(dot(direction, sun_direction.xyz) * 0.5 + 0.5, 0.0);
    sunward *= sunward;
    sunward *= sunward;
    return mix(zenith.rgb, horizon.rgb, 0.3 * low + 0.7 * haze) +
           glow.rgb * (sunward * (0.6 * haze + 0.4 * sunward * sunward));
}

// The share of the sky's colour in something seen at this position.
float fog_at(vec3 position, float range) {
    float mean_height = max(haze_thinning + position.y * (0.5 / 1800.0), 0.0);
    float depth = haze_density * range / (1.0 + mean_height * (1.0 + mean_height));
    float edge = clamp((length(position.xz) - edge_start) * edge_scale, 0.0, 1.0);
    return 1.0 - (1.0 - edge * edge * (3.0 - 2.0 * edge)) / (1.0 + depth * (1.0 + 0.5 * depth));
}
