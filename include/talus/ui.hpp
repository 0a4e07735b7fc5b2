// A game's HUD and menus, described afresh in every frame and drawn over it.
//
//     talus::Ui ui = window.ui();
//     ui.bar({20, 20, 200, 12}, health / 100.0, {220, 60, 50});
//     ui.picture({20, 40, 44, 44}, ui.icon(world, held));
//     ui.panel({.title = "Paused"}, [&] {
//         if (ui.button("Resume", talus::Tone::accent)) paused = false;
//     });
//
// Lengths are in units that grow with the display; the screen is at least 640 × 480 of them. Text
// is UTF-8 in any script, and is never a format. A Ui belongs to its Window, and is used on the
// main thread. Nothing here fails: a length that is not a number counts as 0.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <talus/ui/layout.hpp>
#include <talus/ui/theme.hpp>
#include <talus/world.hpp>

namespace talus {

struct Point {
    double x = 0, y = 0;
};

struct Rect {
    double x = 0, y = 0, width = 0, height = 0;

    [[nodiscard]] bool contains(Point point) const {
        return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }
};

enum class Tone : std::uint8_t { plain, muted, accent, danger };

struct TextStyle {
    Colour colour = {255, 255, 255};
    double align = 0;  ///< 0 starts it at the point, 0.5 centres it and 1 ends it there.
    bool large = false;
    double wrap = 0;  ///< The widest that a line may be. 0: any.
    Colour backdrop = {0, 0, 0, 0};
    double size = 0;           ///< The height of a line. 0: 17, or 28 if it is large.
    Font font = {};            ///< Empty: the theme's.
    bool over_panels = false;  ///< As a notice must be.
};

struct PanelDesc {
    std::string_view title = {};
    double width = 440;
    /// This point of the panel goes on the same point of the screen: {0, 1} is the bottom left.
    Point anchor = {0.5, 0.5};
    Point offset = {};
    /// It has no background and takes no input, so play goes on under it.
    bool hud = false;
    std::string_view id = {};  ///< Tells it from others, in place of its title.
};

struct FieldDesc {
    std::string_view hint = {};
    bool takes_keyboard = false;  ///< When its panel appears, and again after Enter.
    /// As a console does. Otherwise they move to other widgets.
    bool takes_tab_and_arrows = false;
    std::string_view id = {};  ///< Tells it from others, in place of its name and hint.
};

enum class FieldEvent : std::uint8_t { none, enter, tab, up, down };

enum class MouseButton : std::uint8_t { left, right, middle };

/// What the pointer and one of its buttons are doing to an area.
struct AreaState {
    bool hovered = false;
    bool pressed = false;   ///< The button went down on it in this frame.
    bool held = false;      ///< It went down there and is still down, wherever the pointer is now.
    bool released = false;  ///< That ended in this frame.
    bool clicked = false;   ///< It ended with the pointer on the area.
    Point drag = {};        ///< How far the pointer has gone since the press.
};

struct SlotGridDesc {
    int holder = 0;            ///< What a SlotMove calls the inventory.
    int first = 0, count = 0;  ///< Which of its slots to show. 0: all from the first.
    int columns = 9;
    int chosen = -1;  ///< A slot to mark, as in a hotbar.
};

class Interface;

class Ui {
public:
    [[nodiscard]] Point size() const;
    /// Pixels for each unit.
    [[nodiscard]] double scale() const;
    /// Empty unless the image has from 1 to 16,384 pixels a side, and the GPU has room.
    [[nodiscard]] Picture upload(const Image& image, Sampling sampling = Sampling::smooth) const;
    /// A block's icon, sharp at 44 units. It is kept from frame to frame while it is in use.
    [[nodiscard]] Picture icon(const World& world, Block block) const;
    /// Where a place in the world is on the screen, or off it. Empty if it is behind the camera.
    [[nodiscard]] std::optional<Point> project(const Camera& camera, Vec3d place) const;
    /// The line of sight through a point of the screen.
    [[nodiscard]] Ray ray(const Camera& camera, Point point) const;

    /// It lasts until it is set again. Set it outside any panel.
    void set_theme(const Theme& theme);
    [[nodiscard]] const Theme& theme() const;

    // The pointer, for widgets of your own.

    /// Empty while the mouse is captured.
    [[nodiscard]] std::optional<Point> pointer() const;
    [[nodiscard]] bool is_pointer_over_panel() const;
    /// Call it in every frame, with the same `id` wherever the area moves to. Of areas that overlap
    /// the last has the pointer, and panels lie over them all.
    AreaState area(std::string_view id, Rect place, MouseButton button = MouseButton::left);

    // Painting. It lies under any panel, and takes no input.

    /// Returns the room that it took.
    Rect text(Point top, std::string_view text, const TextStyle& style = {});
    void box(Rect place, Colour fill, double rounding = 0);
    void border(Rect place, Colour colour, double rounding = 0, double thickness = 2);
    /// A dark track, filled from the left by a share from 0 to 1.
    void bar(Rect place, double share, Colour fill);
    /// Fills the place, and is cropped to keep its shape.
    void picture(Rect place, const Picture& picture, Colour tint = {255, 255, 255});
    void frame(Rect place, const NineSlice& frame, Colour tint = {255, 255, 255});

    // Panels, which the mouse, the keyboard and a gamepad can all work. The calls after the first
    // go inside one, from the top down, and return true when they are used. Outside one they do
    // nothing.

    /// Panels do not nest, and two with the same title and anchor are one.
    void panel(const PanelDesc& desc, const std::function<void()>& contents);
    /// The next widgets share a line, in these proportions.
    void row(std::initializer_list<double> shares) { row(std::span(shares)); }
    void row(std::span<const double> shares);
    void scroll(double height, const std::function<void()>& contents);
    void label(std::string_view text, Tone tone = Tone::plain);
    bool button(std::string_view text, Tone tone = Tone::plain);
    bool toggle(std::string_view text, bool& on);
    /// Logarithmic if `high` is over twenty times a positive `low`.
    bool slider(std::string_view text, double& value, double low, double high);
    bool choice(std::string_view text, int& chosen, std::span<const std::string_view> names);
    /// One line of up to 255 bytes.
    FieldEvent field(std::string_view text, std::string& value, const FieldDesc& desc = {});
    /// A wide button with two lines, beside a picture unless that is empty.
    bool card(const Picture& picture, std::string_view title, std::string_view detail,
              Tone tone = Tone::muted);
    /// A square button. Those that follow each other flow into a grid.
    bool tile(const Picture& picture, std::string_view tooltip, bool chosen = false);
    /// Whether any button, toggle, choice, card or tile has been, in this frame, as for a sound.
    [[nodiscard]] bool was_button_used() const;
    /// A bar, filled by a share from 0 to 1.
    void meter(double share, Colour fill, double height = 14);
    /// A whole picture, centred.
    void illustration(const Picture& picture, double height, Colour tint = {255, 255, 255});

    /// A grid of stacks, which can be dragged to any other grid of the frame, or out of the panels.
    /// The keyboard and a gamepad reach only those of one panel. It changes no inventory.
    void slots(const World& world, std::span<const SlotLook> looks, const SlotGridDesc& desc = {});
    /// What the player asks for. Call it once in each frame, after the last grid.
    [[nodiscard]] std::optional<SlotMove> slot_move();

    /// Shows a layout's panels, and returns what the player did, slot moves included. Fields and
    /// toggles change their own values.
    std::vector<LayoutEvent> show(const UiLayout& layout, LayoutValues& values, const World& world);

private:
    friend Interface;
    explicit Ui(Interface& owner) : interface_(&owner) {}
    Interface* interface_;
};

}  // namespace talus
