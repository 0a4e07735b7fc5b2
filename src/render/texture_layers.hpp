#pragma once

#include <vector>

#include "blocks/texture_set.hpp"
#include "render/gl.hpp"

namespace talus {

/// A world's textures as one array, at the size of the largest. An animated one has a single layer,
/// into which each frame is copied when its time comes, so no shader knows of animation.
class TextureLayers {
public:
    /// True if the textures have changed since the last call.
    [[nodiscard]] Result<bool> update(const TextureSet& textures);
    void show_frames_at(double seconds);

    [[nodiscard]] GLuint array() const { return array_; }
    [[nodiscard]] Colour average(int layer) const { return averages_[layer]; }
    [[nodiscard]] std::size_t bytes() const {
        return averages_.size() * side_ * side_ * sizeof(Colour) * 4 / 3;
    }

private:
    using Mipmaps = std::vector<Image>;
    struct Animation {
        int layer;
        double frames_per_second;
        std::vector<Mipmaps> frames;
        std::size_t shown = 0;
    };

    void upload(int layer, const Mipmaps& mips) const;

    gl::Texture array_;
    std::vector<Colour> averages_;
    std::vector<Animation> animations_;
    int side_ = 0;
    int revision_ = 0;
};

}  // namespace talus
