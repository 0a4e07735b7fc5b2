// One triangle over the whole picture, as far away as depth goes.
// Options: RELAYED, WHOLE_SCREEN.

out vec3 ray;
out vec2 place;

void main() {
    relay_frame();
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = ray_centre.xyz + corner.x * ray_right.xyz + corner.y * ray_up.xyz;
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
