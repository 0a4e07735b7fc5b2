// Binary glTF 2.0, as one mesh of quads that needs no extension.
#pragma once

#include <array>
#include <optional>
#include <talus/image.hpp>

#include "core/file.hpp"

namespace talus {

struct GlbQuad {
    std::array<std::array<float, 3>, 4> corners;  ///< Anticlockwise from the front.
    std::array<std::array<float, 2>, 4> texture_places;
    std::array<float, 3> normal;
    Colour colour;  ///< If its material has no texture.
};

/// The quads of one material.
struct GlbPart {
    enum class Alpha : std::uint8_t { opaque, mask, blend };

    std::string name;
    std::optional<std::size_t> texture = {};  ///< It repeats, and is not smoothed.
    Alpha alpha = Alpha::opaque;
    Colour glow = {0, 0, 0};  ///< Multiplies `glow_texture`, if there is one.
    std::optional<std::size_t> glow_texture = {};
    bool two_sided = false;
    std::vector<GlbQuad> quads = {};
};

/// There must be a part, and each must have a quad.
Result<Bytes> encode_glb(std::span<const GlbPart> parts, std::span<const Image> textures);

}  // namespace talus
