// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER, CUTOUT_CASTER.
// Options: HDR, LAMPS, SHADOWS, SOFT_SHADOWS, CLOUDS, FINE_WATER, MULTISAMPLED.

#define VARYING in
#include "terrain_varyings.glsl"

layout(binding = 0) uniform sampler2DArray textures;

#ifdef IS_CASTER

void main() {
#ifdef CUTOUT_CASTER
    if (textureLod(textures, texture_place.xyz, 1.0).a + texture_place.w < 0.5) discard;
#endif
}

#else

#include "air.glsl"
#include "clouds.glsl"
#include "shadow.glsl"

layout(binding = 2) uniform samplerBuffer shades;

layout(location = 0, index = 0) out vec4 colour;
#if defined(TRANSLUCENT) && defined(FINE_WATER)
layout(location = 0, index = 1) out vec4 transmitted;
#include "water.glsl"
#endif

// The four corners of this face, from the table beside the quads, blended. See mesh/shading.hpp.
float shade_at(int offset) {
    ivec2 face = clamp(ivec2(uv.xy), ivec2(0), shade_run.yz);
    vec4 corners = texelFetch(shades, shade_run.x + offset + face.x + face.y * (shade_run.y + 1));
    vec2 within = clamp(uv.xy - vec2(face), 0.0, 1.0);
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    return mix(sides.x, sides.y, within.x);
}

struct Lighting {
    vec3 total;
    vec3 ambient;  // the part that nearby things can block
    float open_sky, sun;
};

Lighting light_here(float range, float plainness) {
    const float darkest = 15.0 / 255.0;
    float shade = shade_at(0);
    float sky = max(shade - darkest, 0.0) / (1.0 - darkest);
    // At a few pixels a block, corner shading at its full strength would only make stripes.
    sky += 0.8 * plainness * sky * (1.0 - sky);
    float gloom = min(shade / darkest, 1.0);
    Lighting lit;
    lit.open_sky = sky * sky;
    lit.sun = lit.open_sky;
    lit.ambient = light.rgb * lit.open_sky + vec3(0.011, 0.012, 0.015) * (gloom * gloom);
#ifdef LAMPS
    int stride = int(light.w);
    vec3 lamps = stride == 0 ? vec3(0.0) : vec3(shade_at(stride), shade_at(2 * stride), shade_at(3 * stride));
    // The eye makes less of a lamp by day, and more of a distant one at night.
    lit.ambient += lamps * lamps * (0.9 + 1.6 * lamps + 2.0 * plainness) / (1.0 + 16.0 * sky_light.g * lit.open_sky);
#endif
    lit.total = lit.ambient;
#ifdef HAS_SURFACE
#ifdef SHADOWS
    // Where no sky light reaches, neither does the sun, whatever a shadow map has missed.
    lit.sun = smoothstep(0.05, 0.4, sky) * (0.55 + 0.45 * sky) * sunlight_at(position, surface.xyz, range);
#endif
#ifdef CLOUDS
    lit.sun *= cloud_shadow(position, range);
#endif
    lit.total += direct_light.rgb * (surface.w * lit.sun);
#endif
    return lit;
}

bool has(uint flag) {
    return (uint(shade_run.w) & flag) != 0u;
}

// The texture gives way to a plain colour as blocks shrink to a few pixels, so that the FAR variant
// can take over unseen.
vec4 surface_colour(float plainness) {
#if defined(FAR)
    return plain_colour;
#elif defined(PLANTS)
    // Clamped, or a multisampled edge would wrap round and show the plant's foot along its top.
    vec4 texel = texture(textures, vec3(clamp(uv.z, 0.001, 0.999), clamp(uv.w, -0.999, -0.001), shade_run.w & 0xffff));
    return has(face_untextured) ? plain_colour : vec4(texel.rgb * min(0.68 + 0.6 * uv.y, 1.0), texel.a);
#else
    return mix(texture(textures, vec3(uv.zw, shade_run.w & 0xffff)), plain_colour, has(face_untextured) ? 1.0 : plainness);
#endif
}

#ifdef DEBUG
layout(location = 0) uniform bool has_holes;

vec3 debug_colour() {
    if (view == view_mask) return vec3(1.0);
    if (view == view_normals) return surface.xyz * 0.5 + 0.5;
    vec3 hue = 0.6 + 0.4 * cos(log2(quad_size.z) * 1.9 + vec3(0.0, 2.1, 4.2));
    float relief = 0.75 + dot(surface.xyz, vec3(0.1, 0.25, 0.05));
    if (view == view_levels) return hue * relief * (0.4 + 0.6 * shade_at(0));
    vec2 pixels_in = min(uv.xy, quad_size.xy - uv.xy) / max(fwidth(uv.xy), 1e-6);
    return mix(hue, vec3(0.16 * relief), clamp(min(pixels_in.x, pixels_in.y), 0.0, 1.0));
}
#endif

#ifdef TRANSLUCENT
void blend(vec4 texel, vec3 seen, Lighting lit, float range, vec3 clear, vec3 haze) {
    vec3 direction = position / range;
    float slant = 1.0 - abs(dot(direction, surface.xyz));
    float cubed = slant * slant * slant;
    float mirror = (has(face_liquid) ? 0.7 : 0.4) * cubed * slant * slant;
    vec3 mirrored = sky_colour(reflect(direction, surface.xyz) * 0.9 + vec3(0.0, 0.1, 0.0));
    seen = mix(seen, mirrored * lit.open_sky, mirror);
    float alpha = mix(texel.a, 1.0, has(face_liquid) ? cubed : mirror);
#ifdef FINE_WATER
    vec3 added = seen * alpha;
    vec3 kept = vec3(1.0 - alpha);
    if (has(face_liquid)) shade_water(position, surface.xyz, range, lit.total, lit.open_sky, lit.sun, added, kept);
    // What is behind has its own haze already.
    colour = vec4(added * clear + haze * (1.0 - clear) * (1.0 - kept), 0.0);
    transmitted = vec4(kept, 1.0);
#else
    colour = vec4(finished(mix(haze, seen, clear)) * alpha, alpha);
#endif
}
#endif

void main() {
    float range = length(position);
#ifdef FAR
    const float plainness = 1.0;
#else
    float plainness = clamp(range / texture_reach * 2.0 - 1.0, 0.0, 1.0);
#endif
    vec4 texel = surface_colour(plainness);

#ifdef DEBUG
    colour = vec4(debug_colour(), 1.0);
    if (has_holes && texel.a < 0.5) discard;
#else
    Lighting lit = light_here(range, plainness);
    vec3 albedo = texel.rgb * texel.rgb;
#ifdef CUTOUT
    if (!gl_FrontFacing) albedo *= 0.45;
#endif
    // The eye sees little colour by moonlight.
    float moonlit = sun_direction.w * clamp(1.0 - 8.0 * lit.total.r, 0.0, 0.65);
    vec3 seen = mix(albedo, vec3(dot(albedo, vec3(0.3, 0.55, 0.15))), moonlit) * lit.total;
#ifdef LAMPS
    // Only the bright parts of a lamp glow, and not its frame.
    float peak = max(albedo.r, max(albedo.g, albedo.b));
    seen = mix(seen, albedo * (1.0 + 3.0 * peak), float(uint(shade_run.w) >> face_glow_shift) / 15.0 * smoothstep(0.1, 0.3, peak));
#endif
    vec3 clear = clearness_at(position, range);
    vec3 haze = sky_colour(position / range);
#if defined(TRANSLUCENT)
    blend(texel, seen, lit, range, clear, haze);
#elif defined(HDR)
    // Alpha is the share of this pixel that ambient occlusion may take.
    seen = mix(haze, seen, clear);
    vec3 occludable = albedo * mix(lit.ambient, lit.total, 0.3) * clear;
    colour = vec4(seen, min(dot(occludable, vec3(1.0)) / (dot(seen, vec3(1.0)) + 1e-6), 1.0));
#else
    colour = vec4(displayed(mix(haze, seen, clear)), 1.0);
#endif

#if (defined(CUTOUT) || defined(PLANTS)) && defined(MULTISAMPLED)
    // Partly covered texels cover some of the samples, which calms distant leaves.
    gl_SampleMask[0] = (1 << int(texel.a * 4.0 + 0.5)) - 1;
#elif defined(CUTOUT) || defined(PLANTS)
    if (texel.a < 0.5) discard;
#endif
#endif
}

#endif
