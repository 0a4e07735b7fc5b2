// Shades each pixel once, from the quad id in the visibility buffer. Most quads are so small that
// shading them as they are drawn spends nearly all its work just outside their edges.
// Options: HDR, LAMPS, PARTS, SHADOWS, SOFT_SHADOWS, CLOUDS, EXTRAS, RELAYED, WHOLE_SCREEN, SWAY, FILTERED, TEMPORAL.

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

#ifdef FILTERED
layout(binding = 8) uniform sampler2D scene_depth;

// How depth changes along one axis, in pixels. It passes over a side that lies beyond a silhouette.
float depth_slope(ivec2 pixel, ivec2 step, float own) {
    ivec2 ahead = min(pixel + step, textureSize(scene_depth, 0) - 1), behind = max(pixel - step, 0);
    vec2 rises = vec2(texelFetch(scene_depth, ahead, 0).r - own, own - texelFetch(scene_depth, behind, 0).r);
    vec2 runs = vec2(length(vec2(ahead - pixel)), length(vec2(pixel - behind)));
    vec2 weights = 1.0 / (1.0 + pow(abs(rises) / (0.04 * own), vec2(2.0)));
    return dot(rises, weights) / max(dot(runs, weights), 1e-9);
}

// The normal of the land over several cells, in place of that of one of its steps. On a plane,
// reversed depth is linear in the ray, with the normal as its gradient.
vec3 slope_normal(float cell_pixels) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = texelFetch(scene_depth, pixel, 0).r;
    int reach = int(clamp(cell_pixels * (1.6 + 1.6 * (temporal.y > 0.0 ? temporal.x : 0.5)), 3.0, 16.0));
    vec2 slope = vec2(depth_slope(pixel, ivec2(reach, 0), own), depth_slope(pixel, ivec2(0, reach), own));
    vec2 from_middle = gl_FragCoord.xy - 0.5 * vec2(textureSize(scene_depth, 0));
    vec3 gradient = (normalize(ray_right.xyz) * slope.x + normalize(ray_up.xyz) * slope.y) / pixel_angle + ray_centre.xyz * (own - dot(slope, from_middle));
    return -normalize(gradient);
}
#endif

void main() {
    uint quad_id = texelFetch(visibility, ivec2(gl_FragCoord.xy), 0).r;
    vec4 section = intBitsToFloat(texelFetch(sections, int(quad_id >> 18) * 2));
    ivec4 section_data = texelFetch(sections, int(quad_id >> 18) * 2 + 1);
    Quad quad = read_quad(section_data.x + int(quad_id & 0x3ffffu));

    vec3 corner = (section.xyz + quad.origin * section.w) - eye_fraction.xyz;
    float approach = dot(ray, quad.normal);
    position = ray * min(abs(dot(corner, quad.normal)) / (abs(approach) + 1e-9), 1e6);
    float range = length(position) + 1e-6;
#ifdef SWAY
    // The quad was drawn where the wind had moved it, and is lit where it stands at rest.
    vec3 swayed = sway_of(quad, position, position.y - corner.y + quad.origin.y - quad.cell.y, range);
    position = ray * min(abs(dot(corner + swayed, quad.normal)) / (abs(approach) + 1e-9), 1e6) - swayed;
#endif
    vec2 blocks = vec2(dot(position - corner, quad.across), dot(position - corner, quad.along));
    uv = vec4(place_in_shades(quad, blocks / section.w), place_in_texture(quad, blocks));
    shade_run = shade_run_of(quad, section_data.y);

    float plainness = plainness_at(range);
    float footprint = range * pixel_angle;
    float slant = (abs(approach) + 1e-4) * inversesqrt(dot(ray, ray));
    float texels = float(textureSize(textures, 0).x) * footprint / slant;
    float layer = float(quad.face.x & 0xffffu);
#ifdef FILTERED
    // Anisotropic filtering: two samples along the pixel's footprint, which the jitter doubles.
    vec2 away = vec2(dot(ray, quad.across), dot(ray, quad.along));
    away *= inversesqrt(dot(away, away) + 1e-12) * 0.25 * footprint * (1.0 / slant - 1.0);
    float level = log2(texels * max(slant, 0.5 - 0.25 * temporal.y)) - 0.5 * temporal.y;
    vec4 texel = 0.5 * (textureLod(textures, vec3(place_in_texture(quad, blocks + away), layer), level) +
                        textureLod(textures, vec3(place_in_texture(quad, blocks - away), layer), level));

    float sloped = 0.9 * clamp(range / texture_reach * 1.5 - 0.5, 0.0, 1.0);
    vec3 facing = quad.normal * (approach > 0.0 && sloped > 0.0 ? -1.0 : 1.0);
    quad.normal = normalize(mix(facing, slope_normal(section.w / footprint), sloped));
    // A step would otherwise shadow its own side.
    shadow_offset = quad.normal * (section.w * sloped * clamp(2.0 - 2.0 * dot(facing, quad.normal), 0.0, 1.0) * (1.0 - abs(facing.y)));
    light_quad(quad, 0.0, section_data.z & 0xffffff);
#else
    vec4 texel = textureLod(textures, vec3(uv.zw, layer), log2(texels));
    light_quad(quad, range, section_data.z & 0xffffff);
#endif
    texel = mix(texel, unpackUnorm4x8(quad.face.y), has(face_untextured) ? 1.0 : plainness);
    read_emissive_mask(texel.a);
    colour = opaque_pixel(texel.rgb, range, plainness, approach > 0.0);
}
