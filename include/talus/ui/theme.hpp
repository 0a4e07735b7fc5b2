// Pictures on the GPU, and how a game's interface looks.
//
//     const talus::Picture wood = ui.upload(must(talus::read_png("frame.png")),
//     talus::Sampling::nearest); ui.set_theme({.font = must(talus::Font::read("runes.ttf")),
//     .panel_frame = {wood, 4, 3}});
//
// Use them on the main thread, and no longer than the Window whose Ui made them.
#pragma once

#include <memory>
#include <talus/ui/text.hpp>

namespace talus {

struct PictureState;

/// An image on the GPU. Copies share it, and an empty one draws nothing.
class Picture {
    friend class Ui;
    friend PictureState;
    std::shared_ptr<const PictureState> state_;
};

/// How a picture is enlarged.
enum class Sampling : std::uint8_t {
    smooth,
    nearest,  ///< Its pixels stay sharp squares.
};

/// A picture that fits any rectangle: its corners keep their size, and its edges and middle
/// stretch.
struct NineSlice {
    Picture picture = {};
    int border = 0;    ///< The side of a corner, in its pixels.
    double scale = 1;  ///< Units for each of its pixels.
};

struct Theme {
    Font font = {};
    Font title_font = {};   ///< For large text. Empty: `font`.
    double text_scale = 1;  ///< From 0.5 to 2, for a font that runs small or large.
    double rounding = 6;    ///< Of widgets' corners, from 0 to 24.

    Colour text = {241, 244, 248}, muted_text = {154, 167, 181};
    Colour accent_text = {159, 224, 138}, danger_text = {255, 156, 138};
    Colour button = {50, 61, 76}, muted_button = {32, 40, 51};
    Colour accent_button = {59, 125, 58}, danger_button = {156, 58, 48};
    Colour panel = {19, 25, 34, 240}, tooltip = {11, 15, 21, 247};
    Colour field = {36, 45, 58}, slot = {42, 52, 66};

    /// Each takes the place of a plain colour, if it has a picture. A button's is tinted by its
    /// tone.
    NineSlice panel_frame = {}, button_frame = {}, slot_frame = {};
};

}  // namespace talus
