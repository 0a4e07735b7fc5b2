// Ui: panels and what goes in them. Text is painted apart from ImGui's labels, in which ## has a
// meaning.
#include <absl/cleanup/cleanup.h>

#include <numeric>

#include <fmt/format.h>
#include "app/theme.hpp"
#include "app/ui_painting.hpp"

namespace talus {
namespace {

/// Places one widget, and gives it an id of its own for as long as this lasts.
class Slot {
public:
    explicit Slot(Interface& interface, std::size_t id = 0) {
        Interface::Layout& layout = interface.layout;
        if (layout.continues_row) ImGui::SameLine();
        is_in_row = !layout.row.empty();
        width = is_in_row ? layout.row.back() : ImGui::GetContentRegionAvail().x;
        if (is_in_row) layout.row.pop_back();
        layout.continues_row = !layout.row.empty();
        layout.after_tile = false;
        ImGui::PushID(id != 0 ? static_cast<int>(id) : layout.next_id++);
    }
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() { ImGui::PopID(); }

    /// Writes a name on the left, and leaves the rest for a control.
    void name(std::string_view text) {
        if (text.empty()) return;
        const float taken = std::round(0.36F * width);
        ImGui::Dummy({taken, ImGui::GetFrameHeight()});
        write_in_item(text, 0, ImGui::GetColorU32(ImGuiCol_Text));
        ImGui::SameLine(0, 0);
        width -= taken;
    }

    /// Within the last item, and cut off at its edge.
    static void write_in_item(std::string_view text, float align, ImU32 colour, ImVec2 shift = {},
                              ImFont* font = ImGui::GetFont()) {
        if (text.empty()) return;
        const char* first = &text.front();
        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        const ImVec2 extent =
            font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, first, first + text.size());
        const ImVec4 clip{min.x, min.y, max.x - 4, max.y};
        const ImVec2 at{min.x + shift.x + std::max(align * (max.x - min.x - extent.x), 0.0F),
                        shift.y + (min.y + max.y - extent.y) / 2};
        ImGui::GetWindowDrawList()->AddText(font, font->FontSize, at, colour, first,
                                            first + text.size(), 0, &clip);
    }

    float width;
    bool is_in_row;
};

bool toned_button(ImVec2 size, Tone tone) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::button_colour(tone, 0));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::button_colour(tone, 0.08F));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, theme::button_colour(tone, 0.14F));
    const bool used = ImGui::Button("", size);
    ImGui::PopStyleColor(3);
    return used;
}

bool text_button(std::string_view text, float width, Tone tone) {
    const bool used = toned_button({width, 0}, tone);
    Slot::write_in_item(text, 0.5F, ImGui::GetColorU32(ImGuiCol_Text));
    return used;
}

struct FieldEdit {
    const std::string& wanted;
    const std::string& last_shown;
    FieldEvent event = FieldEvent::none;

    static int on_event(ImGuiInputTextCallbackData* data) {
        FieldEdit& edit = *static_cast<FieldEdit*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) edit.event = FieldEvent::tab;
        if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory)
            edit.event = data->EventKey == ImGuiKey_UpArrow ? FieldEvent::up : FieldEvent::down;
        // ImGui keeps its own copy while it is typed in, so the program's changes are passed on.
        if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways &&
            edit.wanted != edit.last_shown) {
            const std::string text = edit.wanted.substr(0, data->BufSize - 1);
            data->DeleteChars(0, data->BufTextLen);
            data->InsertChars(0, text.c_str());
        }
        return 0;
    }

    static ImGuiInputTextFlags flags(const FieldDesc& desc) {
        return ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
               (desc.takes_tab_and_arrows
                    ? ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory
                    : 0);
    }
};

}  // namespace

void Ui::panel(const PanelDesc& desc, const std::function<void()>& contents) {
    Interface& interface = *interface_;
    if (interface.layout.depth > 0 || !contents) return;
    interface.resume();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = interface.pixels(12);
    const auto share = [](double value) {
        return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0.0F;
    };
    const ImVec2 anchor{share(desc.anchor.x), share(desc.anchor.y)};
    ImGui::SetNextWindowPos(
        {margin + anchor.x * (screen.x - 2 * margin) + interface.pixels(desc.offset.x),
         margin + anchor.y * (screen.y - 2 * margin) + interface.pixels(desc.offset.y)},
        0, anchor);
    const float width =
        std::max(std::min(interface.pixels(desc.width), screen.x - 2 * margin), 4 * margin);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 2 * margin});
    const std::string id =
        fmt::format("{}/{}/{}", std::hash<std::string_view>()(desc.title), anchor.x, anchor.y);
    ImGui::Begin(
        id.c_str(), nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    interface.has_widgets = true;
    interface.layout = {.depth = 1};
    const absl::Cleanup end = [&] {
        interface.layout = {};
        ImGui::End();
    };
    if (!desc.title.empty()) {
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, interface.pixels(34)});
        Slot::write_in_item(desc.title, 0, ImGui::GetColorU32(ImGuiCol_Text), {},
                            interface.large_font);
    }
    contents();
}

void Ui::row(std::initializer_list<double> shares) {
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
    const Slot slot(*interface_);
    ImGui::BeginChild("", {slot.width, interface_->pixels(height)}, false,
                      ImGuiWindowFlags_NavFlattened);
    // Ids after it must not depend on how much is in it.
    const absl::Cleanup end = [&, outer = std::exchange(interface_->layout, {.depth = 2})] {
        interface_->layout = outer;
        ImGui::EndChild();
    };
    contents();
}

void Ui::label(std::string_view text, Tone tone) {
    if (interface_->layout.depth == 0) return;
    const Slot slot(*interface_);
    if (slot.is_in_row) {
        ImGui::Dummy({slot.width, ImGui::GetFrameHeight()});
        return Slot::write_in_item(text, 0, ImGui::GetColorU32(theme::text_colour(tone)));
    }
    ImGui::PushStyleColor(ImGuiCol_Text, theme::text_colour(tone));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool Ui::button(std::string_view text, Tone tone) {
    if (interface_->layout.depth == 0) return false;
    const Slot slot(*interface_);
    return text_button(text, slot.width, tone);
}

bool Ui::toggle(std::string_view text, bool& on) {
    if (interface_->layout.depth == 0) return false;
    const Slot slot(*interface_);
    const bool used = toned_button({slot.width, 0}, Tone::muted);
    on = on != used;
    Slot::write_in_item(text, 0, ImGui::GetColorU32(ImGuiCol_Text), {interface_->pixels(12), 0});
    const float radius = interface_->pixels(9);
    const ImVec2 right{ImGui::GetItemRectMax().x - 2 * radius,
                       (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        {right.x - 2.7F * radius, right.y - radius}, {right.x + radius, right.y + radius},
        ImGui::GetColorU32(theme::button_colour(on ? Tone::accent : Tone::plain, 0.1F)), radius);
    list.AddCircleFilled({right.x - (on ? 0 : 1.7F * radius), right.y}, 0.75F * radius,
                         ImGui::GetColorU32(on ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    return used;
}

bool Ui::slider(std::string_view text, double& value, double low, double high) {
    if (interface_->layout.depth == 0 || !(low < high) || !std::isfinite(high - low)) return false;
    Slot slot(*interface_);
    slot.name(text);
    ImGui::SetNextItemWidth(slot.width);
    return ImGui::SliderScalar("", ImGuiDataType_Double, &value, &low, &high,
                               high - low > 20 ? "%.0f" : "%.2f",
                               ImGuiSliderFlags_AlwaysClamp |
                                   (low > 0 && high > 20 * low ? ImGuiSliderFlags_Logarithmic : 0));
}

bool Ui::choice(std::string_view text, int& chosen, std::span<const std::string_view> names) {
    if (interface_->layout.depth == 0) return false;
    Slot slot(*interface_);
    slot.name(text);
    const float gap = interface_->pixels(3);
    const int before = chosen;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(index);
        if (text_button(names[index],
                        std::floor((slot.width + gap) / static_cast<float>(names.size()) - gap),
                        index == before ? Tone::accent : Tone::muted))
            chosen = index;
        ImGui::PopID();
    }
    return chosen != before;
}

FieldEvent Ui::field(std::string_view text, std::string& value, const FieldDesc& desc) {
    Interface& interface = *interface_;
    if (interface.layout.depth == 0) return FieldEvent::none;
    // By its name rather than its place, so that it keeps the keyboard when lines appear above it.
    Slot slot(interface,
              std::hash<std::string>()(std::string(text) + "/" + std::string(desc.hint)));
    slot.name(text);
    std::array<char, 256> buffer{};
    value.copy(buffer.data(), buffer.size() - 1);
    const bool wants_keyboard = desc.takes_keyboard && !ImGui::IsAnyItemActive() &&
                                !ImGui::IsAnyMouseDown() &&
                                (desc.takes_tab_and_arrows || ImGui::IsWindowAppearing() ||
                                 interface.was_awaiting_keyboard());
    if (wants_keyboard) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(slot.width);
    FieldEdit edit{value, interface.field_id == ImGui::GetID("") ? interface.field_text : value};
    const bool entered =
        ImGui::InputTextWithHint("", std::string(desc.hint).c_str(), buffer.data(), buffer.size(),
                                 FieldEdit::flags(desc), FieldEdit::on_event, &edit);
    const bool is_active = ImGui::IsItemActive();
    // Escape belongs to the menu, and must not take back what was typed.
    if (!ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape))) value = buffer.data();
    if (is_active || interface.field_id == ImGui::GetID("")) {
        interface.field_id = is_active ? ImGui::GetID("") : 0;
        interface.field_text = value;
    }
    interface.is_typing = interface.is_typing || is_active;
    interface.awaits_keyboard =
        interface.awaits_keyboard ||
        ((wants_keyboard || (entered && desc.takes_keyboard)) && !is_active);
    return entered ? FieldEvent::enter : edit.event;
}

bool Ui::card(const Picture& picture, std::string_view title, std::string_view detail, Tone tone) {
    Interface& interface = *interface_;
    if (interface.layout.depth == 0) return false;
    const Slot slot(interface);
    const bool used = toned_button({slot.width, interface.pixels(72)}, tone);
    const float inset = interface.pixels(6);
    const ImVec2 min{ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMin().y + inset};
    const Size size = picture.state_ ? picture.state_->size : Size{0, 1};
    const float width = interface.pixels(std::min(60.0 * size.width / size.height, 106.0));
    const ImVec2 max{min.x + width, ImGui::GetItemRectMax().y - inset};
    paint_picture(interface, *ImGui::GetWindowDrawList(), picture.state_, min, max, IM_COL32_WHITE,
                  interface.pixels(4));
    Slot::write_in_item(title, 0, ImGui::GetColorU32(ImGuiCol_Text),
                        {width + 3 * inset, interface.pixels(-11)});
    Slot::write_in_item(
        detail, 0, ImGui::GetColorU32(tone == Tone::muted ? ImGuiCol_TextDisabled : ImGuiCol_Text),
        {width + 3 * inset, interface.pixels(12)}, interface.small_font);
    return used;
}

bool Ui::tile(const Picture& picture, std::string_view tooltip, bool chosen) {
    Interface& interface = *interface_;
    if (interface.layout.depth == 0) return false;
    const float side = interface.pixels(52);
    const float gap = interface.pixels(4);
    if (interface.layout.after_tile) {
        const float room =
            ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x - ImGui::GetItemRectMax().x;
        if (room >= side + gap) ImGui::SameLine(0, gap);
    }
    const Slot slot(interface);
    interface.layout.after_tile = true;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    const bool used = toned_button({side, side}, chosen ? Tone::accent : Tone::muted);
    ImGui::PopStyleVar();
    const ImVec2 min = ImGui::GetItemRectMin();
    paint_picture(interface, *ImGui::GetWindowDrawList(), picture.state_,
                  {min.x + gap, min.y + gap}, {min.x + side - gap, min.y + side - gap},
                  IM_COL32_WHITE, 0);
    if (!tooltip.empty() && ImGui::IsItemHovered()) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {2 * gap, gap});
        ImGui::SetTooltip("%s", std::string(tooltip).c_str());
        ImGui::PopStyleVar();
    }
    return used;
}

}  // namespace talus
