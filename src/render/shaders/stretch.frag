// Copies the finished picture to a target of any size.

layout(binding = 6) uniform sampler2D picture;

in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(textureLod(picture, place, 0.0).rgb, 1.0);
}
