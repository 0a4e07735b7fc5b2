// The flying camera.
#include <algorithm>

#include "app/window_state.hpp"

namespace talus {

void Window::fly(Camera& camera) {
    WindowState& input = *state_;
    if (input.clicked && !input.interface_has_mouse) input.capture_mouse(true);
    if (input.pressed[GLFW_KEY_ESCAPE]) input.capture_mouse(false);
    // A long stall should not fling the camera.
    const double seconds = std::min(input.frame_seconds, 0.25);
    const auto axis = [&](int positive, int negative) {
        return (input.is_down(positive) ? 1.0 : 0.0) - (input.is_down(negative) ? 1.0 : 0.0);
    };

    constexpr double degrees_a_second = 90;
    const double degrees_a_pixel = input.mouse_captured ? camera.fov / 600 : 0;
    camera.yaw += input.mouse_dx * degrees_a_pixel +
                  axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * degrees_a_second * seconds;
    camera.yaw -= 360 * std::floor(camera.yaw / 360);
    camera.pitch += axis(GLFW_KEY_UP, GLFW_KEY_DOWN) * degrees_a_second * seconds -
                    input.mouse_dy * degrees_a_pixel;
    camera.pitch = std::clamp(camera.pitch, -90.0, 90.0);

    if (!input.interface_has_mouse) {
        input.flying_speed =
            std::clamp(input.flying_speed * std::pow(1.3, input.wheel), 1.0, 4000.0);
    }
    const Vec3d way = camera.forward() * axis(GLFW_KEY_W, GLFW_KEY_S) +
                      camera.right() * axis(GLFW_KEY_D, GLFW_KEY_A) +
                      Vec3d{0, axis(GLFW_KEY_SPACE, GLFW_KEY_LEFT_SHIFT), 0};
    const double speed = input.flying_speed * (input.is_down(GLFW_KEY_LEFT_CONTROL) ? 10 : 1);
    const Vec3d to = camera.position + way * (speed * seconds / std::max(length(way), 1.0));
    constexpr double reach = max_horizontal;
    constexpr double ceiling = max_vertical + Camera::max_distance;
    camera.position = {std::clamp(to.x, -reach, reach), std::clamp(to.y, -ceiling, ceiling),
                       std::clamp(to.z, -reach, reach)};
}

}  // namespace talus
