// A block body is drawn as the terrain is. See render/bodies/body_batches.hpp.
// Variants: NEAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER.
// Options: HOLES, HDR, LAMPS, SHADOWS, CLOUDS, FINE_WATER, RELAYED.

#define BODY
#define PARTS
#include "terrain.frag"
