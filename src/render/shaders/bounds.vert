// The twelve edges of a box, as 24 vertices.

layout(location = 0) in vec4 low;  // and the node's level
layout(location = 1) in vec4 high;

flat out vec3 hue;

void main() {
    int axis = gl_VertexID >> 3;
    int bits = ((gl_VertexID & 7) * 9) >> (3 - axis);
    vec3 corner = mix(low.xyz, high.xyz, vec3(bits & 1, bits >> 1 & 1, bits >> 2 & 1));
    gl_Position = clip_from_eye * vec4(corner - eye_fraction.xyz, 1.0);
    hue = 0.6 + 0.4 * cos(low.w * 1.9 + vec3(0.0, 2.1, 4.2));
}
