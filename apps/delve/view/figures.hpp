#pragma once

#include <map>
#include <talus/prop.hpp>

#include "rules/state.hpp"

namespace delve {

/// Keeps a jointed prop in the world for each creature. A pose
/// follows from the creature alone, so none of them is saved.
class Figures {
public:
    explicit Figures(talus::World& world);

    /// `blend` is from the tick before, at 0, to the last, at 1.
    void pose(const std::vector<Creature>& creatures, double blend = 1);

    struct Limb {
        enum Motion : std::uint8_t { fixed, leg, arm, scuttle, orbit };
        talus::PropModel model;
        talus::Vec3d joint;
        Motion motion = fixed;
        double phase = 1;  ///< 1 or -1, for limbs that take turns.
    };

private:
    struct Figure {
        talus::Prop root;
        std::vector<talus::Prop> limbs;
    };

    Figure& figure_of(const Creature& creature);

    talus::Props props_;
    std::array<std::vector<Limb>, kind_count> limbs_;
    std::map<int, Figure> figures_;
};

/// From boxes that are measured in sixteenths of a block.
[[nodiscard]] talus::PropModel model_of(std::vector<talus::PropBox> boxes);
[[nodiscard]] std::vector<Figures::Limb> limbs_of(Kind kind);

}  // namespace delve
