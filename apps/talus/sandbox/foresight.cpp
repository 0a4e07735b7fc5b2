#include "sandbox/foresight.hpp"

#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>

#include "sandbox/rules/signs.hpp"

namespace sandbox {

bool is_modded_game(talus::Game& game) {
    return !talus::decode<PrivateState>(game.client().snapshot().private_state)
                .value_or(PrivateState{})
                .game.empty();
}

void Foresight::dig(const talus::RayHit& hit) {
    if (is_modded_game(game_)) return;
    talus::World& world = game_.world();
    game_.predict([&] { return world.set(hit.position, talus::Block::air); },
                  block_sound(world, talus::BlockAction::destroy, hit.block, hit.position));
}

bool Foresight::use(const talus::RayHit& hit) {
    talus::World& world = game_.world();
    if (talus::BlockCatalog(world).key(hit.block, "slots") || is_sign(world, hit.block))
        return true;
    bool has_a_use = false;
    game_.predict(
        [&] { return use_block(world, hit.position).map([&](bool had) { has_a_use = had; }); });
    return has_a_use;
}

bool Foresight::is_in_the_way(const talus::Placement& part) const {
    const talus::GameSnapshot& now = game_.client().snapshot();
    const auto blocks = [&](const talus::PlayerState& player) {
        return obstructs(game_.world(), player.avatar.body, part);
    };
    return blocks(now.self) || std::ranges::any_of(now.others, blocks);
}

void Foresight::place(const Place& command, const talus::RayHit& hit, talus::Block held) {
    if (!game_.is_remote() || is_modded_game(game_)) return;
    if (!command.is_repeat) has_used_block_ = !command.is_sneaking && use(hit);
    talus::World& world = game_.world();
    if (has_used_block_ || held == talus::Block::air || is_sign(world, held)) return;
    const auto placed = world.placement(held, hit, normalised(command.aim.direction));
    if (!placed || is_in_the_way(*placed)) return;
    if (const auto other = talus::BlockCatalog(world).other_half(*placed);
        other && is_in_the_way(*other))
        return;
    game_.predict([&] { return world.set(placed->position, placed->block); },
                  block_sound(world, talus::BlockAction::place, placed->block, placed->position));
}

}  // namespace sandbox
