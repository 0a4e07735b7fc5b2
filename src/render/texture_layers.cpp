#include "render/texture_layers.hpp"

#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "render/mipmaps.hpp"

namespace talus {
namespace {

int power_of_two_from(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

void put_mask_in_alpha(std::vector<Image>& mips, Image mask) {
    // An alpha that is never 0 or 255 is averaged, and not thresholded as a cut-out's is.
    for (Colour& texel : mask.pixels)
        texel = {0, 0, 0, static_cast<std::uint8_t>(1 + std::lround(253 * mask_strength(texel)))};
    const std::vector<Image> strengths = make_mipmaps(mask);
    for (std::size_t level = 0; level < mips.size(); ++level) {
        for (std::size_t i = 0; i < mips[level].pixels.size(); ++i) {
            std::uint8_t& alpha = mips[level].pixels[i].a;
            if (alpha == 0) continue;
            alpha = static_cast<std::uint8_t>(
                std::lround(std::lerp(std::min<double>(alpha, TextureLayers::unlit_alpha), 255.0,
                                      (strengths[level].pixels[i].a - 1) / 253.0)));
        }
    }
}

std::vector<Image> mipmaps_of_frame(const FaceLook& look, const TextureSet& textures, int frame) {
    const Texture& texture = textures[look.texture];
    const int side = power_of_two_from(texture.side());
    std::vector<Image> mips = make_mipmaps(tinted_frame(texture, frame, look.colour, side));
    if (look.mask != no_texture)
        put_mask_in_alpha(mips, tinted_frame(textures[look.mask], frame, no_tint, side));
    return mips;
}

}  // namespace

bool TextureLayers::follow(const TextureSet& textures) {
    if (std::exchange(revision_, textures.revision()) == textures.revision()) return false;
    side_ = power_of_two_from(textures.largest_side());
    layers_.clear();
    numbers_.clear();
    animated_.clear();
    uploaded_ = 0;
    return true;
}

int TextureLayers::layer_for(const FaceLook& look, const TextureSet& textures) {
    const auto [entry, is_new] = numbers_.try_emplace(
        FaceLook{look.texture, look.colour, look.mask}.key(), static_cast<int>(layers_.size()));
    if (!is_new) return entry->second;
    const Texture& texture = textures[look.texture];
    std::vector<Mipmaps> frames;
    frames.reserve(texture.frames());
    for (int frame = 0; frame < texture.frames(); ++frame)
        frames.push_back(mipmaps_of_frame(look, textures, frame));
    const Colour average = frames[0].back().pixels[0];
    layers_.push_back({std::move(frames), texture.frames_per_second, average});
    return entry->second;
}

void TextureLayers::send(std::size_t layer) const {
    const Mipmaps& mips = layers_[layer].frames[layers_[layer].shown];
    GLint level = 0;
    const auto send_level = [&](const Image& mip) {
        glTextureSubImage3D(array_, level++, 0, 0, static_cast<GLint>(layer), mip.size.width,
                            mip.size.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, mip.pixels.data());
    };
    const int own_side = mips[0].size.width;
    for (int side = side_; side > own_side; side /= 2)
        send_level(square_of(mips[0], 0, 0, own_side, side));
    for (const Image& mip : mips) send_level(mip);
}

Status TextureLayers::upload() {
    if (uploaded_ == layers_.size()) return {};
    uploaded_ = 0;
    animated_.clear();
    array_ = gl::make_texture(GL_TEXTURE_2D_ARRAY);
    const auto layers = static_cast<GLsizei>(layers_.size());
    const int levels = std::countr_zero(static_cast<unsigned>(side_)) + 1;
    if (layers > gl::integer(GL_MAX_ARRAY_TEXTURE_LAYERS) || !gl::try_allocate([&] {
            glTextureStorage3D(array_, levels, GL_RGBA8, side_, side_, layers);
        })) {
        return fail(ErrorCode::graphics,
                    "the GPU has no room for {0} textures of {1}x{1}, counting each tint: use "
                    "fewer or smaller ones",
                    layers, side_);
    }
    glTextureParameteri(array_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // Ground is mostly seen at a slant, where the usual choice of mipmap is too blurred.
    glTextureParameterf(array_, GL_TEXTURE_LOD_BIAS, -0.7F);
    for (; uploaded_ < layers_.size(); ++uploaded_) {
        send(uploaded_);
        if (layers_[uploaded_].frames.size() > 1) animated_.push_back(uploaded_);
    }
    return {};
}

void TextureLayers::show_frames_at(double seconds) {
    for (const std::size_t index : animated_) {
        Layer& layer = layers_[index];
        const auto count = static_cast<double>(layer.frames.size());
        const double place = std::fmod(std::floor(seconds * layer.frames_per_second), count);
        if (!std::isfinite(place)) continue;
        const auto frame = static_cast<std::size_t>(place < 0 ? place + count : place);
        if (std::exchange(layer.shown, frame) != frame) send(index);
    }
}

}  // namespace talus
