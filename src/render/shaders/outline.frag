// Options: HDR.

flat in vec4 hue;
layout(location = 0) out vec4 colour;

void main() {
#ifdef HDR
    colour = vec4(hue.rgb * hue.rgb / exposure, hue.a);
#else
    colour = hue;
#endif
}
