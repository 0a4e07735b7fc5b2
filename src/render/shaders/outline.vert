// The twelve edges of a box, as ribbons that face the eye. Core OpenGL has no wide lines.

layout(location = 0) in vec4 low;
layout(location = 1) in vec4 high;
layout(location = 2) in vec4 paint;
layout(location = 3) in mat3 world_from_box;

flat out vec4 hue;

void main() {
    int edge = gl_VertexID / 6;
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    int axis = edge >> 2;
    int bits = (((edge & 3) << 1 | corner & 1) * 9) >> (3 - axis);
    vec3 at = mix(low.xyz, high.xyz, vec3(bits & 1, bits >> 1 & 1, bits >> 2 & 1));
    vec3 sideways = cross(vec3(equal(ivec3(axis), ivec3(0, 1, 2))), at);
    float half_width = max(pixel_angle, 0.0012);
    at += sideways * (float(corner & 2) - 1.0) * half_width * length(at) / (length(sideways) + 1e-9);
    // A little nearer the eye, so that the faces that it lies on do not hide it.
    gl_Position = clip_from_eye * vec4(world_from_box * at * 0.99, 1.0);
    hue = paint;
}
