#include "render/sky/noise_texture.hpp"

#include <bit>
#include <cmath>
#include <glm/glm.hpp>
#include <numbers>
#include <vector>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace talus {
namespace {

constexpr int noise_side = 256;

/// Adds gradient noise that has this many cells along a side.
void add_octave(std::vector<float>& field, int cells, float amplitude, std::uint32_t seed) {
    std::vector<glm::vec2> gradients;
    for (int i = 0; i < cells * cells; ++i) {
        const float angle =
            2 * std::numbers::pi_v<float> * unit_float(hash_position(seed, i, cells));
        gradients.emplace_back(std::cos(angle), std::sin(angle));
    }
    for (int i = 0; i < noise_side * noise_side; ++i) {
        const glm::vec2 at = (glm::vec2(i % noise_side, i / noise_side) + 0.5F) *
                             (static_cast<float>(cells) / noise_side);
        const glm::ivec2 cell(at);
        const glm::vec2 within = at - glm::vec2(cell);
        const auto corner = [&](int x, int y) {
            return glm::dot(gradients[(cell.x + x) % cells + (cell.y + y) % cells * cells],
                            within - glm::vec2(x, y));
        };
        const glm::vec2 ease = glm::smoothstep(0.0F, 1.0F, within);
        field[i] += amplitude * glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x),
                                         glm::mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
    }
}

}  // namespace

Result<gl::Texture> make_noise_texture() {
    std::vector<float> clouds(std::size_t{noise_side} * noise_side, 0.5F);
    std::vector<float> waves(clouds.size());
    for (const auto& [cells, amplitude] :
         {std::pair{3, 0.2F}, {7, 0.42F}, {15, 0.25F}, {31, 0.14F}, {61, 0.07F}})
        add_octave(clouds, cells, amplitude, 11);
    for (const auto& [cells, amplitude] : {std::pair{11, 6.0F}, {23, 3.5F}, {43, 1.4F}})
        add_octave(waves, cells, amplitude, 12);

    std::vector<glm::vec4> texels;
    texels.reserve(clouds.size());
    const auto wave = [&](int x, int y) {
        return waves[(x & (noise_side - 1)) + (y & (noise_side - 1)) * noise_side];
    };
    for (int i = 0; i < noise_side * noise_side; ++i) {
        const int x = i % noise_side;
        const int y = i / noise_side;
        texels.emplace_back(clouds[i], wave(x + 1, y) - wave(x - 1, y),
                            wave(x, y + 1) - wave(x, y - 1), 0);
    }
    gl::Texture texture = gl::make_texture(GL_TEXTURE_2D);
    if (!gl::try_allocate([&] {
            glTextureStorage2D(texture, std::bit_width(unsigned{noise_side}), GL_RGBA16F,
                               noise_side, noise_side);
        }))
        return fail(ErrorCode::graphics,
                    "the GPU has no room for clouds and waves: try a lower quality");
    glTextureSubImage2D(texture, 0, 0, 0, noise_side, noise_side, GL_RGBA, GL_FLOAT, texels.data());
    glGenerateTextureMipmap(texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

}  // namespace talus
