#pragma once

#include <talus/image.hpp>
#include <vector>

namespace talus {

/// A square texture at every size down to one pixel, itself first. Colours are averaged as light,
/// and by their alpha, so that clear texels darken nothing. A cut-out keeps its share of solid
/// texels.
std::vector<Image> make_mipmaps(const Image& texture);

}  // namespace talus
