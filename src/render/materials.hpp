#pragma once

#include "blocks/registry.hpp"
#include "render/texture_layers.hpp"

namespace talus {

/// The registry on the GPU: its textures as an array, and what each face of each block looks like.
class Materials {
public:
    /// Takes in whatever has changed since the last call. After a failure it cannot be drawn with,
    /// and the next call tries again.
    [[nodiscard]] Status update(const BlockRegistry& blocks);
    void animate(double seconds) { textures_.show_frames_at(seconds); }
    /// Blending mipmaps costs a second fetch, and hides the lines where one gives way to the next.
    void bind(bool blend_mipmaps) const;
    [[nodiscard]] std::size_t bytes() const;
    /// The mean colour and opacity of a block's top.
    [[nodiscard]] Colour plain_colour(const BlockType& type) const {
        return describe(type, up).from_afar;
    }

private:
    /// `terrain.vert` reads this.
    struct Face {
        std::uint16_t layer;
        std::uint16_t flags;
        Colour from_afar;
    };
    enum Flags : std::uint8_t {
        untextured = 1,
        liquid = 2,
        on_its_side = 4,
        sways = 8,
        flowing = 16
    };
    static constexpr int glow_shift = 12;

    [[nodiscard]] Face describe(const BlockType& type, int facing) const;

    TextureLayers textures_;
    gl::Texture face_view_;
    gl::Buffer face_buffer_;
    std::vector<Face> faces_;
    int redefinitions_ = 0;
};

}  // namespace talus
