// The flying camera.
#include "app/window_state.hpp"

namespace talus {

void Window::fly(Camera& camera) {
    WindowState& window = *state_;
    const bool is_over_interface = window.interface && window.interface->has_pointer();
    for (const Binding press : window.events.presses) {
        if (press.control == control::first_mouse && !is_over_interface) capture_mouse(true);
        if (press.control == GLFW_KEY_ESCAPE) capture_mouse(false);
    }
    if (!is_over_interface)
        window.flying_speed =
            std::clamp(window.flying_speed * std::pow(1.3, window.events.wheel), 1.0, 4000.0);

    input().look(camera);
    const Intent intent = input().intent(camera);
    const Vec3d way = camera.forward() * intent.forward + camera.right() * intent.right +
                      Vec3d{0, 1, 0} * (int{intent.jump} - int{intent.sneak});
    // A long stall should not fling the camera.
    const double blocks =
        window.flying_speed * (intent.sprint ? 10 : 1) * std::min(frame_seconds(), 0.25);
    const Vec3d to = camera.position + way * (blocks / std::max(length(way), 1.0));
    constexpr double reach = max_horizontal;
    constexpr double ceiling = max_vertical + Camera::max_distance;
    camera.position = {std::clamp(to.x, -reach, reach), std::clamp(to.y, -ceiling, ceiling),
                       std::clamp(to.z, -reach, reach)};
}

}  // namespace talus
