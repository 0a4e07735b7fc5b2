// Options: HDR, EXTRAS.

#include "air.glsl"

in vec3 ray;
layout(location = 0) out vec4 colour;

vec3 scatter(ivec3 cell) {
    uvec3 bits = uvec3(cell) * 0x9e3779b9u;
    bits = uvec3(bits.x ^ bits.y >> 7 ^ bits.z >> 13) + uvec3(cell.yzx) * 0x85ebca6bu + uvec3(1u, 2u, 3u);
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return vec3(bits >> 8) / 16777216.0;
}

vec3 stars(vec3 direction) {
    vec3 turned = direction * cos(pole.w) - cross(pole.xyz, direction) * sin(pole.w) +
                  pole.xyz * dot(pole.xyz, direction) * (1.0 - cos(pole.w));
    const float cells = 44.0;
    ivec3 cell = ivec3(floor(turned * cells));
    vec3 luck = scatter(cell);
    vec3 off = (normalize(vec3(cell) + 0.3 + 0.4 * luck) - turned) / max(pixel_angle * 0.45, 0.0006);
    float brightness = fract(luck.x * 97.0);
    brightness *= brightness;
    brightness *= brightness;
    return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.85, 0.7), luck.y) * (brightness * brightness * (0.12 + 0.7 * brightness * brightness) * exp(-dot(off, off)));
}

vec3 night_sky(vec3 direction) {
    vec3 off = (direction + sun_direction.xyz) / 0.034;
    float gap = length(off);
    float disc = 1.0 - smoothstep(1.0 - pixel_angle / 0.034, 1.0, gap);
    float seas = scatter(ivec3(floor(off * 2.3))).x * 0.6 + scatter(ivec3(floor(off * 5.0))).y * 0.4;
    vec3 moon = vec3(0.95, 1.0, 1.1) * (0.35 + 1.3 * seas);
    return mix(stars(direction) * smoothstep(0.02, 0.25, direction.y) + vec3(0.07, 0.1, 0.17) / (1.0 + 0.6 * gap * gap), moon, disc);
}

void main() {
    vec3 direction = normalize(ray);
    vec3 off_sun = direction - sun_direction.xyz;
    float gap = dot(off_sun, off_sun);
    vec3 lights = cloud_light.rgb * (14.0 * (1.0 - smoothstep(0.0004, 0.00055, gap)) + 0.0012 / (gap + 0.001)) * step(-0.05, sun_direction.y);
#ifdef EXTRAS
    lights += night_sky(direction) * sun_direction.w;
#endif
    vec3 sky = sky_colour(direction);
    lights *= in_liquid ? 0.0 : smoothstep(0.0, 0.012, direction.y);
    // An overcast hides the sun and the stars, also where no clouds are drawn.
    sky += lights * (1.0 - smoothstep(0.8, 0.92, cloud_light.w));
#ifdef EXTRAS
    float fog = valley_fog(direction.y * 600.0, 600.0);
    sky = mix(fog_colour(direction), sky, 1.0 / (1.0 + fog * (1.0 + 0.5 * fog)));
#endif
#ifdef HDR
    colour = vec4(sky, 0.0);
#else
    // Half a step of noise hides the bands in a slow gradient.
    colour = vec4(displayed(sky) + (pixel_noise(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
#endif
}
