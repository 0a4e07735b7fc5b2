#version 450 core
// The ways of getting a quad to the vertex shader, and of carrying light. See frames_bench.cpp.

layout(location = 0) uniform mat4 view_projection;
layout(location = 1) in vec4 section;  // its corner, and its first shade
layout(binding = 1) uniform usamplerBuffer quad_texels;
layout(binding = 2) uniform samplerBuffer shades;
layout(binding = 0, std430) readonly buffer Quads { uvec2 stored_quads[]; };

out vec2 cell_uv;
out vec3 place;
out vec4 corner_light;
flat out ivec3 shade_run;
flat out float layer;

#if defined(ATTRIBUTES) || defined(INSTANCED)
layout(location = 0) in uvec2 quad;
#endif

void main() {
#if defined(STORAGE_BUFFER)
    uvec2 quad = stored_quads[gl_VertexID >> 2];
#elif !defined(ATTRIBUTES) && !defined(INSTANCED)
    uvec2 quad = texelFetch(quad_texels, gl_VertexID >> 2).xy;
#endif
    uint axis = quad.x >> 26 & 3u;
    float outer = float(quad.x >> 25 & 1u);
    uvec2 size = (uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1u;
    cell_uv = vec2(size * uvec2(gl_VertexID & 1, gl_VertexID >> 1 & 1));
    vec3 within = axis == 0u ? vec3(outer, cell_uv.yx)
                : axis == 1u ? vec3(cell_uv.x, outer, cell_uv.y) : vec3(cell_uv, outer);
    vec3 position = section.xyz + vec3(uvec3(quad.x, quad.x >> 10, quad.x >> 5) & 31u) + within;
    gl_Position = view_projection * vec4(position, 1.0);

    int first = int(section.w) + int(quad.x >> 30 | (quad.y & 0xffffu) << 2);
    int per_face = int(quad.x >> 29 & 1u);
    shade_run = ivec3(first, per_face, per_face * int(size.x));
    layer = float(quad.y >> 16);
    place = position / vec3(512.0, 72.0, 512.0);
    corner_light = texelFetch(shades, first + (gl_VertexID & 3));
}
