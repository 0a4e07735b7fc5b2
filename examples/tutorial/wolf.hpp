#pragma once

#include <talus/prop.hpp>
#include <talus/route.hpp>

class Wolf {
public:
    explicit Wolf(talus::World& world) : props_(world) {
        const std::vector<talus::PropBox> boxes{
            {{{-0.25, 0.0, -0.4}, {0.25, 0.7, 0.5}}, {90, 90, 100}},
            {{{-0.2, 0.5, -0.8}, {0.2, 0.9, -0.3}}, {130, 130, 140}},
            {{{-0.15, 0.72, -0.82}, {0.15, 0.8, -0.8}}, {255, 60, 30}, true}};
        prop_ =
            must(props_.add({.model = must(talus::PropModel::from_boxes(boxes)), .saved = false}));
    }

    void start_near(const talus::World& world, talus::Vec3d prey) {
        const talus::BlockPos at = block_at(prey + talus::Vec3d{-12, 0, -24});
        body_.position = {at.x + 0.5, world.ground(at.x, at.z) + 1.0, at.z + 0.5};
        must(body_.climb_out(world));
    }

    /// True if it has caught its prey.
    bool chase(const talus::World& world, talus::Vec3d prey, double seconds) {
        if (++steps_ % 30 == 0) route_ = must(find_route(world, body_, prey));
        const talus::Intent intent = must(route_.follow(world, body_));
        must(body_.step(world, intent, seconds));
        if (intent.forward > 0) yaw_ = intent.yaw;
        must(props_.move(prop_, {body_.position, talus::Rotation::about({0, 1, 0}, -yaw_)}));
        return length(prey - body_.position) < 1.5;
    }

private:
    talus::Props props_;
    talus::Prop prop_{};
    talus::Character body_{.height = 0.9, .walking_speed = 3.5};
    talus::Route route_;
    double yaw_ = 0;
    int steps_ = 0;
};
