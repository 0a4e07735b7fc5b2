// Blends a frame into the history. MEAN is for a capture, in which nothing moves.
// Variants: REPROJECT, MEAN.

layout(binding = 6) uniform sampler2D picture;
layout(binding = 7) uniform sampler2D scene_depth;
layout(binding = 8) uniform sampler2D history;  // alpha is the logarithm of the distance
layout(location = 0) uniform float kept;
layout(location = 1) uniform mat4 last_clip_from_eye;

in vec3 ray;
in vec2 place;
layout(location = 0) out vec4 colour;

float packed_distance(float ahead) {
    return clamp(log2(ahead) / 32.0 + 0.25, 0.0, 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 now = texelFetch(picture, pixel, 0).rgb;
#ifdef MEAN
    colour = vec4(kept > 0.0 ? mix(now, texelFetch(history, pixel, 0).rgb, kept) : now, 1.0);
#else
    // An edge moves with the nearest thing that it touches.
    ivec2 last = textureSize(picture, 0) - 1;
    vec3 low = now, high = now;
    float depth = texelFetch(scene_depth, pixel, 0).r;
    for (int i = 0; i < 4; ++i) {
        ivec2 other = clamp(pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5)), ivec2(0), last);
        vec3 beside = texelFetch(picture, other, 0).rgb;
        low = min(low, beside);
        high = max(high, beside);
        depth = max(depth, texelFetch(scene_depth, other, 0).r);
    }
    float ahead = distance_ahead(depth);
    vec3 point = ray * ahead;
    vec4 then = last_clip_from_eye * vec4(point, 1.0);
    // The history has no jitter, and the ray has.
    vec2 jitter = vec2(dot(ray_centre.xyz, ray_right.xyz) / dot(ray_right.xyz, ray_right.xyz), dot(ray_centre.xyz, ray_up.xyz) / dot(ray_up.xyz, ray_up.xyz));
    bool is_held = depth >= 0.99;
    vec2 before = is_held ? place : (then.xy / then.w - jitter) * 0.5 + 0.5;
    vec4 past = textureLod(history, before, 0.0);

    // Nothing records how entities move. Where one has come or gone, the distance is not the one expected.
    bool is_uncovered = !is_held && min(past.a, packed_distance(ahead)) < packed_distance(96.0) && abs(past.a - packed_distance(then.w)) > 0.004;
    float pixels_moved = length((before - place) * vec2(last + 1));
    // Resampling blurs, which matters most for the large texels of what is near.
    float weight = mix(0.75, 0.94, min(ahead / 96.0, 1.0)) - 0.3 * min(pixels_moved / 6.0, 1.0);
    if (kept == 0.0 || is_uncovered || then.w <= 0.0 || clamp(before, 0.0, 1.0) != before) weight = 0.0;
    // Far off, detail is finer than a pixel, and five samples of it may well miss its mean.
    float slack = 0.1 * clamp(ahead / 96.0 - 1.0, 0.0, 1.0) * max(1.0 - pixels_moved, 0.0) * float(depth > 0.0);
    colour = vec4(mix(now, clamp(past.rgb, low - slack, high + slack), weight), packed_distance(ahead));
#endif
}
