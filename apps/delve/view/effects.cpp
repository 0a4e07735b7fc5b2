#include "view/effects.hpp"

namespace delve {
namespace {

using talus::Colour;
using talus::ParticleDesc;
using talus::Rotation;
using talus::Vec3d;

constexpr double swing_seconds = 0.28;

talus::PropModel fist_model() {
    constexpr Colour skin{222, 168, 128}, glove{112, 76, 48}, sleeve{196, 184, 156};
    return must(talus::PropModel::from_boxes(
        std::to_array<talus::PropBox>({{{{-1.5, -1.5, -1.5}, {1.5, 1.5, 1.5}}, skin},
                                       {{{-1.7, -1.7, 1}, {1.7, 1.7, 4}}, glove},
                                       {{{-1.5, -1.5, 4}, {1.5, 1.5, 12}}, sleeve}})));
}

/// On the floor, it shows how far a slam will reach.
talus::PropModel ring_model() {
    constexpr int side = 128;
    talus::Image image{{side, side}, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double out = std::hypot(2 * x + 1 - side, 2 * y + 1 - side) / side;
            image.pixels.push_back(
                {255, 80, 30, static_cast<std::uint8_t>(out > 1 ? 0 : (out > 0.95 ? 255 : 50))});
        }
    }
    talus::ModelMesh mesh{.indices = {0, 2, 1, 1, 2, 3},
                          .image = std::move(image),
                          .alpha = talus::AlphaMode::blend,
                          .pixelated = false,
                          .glows = true};
    for (const double v : {0, 1}) {
        for (const double u : {0, 1})
            mesh.vertices.push_back(
                {.position = {(2 * u - 1) * slam_radius, 0.04, (2 * v - 1) * slam_radius},
                 .u = u,
                 .v = v});
    }
    return must(talus::PropModel::from_mesh(mesh));
}

/// What hunts gives off a little light of its own colour, so that it shows in the dark.
std::array<double, 3> glow_of(Kind kind) {
    if (kind == shade) return {5, 7, 10};
    return kind == husk ? std::array{9.5, 8.0, 5.0} : std::array{10.0, 6.5, 5.0};
}

}  // namespace

Effects::Effects(talus::Game& game)
    : game_(game),
      fist_(fist_model()),
      slam_ring_(must(talus::Entities(game.world())
                          .spawn({.kind = "delve:ring",
                                  .scope = talus::Scope::local,
                                  .model = ring_model(),
                                  .opacity = 0}))) {}

void Effects::burst_sparks(Vec3d at, Colour colour, int count, double speed) {
    ParticleDesc sparks = ParticleDesc::sparks();
    sparks.colour = colour;
    sparks.count = count;
    sparks.scatter = speed;
    effects_.burst(sparks, at);
}

void Effects::notice(const Event& event) {
    const bool is_own = event.who == game_.client().self().id;
    const auto play = [&](talus::Sound sound) {
        if (!is_own) sound.position = event.at;
        game_.shell().play(sound);
    };
    switch (event.type) {
        case Event::swung:
            play({.name = "player/swing", .volume = 0.6, .pitch_spread = 0.1});
            if (!is_own) break;
            since_swing_ = 0;
            if (const auto hit = aimed_block(game_.world(), game_.camera());
                hit && game_.input().held("strike"))
                effects_.burst(ParticleDesc::chips(*hit), hit->point);
            break;
        case Event::hit:
            play({.name = "player/hit", .pitch_spread = 0.1});
            burst_sparks(event.at, {255, 220, 140}, 18, 5);
            if (is_own) shake_ = std::max(shake_, 0.3);
            break;
        case Event::slain:
            burst_sparks(event.at, {255, 150, 70}, 24, 3);
            effects_.burst(ParticleDesc::smoke(), event.at);
            break;
        case Event::hurt:
            play({"player/hurt"});
            if (is_own) shake_ = 1;
            break;
        case Event::broke:
            if (const auto block = game_.world().block(event.block))
                effects_.burst(ParticleDesc::debris(*block), event.at);
            break;
        case Event::slammed:
            play({.name = "stone/break", .volume = 2, .pitch = 0.5});
            burst_sparks(event.at + Vec3d{0, 0.3, 0}, {255, 130, 40}, 200, 14);
            if (length(event.at - game_.camera().position) < 16) shake_ = 1;
            break;
        case Event::revived:
            play({"ui/success"});
            burst_sparks(event.at, {160, 255, 170}, 40, 3);
            break;
        default: break;
    }
}

void Effects::show_hand(const Sight& sight, talus::ItemView& items) {
    const std::string held = sight.pack.held().item;
    talus::HeldItem hand{held.empty() ? fist_ : items.model(held)};
    const Item item = item_named(held);
    if (held.empty()) {
        hand.pose = {{0.55, -0.5, -0.7},
                     Rotation::about({0, 1, 0}, 14) * Rotation::about({1, 0, 0}, 28),
                     0.7};
    } else if (item.block.empty()) {
        hand.pose = {{0.6, -0.28, -0.85},
                     Rotation::about({0, 1, 0}, 150) * Rotation::about({0, 0, 1}, 24),
                     item.is_gear ? 0.72 : 0.45};
    }
    const talus::Character& body = sight.self.body;
    if (body.on_ground)
        hand.pose.position.y +=
            0.003 * std::min(length(body.velocity), 8.0) * std::sin(11 * clock_);
    hand.swing = std::min(since_swing_ / swing_seconds, 1.0);
    effects_.show(hand);
}

void Effects::show_hero(const Appearance& hero, Vec3d eye) {
    if (hero.dug > 0) effects_.show(talus::Crack{hero.digging, hero.dug});
    const double flicker = 0.25 * std::sin(9 * clock_) * std::sin(5.3 * clock_);
    if (hero.held == "torch")
        effects_.show(talus::MovingLight{eye, {13 + flicker, 11.5 + flicker, 9}});
}

void Effects::show_creatures(const Sight& sight, const talus::Camera& camera) {
    talus::Entities entities(game_.world());
    double ring_opacity = 0;
    const auto before = std::exchange(footsteps_, {});
    for (const Creature& creature : sight.creatures) {
        const Vec3d way = camera.position - creature.heart();
        if (length(way) > 32 || creature.floor != sight.floor) continue;
        talus::Footsteps& steps = footsteps_[creature.id];
        if (const auto known = before.find(creature.id); known != before.end())
            steps = known->second;
        if (creature.kind != shade) game_.shell().play(steps.follow(game_.world(), creature.body));

        if (creature.kind != boar &&
            (sight.run.is_night || (sight.floor > 0 && creature.mood != Mood::calm))) {
            const Vec3d feet = must(entities.drawn_at(creature.id)).position;
            effects_.show(talus::MovingLight{feet + (creature.heart() - creature.body.position),
                                             glow_of(creature.kind)});
        }
        if (creature.kind == guardian && creature.mood == Mood::winding_up) {
            must(entities.move(slam_ring_, {creature.body.position}));
            ring_opacity = 1;
        }
    }
    must(entities.set_opacity(slam_ring_, ring_opacity));
}

void Effects::show(const Sight& sight, talus::ItemView& items, talus::Camera& camera) {
    const double seconds = game_.client().snapshot().is_paused ? 0 : game_.frame_seconds();
    effects_.update(seconds);
    clock_ += seconds;
    since_swing_ += seconds;
    camera.yaw += 1.2 * shake_ * std::sin(47 * clock_);
    camera.pitch = std::clamp(camera.pitch + 1.8 * shake_ * std::cos(39 * clock_), -90.0, 90.0);
    shake_ *= std::exp(-9 * seconds);

    if (sight.hero.is_alive()) show_hand(sight, items);
    show_hero(
        {.held = sight.pack.held().item, .digging = sight.hero.digging, .dug = sight.hero.dug},
        camera.position);
    for (const Companion& other : sight.companions) {
        const Vec3d eye = other.avatar.body.eye(game_.client().blend());
        show_hero(other, eye);
        effects_.show(talus::NameTag{other.avatar.name,
                                     eye + Vec3d{0, other.is_alive ? 0.4 : -0.8, 0}, other.colour(),
                                     0.22});
    }
    show_creatures(sight, camera);
}

}  // namespace delve
