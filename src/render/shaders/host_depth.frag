// Turns our reversed depth into that of the host's projection.
// Options: MULTISAMPLED.

#ifdef MULTISAMPLED
layout(binding = 7) uniform sampler2DMS scene_depth;
#else
layout(binding = 7) uniform sampler2D scene_depth;
#endif
layout(location = 0) uniform float host_near_plane;
layout(location = 1) uniform float host_scale;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(scene_depth, pixel, 0).r;
#ifdef MULTISAMPLED
    // The furthest sample, or else a rim of sky would show where a ridge hides the host's object.
    for (int index = 1; index < textureSamples(scene_depth); ++index)
        depth = min(depth, texelFetch(scene_depth, pixel, index).r);
#endif
    gl_FragDepth = clamp(host_scale * (1.0 - host_near_plane * depth / near_plane), 0.0, 1.0);
}
