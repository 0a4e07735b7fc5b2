// Variants: SOLID, BLENDED, CASTER, DEBUG.
// Options: HDR, LAMPS, SHADOWS, SOFT_SHADOWS, CLOUDS, EXTRAS.

in vec3 from_eye, smooth_normal;
in vec4 texture_place;
in vec4 paint;
flat in vec4 shades_here;
flat in float opacity;

layout(binding = 8) uniform sampler2D colours;
layout(binding = 9) uniform sampler2D glows;
// Column 0: the emitted light, and whether the colour multiplies it.
// Column 1: the alpha cut-off, and whether the material is unlit, and whether it is opaque.
layout(location = 4) uniform mat2x4 material;

#ifndef CASTER
#define PROP
#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"
#include "surface.glsl"
#endif

layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texture(colours, texture_place.xy) * paint;
    vec3 given = texture(glows, texture_place.zw).rgb;
    given = given * given * material[0].rgb * mix(vec3(1.0), texel.rgb * texel.rgb, material[0].w);
    vec3 flat_normal = cross(dFdx(from_eye), dFdy(from_eye));
    flat_normal = faceforward(flat_normal, from_eye, flat_normal);  // the picture may be upside down
    vec3 normal = dot(smooth_normal, smooth_normal) > 1e-6 ? (gl_FrontFacing ? smooth_normal : -smooth_normal) : flat_normal;
    normal *= inversesqrt(dot(normal, normal) + 1e-30);

#if defined(CASTER)
    colour = vec4(1.0);
    // An ordered dither, which the filtering of shadows turns into a fade.
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int rank = ((cell.x ^ cell.y) & 1) * 8 + (cell.y & 1) * 4 + ((cell.x ^ cell.y) & 2) + ((cell.y >> 1) & 1);
    if (opacity * 16.0 < float(rank) + 0.5) discard;
#elif defined(DEBUG)
    colour = vec4(view == view_normals ? normal * 0.5 + 0.5 : vec3(view == view_mask ? 1.0 : 0.6 + 0.3 * normal.y), 1.0);
#else
    position = from_eye;
    shade_run = ivec4(0);
    float range = length(position) + 1e-6;
    light = light_on(normal, 0.0);
    surface = vec4(normal, light.w);
    light.w = 1.0;
    Lighting lit = light_here(range, 0.0);
    vec3 albedo = texel.rgb * texel.rgb;
    vec3 clear = clearness_at(position, range);
    if (material[1].y != 0.0) {
        given = unlit_radiance(albedo);
        albedo = vec3(0.0);
    }
    vec3 seen = mix(haze_at(position, range), light_leaving(albedo, lit) + given, clear);
#if defined(BLENDED)
    float cover = max(texel.a, material[1].z) * opacity;
    colour = vec4(finished(seen) * cover, cover);
#elif defined(HDR)
    colour = vec4(seen, occludable_share(albedo, lit, clear, seen));
#else
    colour = vec4(displayed(seen), 1.0);
#endif
#endif
    if (texel.a < material[1].x) discard;
}
