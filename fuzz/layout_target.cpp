// A layout, with its words filled in.
#include "fuzz.hpp"
#include "layout/layout_tree.hpp"

namespace talus {
namespace {

std::vector<Bytes> layout_seeds() {
    return {
        bytes_in(R"([[panel]]
title = "{name} has {gold} {{"
anchor = [0.5, 1]
offset = [0, -8]
width = 472
widgets = [{ slots = "own", holder = 1, first = 9, count = 27, columns = 9, chosen = "slot" },
    { height = 90, scroll = [{ when = "!gold", row = [{ button = "Buy", id = "a", tone = "accent" },
        { toggle = "Gift", id = "b", share = 2 }, { field = "Note", id = "c", hint = "{name}" }] }] }])"),
        bytes_in(
            "[[panel]]\nhud = true\n[[panel.widgets]]\nbar = 'gold'\ncolour = '#10203040'\n"
            "[[panel.widgets]]\npicture = 'coin'\nsmooth = true\n[[panel.widgets]]\nlabel = '北'")};
}

void run_layout(ByteSpan input) {
    const auto layout = UiLayout::parse(text_in(input), "fuzz.toml");
    if (!succeeded(layout)) return;
    const LayoutValues values{{{"name", std::string(3000, '{')}}, {{"gold", NAN}}};
    std::vector<const LayoutWidget*> widgets;
    for (const LayoutPanel& panel : LayoutTree::of(*layout)->panels) {
        insist(panel.width >= 16 && panel.width <= 4096, "a panel has a width");
        for (const LayoutWidget& widget : panel.widgets) widgets.push_back(&widget);
    }
    int slots = 0;
    for (std::size_t next = 0; next < widgets.size(); ++next) {
        const LayoutWidget& widget = *widgets[next];
        for (const LayoutWidget& child : widget.children) widgets.push_back(&child);
        slots += widget.range.count;
        insist(with_values(widget.text, values).size() <= 4096, "words are bounded");
        if (widget.kind == LayoutWidget::Kind::button)
            insist(layout->can_report({LayoutEvent::pressed, widget.id}),
                   "a button can be pressed");
        std::ignore =
            layout->can_report({.kind = LayoutEvent::moved, .move = {.to = widget.range}});
    }
    insist(widgets.size() <= UiLayout::max_widgets && slots <= UiLayout::max_slots,
           "it keeps to the limits");
}

}  // namespace

const FuzzTarget layout_target{layout_seeds, run_layout};

}  // namespace talus
