#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <talus/debug_ui.hpp>

#include "app/debug_panels.hpp"
#include "app/window_state.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

void set_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.05F, 0.06F, 0.08F, 0.8F};
    style.Colors[ImGuiCol_TextDisabled] = {0.65F, 0.72F, 0.8F, 1};
    style.Colors[ImGuiCol_PlotHistogram] = {0.5F, 0.8F, 0.45F, 1};
    style.ScaleAllSizes(scale);
    ImFontConfig font;
    font.SizePixels = std::round(13 * scale);
    ImGui::GetIO().Fonts->AddFontDefault(&font);
}

}  // namespace

struct DebugUi::State {
    State(WindowState& its_window, bool shown) : window(its_window), visible(shown) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        ImGui::SetCurrentContext(context);
        if (has_back_ends) {
            ImGui_ImplOpenGL3_Shutdown();
            ImGui_ImplGlfw_Shutdown();
        }
        ImGui::DestroyContext(context);
        window.interface_has_mouse = false;
    }

    WindowState& window;
    bool visible;
    ImGuiContext* context = ImGui::CreateContext();
    bool has_back_ends = false;
    FrameHistory history;
    BufferPreviews previews;
};

Result<DebugUi> DebugUi::create(Window& window, bool visible) {
    auto state = std::make_unique<State>(WindowState::of(window), visible);
    ImGui::SetCurrentContext(state->context);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    float scale = 1;
    glfwGetWindowContentScale(state->window.handle, &scale, nullptr);
    set_theme(std::max(scale, 1.0F));
    if (!ImGui_ImplOpenGL3_Init("#version 450 core"))
        return fail("the debug UI could not load OpenGL");
    ImGui_ImplGlfw_InitForOpenGL(state->window.handle, true);
    state->has_back_ends = true;
    return DebugUi(std::move(state));
}

DebugUi::DebugUi(std::unique_ptr<State> state) : state_(std::move(state)) {}
DebugUi::DebugUi(DebugUi&&) noexcept = default;
DebugUi& DebugUi::operator=(DebugUi&&) noexcept = default;
DebugUi::~DebugUi() = default;

void DebugUi::draw(Renderer& renderer, Camera& camera) {
    WindowState& window = state_->window;
    state_->history.add(window.frame_seconds);
    if (window.pressed[GLFW_KEY_F3]) state_->visible = !state_->visible;
    window.interface_has_mouse = false;
    if (!state_->visible) return;

    ImGui::SetCurrentContext(state_->context);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({8, 8});
    ImGui::Begin("Talus", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove |
                     (window.mouse_captured ? ImGuiWindowFlags_NoInputs : 0));
    RendererState& drawn = RendererState::of(renderer);
    state_->history.show();
    show_figures(drawn, camera);
    if (ImGui::CollapsingHeader("Counters")) show_counters(drawn);
    if (ImGui::CollapsingHeader("Views and settings")) show_controls(drawn, camera);
    if (ImGui::CollapsingHeader("Effects")) show_effects(drawn.settings);
    drawn.clock.asks_gpu = ImGui::CollapsingHeader("Pass times");
    if (drawn.clock.asks_gpu) show_pass_times(drawn.clock);
    if (ImGui::CollapsingHeader("Buffers")) show_buffers(drawn, state_->previews);
    ImGui::TextDisabled("WASD, Space, Shift: fly. Ctrl, wheel: speed.");
    ImGui::TextDisabled("%s F3: hide.",
                        window.mouse_captured ? "Esc: free the mouse." : "Click: look around.");
    ImGui::End();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window.interface_has_mouse = ImGui::GetIO().WantCaptureMouse && !window.mouse_captured;
}

}  // namespace talus
