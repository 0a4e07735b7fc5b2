#version 450 core

layout(binding = 0) uniform sampler2DArray tiles;
layout(binding = 2) uniform samplerBuffer shades;
layout(binding = 3) uniform sampler3D volume;

in vec2 cell_uv;
in vec3 place;
in vec4 corner_light;
flat in ivec3 shade_run;
flat in float layer;
out vec4 colour;

void main() {
    vec4 light = vec4(1.0);
#if defined(VERTEX_LIGHT)
    light = corner_light;
#elif defined(VOLUME_LIGHT)
    light = texture(volume, place);
#elif defined(TABLE_CHANNELS)
    int entry = shade_run.x + int(cell_uv.x) * shade_run.y + int(cell_uv.y) * shade_run.z;
    vec2 t = fract(cell_uv);
    vec4 weights = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.y, 1.0 - t.y, t.y, t.y);
    for (int channel = 0; channel < TABLE_CHANNELS; ++channel) {
        light[channel] = dot(texelFetch(shades, entry + channel), weights);
    }
#endif
    colour = vec4(texture(tiles, vec3(cell_uv, layer)).rgb * (light.x + light.yzw) * 0.5, 1.0);
}
