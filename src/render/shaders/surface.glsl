// Lights the point that terrain_varyings.glsl describes.

#include "air.glsl"
#include "clouds.glsl"
#include "shadow.glsl"
#ifdef EXTRAS
#include "moving_lights.glsl"
#endif

layout(binding = 2) uniform samplerBuffer shades;
#ifdef BODY
layout(location = 11) uniform vec4 land_light;  // from the land's lamps; the share of the sky that it lets through
#endif

// The four corners of this face, from the table beside the quads, blended. See mesh/shading.hpp.
float shade_at(int offset) {
#if defined(PROP)
    return shades_here[offset];
#elif defined(GROUND)
    return uv.x;  // smooth ground has its shade in its vertices
#endif
    ivec2 face = clamp(ivec2(uv.xy), ivec2(0), shade_run.yz);
    vec4 corners = texelFetch(shades, shade_run.x + offset + face.x + face.y * (shade_run.y + 1));
    vec2 within = clamp(uv.xy - vec2(face), 0.0, 1.0);
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    return mix(sides.x, sides.y, within.x);
}

#ifdef EXTRAS
layout(binding = 14) uniform sampler2D overhangs;  // see scene/cover_map.hpp

// The sky light that comes in from the side under a high overhang.
float side_light_here() {
    if (side_light.x == 0.0) return 0.0;
    vec4 cover = textureLod(overhangs, (eye_wrapped.xz + position.xz) / 1024.0, 0.0);
    cover.xyz /= max(cover.w, 1e-4);
    float height = eye_height + position.y;
    float in_gap = clamp((height - cover.x + 14.0) / 6.0, 0.0, 1.0) * clamp((cover.y + 14.0 - height) / 6.0, 0.0, 1.0);
    return side_light.x * cover.z * in_gap * clamp((490.0 - max(abs(position.x), abs(position.z))) / 60.0, 0.0, 1.0);
}
#endif

// Where shadows are looked up, from the point itself.
vec3 shadow_offset = vec3(0.0);

struct Lighting {
    vec3 total;
    vec3 ambient;  // the part that nearby things can block
    float open_sky, sun;
    float exposed;  // to what falls straight down
};

Lighting light_here(float range, float plainness) {
    const float darkest = 15.0 / 255.0;
    float shade = shade_at(0);
    float sky = max(shade - darkest, 0.0) / (1.0 - darkest);
    // At a few pixels a block, corner shading at its full strength would only make stripes.
    sky += 0.8 * plainness * sky * (1.0 - sky);
#ifdef BODY
    vec3 land_lamps = land_light.rgb * sky;
    sky *= land_light.w;
#endif
    float gloom = min(shade / darkest, 1.0);
    Lighting lit;
    lit.exposed = smoothstep(0.8, 0.97, sky);
#ifdef EXTRAS
    // In the dark, the shade holds only the corner shading.
    sky = max(sky, side_light_here() * gloom);
#endif
    lit.open_sky = sky * sky;
    lit.sun = lit.open_sky;
    lit.ambient = light.rgb * lit.open_sky + vec3(0.011, 0.012, 0.015) * (gloom * gloom);
    vec3 lamps = vec3(0.0);
#ifdef LAMPS
    int stride = int(light.w);
    lamps = stride == 0 ? vec3(0.0) : vec3(shade_at(stride), shade_at(2 * stride), shade_at(3 * stride));
#endif
#ifdef BODY
    lamps = max(lamps, land_lamps);
#endif
#ifdef EXTRAS
    lamps = max(lamps, moving_lamplight(position, surface.xyz));
#endif
#if defined(LAMPS) || defined(EXTRAS)
    // The eye makes less of a lamp by day, and more of a distant one at night.
    lit.ambient += lamps * lamps * (0.9 + 1.6 * lamps + 2.0 * plainness) / (1.0 + 16.0 * sky_light.g * lit.open_sky);
#endif
    lit.total = lit.ambient;
#ifdef SHADOWS
    // Where no sky light reaches, neither does the sun, whatever a shadow map has missed.
    lit.sun = smoothstep(0.05, 0.4, sky) * (0.55 + 0.45 * sky) * sunlight_at(position + shadow_offset, surface.xyz, range);
#endif
#ifdef CLOUDS
    lit.sun *= cloud_shadow(position, range);
#endif
    vec3 sunlight = direct_light.rgb * (surface.w * lit.sun);
#if defined(SHADOWS) && defined(EXTRAS)
    sunlight *= sun_tint_at(position, range);
#endif
    lit.total += sunlight;
    return lit;
}

bool has(uint flag) {
    return (uint(shade_run.w) & flag) != 0u;
}

// The texture gives way to a plain colour as blocks shrink to a few pixels, so that beyond its reach
// it need not be read.
float plainness_at(float range) {
    return clamp(range / texture_reach * 2.0 - 1.0, 0.0, 1.0);
}

// How much this texel glows, if its face has an emissive mask. See render/texture_layers.hpp.
float emissive_mask = 0.0;

void read_emissive_mask(float alpha) {
    emissive_mask = clamp((alpha * 255.0 - 231.5) / 23.0, 0.0, 1.0);
}

vec3 light_leaving(vec3 albedo, Lighting lit) {
    // The eye sees little colour by moonlight.
    float moonlit = sun_direction.w * clamp(1.0 - 8.0 * lit.total.r, 0.0, 0.65);
    vec3 seen = mix(albedo, vec3(dot(albedo, vec3(0.3, 0.55, 0.15))), moonlit) * lit.total;
#ifdef LAMPS
    // With no mask, the bright parts of a lamp glow, and not its frame.
    float peak = max(albedo.r, max(albedo.g, albedo.b));
    float unmasked = float(uint(shade_run.w) >> face_glow_shift) / 15.0 * smoothstep(0.1, 0.3, peak);
    seen = mix(seen, albedo * (1.0 + 3.0 * peak), has(face_masked) ? emissive_mask : unmasked);
#endif
    return seen;
}

// Of a pixel, what ambient occlusion may take. It goes in the HDR buffer's alpha.
float occludable_share(vec3 albedo, Lighting lit, vec3 clear, vec3 seen) {
    vec3 occludable = albedo * mix(lit.ambient, lit.total, 0.3) * clear;
    return min(dot(occludable, vec3(1.0)) / (dot(seen, vec3(1.0)) + 1e-6), 1.0);
}

// `is_inside` is for the backs of leaves.
vec4 opaque_pixel(vec3 texel, float range, float plainness, bool is_inside) {
    Lighting lit = light_here(range, plainness);
    vec3 albedo = texel * texel * (is_inside ? 0.45 : 1.0);
    vec3 sheen = vec3(0.0);
#ifdef EXTRAS
    float upwards = smoothstep(0.2, 0.8, surface.y);
    float wetness = weather.x * lit.exposed * (0.45 + 0.55 * upwards);
    float slant = 1.0 - abs(dot(position / range, surface.xyz));
    sheen = horizon.rgb * horizon.rgb * (wetness * upwards * (0.015 + 0.22 * pow(slant, 6.0)));
    albedo *= 1.0 - 0.42 * wetness;
    // Snow also gathers on the tops of trees, and dusts what is under them.
    float snow = weather.y * mix(0.45 * lit.open_sky, 1.0, lit.exposed) * mix(0.12 + 0.4 * plainness, 0.93, upwards);
    albedo = mix(albedo, vec3(0.9, 0.92, 0.96) * (0.8 + 0.35 * texel.g), snow);
#endif
    vec3 clear = clearness_at(position, range);
    vec3 seen = mix(haze_at(position, range), light_leaving(albedo, lit) + sheen, clear);
#ifdef HDR
    return vec4(seen, occludable_share(albedo, lit, clear, seen));
#else
    return vec4(displayed(seen), 1.0);
#endif
}
