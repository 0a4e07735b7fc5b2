#pragma once

#include <talus/game/item_view.hpp>

#include "view/sight.hpp"

namespace delve {

class Hud {
public:
    void notice(const Event& event);
    void notice_gain(std::string text) { notes_.push_back({Note::gain, std::move(text)}); }
    void draw(talus::Ui& ui, const Sight& sight, talus::ItemView& items,
              const talus::Camera& camera, double seconds);

private:
    struct Note {
        enum Type : std::uint8_t { news, gain, damage };
        Type type;
        std::string text;
        talus::Vec3d at = {};
        double age = 0;
    };

    void draw_notes(talus::Ui& ui, const talus::Camera& camera);

    std::vector<Note> notes_;
};

}  // namespace delve
