// Depth as a host's own drawing expects it: forward, between two planes, where ours is reversed.
#pragma once

#include <talus/render_settings.hpp>

#include "render/programs.hpp"
#include "render/render_buffers.hpp"

namespace talus {

/// Passes if the target asks for no depth.
[[nodiscard]] Status check_host_depth(const RenderTarget& target);

/// Writes the scene's depth into the bound frame buffer, and leaves its colours alone.
void write_host_depth(const RenderBuffers& scene, DepthRange range, Programs& programs);

}  // namespace talus
