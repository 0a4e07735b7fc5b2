#pragma once

#include <imgui.h>

#include <map>
#include <talus/ui.hpp>
#include <tuple>

#include "app/field_state.hpp"
#include "app/pointer_areas.hpp"
#include "app/slot_hand.hpp"
#include "app/text_painter.hpp"

namespace talus {

enum class TextSize : std::uint8_t { small_print = 14, normal = 17, large = 28 };

struct PictureState {
    static const std::shared_ptr<const PictureState>& of(const Picture& picture) {
        return picture.state_;
    }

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
        bool is_hud = false;
    };
    /// The slot grids of this frame, and what is carried between them.
    struct Slots {
        SlotHand hand = {};
        Picture carried_icon = {};
        SlotHand::Scene scene = {};
        std::optional<ImVec2> focus = {};  ///< Where keys or a gamepad carry things.
        float side = 0;
        bool is_settled = false;
    };

    /// The window is only for the clipboard, and may be null.
    explicit Interface(GLFWwindow* window);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// Does nothing if this frame has already begun.
    void begin(const Display& display, const InputState& events);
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

    void set_theme(const Theme& new_theme);
    [[nodiscard]] TextFormat format(TextSize size = TextSize::normal) const;
    /// These are kept while every frame uses them.
    Picture icon(const World& world, Block block, float side);
    Picture picture_of(const std::shared_ptr<const Image>& image, Sampling sampling);

    float scale = 0;
    ImFont* small_font = nullptr;  ///< For the debug UI.
    Theme theme;
    TextPainter text;
    Layout layout;
    const InputState* input = nullptr;  ///< Null while the mouse is captured.
    FieldState field;
    StandIns stand_ins;
    Slots slots;
    PointerAreas areas;
    /// Textures last until they have been drawn.
    std::vector<std::shared_ptr<const PictureState>> pictures_in_use;
    bool has_widgets = false, was_button_used = false;
    bool is_typing = false, awaits_keyboard = false;

private:
    void set_scale(float new_scale);
    void feed(const Display& display, const InputState& events);

    /// By all that an icon depends on.
    FrameCache<std::tuple<const void*, Block, std::string, int, int, int>, Picture> icons_;
    FrameCache<std::pair<std::shared_ptr<const Image>, Sampling>, Picture> images_;
    std::string pasted_;
    ImGuiContext* context_ = ImGui::CreateContext();
    bool is_open_ = false;
    bool has_pointer_ = false;
    int frames_waited_ = 0;
    InputState::Audience audience_;
};

}  // namespace talus
