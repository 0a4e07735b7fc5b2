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

std::vector<Image> mipmaps_of_frame(const Texture& texture, int frame) {
    const int side = texture.side();
    return make_mipmaps(square_of(texture.strip, 0, frame * side, side, power_of_two_from(side)));
}

}  // namespace

void TextureLayers::upload(int layer, const Mipmaps& mips) const {
    GLint level = 0;
    const auto send = [&](const Image& mip) {
        glTextureSubImage3D(array_, level++, 0, 0, layer, mip.size.width, mip.size.height, 1,
                            GL_RGBA, GL_UNSIGNED_BYTE, mip.pixels.data());
    };
    const int own_side = mips[0].size.width;
    for (int side = side_; side > own_side; side /= 2)
        send(square_of(mips[0], 0, 0, own_side, side));
    for (const Image& mip : mips) send(mip);
}

Result<bool> TextureLayers::update(const TextureSet& textures) {
    if (revision_ == textures.revision()) return false;
    side_ = power_of_two_from(textures.largest_side());
    array_ = gl::make_texture(GL_TEXTURE_2D_ARRAY);
    const auto layers = static_cast<GLsizei>(textures.all().size());
    const int levels = std::countr_zero(static_cast<unsigned>(side_)) + 1;
    if (!gl::finds_room(
            [&] { glTextureStorage3D(array_, levels, GL_RGBA8, side_, side_, layers); })) {
        return fail(ErrorCode::graphics,
                    "the GPU has no room for {0} textures of {1}x{1}: use fewer or smaller ones",
                    layers, side_);
    }
    revision_ = textures.revision();
    glTextureParameteri(array_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // Ground is mostly seen at a slant, where the usual choice of mipmap is too blurred.
    glTextureParameterf(array_, GL_TEXTURE_LOD_BIAS, -0.7F);
    averages_.clear();
    animations_.clear();
    for (const Texture& texture : textures.all()) {
        Animation animation{static_cast<int>(averages_.size()), texture.frames_per_second, {}};
        for (int frame = 0; frame < texture.frames(); ++frame)
            animation.frames.push_back(mipmaps_of_frame(texture, frame));
        upload(animation.layer, animation.frames[0]);
        averages_.push_back(animation.frames[0].back().pixels[0]);
        if (texture.frames() > 1) animations_.push_back(std::move(animation));
    }
    return true;
}

void TextureLayers::show_frames_at(double seconds) {
    for (Animation& animation : animations_) {
        const auto count = static_cast<double>(animation.frames.size());
        const double place = std::fmod(std::floor(seconds * animation.frames_per_second), count);
        if (!std::isfinite(place)) continue;
        const auto frame = static_cast<std::size_t>(place < 0 ? place + count : place);
        if (std::exchange(animation.shown, frame) != frame)
            upload(animation.layer, animation.frames[frame]);
    }
}

}  // namespace talus
