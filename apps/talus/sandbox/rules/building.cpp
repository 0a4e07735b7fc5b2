// Creative: digging, placing, selections and models.
#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>
#include <talus/schematic.hpp>

#include "sandbox/rules/creative.hpp"
#include "sandbox/rules/signs.hpp"

namespace sandbox {
namespace {

using talus::Block;
using talus::Player;
using talus::Status;
using talus::Writes;

/// Files are the host's, so nobody else may have one read.
talus::Result<std::filesystem::path> local_file(const Player& player, const std::string& name) {
    if (!player.is_local()) return refusal("only the host can place a model from a file");
    return std::filesystem::path(std::u8string(name.begin(), name.end()));
}

Status check_reach_of(const talus::Host& host, const Player& player, const talus::Transform& prop) {
    const talus::BlockPos at = block_at(prop.position);
    return host.check_reach(player, talus::Box::spanning(at, at));
}

}  // namespace

std::optional<talus::RayHit> target_of(const talus::World& world, const Aim& aim, double reach,
                                       const talus::Character& body, Block held) {
    const bool hits_liquids = world.info(held).liquid && !body.in_liquid;
    return world
        .raycast({aim.eye, aim.direction, reach,
                  hits_liquids ? talus::RayTargets::all : talus::RayTargets::shapes})
        .value_or(std::nullopt);
}

talus::Result<Block> Creative::held_block(const Player& player) {
    return items_->get(player).map([&](const talus::Inventory& bag) {
        return items_->book().block(host().world(), bag.held().item);
    });
}

talus::Result<std::optional<talus::RayHit>> Creative::target(const Player& player, const Aim& aim) {
    // The eye that was drawn trails the body by up to a tick.
    if (length(aim.eye - player.body.eye()) > 2 + 2 * length(player.body.last_move))
        return refusal("that is out of reach");
    return target_of(host().world(), aim, reach_of(player.body), player.body,
                     held_block(player).value_or(Block::air));
}

bool obstructs(const talus::World& world, const talus::Character& body,
               const talus::Placement& part) {
    const talus::Vec3d corner = to_vec3d(part.position);
    const talus::Bounds around{corner - talus::Vec3d{1, 1, 1}, corner + talus::Vec3d{2, 2, 2}};
    if (body.gait == talus::Gait::ghost || !overlap(around, body.bounds())) return false;
    const talus::BlockInfo info = world.info(part.block);
    return std::ranges::any_of(info.collision, [&](const talus::Bounds& box) {
        return overlap({corner + box.min, corner + box.max}, body.bounds());
    });
}

bool Creative::is_in_the_way(const talus::Placement& part) {
    return std::ranges::any_of(host().players(), [&](const Player* player) {
        return obstructs(host().world(), player->body, part);
    });
}

void Creative::make_sound(talus::BlockAction action, Block block, talus::BlockPos at) {
    host().emit(talus::PlaySound{block_sound(host().world(), action, block, at)});
}

void Creative::open_sign(const Player& player, talus::BlockPos position) {
    const WriteSign sign{position, sign_text(host().world(), position)};
    host().emit(talus::OpenScreen{"sign", talus::encode(sign)}, player.id);
}

talus::Result<bool> Creative::use(Player& player, const talus::RayHit& hit) {
    talus::World& world = host().world();
    if (scripts_->use(player, hit.position)) return true;
    if (talus::BlockCatalog(world).key(hit.block, "slots"))
        return items_->open(player, hit.position).map([] { return true; });
    if (is_sign(world, hit.block)) {
        open_sign(player, hit.position);
        return true;
    }
    bool had_a_use = false;
    const Status used = player.act(
        [&] { return use_block(world, hit.position).map([&](bool had) { had_a_use = had; }); },
        Writes::permanent);
    if (had_a_use)
        make_sound(talus::BlockAction::use, world.get(hit.position).value_or(hit.block),
                   hit.position);
    return used.map([&] { return had_a_use; });
}

Status Creative::place(Player& player, const Place& command) {
    talus::World& world = host().world();
    const auto aimed = target(player, command.aim);
    if (!aimed) return tl::unexpected(aimed.error());
    const std::optional<talus::RayHit>& hit = *aimed;

    bool& has_used_block = kits_.at(player.id).has_used_block;
    if (!command.is_repeat) has_used_block = touch(player, command.aim, hit, false);
    // Sneaking builds against a door instead.
    if (!command.is_repeat && !has_used_block && hit && !command.is_sneaking) {
        const talus::Result<bool> used = use(player, *hit);
        has_used_block = used.value_or(true);
        if (!used) return tl::unexpected(used.error());
    }
    if (has_used_block) return {};

    const auto held = held_block(player);
    if (!held) return tl::unexpected(held.error());
    if (*held == Block::air) return {};
    const talus::Vec3d way = normalised(command.aim.direction);
    std::optional<talus::Placement> placed;
    if (hit) {
        // A sign that is put against a wall hangs on it.
        if (hit->normal.y == 0 && world.name(*held) == "sign")
            placed = world.placement(world.block("wall_sign").value_or(*held), *hit, way);
        if (!placed) placed = world.placement(*held, *hit, way);
    } else if (const talus::BlockPos ahead = block_at(command.aim.eye + way * 4);
               !world.height(ahead.x, ahead.z).value_or(0)) {
        // Over the void there is nothing to build on, so a first block hangs in the air.
        placed = {ahead, *held};
    }
    if (!placed) return {};
    const auto other_half = talus::BlockCatalog(world).other_half(*placed);
    if (is_in_the_way(*placed) || (other_half && is_in_the_way(*other_half))) return {};
    const Block before = world.get(placed->position).value_or(Block::air);
    Status built = scripts_->place(player, *placed) || !game_.empty()
                       ? Status()
                       : player.act([&] { return world.set(placed->position, placed->block); });
    if (world.get(placed->position) == before) return built;
    make_sound(talus::BlockAction::place, placed->block, placed->position);
    host().emit_near(Swing{player.id}, player.body.position);
    if (is_sign(world, placed->block)) {
        open_sign(player, placed->position);
        has_used_block = true;
    }
    return built;
}

void Creative::handle_items() {
    host().on<TakeItem>([this](Player& player, const TakeItem& command) -> Status {
        const talus::ItemBook& book = items_->book();
        if (book.kind(command.item) == nullptr &&
            book.block(host().world(), command.item) == Block::air)
            return refusal("there is no such block or item");
        return items_->get(player).and_then([&](talus::Inventory bag) {
            bag.slots.at(bag.chosen) = {command.item, book.stack_limit(command.item)};
            return items_->set(player, std::move(bag));
        });
    });
}

bool Creative::touch(Player& player, const Aim& aim, const std::optional<talus::RayHit>& hit,
                     bool is_a_blow) {
    if (!scripts_->is_listening(is_a_blow ? "hit" : "touch")) return false;
    const auto met =
        talus::Entities(host().world())
            .raycast({aim.eye, aim.direction, hit ? hit->distance : reach_of(player.body)})
            .value_or(std::nullopt);
    return met && scripts_->touch(player, met->entity, is_a_blow);
}

void Creative::handle_clicks() {
    talus::World& world = host().world();
    host().on<Dig>([this, &world](Player& player, const Dig& command) {
        return target(player, command.aim).and_then([&](const std::optional<talus::RayHit>& hit) {
            if (hit) host().emit_near(Swing{player.id}, player.body.position);
            if (touch(player, command.aim, hit, true) || !hit) return Status();
            Status dug = scripts_->dig(player, hit->position) || !game_.empty()
                             ? Status()
                             : world.set(hit->position, Block::air);
            if (world.get(hit->position) == hit->block) return dug;
            make_sound(talus::BlockAction::destroy, hit->block, hit->position);
            host().emit_near(Dug{hit->position, world.name(hit->block)}, hit->point, 64);
            return dug;
        });
    });
    host().on<Place>(
        [this](Player& player, const Place& command) { return place(player, command); },
        Writes::by_itself);
    host().on<WriteSign>([this](Player& player, const WriteSign& command) -> Status {
        if (length(to_vec3d(command.position) - player.body.eye()) > longest_aim)
            return refusal("that is out of reach");
        return write_sign(host().world(), command);
    });
}

void Creative::handle_building() {
    talus::World& world = host().world();
    host().on<StepHistory>(
        [](Player& player, StepHistory command) -> Status {
            // It would take back some edit of the land instead, perhaps far away.
            if (player.body.ride.on != talus::Entity::none)
                return refusal("there is no undo aboard a vessel");
            return command.is_redo ? player.editor.redo() : player.editor.undo();
        },
        Writes::by_itself);

    host().on<Fill>([this, &world](Player& player, const Fill& command) {
        if (command.clears) return world.fill(command.box, Block::air);
        return held_block(player).and_then([&](Block held) -> Status {
            if (held == Block::air) return refusal("there is no block in your hand");
            host().emit(
                talus::PlaySound{{block_sound(world, talus::BlockAction::place, held, {}).name}},
                player.id);
            return world.fill(command.box, held);
        });
    });
    host().on<Copy>([this, &world](Player& player, const Copy& command) {
        if (Status near = host().check_reach(player, command.box); !near) return near;
        return world.copy(command.box).map([&](const talus::Clipboard& copied) {
            kits_.at(player.id).clipboard = copied;
            host().emit(command, player.id);
        });
    });
    host().on<Paste>([this, &world](Player& player, const Paste& command) -> Status {
        const std::optional<talus::Clipboard>& clipboard = kits_.at(player.id).clipboard;
        if (!clipboard) return refusal("nothing has been copied");
        host().emit(talus::Notice{"Pasted"}, player.id);
        host().emit(talus::PlaySound{{"stone/place"}}, player.id);
        return world.paste(command.is_mirrored ? clipboard->mirrored() : *clipboard, command.corner,
                           command.quarter_turns % 4);
    });
}

void Creative::handle_models() {
    talus::World& world = host().world();
    host().on<PasteVoxels>([&world](Player& player, const PasteVoxels& command) {
        return local_file(player, command.file).and_then([&](const std::filesystem::path& file) {
            const int turns = command.quarter_turns % 4;
            if (talus::Schematic::recognises(file))
                return talus::Schematic::read(file).and_then([&](const talus::Schematic& build) {
                    return build.paste(world, command.corner, {turns});
                });
            return talus::Model::read(file).and_then([&](const talus::Model& voxels) {
                return world.paste(voxels.turned(turns), command.corner);
            });
        });
    });
    host().on<AddProp>(
        [this, &world](Player& player, const AddProp& command) {
            if (Status near = check_reach_of(host(), player, command.transform); !near) return near;
            talus::Props props(world);
            const talus::Result<talus::PropDesc> like =
                command.like != talus::Prop::none
                    ? props.get(command.like)
                    : local_file(player, command.file)
                          .and_then([](const auto& file) { return talus::PropModel::read(file); })
                          .map(
                              [](const talus::PropModel& model) { return talus::PropDesc{model}; });
            return like
                .and_then([&](const talus::PropDesc& desc) {
                    return props.add(
                        {.model = desc.model, .transform = command.transform, .tint = desc.tint});
                })
                .map([&](talus::Prop /*added*/) { host().mark_edited(); });
        },
        Writes::by_itself);
    host().on<DeleteProp>(
        [this, &world](Player& player, DeleteProp command) {
            talus::Props props(world);
            return props.get(command.prop)
                .and_then([&](const talus::PropDesc& desc) {
                    return check_reach_of(host(), player, desc.transform);
                })
                .and_then([&] { return props.remove(command.prop); })
                .map([&] { host().mark_edited(); });
        },
        Writes::by_itself);
}

}  // namespace sandbox
