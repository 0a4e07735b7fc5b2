// Ui: text fields. ImGui cannot shape text, so it edits an invisible copy, with its own keys, undo
// and clipboard.
#include "app/widget.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

constexpr std::size_t max_field_bytes = 255;

struct FieldEdit {
    FieldState& state;
    const std::string& wanted;  ///< With stand-ins, as all text is here.
    bool was_active;
    std::optional<std::size_t> pointed;  ///< The caret's place that is under the pointer.
    FieldEvent event = FieldEvent::none;

    /// ImGui keeps its own copy while it is typed in, so the program's changes are passed on.
    void follow_program(ImGuiInputTextCallbackData& data) const {
        if (!was_active || wanted == state.text) return;
        data.DeleteChars(0, data.BufTextLen);
        data.InsertChars(0, wanted.c_str());
    }

    void follow_pointer(const std::u32string& text) const {
        const ImGuiIO& io = ImGui::GetIO();
        if (!io.MouseDown[0] || !pointed) state.press = FieldState::Press::none;
        if (pointed && io.MouseClicked[0]) {
            state.press =
                io.MouseDoubleClicked[0] ? FieldState::Press::word : FieldState::Press::dragging;
            state.caret = std::min(*pointed, text.size());
            if (!io.KeyShift || !was_active) state.anchor = state.caret;
        }
        if (pointed && state.press == FieldState::Press::dragging) state.caret = *pointed;
        if (state.press != FieldState::Press::word) return;
        state.anchor = std::min(state.anchor, text.size());
        while (state.anchor > 0 && text[state.anchor - 1] != ' ') --state.anchor;
        state.caret = std::min(text.find(' ', state.anchor), text.size());
    }

    void place_caret(ImGuiInputTextCallbackData& data) const {
        const std::string_view bytes(data.Buf, data.BufTextLen);
        const std::u32string text = decode_utf8(bytes);
        const std::size_t before = state.caret;
        follow_pointer(text);
        if (state.press != FieldState::Press::none) {
            const auto offset = [&](std::size_t index) {
                return static_cast<int>(encode_utf8(text.substr(0, index)).size());
            };
            data.SelectionStart = offset(state.anchor);
            data.SelectionEnd = data.CursorPos = offset(state.caret);
        } else {
            const auto index = [&](int offset) {
                return decode_utf8(bytes.substr(0, offset)).size();
            };
            state.anchor = index(data.HasSelection() ? data.SelectionStart : data.CursorPos);
            state.caret = index(data.HasSelection() ? data.SelectionEnd : data.CursorPos);
        }
        if (state.caret != before || !was_active) state.last_moved = ImGui::GetTime();
    }

    static int on_event(ImGuiInputTextCallbackData* data) {
        FieldEdit& edit = *static_cast<FieldEdit*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) edit.event = FieldEvent::tab;
        if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory)
            edit.event = data->EventKey == ImGuiKey_UpArrow ? FieldEvent::up : FieldEvent::down;
        if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways) {
            edit.follow_program(*data);
            edit.place_caret(*data);
        }
        return 0;
    }

    /// Returns whether Enter was pressed.
    bool run(std::string& text, const FieldDesc& desc) {
        std::array<char, max_field_bytes + 1> buffer{};
        text.copy(buffer.data(), max_field_bytes);
        const ImGuiInputTextFlags flags =
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
            (desc.takes_tab_and_arrows
                 ? ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory
                 : 0);
        for (const ImGuiCol hidden : {ImGuiCol_Text, ImGuiCol_TextSelectedBg})
            ImGui::PushStyleColor(hidden, 0U);
        const bool entered =
            ImGui::InputText("", buffer.data(), buffer.size(), flags, on_event, this);
        ImGui::PopStyleColor(2);
        // Escape belongs to the menu, and must not take back what was typed.
        if (!ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape))) text = buffer.data();
        return entered;
    }
};

/// Over the last item. `state` is null unless it is being typed in.
void paint_field(Interface& context, std::string_view value, std::string_view hint,
                 FieldState* state) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ShapedText& text = context.text.shape(value, context.format());
    if (state != nullptr) {
        const float room = max.x - min.x - 2 * padding.x;
        const float caret = text.layout.caret_x(state->caret);
        state->scroll = std::min(std::max(state->scroll, caret - room), caret);
        state->scroll =
            std::round(std::max(std::min(state->scroll, text.layout.width - room), 0.0F));
    }
    const ImVec2 at{min.x + padding.x - (state != nullptr ? state->scroll : 0),
                    std::floor((min.y + max.y - text.extent().y) / 2)};
    const float bottom = at.y + text.extent().y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({min.x + padding.x / 2, min.y}, {max.x - padding.x / 2, max.y}, true);
    if (state != nullptr) {
        const std::size_t end =
            std::min(std::max(state->anchor, state->caret), text.layout.characters.size());
        for (std::size_t index = std::min(state->anchor, state->caret); index < end; ++index) {
            const CharacterSpan span = text.layout.characters[index];
            list.AddRectFilled({at.x + std::round(std::min(span.start, span.end)), at.y},
                               {at.x + std::round(std::max(span.start, span.end)), bottom},
                               ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
        }
        const float x = at.x + std::round(text.layout.caret_x(state->caret));
        if (std::fmod(ImGui::GetTime() - state->last_moved, 1.2) < 0.8)
            list.AddRectFilled({x, at.y}, {x + std::max(context.pixels(1), 1.0F), bottom},
                               packed(context.theme.text));
    }
    context.text.paint(list, value.empty() ? context.text.shape(hint, context.format()) : text, at,
                       packed(value.empty() ? context.theme.muted_text : context.theme.text));
    list.PopClipRect();
}

/// A line break would hide what follows it.
std::string on_one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

}  // namespace

char32_t StandIns::narrowed(char32_t character) {
    if (character <= 0xffff && character - first >= count) return character;
    const std::size_t index = std::min(characters_.find(character), characters_.size());
    if (index == count) return 0xfffd;
    if (index == characters_.size()) characters_ += character;
    return first + static_cast<char32_t>(index);
}

std::string StandIns::narrowed(std::string_view text) {
    std::u32string characters = decode_utf8(text);
    for (char32_t& character : characters) character = narrowed(character);
    return encode_utf8(characters);
}

std::string StandIns::widened(std::string_view text) const {
    std::u32string characters = decode_utf8(text);
    for (char32_t& character : characters) {
        if (character - first < characters_.size()) character = characters_[character - first];
    }
    return encode_utf8(characters);
}

FieldEvent Ui::field(std::string_view text, std::string& value, const FieldDesc& desc) {
    Interface& context = *interface_;
    if (context.layout.depth == 0) return FieldEvent::none;
    // By its name rather than its place, so that it keeps the keyboard when lines appear above it.
    Widget widget(context, std::hash<std::string>()(desc.id.empty() ? std::string(text) + "/" +
                                                                          std::string(desc.hint)
                                                                    : std::string(desc.id)));
    widget.name(text);
    const bool wants_keyboard = desc.takes_keyboard && !ImGui::IsAnyItemActive() &&
                                !ImGui::IsAnyMouseDown() &&
                                (desc.takes_tab_and_arrows || ImGui::IsWindowAppearing() ||
                                 context.was_awaiting_keyboard());
    if (wants_keyboard) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(widget.width);

    value.resize(utf8_prefix(value, max_field_bytes).size());
    const std::string wanted(utf8_prefix(context.stand_ins.narrowed(value), max_field_bytes));
    const ImGuiID id = ImGui::GetID("");
    FieldState fresh;
    FieldEdit edit{context.field.id == id ? context.field : fresh, wanted, context.field.id == id};
    if (ImGui::IsMouseDown(0)) {
        const float left =
            ImGui::GetCursorScreenPos().x + ImGui::GetStyle().FramePadding.x - edit.state.scroll;
        edit.pointed = context.text.shape(on_one_line(value), context.format())
                           .layout.caret_at(ImGui::GetMousePos().x - left);
    }
    std::string edited = wanted;
    const bool entered = edit.run(edited, desc);
    if (edited != wanted) value = utf8_prefix(context.stand_ins.widened(edited), max_field_bytes);

    const bool is_active = ImGui::IsItemActive();
    edit.state.id = is_active ? id : 0;
    edit.state.text = edited;
    if (is_active && !edit.was_active) context.field = fresh;
    paint_field(context, on_one_line(value), desc.hint, is_active ? &context.field : nullptr);
    context.is_typing = context.is_typing || is_active;
    context.awaits_keyboard = context.awaits_keyboard ||
                              ((wants_keyboard || (entered && desc.takes_keyboard)) && !is_active);
    return entered ? FieldEvent::enter : edit.event;
}

}  // namespace talus
