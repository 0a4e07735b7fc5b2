#pragma once

#include <bit>
#include <map>

#include "blocks/registry.hpp"
#include "render/texture_layers.hpp"

namespace talus {

/// The registry on the GPU: its textures as an array, and a table that `quad.glsl` reads. The table
/// has seven texels for each block: the looks of its six sides, and where its model begins. Then
/// come the models, with five texels for each face: its look, and its corners and texture
/// coordinates.
class Materials {
public:
    /// Takes in whatever has changed since the last call. After a failure it cannot be drawn with,
    /// and the next call tries again.
    [[nodiscard]] Status update(const BlockRegistry& blocks);
    void animate(double seconds) { textures_.show_frames_at(seconds); }
    /// Blending mipmaps costs a second fetch, and hides the lines where one gives way to the next.
    void bind(bool blend_mipmaps) const;
    [[nodiscard]] std::size_t bytes() const;
    /// The mean colour and opacity of a block's top, as of the last update.
    [[nodiscard]] Colour plain_colour(BlockId block) const {
        return std::bit_cast<Colour>(blocks_[block * texels_a_block + up][1]);
    }

private:
    using Texel = std::array<std::uint32_t, 2>;
    static constexpr std::size_t texels_a_block = cube_facings + 1;

    void add_block(const BlockType& type, const FaceLooks& looks, const TextureSet& textures);
    void add_model(const BlockType& type, const FaceLooks& looks, const TextureSet& textures);
    /// `cover`, if it is set, is the colour that hides most of the face from afar.
    [[nodiscard]] Texel describe(const BlockType& type, const FaceLook& look, unsigned flags,
                                 const TextureSet& textures, std::optional<Colour> cover = {});
    [[nodiscard]] Status upload();

    TextureLayers textures_;
    gl::Texture table_view_;
    gl::Buffer table_buffer_;
    std::vector<Texel> blocks_, models_;
    /// In `models_`, by model and glow.
    std::map<std::pair<const BakedModel*, int>, std::uint32_t> model_starts_;
    int redefinitions_ = 0;
    bool is_uploaded_ = false;
};

}  // namespace talus
