// Block descriptions and textures as bytes. They are data, and hold no path and no code.
#pragma once

#include <talus/block.hpp>
#include <talus/image.hpp>

namespace talus {

[[nodiscard]] std::string encode_block(const BlockDesc& desc);
/// The bytes need not be trusted. The registry checks what they mean.
[[nodiscard]] Result<BlockDesc> decode_block(std::string_view bytes);

[[nodiscard]] std::string encode_texture(const Image& strip);
/// Fails on one that is larger than a TextureSet keeps.
[[nodiscard]] Result<Image> decode_texture(std::string_view bytes);

}  // namespace talus
