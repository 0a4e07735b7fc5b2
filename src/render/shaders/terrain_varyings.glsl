// What is known about a point on a face. A software renderer pays for each of these at every
// triangle, so a variant has only those that it needs.

// See render/materials.cpp.
const uint face_untextured = 1u << 16, face_liquid = 2u << 16, face_sways = 4u << 16, face_flowing = 8u << 16;
const uint face_masked = 16u << 16, face_unshaded = 32u << 16, face_rooted = 64u << 16;
const uint face_swaps_uv = 1u << 24, face_reverses_u = 2u << 24, face_reverses_v = 4u << 24;
const int face_glow_shift = 28;

#if defined(CASTER) || defined(QUAD_IDS)
#define UNSHADED
#ifdef QUAD_IDS
FLAT uint quad_id;  // the section's place in the draw list, then 18 bits for the quad's in the section
#endif
#ifdef HOLES
SMOOTH vec4 texture_place;  // and the layer, and whether to ignore it
#endif
#ifdef TINTING
SMOOTH vec3 in_shadow_map;
FLAT vec4 glass;
#endif
#else
// A pixel that only some samples cover must not read beyond the face's edge.
#if defined(MULTISAMPLED) && defined(INTERPOLATED)
#define WITHIN centroid
#else
#define WITHIN
#endif
SMOOTH vec3 position;
WITHIN SMOOTH vec4 uv;        // in cells from the quad's first corner; in textures
FLAT ivec4 shade_run;  // the first shade; the last face along each side; texture and flags
FLAT vec4 plain_colour;
FLAT vec4 light;       // from all around, under an open sky; the step to each colour of lamplight
FLAT vec4 surface;     // the normal; the share of direct light
#ifdef DEBUG
FLAT vec2 quad_size;  // where uv.xy ends
FLAT float cell_size;
#endif
#endif
#if defined(HOLES) && !defined(CASTER)
FLAT float lod_fade;  // SectionDraw::fade, over 127
#endif
