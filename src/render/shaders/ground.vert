// The vertices of a patch of smooth ground, and then the same again at the foot of its skirts.
// Variants: LIT, DEBUG, CASTER.

#define BETWEEN out
#include "ground.glsl"

// See TerrainBatches::Instance.
layout(location = 0) in vec4 section;
layout(location = 1) in ivec4 section_data;

#ifdef CASTER
layout(location = 0) uniform mat4 clip_from_eye_for_sun;
#endif

void main() {
    int index = gl_VertexID % (patch_side * patch_side);
    uvec2 vertex = texelFetch(quads, section_data.x + index).xy;
    vec2 cell = vec2(index % patch_side, index / patch_side);
    float eye_block = round(eye_height - eye_fraction.y);
    float height = float(vertex.x >> 8) / 256.0 - 32768.0;
    if (gl_VertexID != index) {
        // Skirts lean out a little, so that they close a seam even when it is seen end on.
        cell += 0.04 * (vec2(equal(cell, vec2(32.0))) - vec2(equal(cell, vec2(0.0))));
        height = section.y + eye_block;
    }
    // Exact until the last step, so that patches agree on the vertices they share.
    precise vec3 at = vec3(section.xz + cell * section.w, height - eye_block).xzy - eye_fraction.xyz;

#ifdef CASTER
    // Sunk, or triangles that the sun only grazes would shade themselves and show their edges.
    at.y -= 0.2 * section.w;
    gl_Position = clip_from_eye_for_sun * vec4(at, 1.0);
#else
    vec2 lean = unpackSnorm4x8(vertex.y).zw;
    from_eye = at;
    in_patch = vec3(cell * section.w, height).xzy;
    smooth_normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 1e-3)), lean.y);
    open_sky = float(vertex.x & 255u) / 255.0;
    patch_data = ivec2(section_data.x, section.w);
    gl_Position = clip_from_eye * vec4(at, 1.0);
#endif
}
