#pragma once

#include "render/gl.hpp"

namespace talus {

/// Builds `name.vert` and `name.frag` from the embedded shaders, each after `frame.glsl`, with
/// `variant` defined. `./dev lint` puts them together in the same way.
Result<gl::Program> build_program(std::string_view name, std::string_view variant = "PLAIN");

}  // namespace talus
