// Reads a quad from the mesh pool. See mesh/quad.hpp for its bits, and render/materials.hpp for the table.
// Options: PARTS.

layout(binding = 1) uniform usamplerBuffer quads;
layout(binding = 3) uniform usamplerBuffer faces;
const uint texels_a_block = 7u, texels_a_model_face = 5u;

// A rectangle. A point on it is so far `across` and `along` from its origin, in cells.
struct Quad {
    uvec2 bits;
    uint facing;
    bvec3 axis;
    vec3 cell, origin;  // in the section's cells
    vec3 normal, across, along;
    vec2 size;
    ivec2 last;     // the last of its faces along each side
    bool mirrored;  // three facings are, so that all wind anticlockwise and read the right way round
    uvec2 face;     // its texture and flags; its plain colour
#ifdef PARTS
    bool is_model, is_liquid;
    uint part;
    mat3x2 texture_from_quad;  // of a model
#endif
};

#ifdef PARTS
vec4 read_fixed_point(int texel) {
    ivec2 words = ivec2(texelFetch(faces, texel).xy);
    return vec4(ivec4(words.x << 16, words.x, words.y << 16, words.y) >> 16) / 4096.0;
}

void read_model_face(inout Quad quad) {
    // Where the model begins, and how many faces it has. A mesh may outlive it by a few frames.
    uvec2 model = texelFetch(faces, int((quad.bits.y >> 16) * texels_a_block + 6u)).xy;
    int first = int(model.x + (quad.part < model.y ? quad.part : 0u) * texels_a_model_face);
    vec4 a = read_fixed_point(first + 1), b = read_fixed_point(first + 2);
    vec4 c = read_fixed_point(first + 3), d = read_fixed_point(first + 4);
    vec3 across = vec3(a.w, b.xy), along = vec3(b.zw, c.x);
    quad.face = texelFetch(faces, first).xy;
    quad.size = max(vec2(length(across), length(along)), 1e-6);
    quad.origin = quad.cell + a.xyz;
    quad.across = across / quad.size.x;
    quad.along = along / quad.size.y;
    quad.normal = cross(quad.across, quad.along);
    quad.mirrored = false;
    quad.texture_from_quad = mat3x2(vec2(c.w, d.x) / quad.size.x, d.yz / quad.size.y, c.yz);
}

// The height of a liquid's part over one of its corners, from 0 to 1.
float liquid_height(Quad quad, vec2 corner) {
    return float((quad.part >> uint(3.0 * corner.x + (quad.facing == 3u ? 6.0 * corner.y : 0.0)) & 7u) + 1u) / 8.0;
}
#endif

Quad read_quad(int index) {
    Quad quad;
    quad.bits = texelFetch(quads, index).xy;
    quad.facing = quad.bits.x >> 25 & 7u;
    quad.last = ivec2(uvec2(quad.bits.x >> 15, quad.bits.x >> 20) & 31u);
#ifdef PARTS
    bool is_part = (quad.bits.x & 1u << 28) != 0u;
    quad.part = (quad.bits.x >> 15 & 1023u) | (quad.bits.x >> 19 & 1024u) | (quad.facing == 7u ? 2048u : 0u);
    if (is_part) quad.last = ivec2(0);
    if (is_part && quad.facing >= 6u) quad.facing = 3u;
#endif
    quad.axis = equal(uvec3(quad.facing >> 1), uvec3(0u, 1u, 2u));
    quad.normal = vec3(quad.axis) * (float(quad.facing & 1u) * 2.0 - 1.0);
    quad.across = quad.axis.x ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    quad.along = quad.axis.y ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    quad.cell = vec3(ivec3(uvec3(quad.bits.x, quad.bits.x >> 10, quad.bits.x >> 5) & 31u));
    quad.origin = quad.cell + max(quad.normal, 0.0);
    quad.size = vec2(quad.last + 1);
    quad.mirrored = (0x1au >> quad.facing & 1u) != 0u;
    quad.face = texelFetch(faces, int((quad.bits.y >> 16) * texels_a_block + min(quad.facing, 5u))).xy;
#ifdef PARTS
    quad.is_liquid = is_part && (quad.face.x & face_liquid) != 0u;
    quad.is_model = is_part && !quad.is_liquid;
    quad.texture_from_quad = mat3x2(0.0);
    if (quad.is_model) read_model_face(quad);
#endif
    return quad;
}

// Smooth over many blocks, so that merged quads stay together.
vec3 breeze(vec3 position) {
    vec3 at = (eye_wrapped.xyz + position) * (6.2831853 / 64.0);
    float time = eye_wrapped.w * (6.2831853 / 24.0);
    float gust = 0.6 + 0.4 * sin(at.x + at.z - 2.0 * time);
    return wind * gust * vec3(sin(3.0 * at.x + 2.0 * at.z + at.y - 7.0 * time), 0.0, 0.7 * sin(at.x - 4.0 * at.z + 2.0 * at.y + 9.0 * time));
}

// How far the wind has moved a point on a cut-out face. `height` is within its cell.
vec3 sway_of(Quad quad, vec3 position, float height, float range) {
    float bend = (quad.face.x & face_rooted) != 0u ? 0.13 * height : 0.06;
    return breeze(position) * ((quad.face.x & face_sways) != 0u ? bend * clamp(1.5 - range / 48.0, 0.0, 1.0) : 0.0);
}

// `blocks` is a point on the quad, in blocks.
vec2 place_in_texture(Quad quad, vec2 blocks) {
    vec2 place = blocks * vec2(quad.mirrored && !quad.axis.y ? -1.0 : 1.0, quad.facing == 3u ? 1.0 : -1.0);
    if ((quad.face.x & face_swaps_uv) != 0u) place = place.yx;
    place = mix(place, -place, notEqual(quad.face.xx & uvec2(face_reverses_u, face_reverses_v), uvec2(0u)));
#ifdef PARTS
    // Kept just inside the face, since the next texel may belong to another.
    vec2 inside = clamp(blocks, 0.002 * quad.size, 0.998 * quad.size);
    if (quad.is_model) place = quad.texture_from_quad * vec3(inside, 1.0);
#endif
    return place;
}

// A model's face is shaded as the side of its cell that it is nearest to facing.
vec2 place_in_shades(Quad quad, vec2 cells) {
#ifdef PARTS
    vec3 in_cell = quad.origin - quad.cell + quad.across * cells.x + quad.along * cells.y;
    if (quad.is_model) return vec2(quad.axis.x ? in_cell.z : in_cell.x, quad.axis.y ? in_cell.z : in_cell.y);
#endif
    return cells;
}

ivec4 shade_run_of(Quad quad, int section_shades) {
    int per_face = int(quad.bits.x >> 29 & 1u);
    return ivec4(section_shades + int(quad.bits.x >> 30 | (quad.bits.y & 0xffffu) << 2), quad.last * per_face, quad.face.x);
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

#if !defined(UNSHADED) && !defined(GROUND) && (defined(VERTEX) || defined(NO_DERIVATIVES))
// Sets `light` and `surface`.
void light_quad(Quad quad, float range, int lamp_stride) {
    vec3 lit_as = quad.normal, normal = quad.normal;
#ifdef PARTS
    if ((quad.face.x & face_unshaded) != 0u) {
        // Both of its sides are lit as a top, so it must not shadow itself.
        lit_as = vec3(0.0, 1.0, 0.0);
        normal *= dot(normal, light_direction.xyz) < 0.0 ? -1.0 : 1.0;
    }
#endif
    light = light_on(lit_as, range);
    surface = vec4(normal, light.w);
    light.w = float(lamp_stride);
}
#endif
