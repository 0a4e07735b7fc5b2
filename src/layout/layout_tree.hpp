#pragma once

#include <array>
#include <talus/ui/layout.hpp>

namespace talus {

struct LayoutWidget {
    /// In the order of the keys that name them.
    enum class Kind : std::uint8_t {
        label,
        button,
        toggle,
        field,
        bar,
        picture,
        slots,
        row,
        scroll
    };

    Kind kind = Kind::label;
    /// What its kind's key holds: words with `{names}` in them, or the name of a value.
    std::string text = {};
    std::string id = {}, when = {}, hint = {};
    int tone = 0;  ///< As Tone numbers them.
    double share = 1, height = 0;
    Colour colour = {255, 255, 255};
    bool smooth = false;
    SlotRange range = {};
    int columns = 9;
    std::string chosen = {};
    std::vector<LayoutWidget> children = {};
};

struct LayoutPanel {
    std::string title = {}, when = {};
    bool is_hud = false;
    double width = 480;
    std::array<double, 2> anchor = {0.5, 0.5}, offset = {};
    std::vector<LayoutWidget> widgets = {};
};

/// A layout that has passed every check.
struct LayoutTree {
    /// Null if it is empty.
    static const LayoutTree* of(const UiLayout& layout) { return layout.tree_.get(); }

    std::string text;
    std::vector<LayoutPanel> panels;
};

/// Puts values in place of each `{name}`, and a brace in place of `{{`. Values stay as they are,
/// and the result is cut at 4 KiB.
std::string with_values(std::string_view text, const LayoutValues& values);
/// Whether a `when` is empty, or names text or a number other than 0. `!` turns it round.
bool is_shown(std::string_view when, const LayoutValues& values);

}  // namespace talus
