// What every shader knows. Positions are measured from the eye. Light is linear; textures and the
// sky's colours are as displayed, and squaring stands in for the display's curve.

layout(std140, binding = 0) uniform FrameUniforms {
    mat4 clip_from_eye;
    vec4 ray_centre, ray_right, ray_up;  // through the middle of the picture, and on to its edges
    vec4 eye_fraction;                   // the eye's place within its block
    vec4 eye_wrapped;                    // its place in patterns that repeat; the time in seconds
    vec4 sun_direction;                  // and how bright the stars are
    vec4 pole;                           // what the sky turns about, and how far it has turned
    vec4 light_direction, direct_light, sky_light, ground_light;
    vec4 zenith, horizon, glow;
    vec4 cloud_light;    // and the share of the sky that they cover
    vec4 haze_density;   // of each colour for each block at sea level; how it thins with height
    vec4 shadow_rows[12];           // to each cascade's map, three rows at a time
    vec4 shadow_reach, shadow_texel;  // of each cascade, in blocks
    vec4 shadow_extras;  // the layers of the two wide cascades; whether glass tints each of the others
    vec4 temporal;       // the jitter's phase from 0 to 1; whether there is any; a direction that turns with it
    vec4 weather;        // wetness; snow cover; fog; the fog's top, from the eye
    vec4 side_light;     // how much of the side light under overhangs counts
    vec4 light_corners[16];  // of the moving lights' volumes, from the eye; how many there are
    float edge_start, edge_scale;   // the land melts into the sky before the view ends
    float texture_reach;            // beyond this, a block is one plain colour
    float plant_reach;
    float pixel_angle, near_plane;
    float shadow_end, shadow_step;  // where the last cascade ends; between samples of its map
    float exposure, wind;
    float eye_height;
    int view;
    bool in_liquid;
#ifndef RELAYED
};
void relay_frame() {}
#else
} frame;

// Mesa's software renderer fetches a uniform eight times over for every eight pixels, and a flat
// varying once. So there, the vertex shader passes on whichever of these a fragment shader uses.
#define FOR_EACH_RELAYED(DO) \
    DO(vec4, ray_centre) DO(vec4, ray_right) DO(vec4, ray_up) DO(vec4, eye_fraction) DO(vec4, eye_wrapped) \
    DO(vec4, sun_direction) DO(vec4, pole) DO(vec4, light_direction) DO(vec4, direct_light) \
    DO(vec4, sky_light) DO(vec4, ground_light) DO(vec4, zenith) DO(vec4, horizon) DO(vec4, glow) \
    DO(vec4, cloud_light) DO(vec4, haze_density) DO(vec4, shadow_reach) DO(vec4, shadow_texel) \
    DO(float, edge_start) DO(float, edge_scale) DO(float, texture_reach) DO(float, plant_reach) \
    DO(float, pixel_angle) DO(float, near_plane) DO(float, shadow_end) DO(float, shadow_step) \
    DO(float, exposure) DO(float, wind) DO(float, eye_height)
#define DECLARE(type, name) RELAY type name;
#define PASS_ON(type, name) name = frame.name;
#define clip_from_eye frame.clip_from_eye
#define view frame.view
#define shadow_extras frame.shadow_extras
#define temporal frame.temporal
#define weather frame.weather
#define side_light frame.side_light
#define light_corners frame.light_corners
#define in_liquid frame.in_liquid
#ifdef VERTEX
#define RELAY flat out
#else
#define RELAY flat in
#endif
FOR_EACH_RELAYED(DECLARE)
#ifdef WHOLE_SCREEN
RELAY vec4 shadow_rows[12];
#else
#define shadow_rows frame.shadow_rows  // there is no room for them beside a quad's own
#endif

#ifdef VERTEX
void relay_frame() {
    FOR_EACH_RELAYED(PASS_ON)
#ifdef WHOLE_SCREEN
    shadow_rows = frame.shadow_rows;
#endif
}
#endif
#endif

const int view_mask = 1, view_normals = 2, view_lods = 3;

// Leaves dark and middle tones alone, and rolls the rest off to reach white at 4.
vec3 displayed(vec3 light) {
    light *= exposure;
    vec3 over = max(light - 0.55, 0.0);
    return sqrt(light - over + over / (1.0 + over * 1.932));
}

// Inverts the tone map, so that an unlit colour is displayed as it was painted.
vec3 unlit_radiance(vec3 albedo) {
    vec3 over = max(albedo - 0.55, 0.0);
    vec3 radiance = albedo - over + over / (1.0 - over * 1.932);
#ifdef HDR
    radiance = min(radiance, 1.6);  // more would bloom like a lamp
#endif
    return radiance / exposure;
}

// Without the HDR buffer, each pixel is tone mapped as it is drawn.
vec3 finished(vec3 light) {
#ifdef HDR
    return light;
#else
    return displayed(light);
#endif
}

float pixel_noise(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}

// How far ahead of the eye something at this depth is.
float distance_ahead(float depth) {
    return near_plane / max(depth, 1e-9);
}

// Interleaved gradient noise, which also steps through its range with temporal anti-aliasing.
float moving_noise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) + temporal.x);
}
