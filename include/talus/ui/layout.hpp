// A screen or a HUD as data, which a pack can hold and a server can send. docs/cpp/interface.md
// gives the format.
//
//     const talus::UiLayout hud = must(talus::UiLayout::parse(text, "hud.toml"));
//     values.numbers["health"] = 0.8;
//     for (const talus::LayoutEvent& event : ui.show(hud, values, world)) send(event);
//
// A layout runs no code and names no file. These are plain values, safe on any thread, and need
// no OpenGL.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <talus/ui/slots.hpp>
#include <talus/ui/text.hpp>
#include <vector>

namespace talus {

/// What a layout's names stand for. A name that is missing counts as empty, or as 0.
struct LayoutValues {
    template <class Value>
    using Named = std::map<std::string, Value, std::less<>>;

    Named<std::string> text = {};
    Named<double> numbers = {};
    Named<std::shared_ptr<const Image>> pictures = {};
    Named<std::vector<SlotLook>> slots = {};
};

struct LayoutEvent {
    static constexpr std::string_view topic = "talus:layout_event";

    enum Kind : std::uint8_t {
        pressed,  ///< A button.
        changed,  ///< A field's text, or a toggle, whose text is "1" or "0".
        entered,  ///< Enter, in a field.
        moved,    ///< A slot grid's `move`. It has no id.
        closed,   ///< The player has closed a screen of PlayerLayouts. It has no id.
    };
    Kind kind = pressed;
    std::string id = {};
    std::string text = {};
    SlotMove move = {};

    void fields(auto& f) {
        f(kind, id, text, move);
        f.require(kind <= closed);
    }
    friend bool operator==(const LayoutEvent&, const LayoutEvent&) = default;
};

struct LayoutTree;

/// It never changes, and copies share their data. An empty one shows nothing.
class UiLayout {
public:
    static constexpr std::size_t max_bytes = 64 << 10;
    static constexpr int max_panels = 16, max_widgets = 512, max_slots = 1'024;

    /// The text need not be trusted. The error has `name` and the line.
    [[nodiscard]] static Result<UiLayout> parse(std::string_view text, const std::string& name);

    /// What it was parsed from, for sending.
    [[nodiscard]] std::string_view text() const;
    /// Whether it has a panel that is not a HUD.
    [[nodiscard]] bool takes_input() const;
    /// Whether it has a widget that could have reported this, as a server asks of a client's event.
    [[nodiscard]] bool can_report(const LayoutEvent& event) const;

private:
    friend LayoutTree;
    std::shared_ptr<const LayoutTree> tree_;
};

/// What packs keep in their `ui` folders, each under its file's name in lower case with no ending.
struct UiAssets {
    LayoutValues::Named<UiLayout> layouts = {};                       ///< From .toml files.
    LayoutValues::Named<Font> fonts = {};                             ///< From .ttf and .otf.
    LayoutValues::Named<std::shared_ptr<const Image>> pictures = {};  ///< From .png.

    /// Adds a pack's, in place of any of the same names. Returns a notice for each file that it
    /// skipped: one that is damaged, a picture over 2,048 pixels a side, and whatever would take
    /// the pack past 256 files or 128 MiB in memory.
    std::vector<std::string> load(const std::filesystem::path& pack);
};

}  // namespace talus
