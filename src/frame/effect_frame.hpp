// The effects in a Frame.
#pragma once

#include <array>
#include <memory>
#include <talus/image.hpp>
#include <vector>

#include "blocks/brick.hpp"

namespace talus {

class EffectImage;

struct EffectTexture {
    Image image;  ///< Premultiplied, so that filtering gives no dark fringes.
    bool is_smooth = false;
    bool is_cutout = false;  ///< Every pixel is opaque or clear.

    static const std::shared_ptr<const EffectTexture>& of(const EffectImage& image);
};

/// Translucent blocks leave no depth, so what is blended must be drawn on the right side of them.
enum class EffectPass : std::uint8_t { solid, before_translucent, after_translucent };

/// One leg of a particle's path, which `particle.vert` evaluates. Positions are measured from the
/// draw's origin, and times are on its clock.
struct Particle {
    static constexpr std::uint32_t supported = 1;  ///< In `seed`: gravity does not move it.

    Vec3<float> position;
    float start;
    Vec3<float> velocity;
    float duration;
    float birth, life;
    /// At each end of the leg: sky, red, green and blue, from the lowest four bits.
    std::array<std::uint16_t, 2> lights;
    std::uint32_t seed;
};
static_assert(sizeof(Particle) == 48);

/// As in ParticleDesc.
struct ParticleStyle {
    enum class Look : std::uint8_t { square, puff, crumb, image };

    Look look;
    BlockId block;
    Colour colour, end_colour;
    bool glows;
    float size, end_size, variety, fade, radians_a_second, streak, gravity, drag;
};

struct ParticleDraw {
    std::shared_ptr<const std::vector<Particle>> particles;  ///< Some may be dead.
    ParticleStyle style;
    std::shared_ptr<const EffectTexture> texture;  ///< Null unless the look is an image.
    BlockPos origin;
    float time;
    EffectPass pass;
};

/// The attributes of `decal.vert`.
struct DecalVertex {
    static constexpr std::int32_t no_mask = -1;

    Vec3<float> position;  ///< From the eye.
    Vec3<float> normal;
    Vec3<float> place;  ///< In the box that is projected, from 0 to 1.
    std::array<float, 2> block_uv = {};
    std::array<std::uint8_t, 4> shades = {};  ///< Sky, red, green and blue, as the mesher's.
    Colour tint = {};
    /// The face whose holes it keeps: a side of the block, or 6 more than a face of its model.
    std::int32_t block = 0, mask_face = no_mask;
    float lift = 0;  ///< Towards the eye, to stay in front of a face that sways.
};

/// Triangles with one picture: decals, cracks or labels.
struct DecalDraw {
    enum class Shading : std::uint8_t { lit, unlit, glowing };

    std::shared_ptr<const EffectTexture> texture;
    Shading shading;
    EffectPass pass;
    int first_vertex = 0, vertices = 0;
};

/// The flood of one moving light.
struct LightVolume {
    static constexpr int side = section_size;

    BlockPos corner;
    /// By `cell_index`, in sixteenths of a level. Alpha is 0 where the flood did not get in.
    std::array<Colour, section_volume> cells;
};

struct EffectFrame {
    std::vector<ParticleDraw> particles;  ///< Far to near.
    std::vector<DecalDraw> decals;
    std::vector<DecalVertex> decal_vertices;
    std::vector<std::shared_ptr<const LightVolume>> lights;

    [[nodiscard]] bool empty() const {
        return particles.empty() && decals.empty() && lights.empty();
    }
};

/// Held items are scaled by this about the eye. They look the same, but are lit as the eye's place
/// is, and not as the inside of a wall.
inline constexpr double held_item_scale = 1.0 / 16;

}  // namespace talus
