#include "render/post/bloom.hpp"

#include <bit>

#include "render/texture_units.hpp"

namespace talus {

Status Bloom::resize(Size size) {
    // The mip chain ends at about a dozen rows, so that the glow covers the same share of any
    // picture.
    halves_.resize(
        std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(size.height))) - 4, 1));
    for (RenderBuffers& half : halves_) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        if (Status sized = half.resize(size, {GL_RGBA16F}); !sized) return sized;
    }
    return {};
}

void Bloom::blur(GLuint light, Programs& programs) const {
    const auto filter = [&](const char* step, GLuint from, const RenderBuffers& to) {
        glBindTextureUnit(unit::source, from);
        to.bind();
        if (programs.use("bloom", {{step}})) programs.draw_full_screen();
    };
    filter("BRIGHT", light, halves_[0]);
    for (std::size_t i = 1; i < halves_.size(); ++i)
        filter("DOWN", halves_[i - 1].colour(), halves_[i]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (std::size_t i = halves_.size() - 1; i > 0; --i)
        filter("UP", halves_[i].colour(), halves_[i - 1]);
    glDisable(GL_BLEND);
}

}  // namespace talus
