// Vessels: digging, placing and using blocks aboard.
#include <talus/block_catalog.hpp>

#include "sandbox/rules/vessels.hpp"

namespace sandbox {

using talus::BlockBodyHit;

talus::Result<std::optional<BlockBodyHit>> Vessels::target(const talus::Player& player,
                                                           const WorkAboard& command) const {
    const auto eye = bodies_.to_world(command.vessel, command.aim.eye);
    const auto ahead =
        bodies_.to_world(command.vessel, command.aim.eye + normalised(command.aim.direction) * 64);
    if (!eye || !ahead) return tl::unexpected(eye ? ahead.error() : eye.error());
    // The vessel may have moved a tick further than the player, and the player than their eye.
    constexpr double leeway = 2 + 2 * top_speed / world_ticks_a_second;
    const bool is_theirs =
        length(*eye - player.body.eye()) <= leeway + 2 * length(player.body.last_move);
    if (!is_theirs) return refusal("that is out of reach");
    return bodies_.raycast({*eye, *ahead - *eye, reach_of(player.body)});
}

void Vessels::make_sound(talus::BlockAction action, talus::Block block, const BlockBodyHit& hit) {
    host_.emit(talus::PlaySound{block_sound(host_.world(), action, block, block_at(hit.point))});
}

bool Vessels::is_in_the_way(talus::Entity vessel, const talus::Placement& part) const {
    const talus::Vec3d corner = to_vec3d(part.position);
    const talus::BlockInfo info = host_.world().info(part.block);
    return std::ranges::any_of(host_.players(), [&](const talus::Player* player) {
        talus::Character body = player->body;
        // A rider is where it last saw the deck, which may have moved since.
        const talus::Transform& seen = body.ride.seen_at;
        const auto [x, y, z, w] = seen.rotation;
        body.position = body.ride.on == vessel
                            ? talus::Rotation{-x, -y, -z, w} * (body.position - seen.position)
                            : bodies_.to_body(vessel, body.position).value_or(body.position);
        constexpr talus::Vec3d skin{1e-3, 1e-3, 1e-3};
        return body.gait != talus::Gait::ghost &&
               std::ranges::any_of(info.collision, [&](const talus::Bounds& box) {
                   return overlap({corner + box.min + skin, corner + box.max - skin},
                                  body.bounds());
               });
    });
}

talus::Status Vessels::place(const talus::Player& player, const BlockBodyHit& hit) {
    const auto held = items_.get(player).map([&](const talus::Inventory& bag) {
        return items_.book().block(host_.world(), bag.held().item);
    });
    if (!held) return tl::unexpected(held.error());
    if (*held == talus::Block::air) return {};
    const auto placed = bodies_.placement(*held, hit);
    if (!placed) return {};
    const auto other_half = talus::BlockCatalog(host_.world()).other_half(*placed);
    if (is_in_the_way(hit.body, *placed) || (other_half && is_in_the_way(hit.body, *other_half)))
        return {};
    make_sound(talus::BlockAction::place, placed->block, hit);
    return bodies_.set(hit.body, placed->position, placed->block);
}

talus::Result<bool> Vessels::use(const talus::Player& player, const BlockBodyHit& hit) {
    const talus::BlockAboard at{hit.body, hit.aboard.position};
    if (talus::BlockCatalog(host_.world()).key(hit.aboard.block, "slots"))
        return items_.open(player, at).map([] { return true; });
    auto had_a_use = bodies_.use(at.body, at.cell);
    if (had_a_use.value_or(false))
        make_sound(talus::BlockAction::use,
                   bodies_.get(at.body, at.cell).value_or(hit.aboard.block), hit);
    return had_a_use;
}

/// A vessel ends with its last block.
talus::Status Vessels::dig(const BlockBodyHit& hit) {
    make_sound(talus::BlockAction::destroy, hit.aboard.block, hit);
    host_.emit_near(
        Dug{block_at(hit.point - hit.normal * 0.5), host_.world().name(hit.aboard.block)},
        hit.point);
    return bodies_.set(hit.body, hit.aboard.position, talus::Block::air).and_then([&] {
        const auto cells = bodies_.box(hit.body);
        return cells && cells->empty() ? entities_.remove(hit.body) : talus::Status();
    });
}

talus::Status Vessels::work(talus::Player& player, const WorkAboard& command) {
    const auto aimed = target(player, command);
    if (!aimed) return tl::unexpected(aimed.error());
    if (!command.digs && !command.is_repeat) users_.erase(player.id);
    if (!*aimed || (!command.digs && users_.contains(player.id))) return {};
    host_.emit_near(Swing{player.id}, player.body.position);
    if (command.digs) return dig(**aimed);
    // Sneaking builds against a door instead.
    const auto had_a_use = command.is_repeat || command.is_sneaking ? false : use(player, **aimed);
    if (!had_a_use.value_or(true)) return place(player, **aimed);
    users_.insert(player.id);
    return had_a_use.map([](bool /*had*/) {});
}

}  // namespace sandbox
