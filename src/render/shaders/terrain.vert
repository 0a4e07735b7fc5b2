// Four vertices for each quad, read from the mesh pool. See mesh/quad.hpp for the bits.
// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG.

layout(location = 0) in vec4 section;  // its corner, from the eye's block; the size of its cells
layout(location = 1) in int section_shades;

layout(binding = 1) uniform usamplerBuffer quads;
layout(binding = 3) uniform usamplerBuffer faces;

out vec3 position;
out vec4 uv;                // in cells from the quad's first corner; in textures
flat out ivec4 shade_run;   // the first shade; the last face along each side; the texture
flat out vec4 plain_colour;
flat out vec4 light;        // and whether to ignore the texture
#if defined(TRANSLUCENT) || defined(DEBUG)
flat out vec4 surface;      // the normal; whether it is liquid, or the cell size when debugging
flat out vec2 quad_size;
#endif

vec3 light_on(vec3 normal) {
    // A little of the direct light wraps round, so that no two sides of a block look alike.
    float facing = dot(normal, light_direction.xyz);
    float direct = 0.85 * max(facing, 0.0) + 0.075 * (facing + 1.0);
    return sqrt(direct * direct_light.rgb + mix(ground_light.rgb, sky_light.rgb, normal.y * 0.5 + 0.5));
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
        normal = vec3(0.0, 0.8, 0.0);
    }
#endif
    // Whole numbers until the last step, so that sections agree exactly on the corners they share.
    position = (section.xyz + in_section * section.w) - eye_fraction.xyz;

#if !defined(PLANTS) && !defined(TRANSLUCENT)
    // Merged quads meet in T-junctions, which rounding would open. Each grows by a small part of a
    // pixel, and by more when it is seen at a glancing angle.
    float range = length(position);
    float glancing = min(range / (abs(dot(position, normal)) + 1e-6), 12.0);
    vec2 growth = (corner * 2.0 - 1.0) * min(range * glancing * pixel_angle / 96.0, 0.04 * section.w);
    position += across * growth.x + along * growth.y;
#endif
    gl_Position = clip_from_eye * vec4(position, 1.0);

    vec2 texture_way = vec2(mirrored == 1 && !axis.y ? -1.0 : 1.0, facing == 3u ? 1.0 : -1.0);
    uv = vec4(in_quad, in_quad * texture_way * section.w);
    if ((face.x >> 18 & 1u) != 0u) uv.zw = uv.wz;
    int per_face = int(quad.x >> 29 & 1u);
    shade_run = ivec4(section_shades + int(quad.x >> 30 | (quad.y & 0xffffu) << 2), last * per_face,
                      face.x & 0xffffu);
    light = vec4(light_on(normal), float(face.x >> 16 & 1u));
    plain_colour = unpackUnorm4x8(face.y);
#if defined(FAR)
    plain_colour.rgb *= light.rgb;
#elif defined(TRANSLUCENT)
    surface = vec4(normal, float(face.x >> 17 & 1u));
#elif defined(DEBUG)
    surface = vec4(normal, section.w);
    quad_size = size;
#endif
}
