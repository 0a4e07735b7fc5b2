// Reads the scene's own depth buffer.

#ifdef MULTISAMPLED
layout(binding = 7) uniform sampler2DMS scene_depth;
#define depth_size textureSize(scene_depth)
#else
layout(binding = 7) uniform sampler2D scene_depth;
#define depth_size textureSize(scene_depth, 0)
#endif

// `place` runs from 0 to 1 over the picture.
float depth_at(vec2 place) {
    return texelFetch(scene_depth, clamp(ivec2(place * vec2(depth_size)), ivec2(0), depth_size - 1), 0).r;
}
