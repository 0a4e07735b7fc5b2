// What terrain.vert hands to terrain.frag. A software renderer pays for each one at every triangle,
// so a variant has only those that it needs.

// See render/materials.hpp.
const uint face_untextured = 1u << 16, face_liquid = 2u << 16, face_on_its_side = 4u << 16, face_sways = 8u << 16;
const int face_glow_shift = 28;

#if defined(CASTER) || defined(CUTOUT_CASTER)
#define IS_CASTER
#ifdef CUTOUT_CASTER
VARYING vec4 texture_place;  // and the layer, and whether to ignore it
#endif
#else

VARYING vec3 position;
VARYING vec4 uv;               // in cells from the quad's first corner; in textures
flat VARYING ivec4 shade_run;  // the first shade; the last face along each side; texture and flags
flat VARYING vec4 plain_colour;
flat VARYING vec4 light;       // under an open sky; the step to each colour of lamplight
#if defined(SHADOWS) || defined(CLOUDS) || defined(HDR) || defined(TRANSLUCENT) || defined(DEBUG)
#define HAS_SURFACE
flat VARYING vec4 surface;  // the normal; the share of direct light, which `light` then leaves out
#endif
#ifdef DEBUG
flat VARYING vec3 quad_size;  // and the cell size
#endif
#endif
