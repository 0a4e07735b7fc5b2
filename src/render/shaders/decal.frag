// Variants: BLENDED.
// Options: HDR, LAMPS, EXTRAS, SHADOWS, SOFT_SHADOWS, CLOUDS.

in vec3 from_eye, in_box;
in vec3 in_mask;
in vec4 shades_here;
flat in vec4 paint;
flat in vec3 face_normal;

layout(location = 0) uniform int shading;

#define DECAL
#include "effect.glsl"

// Four samples on a rotated grid, from a mipmap twice as fine as usual. Small or slanted text stays
// sharp, and does not shimmer.
vec4 supersampled(vec2 at) {
    vec2 across = dFdx(at), down = dFdy(at);
    vec4 sum = vec4(0.0);
    vec2 offset = vec2(0.11, 0.33);
    for (int i = 0; i < 4; ++i) {
        vec2 tap = at + across * offset.x + down * offset.y;
        sum += texture(picture, tap, -1.5) * float(clamp(tap, -0.001, 1.001) == tap);
        offset = vec2(-offset.y, offset.x);
    }
    return sum * 0.25;
}

void main() {
    vec4 texel = unpremultiplied(supersampled(in_box.xy)) * paint;
    float solid = texture(textures, in_mask).a;
    if (texel.a < 0.004 || abs(in_box.z - 0.5) > 0.5 || (in_mask.z > -0.5 && solid < 0.5)) texel.a = 0.0;
#ifdef HDR
    // Blending in linear light would make dark strokes thin and pale ones bold.
    float pale = dot(texel.rgb, vec3(0.3, 0.55, 0.15));
    texel.a = mix(texel.a * (2.0 - texel.a), texel.a * sqrt(texel.a), pale);
#endif
    colour = effect_pixel(texel, from_eye, face_normal, light_on(face_normal, 0.0), shading);
}
