in vec3 ray;
out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    vec3 off_sun = direction - sun_direction.xyz;
    float gap = dot(off_sun, off_sun);
    float sun = 1.0 - smoothstep(0.0004, 0.00055, gap) + 0.0005 / (gap + 0.0012);
    sun *= smoothstep(0.0, 0.02, direction.y);
    // Half a step of noise hides the bands in a slow gradient.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    colour = vec4(sky_colour(direction) + sun * vec3(1.0, 0.9, 0.7) + dither, 1.0);
}
