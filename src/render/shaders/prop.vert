// Variants: SOLID, BLENDED, CASTER, DEBUG.

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 point_normal;
layout(location = 2) in vec2 point_uv;
layout(location = 3) in vec4 point_colour;
layout(location = 4) in mat3x4 rows;  // from the model to the eye
layout(location = 7) in vec4 levels;  // sky, red, green and blue, from 0 to 15
layout(location = 8) in vec4 tint;
layout(location = 9) in vec2 point_glow_uv;

#ifdef CASTER
layout(location = 0) uniform mat4 clip_from_eye_for_sun;
#endif

out vec3 from_eye, smooth_normal;
out vec4 texture_place;  // in the colour texture, and in the glow texture
out vec4 paint;
flat out vec4 shades_here;

void main() {
    from_eye = vec4(point, 1.0) * rows;
    smooth_normal = vec4(point_normal, 0.0) * rows / length(rows[0].xyz);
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
