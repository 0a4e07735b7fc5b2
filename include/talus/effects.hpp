// Descriptions of visual effects: particles, decals, cracks, text, moving lights and a held item.
// ViewEffects, in <talus/view_effects.hpp>, shows them.
//
//     talus::ParticleDesc embers = talus::ParticleDesc::sparks();
//     embers.gravity = -1;
//     const talus::Emitter fire{.particles = embers, .position = {4.5, 65, 4.5}, .per_second = 8};
//
// These are plain values, safe on any thread, and need no OpenGL. Lengths are in blocks, times in
// seconds and angles in degrees.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <talus/prop_model.hpp>
#include <talus/ui/text.hpp>
#include <talus/world.hpp>

namespace talus {

inline constexpr int max_particles = 131'072;  ///< Alive in one view. More are not spawned.
inline constexpr int max_emitters = 4'096, max_decals = 4'096;
inline constexpr int max_moving_lights = 16;  ///< In one frame. The nearest are drawn.

enum class ImageFilter : std::uint8_t {
    nearest,  ///< Square pixels, as blocks have.
    linear,   ///< Smooth, for text and soft shapes.
};

struct EffectTexture;

/// A picture for effects. It never changes, and copies share their data, on the GPU too. So make it
/// once and keep it.
class EffectImage {
public:
    /// From 1 to 4,096 pixels a side.
    [[nodiscard]] static Result<EffectImage> from(Image image,
                                                  ImageFilter filter = ImageFilter::nearest);
    // Moving copies, so that it is never left empty.
    EffectImage(const EffectImage&) = default;
    EffectImage& operator=(const EffectImage&) = default;

    [[nodiscard]] Size size() const;
    /// Whether one is a copy of the other.
    friend bool operator==(const EffectImage&, const EffectImage&) = default;

private:
    friend EffectTexture;
    explicit EffectImage(std::shared_ptr<const EffectTexture> texture)
        : texture_(std::move(texture)) {}
    std::shared_ptr<const EffectTexture> texture_;
};

enum class ParticleCollision : std::uint8_t {
    none,
    bounce,  ///< Off collision boxes, until it comes to rest. Inside one, it vanishes.
    vanish,
};

struct ParticleDesc {
    int count = 16;  ///< In a burst.

    // Its look: the first of these that is set, or else a plain square.
    std::optional<EffectImage> image = {};
    Block block = Block::air;  ///< A crumb of this block's textures.
    bool soft = false;         ///< A puff, which thins towards its edge.

    Colour colour = {255, 255, 255};        ///< Multiplies the look.
    std::optional<Colour> end_colour = {};  ///< Reached at the end of its life.
    bool glows = false;                     ///< Otherwise it is lit as its place is.
    double size = 0.1;                      ///< Up to 16.
    std::optional<double> end_size = {};
    double life = 1;       ///< From 0.01 to 60.
    double variety = 0.3;  ///< The share by which life and size vary either way, up to 0.9.
    double fade = 0.25;    ///< The last share of its life, in which it fades or shrinks away.
    double spin = 0;       ///< The most that it turns in a second, up to 3,600.
    double streak = 0;     ///< It is drawn as long as it moves in this time, up to 1.

    Vec3d spread = {};    ///< How far from the position it may start, up to 64 along each axis.
    Vec3d velocity = {};  ///< Up to 256 a second, as is `scatter`.
    double scatter = 2;   ///< The most that is added to the velocity, in a random direction.
    double gravity = 20;  ///< From -256 to 256. With less than 0 it rises.
    double drag = 0;      ///< The rate at which it loses speed, from 0 to 16 a second.
    ParticleCollision collision = ParticleCollision::bounce;
    double bounce = 0.3;  ///< The share of its speed that it rebounds with.

    /// What is left of a block that breaks. Burst it from the middle of the emptied cell.
    [[nodiscard]] static ParticleDesc debris(Block block);
    /// A few crumbs from a blow on a face. Burst them from the point that was hit.
    [[nodiscard]] static ParticleDesc chips(const RayHit& hit);
    [[nodiscard]] static ParticleDesc sparks();
    [[nodiscard]] static ParticleDesc smoke();
    [[nodiscard]] static ParticleDesc splash(Colour colour = {170, 205, 240});

    friend bool operator==(const ParticleDesc&, const ParticleDesc&) = default;
};

/// Spawns particles steadily, while the land there is loaded.
struct Emitter {
    ParticleDesc particles = {};
    Vec3d position = {};
    double per_second = 10;  ///< Up to 1,000,000.
};

/// A picture projected onto the faces of blocks, whatever their shape. Each part of it goes when
/// its block goes, or changes shape.
struct Decal {
    EffectImage image;
    Vec3d position = {};       ///< Its middle, on the surface.
    Vec3d normal = {0, 1, 0};  ///< Out of the surface. On a floor, its top is to the north.
    double width = 1;          ///< From 0.01 to 8, as is the height.
    std::optional<double> height = {};  ///< Unset: in the image's proportion.
    double turn = 0;                    ///< Anticlockwise.
    double depth = 0.25;  ///< How far in front and behind it reaches, from 0.001 to 4.
    Colour tint = {255, 255, 255};
    bool glows = false;
    std::optional<double> life = {};  ///< It fades in its last second. Unset: it stays.
};

/// Text in any script, as a decal. It is centred and wrapped, and made smaller if it does not fit.
struct Sign {
    std::string text = {};             ///< UTF-8, up to 1,024 bytes.
    Vec3d position = {};               ///< The middle of the surface that it is written on.
    Vec3d normal = {0, 0, 1};          ///< Out of that surface.
    double width = 0.9, height = 0.9;  ///< The room that it has, from 0.05 to 8.
    double line_height = 0.25;         ///< From 0.05 to 8.
    Colour colour = {25, 18, 12};
    bool glows = false;
    Font font = {};
};

/// On every face of a block that is being dug.
struct Crack {
    BlockPos position = {};
    double progress = 0;  ///< There is none at 0, and the worst from 1.
};

/// A picture that faces the viewer. What is in front of it hides it.
struct Label {
    EffectImage image;
    Vec3d position = {};  ///< The middle of its foot.
    double height = 0.3;  ///< Up to 64.
    /// From afar it grows, to stay this share of the picture's height and so be legible.
    double min_screen_height = 0.025;
    double reach = 64;  ///< It fades out towards this distance.
    Colour tint = {255, 255, 255};
    bool lit = false;  ///< Otherwise it has its own colours, by day and by night.
};

/// Text in any script on a dark plate, as a label.
struct NameTag {
    std::string text = {};  ///< UTF-8, up to 256 bytes.
    Vec3d position = {};    ///< The middle of its foot.
    Colour colour = {255, 255, 255};
    double line_height = 0.3;  ///< Up to 8.
    double reach = 64;
    Font font = {};
};

/// Lights land, models and particles as a lamp in that place would.
struct MovingLight {
    Vec3d position = {};
    /// Red, green and blue, from 0 to 15 as in BlockDesc. Fractions let it flicker or fade.
    std::array<double, 3> light = {14, 12, 9};
};

/// A model in the viewer's hand. It is lit as the eye's place is, and drawn over all else, so it
/// never sinks into a wall. It is seen with a field of view of 70, whatever the camera's.
struct HeldItem {
    PropModel model;
    /// From the eye, with x to the right, y up and z backwards. Its position is the middle of the
    /// model, and its scale the diagonal of the model's bounds. Each is within 4.
    Transform pose = {{0.56, -0.44, -0.85}, Rotation::about({0, 1, 0}, 10), 0.5};
    double swing = 0;  ///< Take it from 0 to 1 for a blow. Both ends are at rest.
    Colour tint = {255, 255, 255};
};

}  // namespace talus
