// One triangle for each drop or flake, in a box that repeats through the world.
// Variants: RAIN, SNOW.

layout(binding = 5) uniform sampler2D roofs;  // see scene/cover_map.hpp

out vec4 clip;
out vec2 in_drop;
flat out vec4 tint;

vec3 scatter(uint number) {
    uvec3 bits = (number * 3u + uvec3(1u, 2u, 3u)) * 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return vec3(bits >> 8) / 16777216.0;
}

void main() {
    vec3 luck = scatter(uint(gl_VertexID / 3));
    // Every fourth falls in a small box, so that there are enough of them close by.
    float box = (gl_VertexID / 3 & 3) == 0 ? 16.0 : 32.0;
    float own = fract(luck.x * 91.0);
    // Each speed covers a whole number of boxes in the 2,400 seconds over which the time wraps.
#ifdef RAIN
    vec3 velocity = vec3(0.8 * round(1.5 * wind * wind), -16.0 - 0.8 * floor(own * 8.0), 0.8);
    vec3 flutter = vec3(0.0);
#else
    vec3 velocity = vec3(0.4 * round(wind), -1.2 - 0.04 * floor(own * 20.0), 0.2);
    vec3 flutter = 0.3 * sin(eye_wrapped.w * 6.2831853 / vec3(4.0, 6.0, 5.0) + 40.0 * luck);
#endif
    vec3 at = (fract(luck + (velocity * eye_wrapped.w - eye_wrapped.xyz) / box) - 0.5) * box + flutter;
    float range = length(at) + 1e-3;
    float roof = texelFetch(roofs, ivec2(floor(eye_wrapped.xz + at.xz)) & 63, 0).r;

    in_drop = gl_VertexID % 3 == 0 ? vec2(-1.74, -1.0) : (gl_VertexID % 3 == 1 ? vec2(1.74, -1.0) : vec2(0.0, 2.0));
#ifdef RAIN
    const float width = 0.006, opacity = 0.5;
    vec3 along = velocity * -0.016;
#else
    const float width = 0.03, opacity = 0.9;
    vec3 along = normalize(ray_up.xyz) * max(width, range * pixel_angle);
#endif
    // What is thinner than a pixel is drawn a pixel wide, and fainter.
    float drawn_width = max(width, 0.8 * range * pixel_angle);
    vec3 across = normalize(cross(along, at) + 1e-6) * drawn_width;
    float fade = smoothstep(0.4, 1.2, range) * clamp(3.0 - 6.0 * range / box, 0.0, 1.0) * sqrt(width / drawn_width);
    tint = vec4(displayed(1.7 * sky_light.rgb + 0.3 * direct_light.rgb + 0.01), opacity * fade);
    clip = clip_from_eye * vec4(at + across * in_drop.x + along * in_drop.y, 1.0);
    gl_Position = at.y + eye_height < roof ? vec4(0.0, 0.0, -1.0, 1.0) : clip;
}
