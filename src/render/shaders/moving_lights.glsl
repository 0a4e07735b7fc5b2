// Reads the floods of moving lights. See LightVolume in frame/effect_frame.hpp.

layout(binding = 15) uniform sampler3D light_volumes;  // one after another; the axes are x, z and y

// In the units of a face's shades. The brightest wins, as among lamps.
vec3 moving_lamplight(vec3 position, vec3 normal) {
#if (defined(PROP) && !defined(DECAL)) || defined(PLANTS)
    const bool is_face = false;
#else
    const bool is_face = true;
#endif
    // A block's face is lit by the layer of cells that it looks into.
    vec3 point = (position + normal * (is_face ? 0.505 : 0.002)).xzy;
    vec3 scale = 1.0 / vec3(textureSize(light_volumes, 0));
    vec3 brightest = vec3(0.0);
    for (int i = 0; i < int(light_corners[0].w); ++i) {
        vec3 at = point - light_corners[i].xyz;
        if (clamp(at, 0.5, 31.5) != at) continue;
        at.z += 32.0 * float(i);
        vec4 own = texelFetch(light_volumes, ivec3(at), 0);
        // Alpha is the share of open cells, so walls do not dim the average, and it gives corner shading.
        vec4 around = textureLod(light_volumes, at * scale, 0.0);
        float open = is_face ? 0.5 + around.a * (0.15 + 0.35 * around.a) : 1.0;
        // The limit keeps light from leaking between two blocks that meet only at an edge.
        brightest = max(brightest, min(around.rgb / max(around.a, 0.01), own.rgb + 0.1) * (open * own.a));
    }
    return brightest;
}
