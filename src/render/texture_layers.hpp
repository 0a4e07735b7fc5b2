#pragma once

#include <map>
#include <vector>

#include "blocks/face_look.hpp"
#include "render/gl.hpp"

namespace talus {

/// A world's textures as one array, at the size of the largest. An animated one has a single layer,
/// into which each frame is copied when its time comes, so no shader knows of animation.
///
/// Nor does any know of tints: a texture has a layer for each tint that it is used with. One with
/// an emissive mask keeps that in the top of its alpha, from `unlit_alpha` to 255.
class TextureLayers {
public:
    static constexpr int unlit_alpha = 231;

    /// Starts again if the textures have changed, and then returns true.
    bool follow(const TextureSet& textures);
    /// The layer of a look that has a texture. It is on the GPU after the next `upload`.
    int layer_for(const FaceLook& look, const TextureSet& textures);
    [[nodiscard]] Status upload();
    void show_frames_at(double seconds);

    [[nodiscard]] GLuint array() const { return array_; }
    [[nodiscard]] Colour average(int layer) const { return layers_[layer].average; }
    [[nodiscard]] std::size_t bytes() const {
        return uploaded_ * side_ * side_ * sizeof(Colour) * 4 / 3;
    }

private:
    using Mipmaps = std::vector<Image>;
    struct Layer {
        std::vector<Mipmaps> frames;
        double frames_per_second;
        Colour average;
        std::size_t shown = 0;
    };

    void send(std::size_t layer) const;

    gl::Texture array_;
    std::vector<Layer> layers_;
    std::map<decltype(FaceLook().key()), int> numbers_;
    std::vector<std::size_t> animated_;
    std::size_t uploaded_ = 0;
    int side_ = 0;
    int revision_ = -1;
};

}  // namespace talus
