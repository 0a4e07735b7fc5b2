// The bright parts of the picture, blurred by halving it again and again and adding the halves back up.
// Variants: BRIGHT, DOWN, UP.

layout(binding = 5) uniform sampler2D source;

in vec2 place;
layout(location = 0) out vec4 colour;

vec3 tap(vec2 texels) {
    vec4 light = textureLod(source, place + texels / vec2(textureSize(source, 0)), 0.0);
#ifdef BRIGHT
    // One bad value would spread over the whole picture. A plain background has negative alpha.
    if (any(isnan(light)) || any(isinf(light)) || light.a < -0.5) return vec3(0.0);
    light = clamp(light, 0.0, 24.0);
    float peak = max(light.r, max(light.g, light.b));
    light *= 0.1 + 0.9 * smoothstep(0.8, 2.2, peak * exposure);
#endif
    return light.rgb;
}

void main() {
    vec3 corners = tap(vec2(-1.0)) + tap(vec2(1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, -1.0));
#ifdef UP
    vec3 sides = tap(vec2(-1.0, 0.0)) + tap(vec2(1.0, 0.0)) + tap(vec2(0.0, -1.0)) + tap(vec2(0.0, 1.0));
    colour = vec4((corners + 2.0 * sides + 4.0 * tap(vec2(0.0))) / 16.0, 0.68);
#else
    colour = vec4((corners + 2.0 * tap(vec2(0.0))) / 6.0, 1.0);
#endif
}
