#pragma once

#include "view/icons.hpp"
#include "view/sight.hpp"

namespace delve {

class Hud {
public:
    void notice(const Event& event);
    void draw(talus::Ui& ui, const Sight& sight, const Icons& icons, const talus::Camera& camera,
              double seconds);

    Item chosen = torch;

private:
    struct Note {
        Event event;
        double age = 0;
    };

    void draw_notes(talus::Ui& ui, const talus::Camera& camera);
    void draw_pack(talus::Ui& ui, const Sight& sight, const Icons& icons) const;

    std::vector<Note> notes_;
};

}  // namespace delve
