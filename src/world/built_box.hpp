#pragma once

#include "world/edit_layer.hpp"

namespace talus {

/// Fails if nothing has been edited. It stops growing as soon as it is too large to export.
Result<Box> box_around_edits(EditLayer& edits);

}  // namespace talus
