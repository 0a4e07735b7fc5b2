// Shades each pixel once, from the quad id in the visibility buffer. Most quads are so small that
// shading them as they are drawn spends nearly all its work just outside their edges.
// Options: HDR, LAMPS, PARTS, SHADOWS, SOFT_SHADOWS, CLOUDS, MOVING_LIGHTS, RELAYED, WHOLE_SCREEN.

#define NO_DERIVATIVES  // the next pixel may be on another quad, or on none
#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"

layout(binding = 0) uniform sampler2DArray textures;
layout(binding = 6) uniform usampler2D visibility;
layout(binding = 7) uniform isamplerBuffer sections;  // see TerrainBatches::Instance

#include "surface.glsl"

in vec3 ray;
layout(location = 0) out vec4 colour;

void main() {
    uint quad_id = texelFetch(visibility, ivec2(gl_FragCoord.xy), 0).r;
    vec4 section = intBitsToFloat(texelFetch(sections, int(quad_id >> 18) * 2));
    ivec4 section_data = texelFetch(sections, int(quad_id >> 18) * 2 + 1);
    Quad quad = read_quad(section_data.x + int(quad_id & 0x3ffffu));

    vec3 corner = (section.xyz + quad.origin * section.w) - eye_fraction.xyz;
    float approach = dot(ray, quad.normal);
    position = ray * min(abs(dot(corner, quad.normal)) / (abs(approach) + 1e-9), 1e6);
    float range = length(position) + 1e-6;
    vec2 blocks = vec2(dot(position - corner, quad.across), dot(position - corner, quad.along));
    uv = vec4(place_in_shades(quad, blocks / section.w), place_in_texture(quad, blocks));
    shade_run = shade_run_of(quad, section_data.y);
    light_quad(quad, range, section_data.z);

    float plainness = plainness_at(range);
    float texels = float(textureSize(textures, 0).x) * range * pixel_angle;
    float slant = (abs(approach) + 1e-4) * inversesqrt(dot(ray, ray));
    vec4 texel = textureLod(textures, vec3(uv.zw, quad.face.x & 0xffffu), log2(texels / slant));
    texel = mix(texel, unpackUnorm4x8(quad.face.y), has(face_untextured) ? 1.0 : plainness);
    read_emissive_mask(texel.a);
    colour = opaque_pixel(texel.rgb, range, plainness, approach > 0.0);
}
