#pragma once

#include <map>
#include <talus/game/item_view.hpp>

#include "view/sight.hpp"

namespace delve {

/// Keeps a figure in the world for each of the other heroes. These entities are this view's alone.
class Companions {
public:
    explicit Companions(talus::World& world) : entities_(world) {}

    void notice(const Event& event);
    void show(const Sight& sight, talus::ItemView& items, double blend);

private:
    struct Figure {
        talus::Entity body = talus::Entity::none, in_hand = talus::Entity::none;
        std::string held;
    };

    void hold(Figure& figure, const std::string& item, talus::ItemView& items);

    talus::Entities entities_;
    std::map<talus::PlayerId, Figure> figures_;
};

}  // namespace delve
