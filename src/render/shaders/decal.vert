// See DecalVertex in frame/effect_frame.hpp.

#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 point_normal;
layout(location = 2) in vec3 point_place;
layout(location = 3) in vec2 block_uv;
layout(location = 4) in vec4 point_shades;
layout(location = 5) in vec4 tint;
layout(location = 6) in vec2 block_face;
layout(location = 7) in float lift;

out vec3 from_eye, in_box;
out vec3 in_mask;  // in the block's texture; its layer, or -1
out vec4 shades_here;
flat out vec4 paint;
flat out vec3 face_normal;

float mask_layer(uint block, int face) {
    if (face < 0) return -1.0;
    uvec2 look = texelFetch(faces, int(block * texels_a_block) + min(face, 6)).xy;
    if (face >= 6) look = texelFetch(faces, int(look.x + (uint(face - 6) < look.y ? uint(face - 6) : 0u) * texels_a_model_face)).xy;
    return (look.x & face_untextured) != 0u ? -1.0 : float(look.x & 0xffffu);
}

void main() {
    from_eye = point;
    in_box = point_place;
    in_mask = vec3(block_uv, mask_layer(uint(block_face.x), int(block_face.y)));
    shades_here = point_shades;
    paint = tint;
    face_normal = point_normal;
    gl_Position = clip_from_eye * vec4(point, 1.0);
    // A little nearer the eye, so that the face that it lies on does not hide it.
    float gap = abs(dot(point, point_normal));
    gl_Position.z *= 1.002 + lift / max(gap, 0.5);
}
