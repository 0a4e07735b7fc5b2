// Variants: NEAR, FAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG.

layout(binding = 0) uniform sampler2DArray textures;
layout(binding = 2) uniform samplerBuffer shades;

in vec3 position;
in vec4 uv;
flat in ivec4 shade_run;
flat in vec4 plain_colour;
flat in vec4 light;
#if defined(TRANSLUCENT) || defined(DEBUG)
flat in vec4 surface;
flat in vec2 quad_size;
#endif
out vec4 colour;

// The four corners of this face, from the table beside the quads, blended.
float corner_shade(float plainness) {
    ivec2 face = clamp(ivec2(uv.xy), ivec2(0), shade_run.yz);
    vec4 corners = texelFetch(shades, shade_run.x + face.x + face.y * (shade_run.y + 1));
    vec2 within = clamp(uv.xy - vec2(face), 0.0, 1.0);
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    // At a few pixels a block, its full strength would only make stripes.
    return 1.0 - (0.7 - 0.35 * plainness) * (1.0 - mix(sides.x, sides.y, within.x));
}

// The texture gives way to a plain colour as blocks shrink to a few pixels, so that the FAR variant
// can take over unseen.
float plainness_at(float range) {
    return clamp(range / texture_reach * 2.0 - 1.0, 0.0, 1.0);
}

vec4 surface_colour(float plainness) {
    return mix(texture(textures, vec3(uv.zw, shade_run.w)), plain_colour, max(plainness, light.w));
}

vec3 through_air(vec3 seen, float range) {
    return mix(seen, sky_colour(position / range), fog_at(position, range));
}

#ifdef DEBUG
layout(location = 0) uniform bool has_holes;

vec3 debug_colour() {
    if (view == view_mask) return vec3(1.0);
    if (view == view_normals) return normalize(surface.xyz) * 0.5 + 0.5;
    vec3 hue = 0.6 + 0.4 * cos(log2(surface.w) * 1.9 + vec3(0.0, 2.1, 4.2));
    if (view == view_levels) return hue * light.rgb * corner_shade(0.0);
    vec2 pixels_in = min(uv.xy, quad_size - uv.xy) / max(fwidth(uv.xy), 1e-6);
    return mix(hue, 0.16 * light.rgb, clamp(min(pixels_in.x, pixels_in.y), 0.0, 1.0));
}
#endif

void main() {
    float range = length(position);
    float plainness = plainness_at(range);
#if defined(FAR)
    colour = vec4(through_air(plain_colour.rgb * corner_shade(1.0), range), 1.0);
#elif defined(NEAR)
    colour = vec4(through_air(surface_colour(plainness).rgb * light.rgb * corner_shade(plainness), range), 1.0);
#elif defined(CUTOUT)
    vec4 texel = surface_colour(plainness);
    if (texel.a < 0.5) discard;
    colour = vec4(through_air(texel.rgb * light.rgb * corner_shade(plainness), range), 1.0);
#elif defined(PLANTS)
    // Clamped, or a multisampled edge would wrap round and show the plant's foot along its top.
    vec4 texel = texture(textures, vec3(clamp(uv.z, 0.001, 0.999), clamp(uv.w, -0.999, -0.001), shade_run.w));
    texel = mix(texel, plain_colour, light.w);
    if (texel.a < 0.5) discard;
    colour = vec4(through_air(texel.rgb * light.rgb * min(0.68 + 0.6 * uv.y, 1.0), range), 1.0);
#elif defined(TRANSLUCENT)
    vec4 texel = surface_colour(plainness);
    vec3 direction = position / range;
    float slant = 1.0 - abs(dot(direction, surface.xyz));
    float mirror = surface.w * 0.7 * slant * slant * slant * slant * slant;
    vec3 mirrored = sky_colour(reflect(direction, surface.xyz) * 0.9 + vec3(0.0, 0.1, 0.0));
    colour = vec4(through_air(mix(texel.rgb * light.rgb, mirrored, mirror), range),
                  mix(texel.a, 1.0, surface.w * slant * slant * slant));
#else
    float alpha = surface_colour(plainness).a;
    colour = vec4(debug_colour(), 1.0);
    if (has_holes && alpha < 0.5) discard;
#endif
}
