#include "framing.hpp"

#include <numbers>

namespace cli {
namespace {

using talus::Block;
using talus::Box;
using talus::Camera;
using talus::Vec3d;

constexpr double pitch = -30;

Vec3d corner_of(const talus::Bounds& box, int index) {
    return {((index & 1) != 0 ? box.max : box.min).x, ((index & 2) != 0 ? box.max : box.min).y,
            ((index & 4) != 0 ? box.max : box.min).z};
}

Block first_hit(const talus::World& world, const Box& box, Vec3d from, Vec3d way, double reach) {
    const int steps = static_cast<int>(std::min(reach, 600.0));
    for (int step = 0; step < steps; ++step) {
        const Vec3d at = from + way * (reach * step / steps);
        const talus::BlockPos cell{static_cast<int>(std::floor(at.x)),
                                   static_cast<int>(std::floor(at.y)),
                                   static_cast<int>(std::floor(at.z))};
        if (!box.contains(cell)) continue;
        if (const Block block = world.get(cell).value_or(Block::air); block != Block::air)
            return block;
    }
    return Block::air;
}

/// How often the colour changes along the rows of a very small picture.
int detail_seen(const talus::World& world, const Box& box, double yaw) {
    constexpr int side = 40;
    const Camera camera{.yaw = yaw, .pitch = pitch};
    const double across = length(to_vec3d(box.max - box.min));
    const Vec3d start =
        middle_of(box) - (camera.forward() + camera.right() + camera.up()) * (across / 2);
    int changes = 0;
    for (int row = 0; row < side; ++row) {
        Block previous = Block::air;
        for (int column = 0; column < side; ++column) {
            const Vec3d from =
                start + (camera.right() * column + camera.up() * row) * (across / side);
            const Block block = first_hit(world, box, from, camera.forward(), across);
            changes += block != previous ? 1 : 0;
            previous = block;
        }
    }
    return changes;
}

}  // namespace

Vec3d middle_of(const Box& box) {
    return (to_vec3d(box.min) + to_vec3d(box.max)) * 0.5;
}

Camera frame_box(const talus::World& world, const Box& box, double fov, talus::Size size) {
    Camera camera{.yaw = -35, .pitch = pitch};
    double most_detail = 1.4 * detail_seen(world, box, camera.yaw);
    for (const double yaw : {35.0, 125.0, -125.0}) {
        if (const int detail = detail_seen(world, box, yaw); detail > most_detail) {
            most_detail = detail;
            camera.yaw = yaw;
        }
    }

    return frame_bounds({to_vec3d(box.min), to_vec3d(box.max)}, camera.yaw, fov, size);
}

Camera frame_bounds(const talus::Bounds& box, double yaw, double fov, talus::Size size) {
    Camera camera{.yaw = yaw, .pitch = pitch};
    const Vec3d middle = (box.min + box.max) * 0.5;
    // Slide each pair of the view's sides in until both touch the box.
    const double tan_y = 0.94 * std::tan(fov * std::numbers::pi / 360);
    Vec3d offset;
    double back = 1;
    for (const auto& [axis, tangent] :
         {std::pair{camera.right(), tan_y * size.width / size.height}, {camera.up(), tan_y}}) {
        double high = -1e30;
        double low = 1e30;
        for (int index = 0; index < 8; ++index) {
            const Vec3d corner = corner_of(box, index) - middle;
            high = std::max(high, dot(corner, axis) - tangent * dot(corner, camera.forward()));
            low = std::min(low, dot(corner, axis) + tangent * dot(corner, camera.forward()));
        }
        offset = offset + axis * ((high + low) / 2);
        back = std::max(back, (high - low) / (2 * tangent));
    }
    camera.position = middle + offset - camera.forward() * std::min(back, Camera::max_distance / 2);
    return camera;
}

}  // namespace cli
