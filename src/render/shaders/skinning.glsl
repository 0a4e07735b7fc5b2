// Morph targets and linear blend skinning. These buffers share their units with 2D textures that
// no model samples.

layout(location = 10) in uvec4 bones;
layout(location = 11) in vec4 bone_weights;
layout(location = 12) in uvec2 morph_run;  // the vertex's first delta, and how many it has
layout(location = 13) in int pose;         // the instance's first texel in `poses`

// For each instance: three rows for each bone, then the morph weights.
layout(binding = 6) uniform samplerBuffer poses;
// For each delta: its position and its morph target, then its normal.
layout(binding = 7) uniform samplerBuffer deltas;
layout(location = 6) uniform int first_morph_weight;

void apply_morphs(inout vec3 place, inout vec3 normal) {
    for (int i = int(morph_run.x); i < int(morph_run.x + morph_run.y); ++i) {
        vec4 delta = texelFetch(deltas, 2 * i);
        float weight = texelFetch(poses, pose + first_morph_weight + int(delta.w)).x;
        place += weight * delta.xyz;
        normal += weight * texelFetch(deltas, 2 * i + 1).xyz;
    }
}

mat3x4 bone_rows(uint bone) {
    int first = pose + 3 * int(bone);
    return mat3x4(texelFetch(poses, first), texelFetch(poses, first + 1), texelFetch(poses, first + 2));
}

mat3x4 skin_rows() {
    mat3x4 mean = bone_rows(bones.x) * bone_weights.x;
    if (bone_weights.x < 1.0) {
        for (int i = 1; i < 4; ++i) mean += bone_rows(bones[i]) * bone_weights[i];
    }
    return mean;
}
