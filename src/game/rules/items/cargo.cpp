// Items: containers aboard block bodies, and their passage to and from the world.
#include <talus/block_catalog.hpp>

#include "game/rules/items/items_state.hpp"

namespace talus {
namespace {

Vec3d middle_aboard(const Transform& body, BlockPos cell) {
    return body.position + body.rotation * (to_vec3d(cell) + Vec3d{0.5, 0.5, 0.5});
}

}  // namespace

/// A record that belongs to some earlier block is left behind, and spills.
Status ItemsState::rehouse(const Holder& from, const Holder& to) {
    const auto record = stored(from);
    if (!record) return tl::unexpected(record.error());
    if (!*record) return {};
    auto arrived = load(to);
    if (!arrived || arrived->block != (*record)->block) return {};
    // Whatever had yet to fall out of an earlier block there does so now.
    if (Status spilled = scatter(arrived->inventory, arrived->place); !spilled) return spilled;
    arrived->inventory = (*record)->inventory;
    return store(to, *arrived).and_then([&] { return world.set_data(key_of(from), std::nullopt); });
}

Result<Entity> ItemsState::lift(const LiftDesc& lifted) {
    Result<Entity> body;
    const Status done = transact([&]() -> Status {
        body = bodies.lift(lifted);
        const auto made = body.and_then([&](Entity id) { return entities.get(id); });
        if (!made) return tl::unexpected(made.error());
        const BlockPos origin = block_at(made->transform.position);
        for (const auto& [x, y, z] : holding_blocks) {
            const BlockPos at{x, y, z};
            if (!lifted.box.contains(at)) continue;
            if (Status moved = rehouse(at, BlockAboard{*body, at - origin}); !moved) return moved;
        }
        return {};
    });
    return done.and_then([&] { return body; });
}

Result<Box> ItemsState::set_down(Entity body) {
    Result<Box> box;
    const Status done = transact([&]() -> Status {
        const auto berth = bodies.berth(body);
        box = berth.and_then([&](const Transform& /*place*/) { return bodies.set_down(body); });
        if (!box) return tl::unexpected(box.error());
        for (const auto& [x, y, z] : holding_aboard[body]) {
            const BlockPos cell{x, y, z};
            if (Status moved =
                    rehouse(BlockAboard{body, cell}, block_at(middle_aboard(*berth, cell)));
                !moved)
                return moved;
        }
        return {};
    });
    return done.and_then([&] { return box; });
}

Status ItemsState::spill_gone_aboard(Entity body, const std::optional<Transform>& last) {
    for (const auto& [x, y, z] : holding_aboard[body]) {
        const BlockPos cell{x, y, z};
        const auto place = last ? std::optional(middle_aboard(*last, cell)) : std::nullopt;
        if (Status spilled = spill_if_gone(BlockAboard{body, cell}, place); !spilled)
            return spilled;
    }
    if (const auto cells = bodies.box(body); !cells && cells.error().code == ErrorCode::not_found)
        holding_aboard.erase(body);
    return {};
}

void ItemsState::move_lids_aboard() {
    std::vector<BlockAboard> wanted;
    for (const auto& [id, session] : sessions) {
        const auto* at =
            session.opening ? std::get_if<BlockAboard>(&session.opening->container.who) : nullptr;
        if (at != nullptr && std::ranges::count(wanted, *at) == 0) wanted.push_back(*at);
    }
    const auto move_lid = [&](const BlockAboard& at, const char* is_open) {
        const BlockCatalog catalog(world);
        const Block block = bodies.get(at.body, at.cell).value_or(Block::air);
        const auto moved = catalog.with(block, "open", is_open);
        if (!moved || !catalog.key(block, "slots") || !bodies.set(at.body, at.cell, *moved)) return;
        const Vec3d place = bodies.to_world(at.body, to_vec3d(at.cell)).value_or(Vec3d{});
        host.emit(PlaySound{block_sound(world, BlockAction::use, *moved, block_at(place))});
    };
    for (const BlockAboard& at : wanted) {
        if (std::erase(raised_lids_aboard, at) == 0) move_lid(at, "true");
    }
    for (const BlockAboard& at : std::exchange(raised_lids_aboard, std::move(wanted)))
        move_lid(at, "false");
}

Result<Entity> Items::lift(const LiftDesc& desc) {
    return state_->lift(desc);
}

Result<Box> Items::set_down(Entity body) {
    return state_->set_down(body);
}

}  // namespace talus
