// Variants: LIT, DEBUG, CASTER.
// Options: HDR, SHADOWS, SOFT_SHADOWS, CLOUDS, EXTRAS.

#define BETWEEN in
#include "ground.glsl"

#ifdef CASTER

void main() {}

#else

layout(binding = 0) uniform sampler2DArray textures;

#include "surface.glsl"

layout(location = 0) out vec4 colour;

// The top face of the block that covers a vertex.
uvec2 cover_of(uvec2 vertex) {
    return texelFetch(faces, int((vertex.y & 0xffffu) * texels_a_block + 3u)).xy;
}

// From -0.5 to 0.5.
float lattice_value(ivec2 point, int period) {
    uvec2 at = uvec2(point & (period - 1));
    uint bits = (at.x * 0x9e3779b1u) ^ (at.y * 0x85ebca77u);
    return float((bits ^ bits >> 15) * 0x2c1b3c6du >> 16) / 65535.0 - 0.5;
}

// Relief finer than any map's, which only the light and the covers follow: its slope along x and z,
// and a value. Waves fade out as they shrink to a pixel or two.
vec3 roughness(float range) {
    vec2 blocks = eye_wrapped.xz + from_eye.xz;
    vec3 sum = vec3(0.0);
    for (int wavelength = 32; wavelength >= 2; wavelength /= 4) {
        blocks = vec2(blocks.x + blocks.y, blocks.x - blocks.y);  // turned, to hide the lattice
        float span = float(wavelength) * 2.0;
        ivec2 first = ivec2(floor(blocks / span));
        vec2 within = blocks / span - vec2(first);
        int period = 8192 / wavelength;
        float a = lattice_value(first, period), b = lattice_value(first + ivec2(1, 0), period);
        float c = lattice_value(first + ivec2(0, 1), period), d = lattice_value(first + 1, period);
        vec2 eased = within * within * (3.0 - 2.0 * within);
        vec2 slope = 6.0 * within * (1.0 - within) * (vec2(b, c) - a + (a - b - c + d) * eased.yx);
        float shows = clamp(0.3 * float(wavelength) / (range * pixel_angle) - 0.5, 0.0, 1.0);
        sum += shows * vec3(slope, mix(mix(a, b, eased.x), mix(c, d, eased.x), eased.y));
    }
    return sum;
}

// The covers at the cell's corners compete, and `ragged` pushes their borders to and fro. From afar
// they are blended, and close up the winner's texture shows.
vec3 cover_colour(vec3 normal, float ragged, float plainness) {
    vec3 steep = abs(normal) * vec3(1.0, 1.4, 1.0);
    mat3x2 flatten = steep.y > max(steep.x, steep.z) ? mat3x2(1, 0, 0, 0, 0, 1) : (steep.x > steep.z ? mat3x2(0, 0, 0, -1, 1, 0) : mat3x2(1, 0, 0, -1, 0, 0));
    vec2 place = flatten * in_patch;
    vec2 step_x = flatten * dFdx(in_patch), step_y = flatten * dFdy(in_patch);
    float pixel = max(length(step_x), length(step_y));
    ragged += lattice_value(ivec2(floor(place * 16.0)), 512) * clamp(1.5 - 12.0 * pixel, 0.0, 1.0);

    vec2 cell = clamp(in_patch.xz / float(patch_data.y), 0.0, 31.999);
    int first = patch_data.x + int(cell.y) * patch_side + int(cell.x);
    vec2 within = fract(cell);
    vec4 shares = vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy;
    uvec4 layers, colours;
    for (int i = 0; i < 4; ++i) {
        uvec2 face = cover_of(texelFetch(quads, first + (i >> 1) * patch_side + (i & 1)).xy);
        layers[i] = face.x;
        colours[i] = face.y;
    }
    vec4 blend = vec4(0.0);
    float best = -1.0;
    uvec2 winner = uvec2(0u);
    for (int i = 0; i < 4; ++i) {
        vec3 plain = unpackUnorm4x8(colours[i]).rgb;
        float claim = dot(shares, vec4(equal(colours, uvec4(colours[i])))) * exp2(9.0 * ragged * plain.r);
        blend += vec4(plain, 1.0) * (shares[i] * claim * claim);
        if (claim > best) winner = uvec2(layers[i], colours[i]);
        best = max(best, claim);
    }
    vec3 blended = blend.rgb / blend.a;
    if (plainness >= 1.0 || (winner.x & face_untextured) != 0u) return blended;
    vec3 texel = textureGrad(textures, vec3(place, winner.x & 0xffffu), step_x, step_y).rgb;
    texel *= mix(vec3(1.0), blended / max(unpackUnorm4x8(winner.y).rgb, 0.02), smoothstep(0.05, 0.25, pixel));
    return mix(texel, blended, plainness);
}

vec3 debug_colour(vec3 normal) {
    vec2 cell = in_patch.xz / float(patch_data.y);
    vec3 lines = vec3(cell, cell.x + cell.y);
    vec3 pixels_in = abs(lines - round(lines)) / max(fwidth(lines), 1e-6);
    if (view == view_mask) return vec3(1.0);
    if (view == view_normals) return normal * 0.5 + 0.5;
    vec3 hue = 0.6 + 0.4 * cos(log2(float(patch_data.y)) * 1.9 + vec3(0.0, 2.1, 4.2));
    float relief = 0.75 + dot(normal, vec3(0.1, 0.25, 0.05));
    if (view == view_lods) return hue * relief * (0.4 + 0.6 * open_sky);
    return mix(hue, vec3(0.16 * relief), clamp(min(pixels_in.x, min(pixels_in.y, pixels_in.z)), 0.0, 1.0));
}

void main() {
    vec3 normal = normalize(smooth_normal);
#ifdef DEBUG
    colour = vec4(debug_colour(normal), 1.0);
#else
    position = from_eye;
    float range = length(position);
    uv = vec4(open_sky);
    shade_run = ivec4(0);
    vec3 rough = roughness(range);
    float cragginess = 1.0 - normal.y;
    light = light_on(normalize(normal - vec3(rough.x, 0.0, rough.y) * (0.035 + 0.4 * cragginess)), 0.0);
    // Shadow maps hold the triangle itself, so their samples follow its plane, unless it is a skirt.
    vec3 facet = normalize(cross(dFdx(in_patch), dFdy(in_patch)) + 1e-12 * normal);
    facet = faceforward(facet, position, facet);  // the picture may be upside down
    surface = vec4(facet.y > 0.05 ? facet : normal, light.w);
    vec3 cover = cover_colour(normal, rough.z, plainness_at(range)) * (1.0 + rough.z * (0.05 + 0.2 * cragginess));
    colour = opaque_pixel(cover, range, 0.0, false);
#endif
}

#endif
