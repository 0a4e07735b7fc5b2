// Four vertices for each quad, read from the mesh pool. See mesh/quad.hpp for the bits.
// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER, CUTOUT_CASTER.
// Options: SHADOWS, SWAY.

#define VARYING out
#include "terrain_varyings.glsl"

layout(location = 0) in vec4 section;  // its corner, from the eye's block; the size of its cells
layout(location = 1) in ivec2 section_shades;  // the first; the step to each colour of lamplight

layout(binding = 1) uniform usamplerBuffer quads;
layout(binding = 3) uniform usamplerBuffer faces;

#ifdef IS_CASTER
layout(location = 0) uniform mat4 clip_from_eye_for_sun;
#endif

// Smooth over many blocks, so that merged quads stay together.
vec3 breeze(vec3 position) {
    vec3 at = (eye_wrapped.xyz + position) * (6.2831853 / 64.0);
    float time = eye_wrapped.w * (6.2831853 / 24.0);
    float gust = 0.6 + 0.4 * sin(at.x + at.z - 2.0 * time);
    return wind * gust * vec3(sin(3.0 * at.x + 2.0 * at.z + at.y - 7.0 * time), 0.0, 0.7 * sin(at.x - 4.0 * at.z + 2.0 * at.y + 9.0 * time));
}

void main() {
    uvec2 quad = texelFetch(quads, gl_VertexID >> 2).xy;
    uint facing = quad.x >> 25 & 7u;
    uvec2 face = texelFetch(faces, int((quad.y >> 16) * 6u + min(facing, 5u))).xy;
    ivec2 last = ivec2(uvec2(quad.x >> 15, quad.x >> 20) & 31u);
    vec2 size = vec2(last + 1);
    vec3 cell = vec3(uvec3(quad.x, quad.x >> 10, quad.x >> 5) & 31u);

    // Three of the facings are mirrored, so that all wind anticlockwise and read the right way round.
    int mirrored = int(0x1au >> facing & 1u);
    vec2 corner = vec2((gl_VertexID & 1) ^ mirrored, gl_VertexID >> 1 & 1);
    float outer = float(facing & 1u);
    bvec3 axis = equal(uvec3(facing >> 1), uvec3(0u, 1u, 2u));
    vec3 normal = vec3(axis) * (2.0 * outer - 1.0);
    vec3 across = axis.x ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 along = axis.y ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec2 in_quad = corner * size;
    vec3 in_section = cell + vec3(axis) * outer + across * in_quad.x + along * in_quad.y;

#if defined(PLANTS) || defined(DEBUG)
    if (facing >= 6u) {
        // Plants sink into the ground as they near the end of their reach.
        float range = length(section.xyz + cell + 0.5 - eye_fraction.xyz);
        float grown = clamp(3.0 - 3.0 * range / plant_reach, 0.0, 1.0);
        vec2 spread = (corner.x - 0.5) * vec2(0.8, 1.6 * outer - 0.8) * min(grown * 4.0, 1.0);
        in_section = cell + vec3(0.5 + spread.x, corner.y * grown, 0.5 + spread.y);
        normal = vec3(0.0, 1.0, 0.0);
    }
#endif

    // Whole numbers until the last step, so that sections agree exactly on the corners they share.
    vec3 at = (section.xyz + in_section * section.w) - eye_fraction.xyz;
    vec2 texture_way = vec2(mirrored == 1 && !axis.y ? -1.0 : 1.0, facing == 3u ? 1.0 : -1.0);
    vec2 in_texture = in_quad * texture_way * section.w;
    if ((face.x & face_on_its_side) != 0u) in_texture = in_texture.yx;

#ifdef IS_CASTER
    vec2 growth = (corner * 2.0 - 1.0) * (0.002 * section.w);
    gl_Position = clip_from_eye_for_sun * vec4(at + across * growth.x + along * growth.y, 1.0);
#ifdef CUTOUT_CASTER
    texture_place = vec4(in_texture, face.x & 0xffffu, (face.x & face_untextured) != 0u);
#endif
#else

#if !defined(PLANTS) && !defined(TRANSLUCENT)
    // Merged quads meet in T-junctions, which rounding would open. Each grows by a small part of a
    // pixel, and by more when it is seen at a glancing angle.
    float range = length(at);
    float glancing = min(range / (abs(dot(at, normal)) + 1e-6), 12.0);
    vec2 growth = (corner * 2.0 - 1.0) * min(range * glancing * pixel_angle / 96.0, 0.04 * section.w);
    at += across * growth.x + along * growth.y;
#endif
    // Light is worked out where things stand at rest, so that they do not sway into their own shadows.
    position = at;
#if defined(SWAY) && defined(PLANTS)
    at += breeze(at) * (0.13 * corner.y);
#elif defined(SWAY) && defined(CUTOUT)
    if ((face.x & face_sways) != 0u) at += breeze(at) * (0.06 * clamp(1.5 - range / 48.0, 0.0, 1.0));
#endif
    gl_Position = clip_from_eye * vec4(at, 1.0);

    uv = vec4(in_quad, in_texture);
    int per_face = int(quad.x >> 29 & 1u);
    shade_run = ivec4(section_shades.x + int(quad.x >> 30 | (quad.y & 0xffffu) << 2), last * per_face, face.x);
    plain_colour = unpackUnorm4x8(face.y);

    // Some of the direct light is scattered round, so that no two sides of a block look alike.
    float turned = dot(normal, light_direction.xyz);
    float direct = max(turned, 0.0);
#if defined(PLANTS)
    direct = 0.25 + 0.6 * direct;
#endif
    // Far off, sides and tops are drawn more alike, or every slope would be a field of stripes.
    float calm = clamp(length(at) / texture_reach - 0.4, 0.0, 1.0);
    direct = mix(direct, 0.35 * turned + 0.65 * light_direction.y, 0.3 * calm * step(0.0, turned));
    float scattered = 0.05 * (turned + 1.0) + 0.1 * calm * light_direction.y * (1.0 - abs(normal.y));
    light = vec4(mix(ground_light.rgb, sky_light.rgb, normal.y * 0.5 + 0.5 + 0.25 * calm * (1.0 - normal.y)) + scattered * direct_light.rgb, section_shades.y);
#ifdef HAS_SURFACE
    surface = vec4(normal, direct);
#else
    light.rgb += direct * direct_light.rgb;
#endif
#ifdef DEBUG
    quad_size = vec3(size, section.w);
#endif
#endif
}
