// Sound, block_sound and Footsteps. They are part of talus::world, so that a server can use them.
#include <array>
#include <talus/block_catalog.hpp>
#include <talus/sound.hpp>

#include "core/error.hpp"
#include "physics/bounds.hpp"
#include "world/sound/material.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Sound material_sound(const World& world, Block block, std::string_view action, Vec3d position,
                     double volume) {
    const auto desc = BlockCatalog(world).description(block);
    return {.name = fmt::format("{}/{}", sound_material(*desc), action),
            .position = position,
            .volume = volume,
            .pitch_spread = 0.08,
            .range = 24};
}

std::string use_sound_name(const BlockCatalog& catalog, Block block) {
    const auto open = catalog.property(block, "open");
    const std::string folder = catalog.key(block, "use_sound").value_or(open ? "door" : "switch");
    if (!open) return folder + "/use";
    return folder + (*open == "true" ? "/open" : "/close");
}

Block block_or_air(const World& world, BlockPos position) {
    return world.get(position).value_or(Block::air);
}

/// Aboard what carries a walker, or else in the world.
Block block_by_walker(const World& world, const Character& walker, Vec3d point) {
    if (walker.ride.on == Entity::none) return block_or_air(world, block_at(point));
    WorldState& state = *WorldState::of(world);
    const Vec3d aboard = local_point(pose_of(walker.ride.seen_at), point);
    const auto body = state.bodies.find(walker.ride.on);
    return body && is_near_world(aboard) ? state.lend(body->grid->get(block_at(aboard)))
                                         : Block::air;
}

/// The block that bears the feet: the one under their middle, or else under a corner.
Block block_underfoot(const World& world, const Character& walker) {
    const double half = walker.width / 2 - 0.01;
    for (const Vec3d offset : {Vec3d{}, Vec3d{half, 0, half}, Vec3d{-half, 0, half},
                               Vec3d{half, 0, -half}, Vec3d{-half, 0, -half}}) {
        // A fence reaches half a block above its cell.
        for (const double depth : {0.03, 0.53}) {
            const Vec3d point = walker.position + offset - Vec3d{0, depth, 0};
            const Block block = block_by_walker(world, walker, point);
            if (world.info(block).solid) return block;
        }
    }
    return Block::air;
}

Block liquid_around(const World& world, const Character& walker) {
    for (const double height : {0.1, 0.5, 1.0}) {
        const Vec3d point = walker.position + Vec3d{0, height * walker.height, 0};
        const Block block = block_or_air(world, block_at(point));
        const BlockInfo info = world.info(block);
        if (info.liquid) return block;
        if (info.holds != Block::air) return info.holds;
    }
    return Block::air;
}

}  // namespace

std::string_view sound_material(const BlockDesc& block) {
    if (const auto given = block.keys.find("sound"); given != block.keys.end())
        return given->second;
    if (block.liquid) return "water";
    if (block.style == BlockStyle::plant || block.sways) return "leaves";
    if (block.falls) return "sand";
    return block.style == BlockStyle::translucent ? "glass" : "stone";
}

Status Sound::check() const {
    struct Limit {
        const char* name;
        double value, low, high;
    };
    for (const Limit limit : {Limit{"volume", volume, 0, 16}, Limit{"pitch", pitch, 0.25, 4},
                              Limit{"pitch_spread", pitch_spread, 0, 0.5},
                              Limit{"range", range, 1, 4096}, Limit{"fade_in", fade_in, 0, 3600}}) {
        if (limit.value >= limit.low && limit.value <= limit.high) continue;
        return fail("a sound's {} must be from {} to {}, not {}", limit.name, limit.low, limit.high,
                    limit.value);
    }
    if (position && !std::isfinite(length(*position)))
        return fail("a sound's position must be finite");
    if (channel > SoundChannel::music) return fail("a sound's channel is not a SoundChannel");
    return {};
}

Sound block_sound(const World& world, BlockAction action, Block block, BlockPos position) {
    if (block == Block::air || action > BlockAction::use) return {};
    constexpr std::array actions{"step", "dig", "break", "place", "use"};
    Sound sound = material_sound(world, block, actions[static_cast<std::size_t>(action)],
                                 to_vec3d(position) + Vec3d{0.5, 0.5, 0.5}, 1);
    if (action == BlockAction::use) sound.name = use_sound_name(BlockCatalog(world), block);
    return sound;
}

Sound Footsteps::follow(const World& world, const Character& walker) {
    const Character last = std::exchange(last_, walker).value_or(walker);
    const auto place_of = [&](const Character& body) {
        const bool stays_aboard = walker.ride.on != Entity::none && walker.ride.on == last.ride.on;
        return stays_aboard ? local_point(pose_of(body.ride.seen_at), body.position)
                            : body.position;
    };
    const Vec3d moved = place_of(walker) - place_of(last);
    constexpr double teleport = 16;
    if (walker.gait != Gait::walking || !(length(moved) < teleport)) return {};

    const auto emit = [&](Block block, std::string_view action, double volume, double height) {
        travelled_ = 0;
        if (block == Block::air) return Sound{};
        return material_sound(world, block, action, walker.position + Vec3d{0, height, 0}, volume);
    };
    const double fall = -last.velocity.y;
    if (walker.in_liquid && !last.in_liquid && fall > 4)
        return emit(liquid_around(world, walker), "splash", std::min(fall / 14, 1.2), 1);
    if (walker.on_ground && !last.on_ground && !walker.in_liquid && fall > 4)
        return emit(block_underfoot(world, walker), "step", std::min(0.7 + fall / 15, 2.0), 0.2);

    const bool climbs = walker.on_ladder && !walker.on_ground;
    const bool swims = walker.in_liquid && !walker.on_ground && !climbs;
    travelled_ += climbs ? 2 * std::abs(moved.y) : std::hypot(moved.x, moved.z);
    constexpr double stride = 1.7;
    if (travelled_ < stride) return {};
    if (climbs) return emit(block_by_walker(world, walker, walker.position), "step", 0.8, 0.5);
    if (swims) return emit(liquid_around(world, walker), "swim", 1, walker.eye_height);
    if (walker.in_liquid) return emit(liquid_around(world, walker), "step", 1, 1);
    if (!walker.on_ground) return {};
    // Sneaking is quiet, and sprinting is loud.
    const double pace =
        std::hypot(walker.velocity.x, walker.velocity.z) / std::max(walker.walking_speed, 0.1);
    return emit(block_underfoot(world, walker), "step", std::clamp(pace, 0.35, 1.25), 0.2);
}

}  // namespace talus
