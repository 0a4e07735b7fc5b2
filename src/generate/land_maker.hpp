#pragma once

#include <climits>
#include <memory>
#include <optional>

#include <string_view>
#include "blocks/column.hpp"
#include "generate/ground_patch.hpp"

namespace talus {

/// One node's generated cells.
struct Land {
    Column cells;
    /// Sections under this one are buried. Unless they were asked for they are plain rock, which
    /// stands in for caves and ores that nobody could see.
    int first_exposed = INT_MIN;
    /// If a game's generator failed, the cells are only the preset's.
    Status made = {};
    /// Finer LODs may hold blocks up to this height that are too small to be in these cells.
    int unseen_top = INT_MIN;
    /// The node is drawn this many blocks higher than its cells lie. See level_ground.hpp.
    int lift = 0;
    /// What some of its blocks carry, at LOD 0.
    std::vector<std::pair<BlockPos, std::string>> data = {};
    SharedColumn lamps = {};  ///< Those too small for its cells, as in the edit layer. May be null.
};

struct Viewpoint {
    Vec3d eye, target;
};

/// A pure function from a node to its land. It never reads a neighbour, so any thread may ask for
/// any node in any order.
class LandMaker {
public:
    LandMaker() = default;
    LandMaker(const LandMaker&) = delete;
    LandMaker& operator=(const LandMaker&) = delete;
    virtual ~LandMaker() = default;

    /// `buried` names sections to make in full even if they are buried.
    [[nodiscard]] virtual Land generate(NodeKey key, Range buried) const = 0;

    /// False if `Land::data` is always empty.
    [[nodiscard]] virtual bool gives_data() const { return false; }

    /// The y of the top block of the ground itself.
    [[nodiscard]] virtual int ground_at(int x, int z) const = 0;

    /// Null unless the ground is drawn as triangles.
    [[nodiscard]] virtual std::unique_ptr<GroundPatch> patch(NodeKey /*key*/) const {
        return nullptr;
    }

    /// The box outside which there is only air, or nothing if the land is endless.
    [[nodiscard]] virtual std::optional<Box> extent() const { return std::nullopt; }

    /// What kind of country this is, in a word or two. Empty if it is all one kind.
    [[nodiscard]] virtual std::string_view biome(int /*x*/, int /*z*/) const { return {}; }
    /// Somewhere in the open with a fine view.
    [[nodiscard]] virtual Viewpoint viewpoint() const = 0;
};

}  // namespace talus
