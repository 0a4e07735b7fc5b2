#include "sandbox/avatars/crowd.hpp"

#include <numbers>
#include <talus/block_body.hpp>

#include "figures/figures.hpp"

namespace sandbox {
namespace {

using talus::Entity;
using talus::Rotation;
using talus::Status;
using talus::Vec3d;

constexpr std::array<talus::Colour, 8> coats{{{52, 120, 150},
                                              {168, 62, 54},
                                              {70, 130, 72},
                                              {196, 146, 48},
                                              {118, 78, 150},
                                              {200, 104, 48},
                                              {62, 78, 140},
                                              {186, 96, 130}}};

/// How far the head turns before the body must follow, in degrees.
constexpr double neck_limit = 50;

/// Its velocity along the way that it looks, and to the right of that.
std::pair<double, double> pace_of(const talus::Avatar& avatar) {
    const talus::Camera facing{.yaw = avatar.yaw};
    return {dot(avatar.body.velocity, facing.forward()), dot(avatar.body.velocity, facing.right())};
}

/// One who goes sideways turns their hips that way, and one who goes backwards does not turn round.
std::optional<double> twist_for(const talus::Avatar& avatar) {
    const auto [ahead, aside] = pace_of(avatar);
    if (std::hypot(ahead, aside) < 0.3) return std::nullopt;
    const double degrees =
        std::atan2(ahead < -0.3 ? -aside : aside, std::abs(ahead)) * 180 / std::numbers::pi;
    return std::clamp(degrees, -neck_limit, neck_limit);
}

std::pair<const char*, double> clip_and_speed(const talus::Avatar& avatar) {
    const talus::Character& body = avatar.body;
    if (body.gait != talus::Gait::walking) return {"fly", 1};
    const auto [ahead, aside] = pace_of(avatar);
    const bool climbs = body.on_ladder && !body.on_ground;
    const double speed = std::hypot(ahead, aside, climbs ? body.velocity.y : 0);
    if (body.in_liquid && !body.on_ground) return {speed > 0.5 ? "swim" : "fly", 1};
    if (speed < 0.3) return {"idle", 1};
    const bool runs = speed > 3.2;
    const double rate = speed / (runs ? figures::player_run_pace : figures::player_walk_pace) *
                        (body.on_ground || climbs ? 1 : 0.4);
    return {runs ? "run" : "walk",
            std::copysign(std::ceil(8 * std::min(rate, 3.0)) / 8, ahead + 0.3)};
}

}  // namespace

Crowd::~Crowd() {
    for (const auto& [id, figure] : figures_) std::ignore = entities_.remove(figure.body);
}

const talus::PropModel& Crowd::model_for(talus::PlayerId player) {
    const std::size_t coat = (player - 1) % coats.size();
    if (!models_.contains(coat)) models_.emplace(coat, figures::player(coats[coat]));
    return models_.at(coat);
}

Status Crowd::hold(Figure& figure, const std::string& name) {
    if (figure.held == name) return {};
    figure.held = name;
    std::ignore = entities_.remove(std::exchange(figure.item, Entity::none));
    const auto model = world_.block(name).and_then(
        [&](talus::Block block) { return talus::PropModel::from_block(world_, block); });
    // The hand stays empty for a block that this world lacks.
    if (!model) return {};
    return entities_.spawn({.kind = "held_item", .scope = talus::Scope::local, .model = *model})
        .and_then([&](Entity item) {
            figure.item = item;
            return entities_.attach_to_joint(item, figure.body, "hand",
                                             {.position = {0, -0.16, 0.12}, .scale = 0.26});
        });
}

Status Crowd::pose(Figure& figure, const Member& member, double blend, double seconds) {
    const talus::Avatar& avatar = member.avatar;
    talus::Character feet = avatar.body;
    feet.eye_height = feet.eye_drop = feet.last_eye_drop = 0;
    const talus::Camera placed = talus::BlockBodies(world_).view(feet, {.yaw = avatar.yaw}, blend);

    // A body that stands keeps its place on the ground while the head turns.
    const double head_turn =
        std::remainder(avatar.yaw - std::exchange(figure.yaw, avatar.yaw) -
                           feet.ride.turn_since(std::exchange(figure.ride, feet.ride)),
                       360);
    figure.twist = std::clamp(figure.twist - head_turn, -neck_limit, neck_limit);
    if (const auto wanted = twist_for(avatar))
        figure.twist = std::lerp(*wanted, figure.twist, std::exp(-10 * seconds));

    if (member.is_named)
        name_tags_.push_back({.text = avatar.name,
                              .position = placed.position + Vec3d{0, avatar.body.height + 0.2, 0}});
    constexpr Vec3d upwards{0, 1, 0};
    constexpr Vec3d leftwards{1, 0, 0};
    const double stoop = std::clamp(avatar.body.eye_drop * 100, 0.0, 25.0);
    const auto [clip, speed] = clip_and_speed(avatar);
    for (const Status& done :
         {entities_.move(figure.body, {placed.position,
                                       Rotation::about(upwards, 180 - placed.yaw - figure.twist)}),
          entities_.play(figure.body, clip, {.speed = speed}),
          entities_.turn_joint(figure.body, "chest", Rotation::about(leftwards, stoop), 0),
          entities_.turn_joint(figure.body, "head",
                               Rotation::about(upwards, figure.twist) *
                                   Rotation::about(leftwards, -0.7 * avatar.pitch - stoop),
                               0),
          entities_.set_opacity(figure.body, member.opacity), hold(figure, member.held)}) {
        if (!done) return done;
    }
    return figure.item != Entity::none ? entities_.set_opacity(figure.item, member.opacity)
                                       : Status();
}

Status Crowd::update(const std::vector<Member>& members, double blend, double seconds) {
    name_tags_.clear();
    std::map<talus::PlayerId, Figure> gone = std::exchange(figures_, {});
    Status outcome;
    for (const Member& member : members) {
        const talus::Avatar& avatar = member.avatar;
        figures_.insert(gone.extract(avatar.id));
        Figure& figure = figures_.try_emplace(avatar.id, Figure{.yaw = avatar.yaw}).first->second;
        Status shown;
        if (figure.body == Entity::none) {
            shown = entities_
                        .spawn({.kind = "player",
                                .scope = talus::Scope::local,
                                .model = model_for(avatar.id)})
                        .map([&](Entity body) { figure.body = body; });
        }
        if (shown) shown = pose(figure, member, blend, seconds);
        if (outcome) outcome = std::move(shown);
    }
    for (const auto& [id, figure] : gone) std::ignore = entities_.remove(figure.body);
    return outcome;
}

void Crowd::swing(talus::PlayerId player) {
    if (const auto figure = figures_.find(player); figure != figures_.end())
        std::ignore =
            entities_.play(figure->second.body, "swing",
                           {.fade = 0.05, .end = talus::ClipEnd::release, .overlay = true});
}

}  // namespace sandbox
