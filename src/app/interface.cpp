#include "app/interface.hpp"

#include <imgui_impl_opengl3.h>

#include "app/theme.hpp"
#include "world/inspection.hpp"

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

/// The left stick moves among widgets as the D-pad does.
constexpr auto imgui_stick =
    std::to_array<ImGuiNavInput>({ImGuiNavInput_DpadLeft, ImGuiNavInput_DpadRight,
                                  ImGuiNavInput_DpadUp, ImGuiNavInput_DpadDown});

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
        io.ClipboardUserData = this;
        io.GetClipboardTextFn = [](void* data) {
            Interface& self = *static_cast<Interface*>(data);
            const char* copied = glfwGetClipboardString(nullptr);
            self.pasted_ = self.stand_ins.narrowed(copied != nullptr ? copied : "");
            return self.pasted_.c_str();
        };
        io.SetClipboardTextFn = [](void* data, const char* copied) {
            glfwSetClipboardString(
                nullptr, static_cast<Interface*>(data)->stand_ins.widened(copied).c_str());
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
    ImGui::GetStyle() = theme::style(theme, scale);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    theme::add_font(fonts, pixels(17), 1);
    small_font = theme::add_font(fonts, pixels(14), 2);
    if (old_scale == 0) return;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Interface::set_theme(const Theme& new_theme) {
    theme = new_theme;
    theme.text_scale = theme.text_scale > 0.5 ? std::min(theme.text_scale, 2.0) : 0.5;
    theme.rounding = theme.rounding > 0 ? std::min(theme.rounding, 24.0) : 0;
    ImGui::GetStyle() = theme::style(theme, scale);
}

TextFormat Interface::format(TextSize size) const {
    const bool is_title = size == TextSize::large && theme.title_font != Font();
    return {is_title ? theme.title_font : theme.font,
            pixels(static_cast<int>(size) * theme.text_scale)};
}

Picture Interface::icon(const World& world, Block block, float side) {
    const LooksVersion looks = looks_version(world);
    const auto whole = static_cast<int>(side);
    return icons_.get(
        {looks.world, block, world.name(block), whole, looks.definitions, looks.textures},
        [&] { return ui().upload(world.icon(block, whole).value_or(Image{})); });
}

Picture Interface::picture_of(const std::shared_ptr<const Image>& image, Sampling sampling) {
    if (!image) return {};
    return images_.get({image, sampling}, [&] { return ui().upload(*image, sampling); });
}

void Interface::feed(const Display& display, const InputState& events) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(display.pixels.width),
                      static_cast<float>(display.pixels.height)};
    io.DeltaTime = static_cast<float>(std::clamp(events.seconds, 1e-4, 0.1));
    io.MousePos = {-FLT_MAX, -FLT_MAX};
    if (display.has_pointer && display.window.width > 0 && display.window.height > 0) {
        io.MousePos = {
            static_cast<float>(events.pointer_x * display.pixels.width / display.window.width),
            static_cast<float>(events.pointer_y * display.pixels.height / display.window.height)};
    }
    // While the mouse is captured, the keys are the game's too.
    const auto is_down = [&](int control) {
        return display.has_pointer && events.is_down(control);
    };
    for (int button = 0; button < 3; ++button)
        io.MouseDown[button] = is_down(control::first_mouse + button);
    // ImGui reads letters only as shortcuts.
    for (const auto& [key, control] : imgui_keys)
        io.KeysDown[control] = is_down(events.layout.key_of({control, true}));
    for (const auto& [nav, button] : imgui_pad)
        io.NavInputs[nav] = is_down(control::first_pad + button) ? 1 : 0;
    for (int end = 0; end < std::ssize(imgui_stick); ++end) {
        if (is_down(control::first_axis + end)) io.NavInputs[imgui_stick[end]] = 1;
    }
    io.KeyCtrl = display.has_pointer && events.has_ctrl() && events.typed.empty();
    io.KeyShift = is_down(GLFW_KEY_LEFT_SHIFT) || is_down(GLFW_KEY_RIGHT_SHIFT);
    io.MouseWheel = static_cast<float>(events.wheel);
    if (field.id == 0) stand_ins.clear();
    for (const char32_t point : events.typed) io.AddInputCharacter(stand_ins.narrowed(point));
}

void Interface::begin(const Display& display, const InputState& events) {
    ImGui::SetCurrentContext(context_);
    if (std::exchange(is_open_, true)) return;
    if (scale == 0 || display.pixels.height > 0) set_scale(scale_for(display));
    feed(display, events);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    layout = {};
    input = display.has_pointer ? &events : nullptr;
    areas.begin_frame(events, ui().pointer(), ui().is_pointer_over_panel());
}

void Interface::end() {
    audience_ = {};
    has_pointer_ = false;
    if (!slots.is_settled) slots.hand.let_go();
    slots = {slots.hand, slots.carried_icon};
    if (!std::exchange(is_open_, false)) return;
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    pictures_in_use.clear();
    icons_.end_frame();
    images_.end_frame();
    text.end_frame();
    if (!is_typing) field = {};

    const ImGuiIO& io = ImGui::GetIO();
    constexpr int longest_wait = 4;
    frames_waited_ = std::exchange(awaits_keyboard, false) ? frames_waited_ + 1 : 0;
    // A field that has just been clicked takes shortcuts only after a frame of its own.
    const bool has_clicked = io.MouseClicked[0] || io.MouseReleased[0];
    was_button_used = false;
    audience_ = {.has_widgets = std::exchange(has_widgets, false),
                 .is_typing = std::exchange(is_typing, false),
                 .is_busy = (frames_waited_ > 0 && frames_waited_ <= longest_wait) || has_clicked};
    has_pointer_ = io.WantCaptureMouse;
}

}  // namespace talus
