#include <talus/camera.hpp>

#include "core/coords.hpp"
#include "core/error.hpp"

namespace talus {

void Camera::look_at(Vec3d target) {
    const Vec3d way = target - position;
    const double horizontal = std::hypot(way.x, way.z);
    yaw = horizontal > 0 ? std::atan2(way.x, -way.z) / radians_per_degree : 0;
    pitch = std::atan2(way.y, horizontal) / radians_per_degree;
}

Vec3d Camera::forward() const {
    const double bearing = yaw * radians_per_degree;
    const double climb = pitch * radians_per_degree;
    return {std::sin(bearing) * std::cos(climb), std::sin(climb),
            -std::cos(bearing) * std::cos(climb)};
}

Vec3d Camera::right() const {
    return {std::cos(yaw * radians_per_degree), 0, std::sin(yaw * radians_per_degree)};
}

Status Camera::check() const {
    struct Limit {
        const char* name;
        double value, low, high;
    };
    constexpr double reach = max_horizontal + max_distance;
    constexpr double ceiling = max_vertical + max_distance;
    for (const Limit limit : {Limit{"x", position.x, -reach, reach},
                              {"y", position.y, -ceiling, ceiling},
                              {"z", position.z, -reach, reach},
                              {"yaw", yaw, -1e9, 1e9},
                              {"pitch", pitch, -90, 90},
                              {"fov", fov, 1, 170},
                              {"distance", distance, min_distance, max_distance},
                              {"detail", detail, min_detail, max_detail}}) {
        if (std::isnan(limit.value) || limit.value < limit.low || limit.value > limit.high) {
            return fail("the camera's {} is {}, and must be from {} to {}", limit.name, limit.value,
                        limit.low, limit.high);
        }
    }
    return {};
}

}  // namespace talus
