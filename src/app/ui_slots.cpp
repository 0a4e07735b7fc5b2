// Ui: slot grids.
#include "app/widget.hpp"

namespace talus {
namespace {

/// The icon, count and condition of a stack, in a square.
void paint_stack(Interface& context, ImDrawList& list, const Picture& icon, const SlotLook& look,
                 ImVec2 min, float side) {
    if (const auto& picture = PictureState::of(icon)) {
        // Pixel art is enlarged a whole number of times.
        const auto longest =
            static_cast<float>(std::max(picture->size.width, picture->size.height));
        const float room = side - context.pixels(4);
        const float zoom = room >= longest ? std::floor(room / longest) : room / longest;
        const ImVec2 size{zoom * static_cast<float>(picture->size.width),
                          zoom * static_cast<float>(picture->size.height)};
        const ImVec2 at{std::floor(min.x + (side - size.x) / 2),
                        std::floor(min.y + (side - size.y) / 2)};
        paint_picture(context, list, icon, at, {at.x + size.x, at.y + size.y}, IM_COL32_WHITE, 0);
    } else {
        const ShapedText& mark = context.text.shape("?", context.format(TextSize::large));
        context.text.paint(
            list, mark,
            {min.x + (side - mark.extent().x) / 2, min.y + (side - mark.extent().y) / 2},
            packed(context.theme.muted_text));
    }
    const float inset = context.pixels(4);
    if (look.condition < 1) {
        const auto share = static_cast<float>(std::max(look.condition, 0.0));
        const ImVec2 from{min.x + inset, min.y + side - inset - context.pixels(3)};
        const float length = side - 2 * inset;
        list.AddRectFilled(from, {from.x + length, min.y + side - inset}, IM_COL32(0, 0, 0, 200));
        list.AddRectFilled(from, {from.x + std::ceil(share * length), min.y + side - inset},
                           ImColor::HSV(share / 3, 0.7F, 0.9F));
    }
    if (look.count <= 1) return;
    const ShapedText& count = context.text.shape(std::to_string(look.count), context.format());
    const ImVec2 at{min.x + side - inset - count.extent().x,
                    min.y + side - count.extent().y - inset / 2};
    // An outline all round keeps it legible over a pale icon.
    for (const ImVec2 shift : {ImVec2{-1, 0}, ImVec2{1, 0}, ImVec2{0, -1}, ImVec2{0, 1}})
        context.text.paint(list, count, {at.x + shift.x, at.y + shift.y}, IM_COL32(0, 0, 0, 220));
    context.text.paint_shadowed(list, count, at, IM_COL32_WHITE);
}

void paint_slot(Interface& context, ImVec2 min, float side, bool is_lit, bool is_chosen) {
    const Theme& theme = context.theme;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 max{min.x + side, min.y + side};
    const float rounding = ImGui::GetStyle().FrameRounding;
    Colour fill = theme.slot;
    if (context.layout.is_hud) fill.a = std::min<std::uint8_t>(fill.a, 190);
    if (!paint_nine_slice(context, list, theme.slot_frame, min, max, IM_COL32_WHITE))
        list.AddRectFilled(min, max, packed(fill), rounding);
    if (is_lit) list.AddRectFilled(min, max, IM_COL32(255, 255, 255, 36), rounding);
    if (is_chosen)
        list.AddRect(min, max, packed(theme.accent_text), rounding, 0, context.pixels(2));
}

/// Draws one cell of a grid, and tells the frame's scene of it.
void show_slot(Interface& context, const World& world, const SlotHand::Slot& slot, float pitch,
               bool is_chosen) {
    const bool is_hud = context.layout.is_hud;
    ImGui::PushID(slot.index);
    if (is_hud) {
        ImGui::Dummy({pitch, pitch});
    } else {
        ImGui::InvisibleButton("slot", {pitch, pitch});
    }
    ImGui::PopID();
    const float gap = context.pixels(2);
    const float side = pitch - 2 * gap;
    const ImVec2 min{ImGui::GetItemRectMin().x + gap, ImGui::GetItemRectMin().y + gap};
    const bool has_keys = ImGui::GetIO().NavVisible;
    const bool is_pointed =
        !is_hud && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseHoveringRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const bool is_focused = !is_hud && (has_keys ? ImGui::IsItemFocused() : is_pointed);

    Interface::Slots& slots = context.slots;
    SlotLook look = slot.look;
    if (const auto& carried = slots.hand.carried();
        !is_hud && carried && carried->is(slot.holder, slot.index)) {
        slots.scene.source = slot;
        look.count -= carried->look.count;
    }
    if (is_pointed) slots.scene.pointed = slot;
    if (is_focused) slots.scene.focused = slot;
    if (is_focused && has_keys) slots.focus = {min.x + 0.8F * side, min.y + 0.2F * side};
    if (!is_hud) slots.side = side;

    const auto icon = [&] {
        if (look.icon) return context.picture_of(look.icon, Sampling::nearest);
        return look.block != Block::air ? context.icon(world, look.block, side - context.pixels(6))
                                        : Picture();
    };
    if (!is_hud && look.count < slot.look.count) slots.carried_icon = icon();
    if (!is_hud && (is_pointed || is_focused) && !slots.hand.carried() && look.count > 0)
        slots.carried_icon = icon();
    if (!ImGui::IsItemVisible()) return;
    paint_slot(context, min, side, is_pointed || is_focused, is_chosen || (is_focused && has_keys));
    if (look.count > 0) paint_stack(context, *ImGui::GetWindowDrawList(), icon(), look, min, side);
}

}  // namespace

void Ui::slots(const World& world, std::span<const SlotLook> looks, const SlotGridDesc& desc) {
    Interface& context = *interface_;
    if (context.layout.depth == 0) return;
    const Widget widget(context);
    const auto total = static_cast<int>(std::min<std::size_t>(looks.size(), 4096));
    const int first = std::clamp(desc.first, 0, total);
    const int count = desc.count > 0 ? std::min(desc.count, total - first) : total - first;
    const int columns = std::clamp(desc.columns, 1, 64);
    const float pitch = std::max(
        std::min(context.pixels(48), std::floor(widget.width / static_cast<float>(columns))),
        context.pixels(16));
    if (count > 0 && !context.layout.is_hud)
        context.slots.scene.grids.push_back({desc.holder, first, count});

    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float margin =
        std::max(std::floor((widget.width - pitch * static_cast<float>(columns)) / 2), 0.0F);
    ImGui::Dummy({widget.width, 0});
    for (int cell = 0; cell < count; ++cell) {
        const int row = cell / columns;
        const int column = cell % columns;
        ImGui::SetCursorScreenPos({corner.x + margin + pitch * static_cast<float>(column),
                                   corner.y + pitch * static_cast<float>(row)});
        show_slot(context, world, {desc.holder, first + cell, looks[first + cell]}, pitch,
                  first + cell == desc.chosen);
    }
    ImGui::EndGroup();
}

std::optional<SlotMove> Ui::slot_move() {
    Interface& context = *interface_;
    context.resume();
    Interface::Slots& slots = context.slots;
    if (slots.scene.grids.empty() || context.input == nullptr ||
        std::exchange(slots.is_settled, true))
        return std::nullopt;
    SlotHand::Scene& scene = slots.scene;
    scene.is_pointer_outside = ImGui::IsMousePosValid() && !is_pointer_over_panel();
    std::optional<SlotMove> move = slots.hand.update(scene, *context.input);

    const ImVec2 point = slots.focus.value_or(ImGui::GetMousePos());
    if (const auto& carried = slots.hand.carried()) {
        paint_stack(context, *ImGui::GetForegroundDrawList(), slots.carried_icon, carried->look,
                    {std::floor(point.x - slots.side / 2), std::floor(point.y - slots.side / 2)},
                    slots.side);
    } else if (scene.focused && scene.focused->look.count > 0 && !move) {
        paint_tooltip(context, scene.focused->look.tooltip, point);
    }
    return move;
}

}  // namespace talus
