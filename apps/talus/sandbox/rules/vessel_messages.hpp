// The commands and events of vessels.
#pragma once

#include <talus/block_body.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {

/// Makes a vessel of the blocks in a box.
struct LaunchVessel {
    static constexpr std::string_view topic = "launch";
    talus::Box box;
    void fields(auto& f) { f(box); }
};

/// Makes blocks of it again.
struct LandVessel {
    static constexpr std::string_view topic = "land";
    talus::Entity vessel = talus::Entity::none;
    void fields(auto& f) { f(vessel); }
};

/// The event that answers those two, with the box around the blocks once it has landed.
struct VesselMoored {
    static constexpr std::string_view topic = "moored";
    std::optional<talus::Box> berth;
    void fields(auto& f) { f(berth); }
};

/// Takes the helm of the vessel underfoot, or leaves it.
struct ToggleHelm {
    static constexpr std::string_view topic = "helm";
};

/// An event for whoever is at the helm: the speed that is set, in blocks a second.
struct VesselSpeed {
    static constexpr std::string_view topic = "vessel_speed";
    int speed = 0;
    void fields(auto& f) { f(speed); }
};

/// Digs or places on a vessel. The aim is in the vessel's own frame, so it holds however far that
/// has moved since it was drawn.
struct WorkAboard {
    static constexpr std::string_view topic = "work_aboard";
    talus::Entity vessel = talus::Entity::none;
    Aim aim;
    bool digs = false;
    bool is_repeat = false, is_sneaking = false;  ///< As in Place.
    void fields(auto& f) { f(vessel, aim, digs, is_repeat, is_sneaking); }
};

}  // namespace sandbox
