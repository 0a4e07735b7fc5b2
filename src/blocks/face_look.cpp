#include "blocks/face_look.hpp"

#include <algorithm>

namespace talus {

FaceLooks::FaceLooks(const TextureSet& textures) : masks_(textures.all().size(), no_texture) {
    constexpr std::string_view suffix = "_emissive";
    for (const std::string_view name : textures.names()) {
        if (!name.ends_with(suffix) || !textures.has(std::string(name))) continue;
        if (const auto own =
                textures.find(std::string(name.substr(0, name.size() - suffix.size()))))
            masks_[*own] = textures.find(std::string(name)).value_or(no_texture);
    }
}

bool FaceLooks::is_masked(const BlockType& type) const {
    if (std::ranges::max(type.glow) == 0) return false;
    const auto has_mask = [&](int texture) { return mask_of(texture) != no_texture; };
    return type.model ? std::ranges::any_of(type.model->faces, has_mask, &BakedFace::texture)
                      : std::ranges::any_of(type.textures, has_mask);
}

FaceLook FaceLooks::of(const BlockType& type, bool masked, int texture, Colour tint) const {
    const int mask = masked ? mask_of(texture) : no_texture;
    return {texture, texture == no_texture ? tinted(type.colour, tint) : tint, mask,
            masked && mask == no_texture ? 0 : std::ranges::max(type.glow)};
}

Image tinted_frame(const Texture& texture, int frame, Colour tint, int side) {
    Image image = square_of(texture.strip, 0, frame % texture.frames() * texture.side(),
                            texture.side(), side);
    if (tint == no_tint) return image;
    for (Colour& pixel : image.pixels) pixel = tinted(pixel, tint);
    return image;
}

}  // namespace talus
