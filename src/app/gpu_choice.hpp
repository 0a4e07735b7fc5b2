#pragma once

namespace talus {

/// On a laptop with two GPUs, has the driver take the faster, unless the user has chosen. Call it
/// before the first context is made.
void ask_for_fast_gpu();

}  // namespace talus
