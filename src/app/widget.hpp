#pragma once

#include "app/ui_painting.hpp"

namespace talus {

/// Places one widget in a panel, and gives it an id of its own for as long as this lasts.
class Widget {
public:
    explicit Widget(Interface& context, std::size_t id = 0);
    Widget(const Widget&) = delete;
    Widget& operator=(const Widget&) = delete;
    ~Widget() { ImGui::PopID(); }

    /// Writes a name on the left, and leaves the rest for a control.
    void name(std::string_view text);

    float width;
    bool is_in_row;

private:
    Interface& context_;
};

/// Within the last item, and cut off at its edge.
void write_in_item(Interface& context, std::string_view text, float align, Colour colour,
                   ImVec2 shift = {}, TextSize size = TextSize::normal);

/// Over everything, under and to the right of a point, but on the screen.
void paint_tooltip(Interface& context, std::string_view text, ImVec2 point);

}  // namespace talus
