#pragma once

#include "render/gl.hpp"

namespace talus {

/// Makes a tiling noise texture. Red is the shape of clouds, around ½, and green and blue are the
/// slope of waves.
Result<gl::Texture> make_noise_texture();

}  // namespace talus
