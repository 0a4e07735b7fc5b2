// UiLayout: parsing and checking.
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/toml/toml_document.hpp"
#include "layout/layout_tree.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

using WidgetKind = LayoutWidget::Kind;

constexpr auto widget_kinds = std::to_array<std::string_view>(
    {"label", "button", "toggle", "field", "bar", "picture", "slots", "row", "scroll"});
/// What each kind takes besides `when` and `share`.
constexpr auto widget_keys = std::to_array<std::string_view>(
    {"tone", "id tone", "id", "id hint", "colour height", "colour height smooth",
     "holder first count columns chosen", "", "height"});
constexpr auto tone_names = std::to_array<std::string_view>({"plain", "muted", "accent", "danger"});

/// Keeps the first mistake, and reads on with defaults.
class LayoutReader {
public:
    std::vector<LayoutPanel> panels(const TomlValue& root) {
        allow_only(root, "panel");
        std::vector<LayoutPanel> panels;
        for (const TomlValue& table : tables(root.find("panel"))) {
            if (panels.size() == UiLayout::max_panels)
                too_many(table, UiLayout::max_panels, "panels");
            if (error) break;
            panels.push_back(panel(table));
        }
        if (panels.empty()) complain(root, "a layout needs a [[panel]]");
        return panels;
    }

    std::optional<Error> error;

private:
    void complain(const TomlValue& value, std::string_view message,
                  ErrorCode code = ErrorCode::invalid) {
        if (!error) error = Error{fmt::format("{}: {}", std::max(value.line, 1), message), code};
    }
    void too_many(const TomlValue& value, int limit, std::string_view things) {
        complain(value, fmt::format("a layout may have up to {} {}", limit, things),
                 ErrorCode::too_large);
    }

    void allow_only(const TomlValue& table, std::string_view keys) {
        const std::vector<std::string_view> known = split(keys, " ");
        for (const TomlValue& item : table.items) {
            if (std::ranges::count(known, item.name()) == 0)
                complain(item, fmt::format("'{}' is not one of: {}", utf8_prefix(item.key, 64),
                                           fmt::join(known, ", ")));
        }
    }

    std::span<const TomlValue> tables(const TomlValue* list) {
        if (list == nullptr) return {};
        if (list->is_array() && std::ranges::all_of(list->items, &TomlValue::is_table))
            return list->items;
        complain(*list, fmt::format("'{}' must be a list of tables", list->key));
        return {};
    }

    std::string text(const TomlValue& table, std::string_view key, std::size_t limit = 64) {
        const TomlValue* value = table.find(key);
        if (value == nullptr) return {};
        if (value->kind != TomlValue::Kind::string || value->text.size() > limit)
            complain(*value,
                     fmt::format("'{}' must be text of up to {} bytes, in quotes", key, limit));
        return value->text;
    }

    bool flag(const TomlValue& table, std::string_view key) {
        const TomlValue* value = table.find(key);
        if (value != nullptr && value->kind != TomlValue::Kind::boolean)
            complain(*value, fmt::format("'{}' must be true or false", key));
        return value != nullptr && value->text == "true";
    }

    template <class Number>
    void number(const TomlValue* value, std::string_view key, Number low, Number high,
                Number& into) {
        if (value == nullptr) return;
        const auto read =
            value->kind == TomlValue::Kind::number ? parse_number(value->text) : std::nullopt;
        if (read && *read >= low && *read <= high && static_cast<Number>(*read) == *read) {
            into = static_cast<Number>(*read);
        } else {
            complain(*value, fmt::format("'{}' must be a {}number from {} to {}", key,
                                         std::is_integral_v<Number> ? "whole " : "", low, high));
        }
    }
    template <class Number>
    void number(const TomlValue& table, std::string_view key, Number low, Number high,
                Number& into) {
        number(table.find(key), key, low, high, into);
    }

    void pair(const TomlValue& table, std::string_view key, double low, double high,
              std::array<double, 2>& into) {
        const TomlValue* value = table.find(key);
        if (value == nullptr) return;
        if (!value->is_array() || value->items.size() != 2)
            return complain(*value, fmt::format("'{}' must be [x, y]", key));
        for (const int axis : {0, 1}) number(&value->items[axis], key, low, high, into[axis]);
    }

    LayoutPanel panel(const TomlValue& table) {
        allow_only(table, "title when hud width anchor offset widgets");
        LayoutPanel panel{text(table, "title", max_words), text(table, "when"), flag(table, "hud")};
        number(table, "width", 16.0, 4096.0, panel.width);
        pair(table, "anchor", 0, 1, panel.anchor);
        pair(table, "offset", -4096, 4096, panel.offset);
        is_hud_ = panel.is_hud;
        panel.widgets = widgets(table.find("widgets"), std::nullopt);
        return panel;
    }

    // NOLINTBEGIN(misc-no-recursion): a scroll holds rows, and a row holds neither
    std::vector<LayoutWidget> widgets(const TomlValue* list, std::optional<WidgetKind> parent) {
        std::vector<LayoutWidget> widgets;
        for (const TomlValue& table : tables(list)) {
            if (++widgets_ > UiLayout::max_widgets)
                too_many(table, UiLayout::max_widgets, "widgets");
            const auto* name = std::ranges::find_if(
                widget_kinds, [&](std::string_view kind) { return table.find(kind) != nullptr; });
            if (name == widget_kinds.end())
                complain(table,
                         fmt::format("a widget needs one of: {}", fmt::join(widget_kinds, ", ")));
            const auto kind = static_cast<WidgetKind>(name - widget_kinds.begin());
            if (!error && parent && kind >= WidgetKind::row && kind >= *parent)
                complain(table, fmt::format("a {} cannot go in a {}", *name,
                                            widget_kinds[static_cast<int>(*parent)]));
            if (error) break;
            widgets.push_back(widget(table, kind));
        }
        return widgets;
    }

    LayoutWidget widget(const TomlValue& table, WidgetKind kind) {
        const std::string_view name = widget_kinds[static_cast<int>(kind)];
        allow_only(table,
                   fmt::format("{} {} when share", name, widget_keys[static_cast<int>(kind)]));
        LayoutWidget widget{
            kind, {}, text(table, "id"), text(table, "when"), text(table, "hint", max_words)};
        if (kind >= WidgetKind::row) {
            widget.children = widgets(table.find(name), kind);
        } else {
            widget.text = text(table, name, kind < WidgetKind::bar ? max_words : 64);
        }
        const bool reports = kind > WidgetKind::label && kind < WidgetKind::bar;
        if (reports && widget.id.empty()) complain(table, fmt::format("a {} needs an id", name));
        if (is_hud_ && (reports || kind == WidgetKind::scroll))
            complain(table, fmt::format("a HUD takes no input, so it cannot have a {}", name));
        read_looks(table, widget);
        if (kind == WidgetKind::slots) read_slots(table, widget);
        return widget;
    }
    // NOLINTEND(misc-no-recursion)

    void read_looks(const TomlValue& table, LayoutWidget& widget) {
        widget.height =
            widget.kind == WidgetKind::bar ? 14 : (widget.kind == WidgetKind::scroll ? 200 : 64);
        number(table, "height", 1.0, 4096.0, widget.height);
        number(table, "share", 0.01, 100.0, widget.share);
        widget.smooth = flag(table, "smooth");
        if (const TomlValue* tone = table.find("tone")) {
            widget.tone =
                static_cast<int>(std::ranges::find(tone_names, tone->text) - tone_names.begin());
            if (widget.tone == std::ssize(tone_names))
                complain(*tone,
                         fmt::format("'tone' must be one of: {}", fmt::join(tone_names, ", ")));
        }
        if (const TomlValue* colour = table.find("colour")) {
            const auto parsed = parse_colour(colour->text);
            if (!parsed) complain(*colour, R"('colour' must be "#rrggbb" or "#rrggbbaa")");
            widget.colour = parsed.value_or(Colour());
        }
    }

    void read_slots(const TomlValue& table, LayoutWidget& widget) {
        number(table, "holder", 0, 255, widget.range.holder);
        number(table, "first", 0, 255, widget.range.first);
        number(table, "count", 1, 256, widget.range.count);
        number(table, "columns", 1, 32, widget.columns);
        widget.chosen = text(table, "chosen");
        if (widget.range.count == 0) complain(table, "slots need a count");
        slots_ += widget.range.count;
        if (slots_ > UiLayout::max_slots) too_many(table, UiLayout::max_slots, "slots");
    }

    static constexpr std::size_t max_words = 1024;
    int widgets_ = 0, slots_ = 0;
    bool is_hud_ = false;
};

/// Visits every widget that takes input.
template <class Visit>
void for_each_widget(const LayoutTree& tree, Visit visit) {
    std::vector<const std::vector<LayoutWidget>*> lists;
    for (const LayoutPanel& panel : tree.panels) {
        if (!panel.is_hud) lists.push_back(&panel.widgets);
    }
    for (std::size_t next = 0; next < lists.size(); ++next) {
        for (const LayoutWidget& widget : *lists[next]) {
            visit(widget);
            lists.push_back(&widget.children);
        }
    }
}

bool shows_slots(const LayoutTree& tree, const SlotRange& range) {
    std::array<bool, 512> shown{};
    for_each_widget(tree, [&](const LayoutWidget& widget) {
        if (widget.range.holder == range.holder)
            std::fill_n(&shown[widget.range.first], widget.range.count, true);
    });
    if (std::min(range.first, range.count) < 0 || range.count > std::ssize(shown) - range.first)
        return false;
    return std::ranges::count(std::span(shown).subspan(range.first, range.count), true) ==
           range.count;
}

}  // namespace

Result<UiLayout> UiLayout::parse(std::string_view text, const std::string& name) {
    if (text.size() > max_bytes)
        return fail(ErrorCode::too_large, "{}: a layout may have up to {} KiB", name,
                    max_bytes >> 10);
    const auto document = TomlDocument::parse(text, name);
    if (!document) return fail(document.error());
    LayoutReader reader;
    LayoutTree tree{std::string(text), reader.panels(document->root())};
    if (reader.error) return fail(reader.error->code, "{}:{}", name, reader.error->message);
    UiLayout layout;
    layout.tree_ = std::make_shared<const LayoutTree>(std::move(tree));
    return layout;
}

std::string_view UiLayout::text() const {
    return tree_ ? std::string_view(tree_->text) : "";
}

bool UiLayout::takes_input() const {
    return tree_ && !std::ranges::all_of(tree_->panels, &LayoutPanel::is_hud);
}

bool UiLayout::can_report(const LayoutEvent& event) const {
    if (!tree_ || event.text.size() > 255) return false;
    if (event.kind == LayoutEvent::moved)
        return shows_slots(*tree_, {event.move.holder, event.move.slot, 1}) &&
               shows_slots(*tree_, event.move.to);
    const bool is_changed = event.kind == LayoutEvent::changed;
    bool found = false;
    for_each_widget(*tree_, [&](const LayoutWidget& widget) {
        if (widget.id != event.id) return;
        found = found ||
                (widget.kind == WidgetKind::button && event.kind == LayoutEvent::pressed) ||
                (widget.kind == WidgetKind::field &&
                 (is_changed || event.kind == LayoutEvent::entered)) ||
                (widget.kind == WidgetKind::toggle && is_changed &&
                 (event.text == "0" || event.text == "1"));
    });
    return found;
}

std::string with_values(std::string_view text, const LayoutValues& values) {
    constexpr std::size_t limit = 4096;
    std::string filled;
    while (!text.empty() && filled.size() <= limit) {
        const std::size_t close =
            text[0] == '{' && !text.starts_with("{{") ? text.find('}') : std::string_view::npos;
        if (close == std::string_view::npos) {
            filled += text[0];
            text.remove_prefix(text.starts_with("{{") ? 2 : 1);
            continue;
        }
        const std::string_view name = text.substr(1, close - 1);
        text.remove_prefix(close + 1);
        if (const auto words = values.text.find(name); words != values.text.end()) {
            filled += std::string_view(words->second).substr(0, limit + 1);
        } else if (const auto number = values.numbers.find(name); number != values.numbers.end()) {
            filled += fmt::format("{:.15g}", std::round(number->second * 100) / 100 + 0.0);
        }
    }
    return std::string(utf8_prefix(filled, limit));
}

bool is_shown(std::string_view when, const LayoutValues& values) {
    const bool is_negated = when.starts_with('!');
    when.remove_prefix(is_negated ? 1 : 0);
    const auto words = values.text.find(when);
    const auto number = values.numbers.find(when);
    return is_negated != (when.empty() || (words != values.text.end() && !words->second.empty()) ||
                          (number != values.numbers.end() && number->second != 0));
}

}  // namespace talus
