// Reads a quad from the mesh pool. See mesh/quad.hpp for its bits, and render/materials.hpp for a face's.

layout(binding = 1) uniform usamplerBuffer quads;
layout(binding = 3) uniform usamplerBuffer faces;  // the boxes of mesh/parts.hpp, then six faces for each block
const uint max_parts = 256u;

struct Quad {
    uvec2 bits;
    uint facing;
    bvec3 axis;
    vec3 normal, across, along;
    vec3 cell;
    ivec2 last;     // its size, less one
    float inset;    // a part lies this far behind its cell's face,
    vec2 from, to;  // and covers only this much of it
    bool mirrored;  // three facings are, so that all wind anticlockwise and read the right way round
};

Quad read_quad(int index) {
    Quad quad;
    quad.bits = texelFetch(quads, index).xy;
    quad.facing = quad.bits.x >> 25 & 7u;
    quad.axis = equal(uvec3(quad.facing >> 1), uvec3(0u, 1u, 2u));
    quad.normal = vec3(quad.axis) * (float(quad.facing & 1u) * 2.0 - 1.0);
    quad.across = quad.axis.x ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    quad.along = quad.axis.y ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    quad.cell = vec3(ivec3(uvec3(quad.bits.x, quad.bits.x >> 10, quad.bits.x >> 5) & 31u));
    quad.last = ivec2(uvec2(quad.bits.x >> 15, quad.bits.x >> 20) & 31u);
    quad.mirrored = (0x1au >> quad.facing & 1u) != 0u;
    quad.inset = 0.0;
    quad.from = vec2(0.0);
    quad.to = vec2(quad.last + 1);
    if ((quad.bits.x & 1u << 28) != 0u) {
        uvec2 box = texelFetch(faces, quad.last.x | quad.last.y << 5).xy;
        vec3 low = vec3(uvec3(box.x, box.x >> 8, box.x >> 16) & 255u) / 16.0;
        vec3 high = vec3(uvec3(box.y, box.y >> 8, box.y >> 16) & 255u) / 16.0;
        quad.inset = dot((quad.facing & 1u) != 0u ? 1.0 - high : low, vec3(quad.axis));
        quad.from = vec2(dot(low, quad.across), dot(low, quad.along));
        quad.to = vec2(dot(high, quad.across), dot(high, quad.along));
        quad.last = ivec2(0);
    }
    return quad;
}

// In the section's cells. A part is measured from its cell's edges, so textures and shade line up.
vec3 first_corner(Quad quad) {
    return quad.cell + max(quad.normal, 0.0) - quad.normal * quad.inset;
}

// Its texture and flags; its plain colour.
uvec2 face_of(Quad quad) {
    return texelFetch(faces, int(max_parts + (quad.bits.y >> 16) * 6u + min(quad.facing, 5u))).xy;
}

vec2 place_in_texture(Quad quad, uvec2 face, vec2 blocks) {
    blocks *= vec2(quad.mirrored && !quad.axis.y ? -1.0 : 1.0, quad.facing == 3u ? 1.0 : -1.0);
    return (face.x & face_on_its_side) != 0u ? blocks.yx : blocks;
}

ivec4 shade_run_of(Quad quad, uvec2 face, int section_shades) {
    int per_face = int(quad.bits.x >> 29 & 1u);
    return ivec4(section_shades + int(quad.bits.x >> 30 | (quad.bits.y & 0xffffu) << 2), quad.last * per_face, face.x);
}

// Under an open sky: the light from all around, and the share of the direct light.
vec4 light_on(vec3 normal, float range) {
    float turned = dot(normal, light_direction.xyz);
    // Far off, sides and tops are drawn more alike, or every slope would be a field of stripes.
    float calm = clamp(range / texture_reach - 0.4, 0.0, 1.0);
    float direct = turned > 0.0 ? mix(turned, light_direction.y, 0.2 * calm) : 0.0;
    // Some of the direct light is scattered round, so that no two sides of a block look alike.
    float scattered = 0.05 * (turned + 1.0) + 0.1 * calm * light_direction.y * (1.0 - abs(normal.y));
    float upwards = normal.y * 0.5 + 0.5 + 0.25 * calm * (1.0 - normal.y);
    return vec4(mix(ground_light.rgb, sky_light.rgb, upwards) + scattered * direct_light.rgb, direct);
}
