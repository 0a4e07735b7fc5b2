// One of the renderer's own buffers as a grey picture, for the debug UI.
// Variants: SHADOW, DEPTH, OCCLUSION.

#ifdef SHADOW
layout(binding = 5) uniform sampler2DArray source;
#else
layout(binding = 5) uniform sampler2D source;
#endif

in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
#if defined(SHADOW)
    vec2 tile = floor(place * 2.0);
    float grey = 1.0 - textureLod(source, vec3(fract(place * 2.0), tile.x + 2.0 * (1.0 - tile.y)), 0.0).r;
#elif defined(DEPTH)
    float grey = 1.0 - log2(1.0 + distance_ahead(textureLod(source, place, 0.0).r)) / 15.0;
#else
    float grey = textureLod(source, place, 0.0).r;
#endif
    colour = vec4(vec3(grey), 1.0);
}
