// Ui: showing a layout.
#include <fmt/format.h>

#include "app/interface.hpp"
#include "layout/layout_tree.hpp"

namespace talus {
namespace {

template <class Value>
const Value& value_named(const LayoutValues::Named<Value>& values, const std::string& name) {
    static const Value none{};
    const auto found = values.find(name);
    return found != values.end() ? found->second : none;
}

struct LayoutShower {
    Interface& context;
    LayoutValues& values;
    const World& world;
    Ui ui = context.ui();
    std::vector<LayoutEvent> events = {};
    bool has_grids = false;

    void show_toggle(const LayoutWidget& widget, std::string_view text) {
        bool is_on = value_named(values.numbers, widget.id) != 0;
        if (!ui.toggle(text, is_on)) return;
        values.numbers[widget.id] = is_on ? 1 : 0;
        events.push_back({LayoutEvent::changed, widget.id, is_on ? "1" : "0"});
    }

    void show_field(const LayoutWidget& widget, std::string_view text) {
        std::string value = value_named(values.text, widget.id);
        const std::string hint = with_values(widget.hint, values);
        const FieldEvent event = ui.field(text, value, {.hint = hint, .id = widget.id});
        if (value != value_named(values.text, widget.id)) {
            values.text[widget.id] = value;
            events.push_back({LayoutEvent::changed, widget.id, value});
        }
        if (event == FieldEvent::enter) events.push_back({LayoutEvent::entered, widget.id, value});
    }

    void show_slots(const LayoutWidget& widget) {
        const auto chosen = values.numbers.find(widget.chosen);
        const bool has_chosen = chosen != values.numbers.end() && std::abs(chosen->second) < 1e6;
        const auto [holder, first, count] = widget.range;
        ui.slots(world, value_named(values.slots, widget.text),
                 {holder, first, count, widget.columns,
                  has_chosen ? static_cast<int>(chosen->second) : -1});
        has_grids = has_grids || !context.layout.is_hud;
    }

    // NOLINTBEGIN(misc-no-recursion): a scroll holds rows, and a row holds neither
    void show_row(const LayoutWidget& widget) {
        std::vector<double> shares;
        std::vector<const LayoutWidget*> shown;
        for (const LayoutWidget& child : widget.children) {
            if (!is_shown(child.when, values)) continue;
            shares.push_back(child.share);
            shown.push_back(&child);
        }
        ui.row(shares);
        for (const LayoutWidget* child : shown) show(*child);
    }

    void show(const LayoutWidget& widget) {
        const std::string text = with_values(widget.text, values);
        const auto tone = static_cast<Tone>(widget.tone);
        switch (widget.kind) {
            case LayoutWidget::Kind::label: return ui.label(text, tone);
            case LayoutWidget::Kind::button:
                if (ui.button(text, tone)) events.push_back({LayoutEvent::pressed, widget.id});
                return;
            case LayoutWidget::Kind::toggle: return show_toggle(widget, text);
            case LayoutWidget::Kind::field: return show_field(widget, text);
            case LayoutWidget::Kind::bar:
                return ui.meter(value_named(values.numbers, widget.text), widget.colour,
                                widget.height);
            case LayoutWidget::Kind::picture:
                return ui.illustration(
                    context.picture_of(value_named(values.pictures, widget.text),
                                       widget.smooth ? Sampling::smooth : Sampling::nearest),
                    widget.height, widget.colour);
            case LayoutWidget::Kind::slots: return show_slots(widget);
            case LayoutWidget::Kind::row: return show_row(widget);
            case LayoutWidget::Kind::scroll:
                return ui.scroll(widget.height, [&] { show_all(widget.children); });
        }
    }

    void show_all(const std::vector<LayoutWidget>& widgets) {
        for (const LayoutWidget& widget : widgets) {
            // A widget that comes or goes must not hand its id, and a press, to the next.
            const int next_id =
                context.layout.next_id + 1 + static_cast<int>(widget.children.size());
            if (is_shown(widget.when, values)) show(widget);
            context.layout.next_id = next_id;
        }
    }
    // NOLINTEND(misc-no-recursion)
};

}  // namespace

std::vector<LayoutEvent> Ui::show(const UiLayout& layout, LayoutValues& values,
                                  const World& world) {
    const LayoutTree* tree = LayoutTree::of(layout);
    if (tree == nullptr) return {};
    LayoutShower shower{*interface_, values, world};
    int index = 0;
    for (const LayoutPanel& shown : tree->panels) {
        const std::string id = fmt::format("{} {}", std::hash<std::string>()(tree->text), index++);
        if (!is_shown(shown.when, values)) continue;
        const std::string title = with_values(shown.title, values);
        panel({title,
               shown.width,
               {shown.anchor[0], shown.anchor[1]},
               {shown.offset[0], shown.offset[1]},
               shown.is_hud,
               id},
              [&] { shower.show_all(shown.widgets); });
    }
    if (const auto move = shower.has_grids ? slot_move() : std::nullopt)
        shower.events.push_back({.kind = LayoutEvent::moved, .move = *move});
    return std::move(shower.events);
}

}  // namespace talus
