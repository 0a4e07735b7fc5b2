// A block body is drawn as the terrain is. See render/bodies/body_batches.hpp.
// Variants: NEAR, CUTOUT, PLANTS, TRANSLUCENT, DEBUG, CASTER.
// Options: HOLES, SWAY, RELAYED.

#define BODY
#define PARTS
#include "terrain.vert"
