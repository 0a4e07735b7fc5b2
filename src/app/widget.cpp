#include "app/widget.hpp"

namespace talus {

Widget::Widget(Interface& context, std::size_t id) : context_(context) {
    Interface::Layout& layout = context.layout;
    if (layout.continues_row) ImGui::SameLine();
    is_in_row = !layout.row.empty();
    width = is_in_row ? layout.row.back() : ImGui::GetContentRegionAvail().x;
    if (is_in_row) layout.row.pop_back();
    layout.continues_row = !layout.row.empty();
    layout.after_tile = false;
    ImGui::PushID(id != 0 ? static_cast<int>(id) : layout.next_id++);
}

void Widget::name(std::string_view text) {
    if (text.empty()) return;
    const float taken = std::round(0.36F * width);
    ImGui::Dummy({taken, ImGui::GetFrameHeight()});
    write_in_item(context_, text, 0, context_.theme.text);
    ImGui::SameLine(0, 0);
    width -= taken;
}

void write_in_item(Interface& context, std::string_view text, float align, Colour colour,
                   ImVec2 shift, TextSize size) {
    if (text.empty() || !ImGui::IsItemVisible()) return;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ShapedText& shaped = context.text.shape(text, context.format(size));
    const ImVec2 extent = shaped.extent();
    float left = min.x + shift.x + std::max(align * (max.x - min.x - extent.x), 0.0F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float edge = max.x - 4;
    list.PushClipRect({min.x + shift.x - 2, min.y}, {edge, max.y}, true);
    // Text that runs right to left loses its left end.
    if (left + extent.x > edge && shaped.layout.caret_x(0) > extent.x / 2) left = edge - extent.x;
    const ImVec2 at{left, std::floor(shift.y + (min.y + max.y - extent.y) / 2)};
    if (context.layout.is_hud) {
        context.text.paint_shadowed(list, shaped, at, packed(colour));
    } else {
        context.text.paint(list, shaped, at, packed(colour));
    }
    list.PopClipRect();
}

void paint_tooltip(Interface& context, std::string_view text, ImVec2 point) {
    if (text.empty()) return;
    TextFormat format = context.format();
    format.wrap = context.pixels(320);
    const ShapedText& shaped = context.text.shape(text, format);
    const ImVec2 padding{context.pixels(8), context.pixels(6)};
    const ImVec2 size{shaped.extent().x + 2 * padding.x, shaped.extent().y + 2 * padding.y};
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 min{
        std::floor(std::max(std::min(point.x + context.pixels(14), screen.x - size.x), 0.0F)),
        std::floor(std::max(std::min(point.y + context.pixels(10), screen.y - size.y), 0.0F))};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(min, {min.x + size.x, min.y + size.y}, packed(context.theme.tooltip),
                       ImGui::GetStyle().PopupRounding);
    context.text.paint(list, shaped, {min.x + padding.x, min.y + padding.y},
                       packed(context.theme.text));
}

}  // namespace talus
