// Lights and fogs a pixel of a particle or a decal. The shader declares `shades_here` first.

#define PROP
#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"
#include "surface.glsl"

layout(binding = 0) uniform sampler2DArray textures;
layout(binding = 8) uniform sampler2D picture;  // premultiplied
layout(location = 0) out vec4 colour;

const int shading_lit = 0, shading_unlit = 1, shading_glowing = 2;

vec4 unpremultiplied(vec4 texel) {
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

// `open_light` is from `light_on`, and `normal` is that of the plane that receives shadows.
vec4 effect_pixel(vec4 texel, vec3 from_eye, vec3 normal, vec4 open_light, int shading) {
    position = from_eye;
    shade_run = ivec4(0);
    light = vec4(open_light.rgb, 1.0);
    surface = vec4(normal, open_light.w);
    float range = length(position) + 1e-6;
    vec3 albedo = texel.rgb * texel.rgb;
    vec3 leaving = shading == shading_glowing ? albedo * 2.5 : unlit_radiance(albedo);
    if (shading == shading_lit) leaving = light_leaving(albedo, light_here(range, 0.0));
    vec3 seen = finished(mix(haze_at(position, range), leaving, clearness_at(position, range)));
#if defined(BLENDED)
    return vec4(seen * texel.a, texel.a);
#elif defined(HDR)
    return vec4(seen, 0.0);  // ambient occlusion takes none of it
#else
    return vec4(seen, 1.0);
#endif
}
