#pragma once

#include <map>
#include <talus/effects.hpp>
#include <talus/entity.hpp>
#include <talus/game/protocol.hpp>

namespace sandbox {

/// Gives each player of a snapshot a figure, as a local entity, and animates it by what their body
/// does. It needs no window.
class Crowd {
public:
    explicit Crowd(talus::World& world) : world_(world), entities_(world) {}
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    /// What a frame shows of one player.
    struct Member {
        talus::Avatar avatar;
        std::string held;  ///< The name of a block.
        double opacity = 1;
        bool is_named = true;
    };
    /// Once a frame. `blend` is the Client's. Anyone who is not listed loses their figure.
    [[nodiscard]] talus::Status update(const std::vector<Member>& members, double blend,
                                       double seconds);
    void swing(talus::PlayerId player);

    [[nodiscard]] const std::vector<talus::NameTag>& name_tags() const { return name_tags_; }

private:
    struct Figure {
        talus::Entity body = talus::Entity::none, item = talus::Entity::none;
        std::string held = {};
        double twist = 0;  ///< The body's yaw less the head's.
        double yaw = 0;    ///< The head's, at the last frame.
        talus::Ride ride = {};
    };

    [[nodiscard]] talus::Status pose(Figure& figure, const Member& member, double blend,
                                     double seconds);
    [[nodiscard]] talus::Status hold(Figure& figure, const std::string& name);
    [[nodiscard]] const talus::PropModel& model_for(talus::PlayerId player);

    talus::World& world_;
    talus::Entities entities_;
    std::map<talus::PlayerId, Figure> figures_;
    std::map<std::size_t, talus::PropModel> models_;  ///< By coat.
    std::vector<talus::NameTag> name_tags_;
};

}  // namespace sandbox
