#include <talus/debug_ui.hpp>

#include "app/debug_panels.hpp"
#include "app/window_state.hpp"

namespace talus {

struct DebugUi::State {
    WindowState& window;
    bool visible;
    FrameHistory history = {};
    BufferPreviews previews = {};
    std::vector<std::string> notes = {};
};

DebugUi::DebugUi(Window& window, bool visible)
    : state_(std::make_unique<State>(State{WindowState::of(window), visible})) {}
DebugUi::DebugUi(DebugUi&&) noexcept = default;
DebugUi& DebugUi::operator=(DebugUi&&) noexcept = default;
DebugUi::~DebugUi() = default;

void DebugUi::set_notes(std::vector<std::string> lines) {
    state_->notes = std::move(lines);
    state_->notes.resize(std::min<std::size_t>(state_->notes.size(), 32));
}

bool DebugUi::visible() const {
    return state_->visible;
}

void DebugUi::draw(const World& world, Renderer& renderer, Camera& camera) {
    WindowState& window = state_->window;
    RendererState& drawn = RendererState::of(renderer);
    state_->history.add(window.events.seconds);
    if (window.input.pressed("debug")) state_->visible = !state_->visible;
    drawn.backend.timer.asks_gpu = false;
    if (!state_->visible) return;

    Interface& interface = window.open_interface();
    interface.has_widgets = interface.has_widgets || !window.mouse_captured;
    const auto units = [&](double x, double y) {
        return ImVec2{interface.pixels(x), interface.pixels(y)};
    };
    ImGui::PushFont(interface.small_font);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, units(10, 8));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, units(6, 2));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, units(6, 3));
    ImGui::SetNextWindowPos(units(8, 8));
    ImGui::SetNextWindowBgAlpha(0.8F);
    ImGui::Begin("Talus", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav |
                     (window.mouse_captured ? ImGuiWindowFlags_NoInputs : 0));
    state_->history.show();
    show_place(world, camera);
    show_figures(world, renderer.stats());
    for (const std::string& note : state_->notes) ImGui::Text("%.120s", note.c_str());
    if (ImGui::CollapsingHeader("Counters")) show_counters(world, drawn);
    if (ImGui::CollapsingHeader("Views")) show_controls(drawn, camera);
    if (ImGui::CollapsingHeader("Effects")) show_effects(drawn.settings);
    drawn.backend.timer.asks_gpu = ImGui::CollapsingHeader("Pass times");
    if (drawn.backend.timer.asks_gpu) show_pass_times(drawn.backend.timer);
    if (ImGui::CollapsingHeader("Buffers")) show_buffers(drawn.backend, state_->previews);
    if (window.mouse_captured) ImGui::TextDisabled("Esc frees the mouse for these.");
    ImGui::End();
    ImGui::PopStyleVar(3);
    ImGui::PopFont();
}

}  // namespace talus
