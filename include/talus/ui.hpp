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
// is UTF-8, and is never a format. A Ui belongs to its Window, and is used on the main thread.
// Nothing here fails: a length that is not a number counts as 0.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <talus/world.hpp>

namespace talus {

struct Point {
    double x = 0, y = 0;
};

struct Rect {
    double x = 0, y = 0, width = 0, height = 0;
};

enum class Tone : std::uint8_t { plain, muted, accent, danger };

struct TextStyle {
    Colour colour = {255, 255, 255};
    double align = 0;  ///< 0 starts it at the point, 0.5 centres it and 1 ends it there.
    bool large = false;
    double wrap = 0;  ///< The widest that a line may be. 0: any.
    Colour backdrop = {0, 0, 0, 0};
};

struct PanelDesc {
    std::string_view title = {};
    double width = 440;
    /// This point of the panel goes on the same point of the screen: {0, 1} is the bottom left.
    Point anchor = {0.5, 0.5};
    Point offset = {};
};

struct FieldDesc {
    std::string_view hint = {};
    bool takes_keyboard = false;  ///< When its panel appears, and again after Enter.
    /// As a console does. Otherwise they move to other widgets.
    bool takes_tab_and_arrows = false;
};

enum class FieldEvent : std::uint8_t { none, enter, tab, up, down };

struct PictureState;

/// An image on the GPU. Copies share it, and an empty one draws nothing.
class Picture {
    friend class Ui;
    std::shared_ptr<const PictureState> state_;
};

class Interface;

class Ui {
public:
    [[nodiscard]] Point size() const;
    /// Pixels for each unit.
    [[nodiscard]] double scale() const;
    /// Empty unless the image has from 1 to 16,384 pixels a side, and the GPU has room.
    [[nodiscard]] Picture upload(const Image& image) const;
    /// A block's icon, sharp at 44 units. It is kept from frame to frame while it is in use.
    [[nodiscard]] Picture icon(const World& world, Block block) const;
    /// Where a place in the world is on the screen, or off it. Empty if it is behind the camera.
    [[nodiscard]] std::optional<Point> project(const Camera& camera, Vec3d place) const;

    // Painting. It lies under any panel, and takes no input.

    /// Returns the room that it took.
    Rect text(Point top, std::string_view text, const TextStyle& style = {});
    void box(Rect place, Colour fill, double rounding = 0);
    void border(Rect place, Colour colour, double rounding = 0, double thickness = 2);
    /// A dark track, filled from the left by a share from 0 to 1.
    void bar(Rect place, double share, Colour fill);
    /// Fills the place, and is cropped to keep its shape.
    void picture(Rect place, const Picture& picture, Colour tint = {255, 255, 255});

    // Panels, which the mouse, the keyboard and a gamepad can all work. The calls after the first
    // go inside one, from the top down, and return true when they are used. Outside one they do
    // nothing.

    /// Panels do not nest, and two with the same title and anchor are one.
    void panel(const PanelDesc& desc, const std::function<void()>& contents);
    /// The next widgets share a line, in these proportions.
    void row(std::initializer_list<double> shares);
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

private:
    friend Interface;
    explicit Ui(Interface& interface) : interface_(&interface) {}
    Interface* interface_;
};

}  // namespace talus
