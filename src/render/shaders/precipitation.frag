// Variants: RAIN, SNOW.
// Options: MULTISAMPLED.

#include "scene_depth.glsl"

in vec4 clip;
in vec2 in_drop;
flat in vec4 tint;
layout(location = 0) out vec4 colour;

void main() {
    if (depth_at(clip.xy / clip.w * 0.5 + 0.5) > clip.z / clip.w) discard;
    colour = vec4(tint.rgb, tint.a * clamp(1.6 - 1.6 * dot(in_drop, in_drop), 0.0, 1.0));
}
