// Ambient occlusion from depth alone, at half size. ESTIMATE turns its samples over a tile of 4 by
// 4 pixels, BLUR averages such a tile, and APPLY multiplies the picture by the result.
// Variants: ESTIMATE, BLUR, APPLY.

layout(binding = 5) uniform sampler2D estimates;
layout(binding = 6) uniform sampler2D scene_colour;
layout(binding = 7) uniform sampler2D scene_depth;
layout(location = 0) uniform float strength;

in vec2 place;
layout(location = 0) out vec4 colour;

ivec2 on_screen(ivec2 pixel) {
    return clamp(pixel, ivec2(0), textureSize(scene_depth, 0) - 1);
}

float ahead_at(ivec2 pixel) {
    return distance_ahead(texelFetch(scene_depth, on_screen(pixel), 0).r);
}

// In the camera's own axes, with z ahead.
vec3 point_at(ivec2 pixel) {
    pixel = on_screen(pixel);
    return vec3((vec2(pixel) + 0.5 - 0.5 * vec2(textureSize(scene_depth, 0))) * pixel_angle, 1.0) * ahead_at(pixel);
}

// Towards whichever neighbour is more likely to be on the same face.
vec3 tangent(ivec2 pixel, ivec2 way, vec3 middle) {
    vec3 next = point_at(pixel + way) - middle;
    vec3 previous = middle - point_at(pixel - way);
    return abs(next.z) < abs(previous.z) ? next : previous;
}

void main() {
    ivec2 small = ivec2(gl_FragCoord.xy);
#if defined(ESTIMATE)
    ivec2 pixel = 2 * small;
vec3 middle = point_at(pixel);
    vec3 normal = cross(tangent(pixel, ivec2(0, 1), middle), tangent(pixel, ivec2(1, 0), middle));
    normal /= length(normal) + 1e-20;
    // It widens with distance, so that far hills get some relief too.
    float radius = 1.5 + 0.02 * middle.z;
    float pixels = min(radius / (middle.z * pixel_angle), 0.12 * float(textureSize(scene_depth, 0).y));
    float turn = (float((small.x & 3) * 4 + (small.y & 3)) + temporal.x) / 16.0;
    const int samples = 6;
    float hidden = 0.0;
    for (int i = 0; i < samples; ++i) {
        float angle = float(i) * 2.3999632 + 6.2831853 * turn;
        float reach = 1.5 + pixels * (float(i) + fract(turn * 5.0)) / float(samples);
        vec3 to = point_at(pixel + ivec2(round(reach * vec2(cos(angle), sin(angle))))) - middle;
        float gap = length(to) + 1e-6;
        hidden += max(dot(to, normal) / gap - 0.15, 0.0) * clamp(2.0 - gap / radius, 0.0, 1.0);
    }
    float open = 1.0 - min(mix(2.4, 0.8, min(middle.z / texture_reach, 1.0)) * hidden / float(samples), 1.0);
    // The logarithm of the distance goes with it, in two bytes.
    float octaves = clamp(log2(middle.z) + 4.0, 0.0, 31.0) * 8.0;
    colour = vec4(middle.z > 1e6 ? 1.0 : open, floor(octaves) / 255.0, fract(octaves), 1.0);
#elif defined(BLUR)
    const vec2 unpacking = vec2(255.0, 1.0);
    float own = dot(texelFetch(estimates, small, 0).gb, unpacking);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec3 other = texelFetch(estimates, clamp(small + ivec2(i & 3, i >> 2) - 2, ivec2(0), textureSize(estimates, 0) - 1), 0).rgb;
        sum += max(1.0 - 0.7 * abs(dot(other.gb, unpacking) - own), 0.0) * vec2(other.r, 1.0);
    }
    colour = vec4(sum.x / sum.y);
#else
    float share = clamp(texelFetch(scene_colour, small, 0).a, 0.0, 1.0);
    colour = vec4(vec3(1.0 - share * min(strength * (1.0 - textureLod(estimates, place, 0.0).r), 1.0)), 1.0);
#endif
}
