// Four vertices for each quad.
// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER, QUAD_IDS.
// Options: HOLES, PARTS, SWAY, RELAYED, MULTISAMPLED.

#define INTERPOLATED
#define SMOOTH out
#define FLAT flat out
#include "terrain_varyings.glsl"
#include "quad.glsl"

#ifdef BODY
// See BodyBatches::Instance.
layout(location = 4) uniform mat3 world_from_body;
layout(location = 8) uniform vec3 eye_in_cell;
layout(location = 9) uniform vec4 section;
layout(location = 10) uniform ivec4 section_data;
#else
// See TerrainBatches::Instance.
layout(location = 0) in vec4 section;
layout(location = 1) in ivec4 section_data;
#define eye_in_cell eye_fraction.xyz
#endif

#ifdef CASTER
layout(location = 0) uniform mat4 clip_from_eye_for_sun;
#endif

void main() {
    relay_frame();
    Quad quad = read_quad(gl_VertexID >> 2);
#if defined(PLANTS) || defined(DEBUG)
    if (quad.facing >= 6u) {
        quad.cell.y += float(quad.last.x) / 16.0;  // onto smooth ground
        quad.last = ivec2(0);
        quad.size = vec2(1.0);
    }
#endif
    vec2 corner = vec2((gl_VertexID & 1) ^ int(quad.mirrored), gl_VertexID >> 1 & 1);
    vec2 in_quad = corner * quad.size;
#if defined(PARTS) && (defined(TRANSLUCENT) || defined(DEBUG))
    if (quad.is_liquid && quad.facing == 3u) {
        quad.origin.y += liquid_height(quad, corner) - 1.0;
        float first = liquid_height(quad, vec2(0.0)) - liquid_height(quad, vec2(1.0));
        float second = liquid_height(quad, vec2(0.0, 1.0)) - liquid_height(quad, vec2(1.0, 0.0));
        quad.normal = normalize(vec3(first + second, 2.0, first - second));
    } else if (quad.is_liquid) {
        in_quad.y *= liquid_height(quad, corner);
    }
#endif
    vec3 in_section = quad.origin + quad.across * in_quad.x + quad.along * in_quad.y;

#if defined(PLANTS) || defined(DEBUG)
    if (quad.facing >= 6u) {
        // Plants sink into the ground as they near the end of their reach.
        float range = length(section.xyz + quad.cell + 0.5 - eye_in_cell);
        float grown = clamp(3.0 - 3.0 * range / plant_reach, 0.0, 1.0);
        vec2 spread = (corner.x - 0.5) * vec2(0.8, quad.facing == 6u ? -0.8 : 0.8) * min(grown * 4.0, 1.0);
        in_section = quad.cell + vec3(0.5 + spread.x, corner.y * grown, 0.5 + spread.y);
        quad.normal = vec3(0.0, 1.0, 0.0);
    }
#endif

    // Whole numbers until the last step, so that sections agree exactly on the corners they share.
    // Without `precise`, a driver may add them in any order.
    precise vec3 exact = (section.xyz + in_section * section.w) - eye_in_cell;
    vec3 at = exact;
    float range = length(at);

    // Merged quads meet in T-junctions, which rounding would open. Each grows by a small part of a
    // pixel, and by more when it is seen at a glancing angle.
#if defined(CASTER)
    float growth = 0.002 * section.w;
#elif defined(PLANTS) || defined(TRANSLUCENT)
    float growth = 0.0;
#else
    float glancing = min(range / (abs(dot(at, quad.normal)) + 1e-6), 12.0);
    float growth = min(range * glancing * pixel_angle / 96.0, 0.04 * section.w);
#endif
    vec2 outwards = corner * 2.0 - 1.0;
    // A skirt must not grow up through level ground, where it would show as dark specks.
    bool may_be_skirt = !quad.axis.y && dot(quad.cell - 15.5, quad.normal) > 15.0;
    if (may_be_skirt) outwards.y = min(outwards.y, 0.0);
    at += (quad.across * outwards.x + quad.along * outwards.y) * growth;
#ifdef PARTS
    bool is_turned_away = dot((section.xyz + quad.origin * section.w) - eye_in_cell, quad.normal) > 0.0;
#endif
#ifdef BODY
    at = world_from_body * at;
    quad.normal = world_from_body * quad.normal;
#endif

#if defined(HOLES) || !defined(UNSHADED)
    vec2 in_texture = place_in_texture(quad, in_quad * section.w);
#endif
#if defined(HOLES) && defined(UNSHADED)
    texture_place = vec4(in_texture, quad.face.x & 0xffffu, (quad.face.x & face_untextured) != 0u);
#endif
#if defined(HOLES) && !defined(CASTER)
    lod_fade = float(section_data.z >> 24) / 127.0;
#endif
#ifdef QUAD_IDS
    quad_id = uint(section_data.w) + uint(gl_VertexID >> 2);
#endif

#ifndef UNSHADED
    // Light is worked out where things stand at rest, so that they do not sway into their own shadows.
    position = at;
    uv = vec4(place_in_shades(quad, in_quad), in_texture);
    shade_run = shade_run_of(quad, section_data.y);
    plain_colour = unpackUnorm4x8(quad.face.y);
    light_quad(quad, range, section_data.z & 0xffffff);
#endif
#ifdef PLANTS
    surface.w = 0.25 + 0.6 * surface.w;
#endif
#ifdef DEBUG
    uv.xy = in_quad;
    quad_size = quad.size;
    cell_size = section.w;
#endif

#if defined(SWAY) && defined(PLANTS)
    at += breeze(at) * (0.13 * corner.y);
#elif defined(SWAY) && defined(HOLES)
    at += sway_of(quad, at, in_section.y - quad.cell.y, range);
#endif
#ifdef CASTER
    gl_Position = clip_from_eye_for_sun * vec4(at, 1.0);
#ifdef TINTING
    in_shadow_map = vec3(gl_Position.xy * 0.5 + 0.5, gl_Position.z);
    glass = unpackUnorm4x8(quad.face.y);
    if ((quad.face.x & face_liquid) != 0u || dot(quad.normal, light_direction.xyz) <= 0.0) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
#endif
#else
    gl_Position = clip_from_eye * vec4(at, 1.0);
#ifdef BODY
    // A deck that is level with the sea or the land shows over it.
    gl_Position.z *= 1.001;
#endif
#ifdef PARTS
    // A model's face is seen only from its front, even in a pass that draws the backs of cubes.
    if (quad.is_model && is_turned_away) gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    // Where a liquid and the model in its cell have faces in one plane, the model's shows.
    if (quad.is_liquid) gl_Position.z *= 0.9995;
#endif
#endif
}
