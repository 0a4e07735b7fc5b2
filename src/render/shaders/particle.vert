// Evaluates a leg of each particle's path. See Particle in frame/effect_frame.hpp.
// Variants: SOLID, BLENDED.

#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"

layout(binding = 9) uniform usamplerBuffer particles;
layout(location = 0) uniform vec4 origin;  // from the eye; the time
layout(location = 1) uniform vec4 motion;  // gravity, drag, spin and streak
layout(location = 2) uniform vec4 sizes;   // at birth and at death; variety; fade
layout(location = 3) uniform vec4 first_colour;
layout(location = 4) uniform vec4 last_colour;
layout(location = 5) uniform ivec3 group;  // its first particle; how many; the block of its crumbs
layout(location = 6) uniform ivec2 look;   // see ParticleStyle::Look; whether it glows

out vec3 from_eye;
out vec2 in_quad;
flat out vec4 paint, shades_here;
flat out vec3 patch_start;  // where its part of a block's texture begins; the layer, or -1

const int particles_an_instance = 64, look_crumb = 2;

vec4 levels(uint bits) {
    return vec4(uvec4(bits, bits >> 4, bits >> 8, bits >> 12) & 15u);
}

void main() {
    int index = gl_InstanceID * particles_an_instance + (gl_VertexID >> 2);
    int first = 3 * (group.x + min(index, group.y - 1));
    vec4 start = uintBitsToFloat(texelFetch(particles, first));
    vec4 launch = uintBitsToFloat(texelFetch(particles, first + 1));
    uvec4 rest = texelFetch(particles, first + 2);
    float age = origin.w - uintBitsToFloat(rest.x), life = uintBitsToFloat(rest.y);
    vec4 chance = unpackUnorm4x8(rest.w);
    bool is_supported = (rest.w & 1u) != 0u;

    // As Ballistics in scene/effects/particle_path.hpp, with series where floats would cancel.
    float time = clamp(origin.w - start.w, 0.0, launch.w);
    float drag = max(motion.y, 1e-6), x = drag * time, decay = exp(-x);
    float glide = x < 0.1 ? time * (1.0 - x * (0.5 - x / 6.0)) : (1.0 - decay) / drag;
    float drop = x < 0.1 ? time * time * (0.5 - x * (1.0 / 6.0 - x / 24.0)) : (time - glide) / drag;
    vec3 gravity = vec3(0.0, is_supported ? 0.0 : -motion.x, 0.0);
    vec3 middle = origin.xyz + start.xyz + launch.xyz * glide + gravity * drop;
    vec3 velocity = launch.xyz * decay + gravity * glide;

    float share = age / max(life, 1e-6);
    float left = clamp((1.0 - share) / max(sizes.w, 1e-6), 0.0, 1.0);
    float size = mix(sizes.x, sizes.y, share) * (1.0 + sizes.z * (2.0 * chance.y - 1.0));
    paint = mix(first_colour, last_colour, share);
    float ahead = dot(middle, ray_centre.xyz);
#ifdef BLENDED
    // It also fades in, and thins out before it can fill the picture.
    paint.a *= left * clamp(age * 12.0 + 0.2, 0.0, 1.0) * clamp(ahead / (size + 1e-6) - 0.3, 0.0, 1.0);
#else
    size *= left * clamp(4.0 * ahead - 0.4, 0.0, 1.0);
#endif
    // Its path is that of its foot, so it lies on the ground and not in it.
    if (motion.x > 0.0) middle.y += 0.5 * size;

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec3 right = normalize(ray_right.xyz), up = normalize(ray_up.xyz);
    bool lies_still = is_supported && motion.x > 0.0;
    float angle = lies_still || motion.z == 0.0 ? 0.0 : 6.2831853 * chance.z + motion.z * age * (2.0 * chance.w - 1.0);
    vec2 way = vec2(cos(angle), sin(angle));
    vec3 sideways = velocity - middle * (dot(velocity, ray_centre.xyz) / max(ahead, 0.1));
    vec2 trail = vec2(dot(sideways, right), dot(sideways, up)) * min(motion.w, age) * left;
    if (dot(trail, trail) > 1e-8) way = normalize(trail);
    vec2 offset = way * ((corner.x - 0.5) * size) + trail * (corner.x - 1.0) + vec2(-way.y, way.x) * ((corner.y - 0.5) * size);
    from_eye = middle + right * offset.x + up * offset.y;
    in_quad = vec2(corner.x, 1.0 - corner.y);

    vec4 lit = mix(levels(rest.z), levels(rest.z >> 16), time / max(launch.w, 1e-6));
    shades_here = (lit * 16.0 + vec4(15.0, 0.0, 0.0, 0.0)) / 255.0;
    patch_start = vec3(floor(chance.zw * 12.99) / 16.0, -1.0);
    if (look.x == look_crumb) {
        uvec2 face = texelFetch(faces, group.z * int(texels_a_block) + int(chance.x * 5.99)).xy;
        if ((face.x & face_untextured) == 0u) {
            patch_start.z = float(face.x & 0xffffu);
        } else {
            paint.rgb *= unpackUnorm4x8(face.y).rgb;
        }
        paint.rgb *= 0.75 + 0.25 * fract(7.0 * chance.x);  // as if each were turned its own way
    }

    bool is_alive = index < group.y && age >= 0.0 && age < life;
    gl_Position = is_alive ? clip_from_eye * vec4(from_eye, 1.0) : vec4(0.0, 0.0, -1.0, 1.0);
}
