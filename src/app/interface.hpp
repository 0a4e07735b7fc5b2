#pragma once

#include <imgui.h>

#include <map>
#include <talus/ui.hpp>
#include <tuple>

#include "app/input_state.hpp"
#include "render/gl.hpp"

namespace talus {

struct PictureState {
    gl::Texture texture;
    Size size;
};

/// One Dear ImGui context, which Ui and DebugUi share. It works in the frame buffer's pixels, and
/// takes its input from an InputState, since ImGui's own back end drops taps in a slow frame.
class Interface {
public:
    struct Display {
        Size window, pixels;
        float content_scale = 1;
        double user_scale = 1;
        bool has_pointer = true;
    };
    /// Where the widgets of a panel have got to.
    struct Layout {
        int depth = 0;
        int next_id = 0;
        std::vector<float> row;  ///< The widths left in this line, last first.
        bool continues_row = false;
        bool after_tile = false;
    };

    /// The window is only for the clipboard, and may be null.
    explicit Interface(GLFWwindow* window);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// Does nothing if this frame has already begun.
    void begin(const Display& display, const InputState& input);
    /// Draws into the frame buffer that is bound, if anything was begun.
    void end();

    /// For a Ui that was kept from an earlier frame.
    void resume() const {
        if (begin_again) begin_again();
    }
    std::function<void()> begin_again;

    [[nodiscard]] Ui ui() { return Ui(*this); }
    [[nodiscard]] InputState::Audience audience() const { return audience_; }
    [[nodiscard]] bool has_pointer() const { return has_pointer_; }
    [[nodiscard]] bool was_awaiting_keyboard() const { return frames_waited_ > 0; }
    [[nodiscard]] float pixels(double units) const {
        const double sane = std::isnan(units) ? 0 : std::clamp(units, -1e5, 1e5);
        return std::round(static_cast<float>(sane) * scale);
    }

    float scale = 0;
    ImFont* small_font = nullptr;
    ImFont* large_font = nullptr;
    Layout layout;
    /// The field that is being typed in, and what it held at the end of the last frame.
    ImGuiID field_id = 0;
    std::string field_text;
    /// Textures last until they have been drawn.
    std::vector<std::shared_ptr<const PictureState>> pictures_in_use;
    /// Those used in this frame and the last, by all that an icon depends on.
    using IconKey = std::tuple<const void*, Block, std::string, int, int, int>;
    std::map<IconKey, Picture> icons, last_icons;
    bool has_widgets = false;
    bool is_typing = false, awaits_keyboard = false;

private:
    void set_scale(float new_scale);
    static void feed(const Display& display, const InputState& input);

    ImGuiContext* context_ = ImGui::CreateContext();
    bool is_open_ = false;
    bool has_pointer_ = false;
    int frames_waited_ = 0;
    InputState::Audience audience_;
};

}  // namespace talus
