// A clear liquid, with waves, depth and screen-space reflections of the opaque part of the picture.

layout(binding = 6) uniform sampler2D scene_colour;
layout(binding = 7) uniform sampler2D scene_depth;

vec3 wave_normal(vec3 position, vec3 normal) {
    vec3 at = eye_wrapped.xyz + position;
    vec2 along = abs(normal.y) > 0.5 ? at.xz : vec2(at.x + at.z, at.y + 2.56 * eye_wrapped.w);
    vec2 turned = vec2(along.x + along.y, along.y - along.x);
    float time = eye_wrapped.w / 2400.0;
    vec2 slope = texture(noise, along / 64.0 + vec2(29.0, 11.0) * time).gb +
                 texture(noise, turned / 32.0 - vec2(17.0, 43.0) * time).gb * 0.6 +
                 texture(noise, turned / 1024.0 + vec2(3.0, -2.0) * time).gb * 0.3;
    slope *= (0.03 + 0.08 * wind) / (1.0 + length(position) / 300.0);
    return normalize(normal + (abs(normal.y) > 0.5 ? vec3(slope.x, 0.0, slope.y) : slope.xyx));
}

// Steps along the mirrored ray until it passes behind something in the picture. Alpha is how sure that is.
vec4 mirrored_land(vec3 position, vec3 way, float range) {
    vec4 start = clip_from_eye * vec4(position, 1.0);
    vec4 stride = clip_from_eye * vec4(way, 0.0);
    float before = 0.0;
    float after = 0.25 + 0.004 * range;
    bool hit = false;
    vec2 place = vec2(0.0);
    for (int i = 0; i < 34 && !hit; ++i) {
        vec4 at = start + stride * after;
        place = at.xy / at.w * 0.5 + 0.5;
        if (at.w <= 0.0 || clamp(place, 0.0, 1.0) != place) return vec4(0.0);
        float behind = at.w - distance_ahead(textureLod(scene_depth, place, 0.0).r);
        hit = behind > 0.0 && behind < 2.0 * after;
        if (!hit) {
            before = after;
            after *= 1.36;
        }
    }
    if (!hit) return vec4(0.0);
    for (int i = 0; i < 5; ++i) {
        float middle = 0.5 * (before + after);
        vec4 at = start + stride * middle;
        vec2 tried = at.xy / at.w * 0.5 + 0.5;
        if (at.w > distance_ahead(textureLod(scene_depth, tried, 0.0).r)) {
            after = middle;
            place = tried;
        } else {
            before = middle;
        }
    }
    vec2 inside = min(place, 1.0 - place);
    return vec4(textureLod(scene_colour, place, 0.0).rgb, smoothstep(0.0, 0.015, inside.x) * smoothstep(0.0, 0.1, inside.y));
}

// How far light goes through the water, down to the bed and back.
float path_under(vec3 position, vec3 normal) {
    float ahead = dot(position, ray_centre.xyz);
    float beyond = distance_ahead(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r) / ahead - 1.0;
    // Negative where a multisampled edge kept the depth of what is in front.
    float depth = beyond < -0.02 ? 4.0 : abs(beyond * dot(position, normal));
    return normal.y > 0.5 ? 2.2 * depth : 2.2 * min(depth, 2.0);
}

// What the surface adds, and how much of what is behind it gets through. `liquid` is its colour and opacity.
void shade_water(vec4 liquid, vec3 position, vec3 face_normal, float range, vec3 light, float open_sky, float sun, out vec3 added, out vec3 kept) {
    vec3 direction = position / range;
    vec3 normal = wave_normal(position, face_normal);
    vec3 way = reflect(direction, normal);
    if (face_normal.y > 0.5) way.y = abs(way.y);
    vec3 mirrored = sky_colour(way);
#ifdef CLOUDS
    vec4 cloud = cloud_in(way, mirrored);
    mirrored = mix(mirrored, cloud.rgb, cloud.a);
#endif
    if (!gl_FrontFacing) {
        // From below, the whole sky is squeezed into a cone overhead, and the rest is a mirror.
        float window = in_liquid ? smoothstep(0.45, 0.8, dot(direction, normal)) : 0.0;
        float glare = pow(max(dot(normalize(direction - 3.0 * (normal - face_normal)), light_direction.xyz), 0.0), 30.0);
        kept = vec3(in_liquid ? 0.45 : 0.9);
        added = in_liquid ? light * (0.02 + 0.5 * window + 0.2 * clamp(8.0 * (normal.x + normal.z), 0.0, 1.0)) + direct_light.rgb * (3.0 * glare * sun) : vec3(0.0);
        return;
    }
    mirrored *= open_sky;
    vec4 land = mirrored_land(position, normalize(mix(reflect(direction, face_normal), way, 0.05 + 8.0 / (range + 20.0))), range);
    mirrored = mix(mirrored, land.rgb, land.a);
    float slant = 1.0 - clamp(-dot(direction, normal), 0.0, 1.0);
    float mirror = 0.03 + 0.77 * pow(slant, 5.0);
    float glint = max(dot(way, light_direction.xyz), 0.0);
    glint = (9.0 * pow(glint, 900.0) + 0.25 * pow(glint, 70.0)) * (0.15 + mirror) * sun * (1.0 - land.a);
    // Moving water is clouded with air, or a shallow flow would hardly show.
    float froth = has(face_flowing) || face_normal.y < 0.5 ? 1.0 : 0.0;
    vec3 absorption = channel_response(liquid.rgb, vec3(0.3, 0.105, 0.075)) * liquid_density(liquid.a);
    vec3 clear = exp(-absorption * (1.2 + 6.0 * froth + path_under(position, face_normal)));
    kept = clear * (1.0 - mirror);
    added = liquid_scattering(liquid.rgb, mix(vec3(0.008, 0.075, 0.15), vec3(0.03, 0.13, 0.33), froth)) * light * (1.0 - clear) * (1.0 - mirror) + mirrored * mirror + 3.0 * direct_light.rgb * glint;
}
