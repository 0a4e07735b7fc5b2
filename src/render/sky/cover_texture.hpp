#pragma once

#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace talus {

/// A CoverGrid on the GPU.
class CoverTexture {
public:
    /// Uploads it first, if it has changed.
    void bind(const CoverGrid& grid, GLuint unit) {
        constexpr int side = CoverGrid::side;
        if (texture_ == 0) {
            texture_ = gl::make_texture(GL_TEXTURE_2D);
            glTextureStorage2D(texture_, 1, GL_RGBA32F, side, side);
            gl::set_sampling(texture_, GL_LINEAR, GL_REPEAT);
        }
        if (std::exchange(version_, grid.version) != grid.version)
            glTextureSubImage2D(texture_, 0, 0, 0, side, side, GL_RGBA, GL_FLOAT,
                                grid.texels.data());
        glBindTextureUnit(unit, texture_);
        glBindSampler(unit, 0);
    }

private:
    gl::Texture texture_;
    std::uint64_t version_ = UINT64_MAX;
};

}  // namespace talus
