#include "sandbox/vista.hpp"

namespace sandbox {

Vista::Vista() {
    if (auto world = talus::World::open({.seed = 2})) world_ = std::move(*world);
}

void Vista::draw(talus::Window& window, talus::Quality quality) {
    talus::Ui ui = window.ui();
    if (world_ && world_->update(camera_) && world_->stats().complete) {
        // Without a GPU, anything finer would hold up the menu.
        const talus::Size size =
            quality == talus::Quality::low ? talus::Size{1280, 720} : talus::Size{1920, 1080};
        auto renderer = talus::Renderer::create(
            *world_, {.quality = quality, .time_of_day = 17.7, .clouds = true});
        if (renderer)
            picture_ = ui.upload(renderer->capture(camera_, size).value_or(talus::Image{}));
        world_.reset();
    }
    if (!world_) opacity_ = std::min(opacity_ + 2 * std::min(window.frame_seconds(), 0.1), 1.0);
    const talus::Rect screen{0, 0, ui.size().x, ui.size().y};
    if (opacity_ < 1) ui.box(screen, {52, 66, 96});
    if (opacity_ > 0)
        ui.picture(screen, picture_, {255, 255, 255, static_cast<std::uint8_t>(255 * opacity_)});
}

}  // namespace sandbox
