// Ui: panels and what goes in them. Text is painted apart from ImGui's labels, in which ## has a
// meaning.
#include <absl/cleanup/cleanup.h>

#include <numeric>

#include <fmt/format.h>
#include "app/widget.hpp"

namespace talus {
namespace {

bool toned_button(Interface& context, ImVec2 size, Tone tone) {
    const Theme& looks = context.theme;
    const bool is_framed = PictureState::of(looks.button_frame.picture) != nullptr;
    for (const auto& [part, lightened] : {std::pair{ImGuiCol_Button, 0.0F},
                                          {ImGuiCol_ButtonHovered, 0.08F},
                                          {ImGuiCol_ButtonActive, 0.14F}})
        ImGui::PushStyleColor(part,
                              is_framed ? ImVec4() : theme::button_colour(looks, tone, lightened));
    const bool used = ImGui::Button("", size);
    ImGui::PopStyleColor(3);
    context.was_button_used = context.was_button_used || used;
    if (!is_framed) return used;
    const bool is_grey = tone == Tone::plain || tone == Tone::muted;
    const ImVec4 tint =
        is_grey ? ImVec4{1, 1, 1, 1}
                : ImGui::ColorConvertU32ToFloat4(packed(theme::text_colour(looks, tone)));
    const float shade = (tone == Tone::muted ? 0.8F : 0.9F) +
                        (ImGui::IsItemHovered() && !ImGui::IsItemActive() ? 0.1F : 0);
    paint_nine_slice(context, *ImGui::GetWindowDrawList(), looks.button_frame,
                     ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                     ImColor(shade * tint.x, shade * tint.y, shade * tint.z));
    return used;
}

bool text_button(Interface& context, std::string_view text, float width, Tone tone) {
    const bool used = toned_button(context, {width, 0}, tone);
    write_in_item(context, text, 0.5F, context.theme.text);
    return used;
}

/// Makes room for something of that height, in the middle of its line if it is in a row.
std::pair<ImVec2, ImVec2> reserve_room(const Widget& widget, float height) {
    const float line = widget.is_in_row ? std::max(height, ImGui::GetFrameHeight()) : height;
    ImGui::Dummy({widget.width, line});
    const ImVec2 min{ImGui::GetItemRectMin().x,
                     ImGui::GetItemRectMin().y + std::floor((line - height) / 2)};
    return {min, {min.x + widget.width, min.y + height}};
}

void begin_panel(Interface& context, const std::string& id, bool is_hud) {
    const bool is_framed = !is_hud && PictureState::of(context.theme.panel_frame.picture);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        is_hud ? ImVec2{2, 2} : ImGui::GetStyle().WindowPadding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(id.c_str(), nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove |
                     (is_hud || is_framed ? ImGuiWindowFlags_NoBackground : 0) |
                     (is_hud ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar |
                                   ImGuiWindowFlags_NoFocusOnAppearing |
                                   ImGuiWindowFlags_NoBringToFrontOnFocus
                             : 0));
    ImGui::PopStyleVar(2);
    if (!is_framed) return;
    const ImVec2 min = ImGui::GetWindowPos();
    const ImVec2 max{min.x + ImGui::GetWindowWidth(), min.y + ImGui::GetWindowHeight()};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // A scroll bar has been drawn already, so the frame's middle must not cover it.
    list.PushClipRect(
        min, {max.x - (ImGui::GetScrollMaxY() > 0 ? ImGui::GetStyle().ScrollbarSize : 0), max.y});
    paint_nine_slice(context, list, context.theme.panel_frame, min, max, IM_COL32_WHITE);
    list.PopClipRect();
}

}  // namespace

void Ui::panel(const PanelDesc& desc, const std::function<void()>& contents) {
    Interface& context = *interface_;
    if (context.layout.depth > 0 || !contents) return;
    context.resume();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = context.pixels(12);
    const auto share = [](double value) {
        return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0.0F;
    };
    const ImVec2 anchor{share(desc.anchor.x), share(desc.anchor.y)};
    ImGui::SetNextWindowPos(
        {margin + anchor.x * (screen.x - 2 * margin) + context.pixels(desc.offset.x),
         margin + anchor.y * (screen.y - 2 * margin) + context.pixels(desc.offset.y)},
        0, anchor);
    const float width =
        std::max(std::min(context.pixels(desc.width), screen.x - 2 * margin), 4 * margin);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 2 * margin});
    const std::size_t name = std::hash<std::string_view>()(desc.id.empty() ? desc.title : desc.id);
    begin_panel(context, fmt::format("{}/{}/{}/{}", name, anchor.x, anchor.y, desc.hud), desc.hud);
    context.has_widgets = context.has_widgets || !desc.hud;
    context.layout = {.depth = 1, .is_hud = desc.hud};
    const absl::Cleanup end = [&] {
        context.layout = {};
        ImGui::End();
    };
    if (!desc.title.empty()) {
        ImGui::Dummy(
            {ImGui::GetContentRegionAvail().x, context.pixels(34 * context.theme.text_scale)});
        write_in_item(context, desc.title, 0, context.theme.text, {}, TextSize::large);
    }
    contents();
}

void Ui::row(std::span<const double> shares) {
    Interface::Layout& layout = interface_->layout;
    const double total = std::reduce(shares.begin(), shares.end());
    if (layout.depth == 0 || !(total > 0)) return;
    const double room = ImGui::GetContentRegionAvail().x -
                        ImGui::GetStyle().ItemSpacing.x * static_cast<float>(shares.size() - 1);
    layout.row.clear();
    layout.continues_row = false;
    for (const double share : shares)
        layout.row.insert(layout.row.begin(), static_cast<float>(std::floor(room * share / total)));
}

void Ui::scroll(double height, const std::function<void()>& contents) {
    if (interface_->layout.depth == 0 || !contents) return;
    const Widget widget(*interface_);
    ImGui::BeginChild("", {widget.width, interface_->pixels(height)}, false,
                      ImGuiWindowFlags_NavFlattened);
    // Ids after it must not depend on how much is in it.
    const absl::Cleanup end = [&, outer = std::exchange(interface_->layout, {.depth = 2})] {
        interface_->layout = outer;
        ImGui::EndChild();
    };
    contents();
}

void Ui::label(std::string_view text, Tone tone) {
    Interface& context = *interface_;
    if (context.layout.depth == 0) return;
    const Widget widget(context);
    const Colour colour = theme::text_colour(context.theme, tone);
    if (widget.is_in_row) {
        ImGui::Dummy({widget.width, ImGui::GetFrameHeight()});
        return write_in_item(context, text, 0, colour);
    }
    TextFormat format = context.format();
    format.wrap = std::max(widget.width, 1.0F);
    const ShapedText* shaped = &context.text.shape(text, format);
    // A paragraph that runs right to left starts at the right.
    format.align = shaped->layout.caret_x(0) > shaped->layout.caret_x(1) ? 1 : 0;
    if (format.align > 0) shaped = &context.text.shape(text, format);
    const auto [min, max] = reserve_room(widget, shaped->extent().y);
    const ImVec2 at{format.align > 0 ? max.x - shaped->extent().x : min.x, min.y};
    if (context.layout.is_hud)
        return context.text.paint_shadowed(*ImGui::GetWindowDrawList(), *shaped, at,
                                           packed(colour));
    context.text.paint(*ImGui::GetWindowDrawList(), *shaped, at, packed(colour));
}

bool Ui::was_button_used() const {
    return interface_->was_button_used;
}

void Ui::meter(double share, Colour fill, double height) {
    if (interface_->layout.depth == 0) return;
    const Widget widget(*interface_);
    const auto [min, max] = reserve_room(widget, std::max(interface_->pixels(height), 1.0F));
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float inset = std::min(interface_->pixels(2), std::floor((max.y - min.y) / 4));
    const float length =
        share > 0 ? static_cast<float>(std::min(share, 1.0)) * (widget.width - 2 * inset) : 0;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, IM_COL32(6, 8, 12, 190), rounding);
    if (length >= 1)
        list.AddRectFilled({min.x + inset, min.y + inset}, {min.x + inset + length, max.y - inset},
                           packed(fill), rounding - inset);
}

void Ui::illustration(const Picture& picture, double height, Colour tint) {
    if (interface_->layout.depth == 0) return;
    const Widget widget(*interface_);
    const auto [min, max] = reserve_room(widget, std::max(interface_->pixels(height), 1.0F));
    if (!picture.state_) return;
    const float aspect = static_cast<float>(picture.state_->size.width) /
                         static_cast<float>(picture.state_->size.height);
    const float width = std::min(widget.width, (max.y - min.y) * aspect);
    const ImVec2 at{std::floor((min.x + max.x - width) / 2),
                    std::floor((min.y + max.y - width / aspect) / 2)};
    paint_picture(*interface_, *ImGui::GetWindowDrawList(), picture, at,
                  {at.x + width, at.y + width / aspect}, packed(tint), 0);
}

bool Ui::button(std::string_view text, Tone tone) {
    if (interface_->layout.depth == 0) return false;
    const Widget widget(*interface_);
    return text_button(*interface_, text, widget.width, tone);
}

bool Ui::toggle(std::string_view text, bool& on) {
    if (interface_->layout.depth == 0) return false;
    const Widget widget(*interface_);
    const bool used = toned_button(*interface_, {widget.width, 0}, Tone::muted);
    on = on != used;
    write_in_item(*interface_, text, 0, theme().text, {interface_->pixels(12), 0});
    const float radius = interface_->pixels(9);
    const ImVec2 right{ImGui::GetItemRectMax().x - 2 * radius,
                       (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        {right.x - 2.7F * radius, right.y - radius}, {right.x + radius, right.y + radius},
        ImGui::GetColorU32(theme::button_colour(theme(), on ? Tone::accent : Tone::plain, 0.1F)),
        radius);
    list.AddCircleFilled({right.x - (on ? 0 : 1.7F * radius), right.y}, 0.75F * radius,
                         ImGui::GetColorU32(on ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    return used;
}

bool Ui::slider(std::string_view text, double& value, double low, double high) {
    if (interface_->layout.depth == 0 || !(low < high) || !std::isfinite(high - low)) return false;
    Widget widget(*interface_);
    widget.name(text);
    ImGui::SetNextItemWidth(widget.width);
    const int decimals = high - low > 20 ? 0 : 2;
    // ImGui writes the number only while it is typed in, since its font is not the theme's.
    const bool is_typed =
        ImGui::GetIO().WantTextInput && !interface_->is_typing && interface_->field.id == 0;
    ImGui::PushStyleColor(ImGuiCol_Text, is_typed ? packed(theme().text) : 0);
    const bool used = ImGui::SliderScalar(
        "", ImGuiDataType_Double, &value, &low, &high, decimals == 0 ? "%.0f" : "%.2f",
        ImGuiSliderFlags_AlwaysClamp |
            (low > 0 && high > 20 * low ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor();
    if (!is_typed)
        write_in_item(*interface_, fmt::format("{:.{}f}", value, decimals), 0.5F, theme().text);
    return used;
}

bool Ui::choice(std::string_view text, int& chosen, std::span<const std::string_view> names) {
    if (interface_->layout.depth == 0) return false;
    Widget widget(*interface_);
    widget.name(text);
    const float gap = interface_->pixels(3);
    const int before = chosen;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(index);
        if (text_button(*interface_, names[index],
                        std::floor((widget.width + gap) / static_cast<float>(names.size()) - gap),
                        index == before ? Tone::accent : Tone::muted))
            chosen = index;
        ImGui::PopID();
    }
    return chosen != before;
}

bool Ui::card(const Picture& picture, std::string_view title, std::string_view detail, Tone tone) {
    Interface& context = *interface_;
    if (context.layout.depth == 0) return false;
    const Widget widget(context);
    const bool used = toned_button(*interface_, {widget.width, context.pixels(72)}, tone);
    const float inset = context.pixels(6);
    const ImVec2 min{ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMin().y + inset};
    const Size size = picture.state_ ? picture.state_->size : Size{0, 1};
    const float width = context.pixels(std::min(60.0 * size.width / size.height, 106.0));
    const ImVec2 max{min.x + width, ImGui::GetItemRectMax().y - inset};
    paint_picture(context, *ImGui::GetWindowDrawList(), picture, min, max, IM_COL32_WHITE,
                  context.pixels(4));
    write_in_item(context, title, 0, theme().text, {width + 3 * inset, context.pixels(-11)});
    write_in_item(context, detail, 0, tone == Tone::muted ? theme().muted_text : theme().text,
                  {width + 3 * inset, context.pixels(12)}, TextSize::small_print);
    return used;
}

bool Ui::tile(const Picture& picture, std::string_view tooltip, bool chosen) {
    Interface& context = *interface_;
    if (context.layout.depth == 0) return false;
    const float side = context.pixels(52);
    const float gap = context.pixels(4);
    if (context.layout.after_tile) {
        const float room =
            ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x - ImGui::GetItemRectMax().x;
        if (room >= side + gap) ImGui::SameLine(0, gap);
    }
    const Widget widget(context);
    context.layout.after_tile = true;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    const bool used = toned_button(*interface_, {side, side}, chosen ? Tone::accent : Tone::muted);
    ImGui::PopStyleVar();
    const ImVec2 min = ImGui::GetItemRectMin();
    paint_picture(context, *ImGui::GetWindowDrawList(), picture, {min.x + gap, min.y + gap},
                  {min.x + side - gap, min.y + side - gap}, IM_COL32_WHITE, 0);
    if (ImGui::IsItemHovered())
        paint_tooltip(context, tooltip,
                      ImGui::GetIO().NavVisible && ImGui::IsItemFocused() ? ImGui::GetItemRectMax()
                                                                          : ImGui::GetMousePos());
    return used;
}

}  // namespace talus
