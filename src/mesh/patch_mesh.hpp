#pragma once

#include "generate/ground_patch.hpp"
#include "mesh/column_mesh.hpp"

namespace talus {

/// Swaps the filler's faces for the patch, and lifts plants to stand on that. The column's
/// occluders still hold, since the filler lies under the patch.
void lay_patch(const GroundPatch& patch, int lod, ColumnMesh& column);

}  // namespace talus
