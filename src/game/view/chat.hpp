// The chat and the list of players, as the loop shows them.
#pragma once

#include <deque>
#include <talus/game/client.hpp>
#include <talus/ui.hpp>

namespace talus {

class Chat {
public:
    /// It keeps the lines of chat and the list.
    void receive(const Message& event);
    /// The latest lines, which go by themselves.
    void draw_recent(Ui& ui, double frame_seconds);
    /// All the lines, and a field. True once the player has pressed Enter.
    bool show(Ui& ui, Client& client);
    /// It asks for the list again every second.
    void draw_players(Ui& ui, Client& client, double frame_seconds);

private:
    struct Line {
        std::string text;
        bool is_news;
        double seconds_left = 10;
    };
    std::deque<Line> lines_;
    std::string typed_;
    PlayerList list_;
    double until_asking_ = 0;
};

}  // namespace talus
