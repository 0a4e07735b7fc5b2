// Variants: LIT, DEBUG, CASTER.
// Options: HDR, SHADOWS, SOFT_SHADOWS, CLOUDS.

#define BETWEEN in
#include "ground.glsl"

#ifdef CASTER

void main() {}

#else

layout(binding = 0) uniform sampler2DArray textures;

#include "surface.glsl"

out vec4 colour;

// From -0.5 to 0.5. It repeats every 32 blocks, so patches agree along their edges.
vec2 scatter(vec2 blocks, float per_block) {
    uvec2 at = uvec2(ivec2(floor(blocks * per_block)) & (int(per_block) * 32 - 1));
    uint bits = (at.x * 0x9e3779b1u) ^ (at.y * 0x85ebca77u);
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return vec2(bits >> 24, bits >> 16 & 255u) / 255.0 - 0.5;
}

// Each texel takes the cover of a vertex near it, so covers crumble into each other for one fetch.
vec3 cover_colour(vec3 normal, float plainness) {
    vec3 steep = abs(normal) * vec3(1.0, 1.4, 1.0);
    mat3x2 flatten = steep.y > max(steep.x, steep.z) ? mat3x2(1, 0, 0, 0, 0, 1) : (steep.x > steep.z ? mat3x2(0, 0, 0, -1, 1, 0) : mat3x2(1, 0, 0, -1, 0, 0));
    vec2 step_x = flatten * dFdx(in_patch), step_y = flatten * dFdy(in_patch);
    if (plainness >= 1.0) return tint.rgb;

    vec2 place = flatten * in_patch;
    vec2 cell = in_patch.xz / float(patch_data.y) + 0.5 * (scatter(place, 16.0) + scatter(place, 4.0));
    ivec2 nearest = clamp(ivec2(cell + 0.5), 0, patch_side - 1);
    uvec2 face = cover_of(texelFetch(quads, patch_data.x + nearest.y * patch_side + nearest.x).xy);
    vec3 plain = unpackUnorm4x8(face.y).rgb;
    vec3 texel = (face.x & face_untextured) != 0u ? plain : textureGrad(textures, vec3(place, face.x & 0xffffu), step_x, step_y).rgb;
    // The crumbs would sparkle once they are smaller than pixels, so they melt before the texture.
    float melted = smoothstep(0.05, 0.25, max(length(step_x), length(step_y)));
    return mix(texel * mix(vec3(1.0), tint.rgb / max(plain, 0.02), melted), tint.rgb, plainness);
}

vec3 debug_colour(vec3 normal) {
    vec2 cell = in_patch.xz / float(patch_data.y);
    vec3 lines = vec3(cell, cell.x + cell.y);
    vec3 pixels_in = abs(lines - round(lines)) / max(fwidth(lines), 1e-6);
    if (view == view_mask) return vec3(1.0);
    if (view == view_normals) return normal * 0.5 + 0.5;
    vec3 hue = 0.6 + 0.4 * cos(log2(float(patch_data.y)) * 1.9 + vec3(0.0, 2.1, 4.2));
    float relief = 0.75 + dot(normal, vec3(0.1, 0.25, 0.05));
    if (view == view_levels) return hue * relief * (0.4 + 0.6 * tint.a);
    return mix(hue, vec3(0.16 * relief), clamp(min(pixels_in.x, min(pixels_in.y, pixels_in.z)), 0.0, 1.0));
}

void main() {
    vec3 normal = normalize(smooth_normal);
#ifdef DEBUG
    colour = vec4(debug_colour(normal), 1.0);
#else
    position = from_eye;
    float range = length(position);
    uv = vec4(tint.a);
    shade_run = ivec4(0);
    light = light_on(normal, 0.0);
    // Shadow maps hold the triangle itself, so their samples follow its plane.
    vec3 facet = cross(dFdx(in_patch), dFdy(in_patch));
    surface = vec4(normalize(facet + 1e-12 * normal), light.w);
    colour = opaque_pixel(cover_colour(normal, plainness_at(range)), range, 0.0, false);
#endif
}

#endif
