#pragma once

#include <talus/window.hpp>

namespace sandbox {

/// A landscape behind the list of worlds. It loads in the background, is drawn once, and fades in.
class Vista {
public:
    Vista();
    void draw(talus::Window& window, talus::Quality quality);

private:
    std::optional<talus::World> world_;
    talus::Camera camera_{.position = {9885.5, 59.6, -10'801.5},
                          .yaw = -107,
                          .pitch = -3,
                          .distance = 8192,
                          .detail = 192};
    talus::Picture picture_;
    double opacity_ = 0;
};

}  // namespace sandbox
