// Smooth ground: what its two shaders share. See PatchVertex in mesh/section_mesh.hpp.

#define GROUND
#define SMOOTH
#define FLAT
#include "terrain_varyings.glsl"
#include "quad.glsl"

#ifndef CASTER
BETWEEN vec3 from_eye;
BETWEEN vec3 in_patch;  // blocks from its corner, and over the sea
BETWEEN vec3 smooth_normal;
BETWEEN float open_sky;
flat BETWEEN ivec2 patch_data;  // its first vertex; the size of its cells
#endif

const int patch_side = 33;
