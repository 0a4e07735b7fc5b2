// Variants: SOLID, BLENDED.
// Options: HDR, LAMPS, EXTRAS, SHADOWS, SOFT_SHADOWS, CLOUDS.

in vec3 from_eye;
in vec2 in_quad;
flat in vec4 paint, shades_here;
flat in vec3 patch_start;

layout(location = 6) uniform ivec2 look;

#include "effect.glsl"

const int look_puff = 1, look_image = 3;

// A lumpy disc, different for each particle.
float puff(vec2 at) {
    vec2 phase = patch_start.xy * 40.0;
    float lumps = sin(4.1 * at.x + phase.x + 1.3 * sin(3.3 * at.y)) * sin(4.7 * at.y + phase.y);
    float inside = max(1.0 - dot(at, at), 0.0);
    return smoothstep(0.0, 1.0, inside * (0.75 + 0.25 * lumps));
}

void main() {
    vec2 within = clamp(in_quad, 0.001, 0.999);
    vec4 texel = vec4(1.0);
    if (look.x == look_image) texel = unpremultiplied(texture(picture, within));
    if (look.x == look_puff) texel.a = puff(within * 2.0 - 1.0);
    // A clear texel has its texture's mean colour, so even a torch or a pane gives whole crumbs.
    if (patch_start.z >= 0.0) texel.rgb = textureLod(textures, vec3(patch_start.xy + within * 0.25, patch_start.z), 0.0).rgb;
    // It has no one normal, so it is lit as a plant is.
    vec4 open_light = light_on(vec3(0.0, 1.0, 0.0), 0.0);
    open_light.w = 0.25 + 0.5 * open_light.w;
    colour = effect_pixel(texel * paint, from_eye, light_direction.xyz, open_light, look.y != 0 ? shading_glowing : shading_lit);
#ifndef BLENDED
    if (texel.a < 0.5) discard;
#endif
}
