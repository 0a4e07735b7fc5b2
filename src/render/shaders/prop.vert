// Variants: SOLID, BLENDED, CASTER, DEBUG.
// Options: SKINNED.

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 point_normal;
layout(location = 2) in vec2 point_uv;
layout(location = 3) in vec4 point_colour;
layout(location = 4) in mat3x4 rows;  // from the model to the eye
layout(location = 7) in vec4 levels;  // sky, red, green and blue, from 0 to 15
layout(location = 8) in vec4 tint;    // and the opacity
layout(location = 9) in vec2 point_glow_uv;

#ifdef CASTER
layout(location = 0) uniform mat4 clip_from_eye_for_sun;
#endif

out vec3 from_eye, smooth_normal;
out vec4 texture_place;  // in the colour texture, and in the glow texture
out vec4 paint;
flat out vec4 shades_here;
flat out float opacity;

#ifdef SKINNED
#include "skinning.glsl"
#endif

// By the cofactor matrix, so that it stays square to a surface that is stretched.
vec3 turned_normal(vec3 normal, mat3x4 by) {
    mat3 cofactors = mat3(cross(by[1].xyz, by[2].xyz), cross(by[2].xyz, by[0].xyz), cross(by[0].xyz, by[1].xyz));
    normal = normal * cofactors * (dot(by[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    return normal * inversesqrt(dot(normal, normal) + 1e-36);
}

void main() {
    vec3 place = point, normal = point_normal;
#ifdef SKINNED
    apply_morphs(place, normal);
    mat3x4 skin = skin_rows();
    place = vec4(place, 1.0) * skin;
    normal = turned_normal(normal, skin);
#endif
    from_eye = vec4(place, 1.0) * rows;
    smooth_normal = turned_normal(normal, rows);
    opacity = tint.a / 255.0;
    texture_place = vec4(point_uv, point_glow_uv);
    paint = point_colour * vec4(tint.rgb, 255.0) / 65025.0;
    // As the mesher would shade a face in this light.
    shades_here = (levels * 16.0 + vec4(15.0, 0.0, 0.0, 0.0)) / 255.0;
#ifdef CASTER
    gl_Position = clip_from_eye_for_sun * vec4(from_eye, 1.0);
#else
    gl_Position = clip_from_eye * vec4(from_eye, 1.0);
#endif
}
