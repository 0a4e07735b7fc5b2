// What the overlay shows. Each function fills part of the current ImGui window.
#pragma once

#include <array>

#include "render/buffer_previews.hpp"
#include "renderer/renderer_state.hpp"

namespace talus {

class FrameHistory {
public:
    void add(double seconds);
    void show() const;

private:
    std::array<float, 120> ms_{};
    std::size_t frames_ = 0;
};

void show_place(const World& world, const Camera& camera);
void show_figures(const World& world, const FrameStats& stats);
void show_counters(const World& world, const RendererState& renderer);
void show_controls(RendererState& renderer, Camera& camera);
void show_effects(RenderSettings& settings);
void show_pass_times(const PassTimer& timer);
void show_buffers(FrameRenderer& renderer, BufferPreviews& previews);

}  // namespace talus
