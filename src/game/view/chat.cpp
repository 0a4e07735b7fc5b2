#include "game/view/chat.hpp"

#include <fmt/format.h>

#include <talus/game/shell.hpp>
#include <utility>

namespace talus {

void Chat::receive(const Message& event) {
    if (auto list = event.as<PlayerList>()) list_ = std::move(*list);
    const std::optional<ChatLine> line = event.as<ChatLine>();
    if (!line) return;
    constexpr std::size_t most_lines = 8;
    if (lines_.size() == most_lines) lines_.pop_front();
    // The brackets keep a player from passing for the server, or for another.
    lines_.push_back(
        {line->name.empty() ? line->text : fmt::format("<{}> {}", line->name, line->text),
         line->name.empty()});
}

void Chat::draw_recent(Ui& ui, double frame_seconds) {
    constexpr double above_hotbar = 110;
    const double wrap = std::min(ui.size().x / 2, 520.0);
    double bottom = ui.size().y - above_hotbar;
    for (auto line = lines_.rbegin(); line != lines_.rend() && line->seconds_left > 0; ++line) {
        line->seconds_left -= std::min(frame_seconds, 0.25);
        const TextStyle style{
            .colour = line->is_news ? Colour{255, 226, 140} : Colour{255, 255, 255},
            .wrap = wrap,
            .backdrop = hud_backdrop};
        // Its height is known only by drawing it, so that is first done off the screen.
        bottom -= ui.text({-2 * wrap, 0}, line->text, style).height + 10;
        if (bottom > ui.size().y / 4) ui.text({22, bottom}, line->text, style);
    }
}

bool Chat::show(Ui& ui, Client& client) {
    bool has_entered = false;
    ui.panel({.width = 600, .anchor = {0, 1}, .id = "chat"}, [&] {
        for (const Line& line : lines_)
            ui.label(line.text, line.is_news ? Tone::muted : Tone::plain);
        has_entered = ui.field("", typed_,
                               {.hint = "Say something, or give a /command",
                                .takes_keyboard = true,
                                .takes_tab_and_arrows = true}) == FieldEvent::enter;
    });
    if (has_entered && !typed_.empty()) client.send(Say{std::exchange(typed_, {})});
    return has_entered;
}

void Chat::draw_players(Ui& ui, Client& client, double frame_seconds) {
    if (until_asking_ -= frame_seconds; until_asking_ <= 0) {
        client.send(PlayerList{});
        until_asking_ = 1;
    }
    const std::size_t count = list_.players.size();
    if (count == 0) return;
    constexpr std::size_t most_rows = 10;
    const std::size_t columns = std::min<std::size_t>((count + most_rows - 1) / most_rows, 3);
    const std::size_t shown = std::min(count, columns * most_rows);
    const std::string title = fmt::format("{} player{}", count, count == 1 ? "" : "s");
    ui.panel({.title = title,
              .width = columns == 1 ? 360.0 : 620.0,
              .anchor = {0.5, 0},
              .offset = {0, 40},
              .id = "players"},
             [&] {
                 for (std::size_t index = 0; index < shown; ++index) {
                     const PlayerList::Entry& entry = list_.players[index];
                     if (index % columns == 0)
                         columns == 1 ? ui.row({2, 1}) : ui.row(std::vector(columns, 1.0));
                     ui.label(entry.name,
                              entry.name == client.self().name ? Tone::accent : Tone::plain);
                     if (columns == 1) ui.label(name_of(entry.role), Tone::muted);
                 }
                 if (shown < count)
                     ui.label(fmt::format("and {} more", count - shown), Tone::muted);
             });
}

}  // namespace talus
