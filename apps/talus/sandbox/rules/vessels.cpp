// Vessels: launching, flying and landing.
#include "sandbox/rules/vessels.hpp"

namespace sandbox {
namespace {

using talus::Entity;
using talus::Player;
using talus::Status;
using talus::Vec3d;

constexpr double vessel_tick = 1.0 / world_ticks_a_second;
constexpr double vessel_acceleration = 6, vessel_climb = 6, vessel_turn = 30;

double moved_towards(double value, double wanted, double most) {
    return value + std::clamp(wanted - value, -most, most);
}

/// The horizontal axis of a vessel that is nearest to a bearing.
Vec3d axis_towards(const talus::Rotation& rotation, double yaw) {
    const Vec3d facing = talus::Camera{.yaw = yaw}.forward();
    return std::ranges::max({Vec3d{0, 0, -1}, Vec3d{1, 0, 0}, Vec3d{0, 0, 1}, Vec3d{-1, 0, 0}}, {},
                            [&](Vec3d axis) { return dot(rotation * axis, facing); });
}

}  // namespace

Vessels::Vessels(talus::Host& host, talus::Items& items) : host_(host), items_(items) {
    using talus::Writes;
    host.on<LaunchVessel>(
        [this](Player& player, const LaunchVessel& command) { return launch(player, command.box); },
        Writes::permanent);
    host.on<LandVessel>(
        [this](Player& player, LandVessel command) { return land(player, command.vessel); },
        Writes::permanent);
    host.on<ToggleHelm>(
        [this](Player& player, ToggleHelm /*command*/) { return toggle_helm(player); },
        Writes::permanent);
    host.on<WorkAboard>(
        [this](Player& player, const WorkAboard& command) { return work(player, command); },
        Writes::permanent);
}

Status Vessels::launch(Player& player, const talus::Box& box) {
    if (Status within = host_.check_reach(player, box); !within) return within;
    const auto is_built = [&](talus::BlockPos /*place*/, talus::Block block) {
        const talus::BlockInfo info = host_.world().info(block);
        return !info.liquid && !info.replaceable;
    };
    return items_.lift({.box = box, .kind = "vessel", .takes = is_built})
        .map([&](Entity /*vessel*/) { host_.emit(VesselMoored{}, player.id); });
}

/// Straightening it may put a corner into rough ground, so it is tried a little higher too.
Status Vessels::land(Player& player, Entity vessel) {
    const auto bounds = bodies_.box(vessel).and_then(
        [&](const talus::Box& /*cells*/) { return entities_.bounds(vessel); });
    if (!bounds) return tl::unexpected(bounds.error());
    if (Status within = host_.check_reach(player, {block_at(bounds->min), block_at(bounds->max)});
        !within)
        return within;
    auto berth = items_.set_down(vessel);
    const talus::Error first_error = berth ? talus::Error{} : berth.error();
    constexpr int most_raised = 3;
    for (int raised = 0; !berth && raised < most_raised; ++raised) {
        const auto climbed = bodies_.drive_by(vessel, {0, 1, 0});
        if (!climbed || climbed->stopped) break;
        berth = items_.set_down(vessel);
    }
    if (!berth) return tl::unexpected(first_error);
    host_.emit(VesselMoored{*berth}, player.id);
    return {};
}

/// One who is flying over a deck comes down on it.
Status Vessels::board(Player& player) {
    talus::Character& body = player.body;
    if (body.ride.on != Entity::none && body.gait == talus::Gait::walking) return {};
    constexpr double highest = 16;
    const auto deck = bodies_.raycast({body.eye(), {0, -1, 0}, highest, talus::RayTargets::solids});
    if (!deck) return tl::unexpected(deck.error());
    if (!*deck) return refusal("stand on a vessel to take its helm");
    return entities_.get((*deck)->body).and_then([&](const talus::EntityDesc& vessel) {
        body.gait = talus::Gait::walking;
        return host_.teleport(player, (*deck)->point).map([&] {
            body.ride = {(*deck)->body, vessel.transform};
        });
    });
}

Status Vessels::toggle_helm(Player& player) {
    for (auto& [vessel, voyage] : voyages_) {
        if (voyage.helmsman != player.id) continue;
        leave_helm(voyage);
        return {};
    }
    if (Status boarded = board(player); !boarded) return boarded;
    Voyage& voyage = voyages_[player.body.ride.on];
    if (voyage.helmsman != 0) return refusal("someone else is at the helm");
    if (voyage.speed == 0) voyage.bow = axis_towards(player.body.ride.seen_at.rotation, player.yaw);
    voyage.helmsman = player.id;
    player.can_move = false;
    host_.emit(VesselSpeed{static_cast<int>(std::lround(voyage.speed))}, player.id);
    return {};
}

void Vessels::leave_helm(Voyage& voyage) {
    if (Player* player = host_.player(std::exchange(voyage.helmsman, 0))) player->can_move = true;
}

void Vessels::Voyage::answer_to(const talus::Intent& intent) {
    is_at_detent = is_at_detent && intent.forward != 0;
    const double before = speed;
    if (!is_at_detent)
        speed = std::clamp(speed + intent.forward * vessel_acceleration * vessel_tick,
                           -top_speed_astern, top_speed);
    if (before != 0 && before * speed <= 0) {
        speed = 0;
        is_at_detent = true;
    }
    climb = moved_towards(climb, vessel_climb * (int{intent.jump} - int{intent.sneak}),
                          3 * vessel_climb * vessel_tick);
    turn = moved_towards(turn, vessel_turn * intent.right, 3 * vessel_turn * vessel_tick);
}

Status Vessels::sail(Entity vessel, Voyage& voyage) {
    const auto is_aboard = [&](const Player* player) {
        return player != nullptr && player->body.ride.on == vessel;
    };
    const Player* helmsman = host_.player(voyage.helmsman);
    if (!is_aboard(helmsman)) leave_helm(voyage);
    const long speed_before = std::lround(voyage.speed);
    voyage.answer_to(voyage.helmsman != 0 ? helmsman->movement.intent : talus::Intent{});
    if (voyage.helmsman == 0 && std::ranges::none_of(host_.players(), is_aboard))
        voyage.speed = moved_towards(voyage.speed, 0, 3 * vessel_acceleration * vessel_tick);

    const auto driven = bodies_.drive_by(
        vessel, (voyage.bow * voyage.speed + Vec3d{0, voyage.climb, 0}) * vessel_tick,
        voyage.turn * vessel_tick);
    if (!driven) return tl::unexpected(driven.error());
    constexpr double head_on = 0.7;
    if (dot(driven->normal, driven->transform.rotation * voyage.bow) * voyage.speed <
        -head_on * std::abs(voyage.speed))
        voyage.speed = 0;
    if (const long speed = std::lround(voyage.speed); speed != speed_before && voyage.helmsman != 0)
        host_.emit(VesselSpeed{static_cast<int>(speed)}, voyage.helmsman);
    return {};
}

Status Vessels::tick() {
    Status outcome;
    for (auto& [vessel, voyage] : voyages_) {
        Status sailed = sail(vessel, voyage);
        if (sailed) continue;
        leave_helm(voyage);
        voyage = {};
        // One that has landed is no longer there.
        if (outcome && sailed.error().code != talus::ErrorCode::not_found)
            outcome = std::move(sailed);
    }
    std::erase_if(voyages_, [](const auto& entry) {
        const Voyage& voyage = entry.second;
        return voyage.helmsman == 0 && voyage.speed == 0 && voyage.climb == 0 && voyage.turn == 0;
    });
    return outcome;
}

}  // namespace sandbox
