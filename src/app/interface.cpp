#include "app/interface.hpp"

#include <imgui_impl_opengl3.h>

#include "app/theme.hpp"

namespace talus {
namespace {

constexpr auto imgui_keys = std::to_array<std::pair<ImGuiKey, int>>({
    {ImGuiKey_Tab, GLFW_KEY_TAB},
    {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_UpArrow, GLFW_KEY_UP},
    {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
    {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
    {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
    {ImGuiKey_Home, GLFW_KEY_HOME},
    {ImGuiKey_End, GLFW_KEY_END},
    {ImGuiKey_Insert, GLFW_KEY_INSERT},
    {ImGuiKey_Delete, GLFW_KEY_DELETE},
    {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Space, GLFW_KEY_SPACE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},
    {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
#if IMGUI_VERSION_NUM >= 18700
    {ImGuiKey_KeypadEnter, GLFW_KEY_KP_ENTER},
#else
    {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
#endif
    {ImGuiKey_A, GLFW_KEY_A},
    {ImGuiKey_C, GLFW_KEY_C},
    {ImGuiKey_V, GLFW_KEY_V},
    {ImGuiKey_X, GLFW_KEY_X},
    {ImGuiKey_Y, GLFW_KEY_Y},
    {ImGuiKey_Z, GLFW_KEY_Z},
});

constexpr auto imgui_pad = std::to_array<std::pair<ImGuiNavInput, int>>({
    {ImGuiNavInput_Activate, GLFW_GAMEPAD_BUTTON_A},
    {ImGuiNavInput_Cancel, GLFW_GAMEPAD_BUTTON_B},
    {ImGuiNavInput_DpadLeft, GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
    {ImGuiNavInput_DpadRight, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
    {ImGuiNavInput_DpadUp, GLFW_GAMEPAD_BUTTON_DPAD_UP},
    {ImGuiNavInput_DpadDown, GLFW_GAMEPAD_BUTTON_DPAD_DOWN},
});

/// As large as the display asks for, or as its height suggests, but never too large to fit.
float scale_for(const Interface::Display& display) {
    const auto width = static_cast<float>(display.pixels.width);
    const auto height = static_cast<float>(display.pixels.height);
    const float natural = std::max({display.content_scale, height / 860, 1.0F}) *
                          static_cast<float>(display.user_scale);
    // In eighths, so that resizing a window seldom redraws the font.
    return std::clamp(std::floor(8 * std::min({natural, width / 640, height / 480})) / 8, 0.5F,
                      6.0F);
}

}  // namespace

Interface::Interface(GLFWwindow* window) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    io.KeyRepeatDelay = 0.4F;
    for (const auto& [key, control] : imgui_keys) io.KeyMap[key] = control;
    if (window != nullptr) {
        io.GetClipboardTextFn = [](void* /*data*/) { return glfwGetClipboardString(nullptr); };
        io.SetClipboardTextFn = [](void* /*data*/, const char* text) {
            glfwSetClipboardString(nullptr, text);
        };
    }
    ImGui_ImplOpenGL3_Init("#version 450 core");
}

Interface::~Interface() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void Interface::set_scale(float new_scale) {
    const float old_scale = std::exchange(scale, new_scale);
    if (old_scale == new_scale) return;
    ImGui::GetStyle() = theme::style(scale);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    theme::add_font(fonts, pixels(17));
    small_font = theme::add_font(fonts, pixels(14));
    large_font = theme::add_font(fonts, pixels(28));
    if (old_scale == 0) return;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Interface::feed(const Display& display, const InputState& input) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(display.pixels.width),
                      static_cast<float>(display.pixels.height)};
    io.DeltaTime = static_cast<float>(std::clamp(input.seconds, 1e-4, 0.1));
    io.MousePos = {-FLT_MAX, -FLT_MAX};
    if (display.has_pointer && display.window.width > 0 && display.window.height > 0) {
        io.MousePos = {
            static_cast<float>(input.pointer_x * display.pixels.width / display.window.width),
            static_cast<float>(input.pointer_y * display.pixels.height / display.window.height)};
    }
    // While the mouse is captured, the keys are the game's too.
    const auto is_down = [&](int control) { return display.has_pointer && input.is_down(control); };
    for (int button = 0; button < 3; ++button)
        io.MouseDown[button] = is_down(control::first_mouse + button);
    // ImGui reads letters only as shortcuts.
    for (const auto& [key, control] : imgui_keys)
        io.KeysDown[control] = is_down(input.layout.key_of({control, true}));
    for (const auto& [nav, button] : imgui_pad)
        io.NavInputs[nav] = is_down(control::first_pad + button) ? 1 : 0;
    io.KeyCtrl = display.has_pointer && input.has_ctrl() && input.typed.empty();
    io.KeyShift = is_down(GLFW_KEY_LEFT_SHIFT) || is_down(GLFW_KEY_RIGHT_SHIFT);
    io.MouseWheel = static_cast<float>(input.wheel);
    for (const char32_t point : input.typed) io.AddInputCharacter(point);
}

void Interface::begin(const Display& display, const InputState& input) {
    ImGui::SetCurrentContext(context_);
    if (std::exchange(is_open_, true)) return;
    if (scale == 0 || display.pixels.height > 0) set_scale(scale_for(display));
    feed(display, input);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    layout = {};
}

void Interface::end() {
    audience_ = {};
    has_pointer_ = false;
    if (!std::exchange(is_open_, false)) return;
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    pictures_in_use.clear();
    last_icons = std::exchange(icons, {});

    const ImGuiIO& io = ImGui::GetIO();
    constexpr int longest_wait = 4;
    frames_waited_ = std::exchange(awaits_keyboard, false) ? frames_waited_ + 1 : 0;
    // A field that has just been clicked takes shortcuts only after a frame of its own.
    const bool has_clicked = io.MouseClicked[0] || io.MouseReleased[0];
    audience_ = {.has_widgets = std::exchange(has_widgets, false),
                 .is_typing = std::exchange(is_typing, false),
                 .is_busy = (frames_waited_ > 0 && frames_waited_ <= longest_wait) || has_clicked};
    has_pointer_ = io.WantCaptureMouse;
}

}  // namespace talus
