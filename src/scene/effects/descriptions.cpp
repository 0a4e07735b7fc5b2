#include "scene/effects/descriptions.hpp"

#include <limits>

#include "core/error.hpp"
#include "frame/effect_frame.hpp"

namespace talus {
namespace {

struct EffectLimit {
    const char* name;
    double value, low, high;
};

constexpr double any_number = std::numeric_limits<double>::max();

Status check_effect_limits(const char* owner, std::initializer_list<EffectLimit> limits) {
    for (const auto& [name, value, low, high] : limits) {
        if (is_between(value, low, high)) continue;
        if (high == any_number && !std::isfinite(value))
            return fail("{} {} must be a number", owner, name);
        if (high == any_number)
            return fail("{} {} is {}, and must be at least {}", owner, name, value, low);
        return fail("{} {} is {}, and must be from {} to {}", owner, name, value, low, high);
    }
    return {};
}

Status check_placed_effect(const char* owner, Vec3d position,
                           std::initializer_list<EffectLimit> limits) {
    if (Status valid = check_effect_position(position); !valid) return valid;
    return check_effect_limits(owner, limits);
}

}  // namespace

Result<EffectImage> EffectImage::from(Image image, ImageFilter filter) {
    constexpr int max_side = 4096;
    const auto [width, height] = image.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
        return fail(std::max(width, height) > max_side ? ErrorCode::too_large : ErrorCode::invalid,
                    "an effect's image is {}x{}, and each side must be from 1 to {} pixels", width,
                    height, max_side);
    }
    if (std::ssize(image.pixels) != std::ptrdiff_t{width} * height)
        return fail("an image of {}x{} cannot have {} pixels", width, height, image.pixels.size());
    bool is_cutout = true;
    for (Colour& pixel : image.pixels) {
        is_cutout = is_cutout && (pixel.a == 0 || pixel.a == 255);
        pixel = tinted(pixel, {pixel.a, pixel.a, pixel.a});
    }
    return EffectImage(std::make_shared<EffectTexture>(
        EffectTexture{std::move(image), filter == ImageFilter::linear, is_cutout}));
}

Size EffectImage::size() const {
    return texture_->image.size;
}

const std::shared_ptr<const EffectTexture>& EffectTexture::of(const EffectImage& image) {
    return image.texture_;
}

double aspect_of(const EffectImage& image) {
    return static_cast<double>(image.size().width) / image.size().height;
}

ParticleDesc ParticleDesc::debris(Block block) {
    return {.count = block == Block::air ? 0 : 40,
            .block = block,
            .size = 0.13,
            .life = 1.1,
            .variety = 0.45,
            .spin = 360,
            .spread = {0.4, 0.4, 0.4},
            .velocity = {0, 2.2, 0},
            .scatter = 3,
            .drag = 0.6};
}

ParticleDesc ParticleDesc::chips(const RayHit& hit) {
    ParticleDesc desc = debris(hit.block);
    const Vec3d normal = to_vec3d(hit.normal);
    desc.count = std::min(desc.count, 5);
    desc.size = 0.07;
    desc.life = 0.7;
    for (int axis = 0; axis < 3; ++axis) desc.spread[axis] = normal[axis] == 0 ? 0.15 : 0;
    desc.velocity = normal * 1.8 + Vec3d{0, 1.2, 0};
    desc.scatter = 1.5;
    return desc;
}

ParticleDesc ParticleDesc::sparks() {
    return {.count = 24,
            .colour = {255, 200, 100},
            .end_colour = Colour{220, 60, 10},
            .glows = true,
            .size = 0.02,
            .life = 0.6,
            .variety = 0.5,
            .fade = 0.4,
            .streak = 0.035,
            .velocity = {0, 2, 0},
            .scatter = 6,
            .gravity = 14,
            .drag = 1.5,
            .bounce = 0.45};
}

ParticleDesc ParticleDesc::smoke() {
    return {.count = 12,
            .soft = true,
            .colour = {120, 116, 112, 190},
            .end_colour = Colour{190, 190, 192, 110},
            .size = 0.4,
            .end_size = 1.5,
            .life = 3.5,
            .fade = 0.6,
            .spin = 40,
            .spread = {0.12, 0.05, 0.12},
            .velocity = {0, 0.8, 0},
            .scatter = 0.5,
            .gravity = -0.7,
            .drag = 0.7,
            .bounce = 0};
}

ParticleDesc ParticleDesc::splash(Colour colour) {
    return {.count = 80,
            .colour = colour,
            .size = 0.045,
            .life = 0.6,
            .variety = 0.4,
            .streak = 0.015,
            .spread = {0.3, 0, 0.3},
            .velocity = {0, 4.5, 0},
            .scatter = 2.6,
            .drag = 0.5,
            .collision = ParticleCollision::vanish};
}

Status check_effect_position(Vec3d position) {
    if (!is_finite(position)) return fail("an effect's position must be numbers");
    if (grown(world_box, 1024).contains(block_at(position))) return {};
    return fail(ErrorCode::outside_world, "an effect at {}, {}, {} is outside the world",
                position.x, position.y, position.z);
}

Status check_effect(const ParticleDesc& particles, const BlockRegistry& blocks) {
    if (static_cast<std::size_t>(particles.block) >= blocks.size())
        return fail(ErrorCode::not_found, "the particles' block is not one of this world's");
    return check_effect_limits("the particles'",
                               {{"count", static_cast<double>(particles.count), 0, max_particles},
                                {"size", particles.size, 0, 16},
                                {"end_size", particles.end_size.value_or(0), 0, 16},
                                {"life", particles.life, 0.01, 60},
                                {"variety", particles.variety, 0, 0.9},
                                {"fade", particles.fade, 0, 1},
                                {"spin", particles.spin, 0, 3600},
                                {"streak", particles.streak, 0, 1},
                                {"spread.x", particles.spread.x, 0, 64},
                                {"spread.y", particles.spread.y, 0, 64},
                                {"spread.z", particles.spread.z, 0, 64},
                                {"velocity", length(particles.velocity), 0, 256},
                                {"scatter", particles.scatter, 0, 256},
                                {"gravity", particles.gravity, -256, 256},
                                {"drag", particles.drag, 0, 16},
                                {"bounce", particles.bounce, 0, 1}});
}

Status check_effect(const Emitter& emitter, const BlockRegistry& blocks) {
    if (Status valid = check_effect(emitter.particles, blocks); !valid) return valid;
    return check_placed_effect("an emitter's", emitter.position,
                               {{"per_second", emitter.per_second, 0, 1e6}});
}

Status check_effect(const Decal& decal) {
    if (!is_finite(decal.normal) || decal.normal == Vec3d{})
        return fail("a decal's normal must be numbers, and not all 0");
    return check_placed_effect("a decal's", decal.position,
                               {{"width", decal.width, 0.01, 8},
                                {"height", height_of(decal), 0.01, 8},
                                {"turn", decal.turn, -any_number, any_number},
                                {"depth", decal.depth, 0.001, 4},
                                {"life", decal.life.value_or(0), 0, any_number}});
}

Status check_effect(const Crack& crack) {
    return check_placed_effect("a crack's", to_vec3d(crack.position),
                               {{"progress", crack.progress, 0, any_number}});
}

Status check_effect(const Label& label) {
    return check_placed_effect("a label's", label.position,
                               {{"height", label.height, 0, 64},
                                {"min_screen_height", label.min_screen_height, 0, 1},
                                {"reach", label.reach, 0, Camera::max_distance}});
}

Status check_effect(const Sign& sign) {
    return check_placed_effect("a sign's", sign.position,
                               {{"length in bytes", static_cast<double>(sign.text.size()), 0, 1024},
                                {"width", sign.width, 0.05, 8},
                                {"height", sign.height, 0.05, 8},
                                {"line_height", sign.line_height, 0.05, 8}});
}

Status check_effect(const NameTag& tag) {
    return check_placed_effect("a name tag's", tag.position,
                               {{"length in bytes", static_cast<double>(tag.text.size()), 0, 256},
                                {"line_height", tag.line_height, 0, 8}});
}

Status check_effect(const MovingLight& light) {
    return check_placed_effect("a light's", light.position,
                               {{"red", light.light[0], 0, full_light},
                                {"green", light.light[1], 0, full_light},
                                {"blue", light.light[2], 0, full_light}});
}

Status check_effect(const HeldItem& item) {
    const auto [x, y, z, w] = item.pose.rotation;
    return check_effect_limits(
        "a held item's",
        {{"distance", length(item.pose.position), 0, 4},
         {"rotation's length", std::sqrt(x * x + y * y + z * z + w * w), 1e-9, 1e9},
         {"scale", item.pose.scale, 0.0001, 4},
         {"swing", item.swing, 0, 1}});
}

}  // namespace talus
