// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER, QUAD_IDS.
// Options: HOLES, HDR, LAMPS, SHADOWS, SOFT_SHADOWS, CLOUDS, EXTRAS, FINE_WATER, MULTISAMPLED, RELAYED, TEMPORAL.

#define INTERPOLATED
#define SMOOTH in
#define FLAT flat in
#include "terrain_varyings.glsl"

layout(binding = 0) uniform sampler2DArray textures;

#if defined(HOLES) && !defined(CASTER)
// The LOD that goes out keeps just the pixels that the one coming in has not taken.
bool is_faded_out() {
    return lod_fade != 0.0 && (moving_noise(gl_FragCoord.xy) < abs(lod_fade)) == (lod_fade < 0.0);
}
#endif

#if defined(TINTING) && defined(CASTER)

layout(binding = 4) uniform sampler2DArrayShadow shadow_maps;
layout(location = 12) uniform float layer;
layout(location = 0) out vec4 colour;

void main() {
    // Glass that lies behind something solid colours nothing.
    float is_lit = texture(shadow_maps, vec4(in_shadow_map.xy, layer, max(in_shadow_map.z, 0.0)));
    vec3 hue = glass.rgb / max(max(glass.r, glass.g), max(glass.b, 0.35));
    colour = vec4(mix(vec3(1.0), hue * hue, min(2.0 * glass.a, 1.0) * is_lit), 1.0);
}

#elif defined(UNSHADED)

#ifdef QUAD_IDS
layout(location = 0) out uint pixel_quad_id;
#endif

void main() {
#ifdef QUAD_IDS
    pixel_quad_id = quad_id;
#endif
#if defined(HOLES) && defined(QUAD_IDS)
    float plainness = near_plane / gl_FragCoord.z / texture_reach * 2.0 - 1.0;
    if (max(texture(textures, texture_place.xyz).a + texture_place.w, plainness) < 0.5 || is_faded_out()) discard;
#elif defined(HOLES)
    float eight_texels = log2(float(textureSize(textures, 0).x) / 8.0);
    if (textureLod(textures, texture_place.xyz, eight_texels).a + texture_place.w < 0.5) discard;
#endif
}

#else

#include "surface.glsl"
#include "liquid.glsl"

layout(location = 0, index = 0) out vec4 colour;
#if defined(TRANSLUCENT) && defined(FINE_WATER)
layout(location = 0, index = 1) out vec4 transmitted;
#include "water.glsl"
#endif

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
    vec3 hue = 0.6 + 0.4 * cos(log2(cell_size) * 1.9 + vec3(0.0, 2.1, 4.2));
    float relief = 0.75 + dot(surface.xyz, vec3(0.1, 0.25, 0.05));
    if (view == view_lods) return hue * relief * (0.4 + 0.6 * shade_at(0));
    vec2 pixels_in = min(uv.xy, quad_size - uv.xy) / max(fwidth(uv.xy), 1e-6);
    return mix(hue, vec3(0.16 * relief), clamp(min(pixels_in.x, pixels_in.y), 0.0, 1.0));
}
#endif

#ifdef TRANSLUCENT
void blend(vec4 texel, float range, float plainness) {
    Lighting lit = light_here(range, plainness);
    vec3 seen = light_leaving(texel.rgb * texel.rgb, lit);
    vec3 direction = position / range;
    vec3 clear = clearness_at(position, range);
    vec3 haze = haze_at(position, range);
    float slant = 1.0 - abs(dot(direction, surface.xyz));
    float cubed = slant * slant * slant;
    float emission = has(face_liquid) ? float(uint(shade_run.w) >> face_glow_shift) / 15.0 : 0.0;
    float thickness = liquid_thickness(plain_colour.a, emission);
    // A whole lake at a lamp's brightness would burn out to yellow and white.
    if (emission > 0.0) seen = texel.rgb * texel.rgb * mix(lit.total, vec3(1.5), emission);
    float mirror = (has(face_liquid) ? mix(0.7, 0.1, thickness) : 0.4) * cubed * slant * slant;
    vec3 mirrored = sky_colour(reflect(direction, surface.xyz) * 0.9 + vec3(0.0, 0.1, 0.0));
    seen = mix(seen, mirrored * lit.open_sky, mirror);
    float alpha = mix(texel.a, 1.0, has(face_liquid) ? cubed : mirror);
#ifdef FINE_WATER
    vec3 added = seen * alpha;
    vec3 kept = vec3(1.0 - alpha);
    if (has(face_liquid) && thickness < 1.0) {
        // The waves take the place of a texture's faint grain, and a bolder pattern stays.
        vec4 liquid = mix(plain_colour, texel, smoothstep(0.09, 0.2, distance(texel, plain_colour)));
        vec3 clear_added, clear_kept;
        shade_water(liquid, position, surface.xyz, range, lit.total, lit.open_sky, lit.sun, clear_added, clear_kept);
        added = mix(clear_added, added, thickness);
        kept = mix(clear_kept, kept, thickness);
    }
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
    float plainness = plainness_at(range);
#endif
    vec4 texel = surface_colour(plainness);
    read_emissive_mask(texel.a);

#if defined(DEBUG)
    colour = vec4(debug_colour(), 1.0);
    if (has_holes && texel.a < 0.5) discard;
#elif defined(TRANSLUCENT)
    blend(texel, range, plainness);
#elif defined(CUTOUT)
    colour = opaque_pixel(texel.rgb, range, plainness, !gl_FrontFacing);
#else
    colour = opaque_pixel(texel.rgb, range, plainness, false);
#endif

#ifdef HOLES
    if (is_faded_out()) discard;
#endif
#if defined(HOLES) && defined(MULTISAMPLED)
    // Partly covered texels cover some of the samples, which calms distant leaves.
    gl_SampleMask[0] = (1 << int(texel.a * 4.0 + 0.5)) - 1;
#elif defined(HOLES)
    if (texel.a < 0.5) discard;
#endif
}

#endif
