#include "view/effects.hpp"

#include <numbers>

#include "view/figures.hpp"

namespace delve {
namespace {

using talus::Colour;
using talus::Rotation;
using talus::Vec3d;

talus::PropModel weapon_model(Item item) {
    constexpr Colour skin{214, 160, 120}, handle{118, 78, 42}, brass{222, 170, 52};
    std::vector<talus::PropBox> boxes{{{{-1.5, -1.5, -1.5}, {1.5, 1.5, 1.5}}, skin},
                                      {{{-1.3, -1.4, 1.5}, {1.3, 1.2, 4}}, skin},
                                      {{{-1.7, -1.8, 4}, {1.7, 1.6, 14}}, {72, 96, 128}}};
    if (item == club) {
        boxes.push_back({{{-0.7, -3, -0.7}, {0.7, 7, 0.7}}, handle});
        boxes.push_back({{{-1.4, 7, -1.4}, {1.4, 14, 1.4}}, {166, 116, 62}});
    } else if (item != item_count) {
        const Colour blade = item == iron_sword ? Colour{226, 232, 240} : Colour{140, 140, 138};
        boxes.push_back({{{-0.6, -3, -0.6}, {0.6, 2, 0.6}}, handle});
        boxes.push_back({{{-0.8, 2, -2.8}, {0.8, 3, 2.8}}, brass});
        boxes.push_back({{{-0.3, 3, -1.2}, {0.3, 16, 1.2}}, blade});
        boxes.push_back({{{-0.3, 16, -0.6}, {0.3, 17.5, 0.6}}, blade});
    }
    return model_of(boxes);
}

Colour average(const talus::Image& image) {
    Vec3d sum;
    double weight = 1;
    for (const Colour pixel : image.pixels) {
        sum = sum + Vec3d{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b} * pixel.a;
        weight += pixel.a;
    }
    const auto part = [&](double total) { return static_cast<std::uint8_t>(total / weight); };
    return {part(sum.x), part(sum.y), part(sum.z)};
}

}  // namespace

Effects::Effects(talus::World& world)
    : props_(world),
      chip_(model_of({{{{-1, -1, -1}, {1, 1, 1}}, {255, 255, 255}}})),
      spark_(model_of({{{{-1, -1, -1}, {1, 1, 1}}, {255, 255, 255}, true}})) {}

void Effects::burst(Vec3d at, Colour colour, int count, double speed, bool glows) {
    std::uniform_real_distribution<double> spread(-1, 1);
    for (int i = 0; i < count; ++i) {
        const Vec3d way{spread(random_), 0.8 + 0.6 * spread(random_), spread(random_)};
        chips_.push_back(
            {must(props_.add({.model = glows ? spark_ : chip_, .tint = colour, .saved = false})),
             at + Vec3d{way.x, 0, way.z} * 0.3,
             {way.x * speed, way.y * 4, way.z * speed},
             0.55});
    }
}

void Effects::notice(const Event& event, talus::World& world) {
    switch (event.type) {
        case Event::swung: since_swing_ = 0; break;
        case Event::hit:
            burst(event.at, {255, 200, 110}, 6, 3, true);
            shake_ = std::max(shake_, 0.3);
            break;
        case Event::slain: burst(event.at, {170, 40, 40}, 18, 3); break;
        case Event::hurt: shake_ = 1; break;
        case Event::broke:
            if (const auto block = world.block(event.block))
                burst(event.at, average(must(world.texture(*block, {0, 0, 1}))), 10, 2);
            break;
        case Event::slammed:
            burst(event.at, {255, 130, 40}, 60, 9, true);
            shake_ = 1;
            break;
        default: break;
    }
}

void Effects::show_weapon(const Sight& sight, const talus::Camera& camera) {
    const Hero& hero = sight.hero;
    if (weapon_ == talus::Prop::none || std::exchange(held_, hero.weapon()) != hero.weapon()) {
        if (weapon_ != talus::Prop::none) must(props_.remove(weapon_));
        weapon_ = must(props_.add({.model = weapon_model(hero.weapon()), .saved = false}));
    }
    const double swing = std::sin(std::numbers::pi * std::sqrt(std::min(since_swing_ / 0.28, 1.0)));
    const double bob =
        sight.body.on_ground ? 0.0008 * length(sight.body.velocity) * std::sin(11 * clock_) : 0;
    const Rotation head =
        Rotation::about({0, 1, 0}, -camera.yaw) * Rotation::about({1, 0, 0}, camera.pitch);
    // Small and close, so that it stays out of walls.
    const Vec3d grip{0.15 - 0.08 * swing, bob - 0.11 + 0.03 * swing, -0.21 - 0.04 * swing};
    const Rotation wrist =
        Rotation::about({0, 1, 0}, 25 + 15 * swing) *
        Rotation::about({1, 0, 0}, hero.weapon() == item_count ? 25 : -12 - 55 * swing);
    must(props_.move(weapon_, {camera.position + head * grip, head * wrist, 0.15}));
}

void Effects::show_dangers(const State& state, double blend) {
    for (const talus::Prop spark : std::exchange(sparks_, {})) must(props_.remove(spark));
    const auto add = [&](Vec3d at, double scale, Colour colour) {
        const Rotation spin = Rotation::about({1, 1, 0}, 400 * clock_);
        sparks_.push_back(
            must(props_.add({spark_, {at, spin, scale}, talus::Prop::none, colour, false})));
    };
    for (const Bolt& bolt : state.bolts) {
        add(bolt.position - bolt.velocity * (tick_seconds * (1 - blend)), 2.2,
            bolt.thrower == shade ? Colour{110, 200, 255} : Colour{255, 120, 30});
    }
    // A ring on the floor shows how far a slam will reach.
    for (const Creature& creature : state.creatures) {
        if (creature.kind != guardian || creature.mood != Mood::winding_up) continue;
        for (int degrees = 0; degrees < 360; degrees += 8) {
            const Vec3d way = talus::Camera{.yaw = 1.0 * degrees}.forward();
            add(creature.body.position + way * slam_radius + Vec3d{0, 0.1, 0}, 1.2, {255, 70, 30});
        }
    }
}

void Effects::show(const Sight& sight, talus::Camera& camera, double seconds, double blend) {
    clock_ += seconds;
    since_swing_ += seconds;
    camera.yaw += 1.2 * shake_ * std::sin(47 * clock_);
    camera.pitch = std::clamp(camera.pitch + 1.8 * shake_ * std::cos(39 * clock_), -90.0, 90.0);
    shake_ *= std::exp(-9 * seconds);
    show_weapon(sight, camera);
    show_dangers(sight.run, blend);

    for (; !chips_.empty() && chips_.front().seconds_left <= 0; chips_.pop_front())
        must(props_.remove(chips_.front().prop));
    for (Chip& chip : chips_) {
        must(props_.move(chip.prop,
                         {chip.position, Rotation::about(chip.velocity, 500 * chip.seconds_left),
                          0.2 + 1.4 * std::max(chip.seconds_left, 0.0)}));
        chip.velocity.y -= 16 * seconds;
        chip.position = chip.position + chip.velocity * seconds;
        chip.seconds_left -= seconds;
    }
}

}  // namespace delve
