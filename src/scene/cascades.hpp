// Cascaded shadow maps: where each lies, and when it must be drawn again.
//
// Each cascade covers a sphere around the eye rather than a slice of the view, so turning never
// redraws one. It has room to spare, so walking seldom does. A wide one is drawn
// over several frames into a spare layer, which then takes its place.
#pragma once

#include <array>
#include <vector>

#include "bodies/body_meshes.hpp"
#include "scene/culler.hpp"

namespace talus {

struct ShadowParameters {
    Vec3d eye;
    Vec3d to_light;  ///< Of length 1.
    double distance;
    int map_size;
    const PropIndex* props = nullptr;
    std::span<const PlacedBody> bodies = {};
};

/// They change when the block bodies in a cascade do.
struct BodyDigests {
    std::uint64_t casters = 0;
    std::uint64_t receivers = 0;  ///< Of those that are also drawn with its shadows.
};

class Cascades {
public:
    static constexpr int max_count = max_cascades;

    struct Redraw {
        int index;
        Cascade cascade;
        bool clears = true;
        std::vector<SectionDraw> casters = {};
        std::vector<std::shared_ptr<const ColumnMesh>> meshes = {};  ///< They hold the casters.
        std::vector<const PlacedProp*> props = {};
        std::vector<const PlacedBody*> bodies = {};
    };

    /// Moves the cascades that must be drawn now, and lists what casts into them. Those that are
    /// only a little out of date take turns, one a frame, unless `exact` asks for them all.
    const std::vector<Redraw>& plan(const Quadtree& tree, const ShadowParameters& parameters,
                                    bool exact);
    /// Marks every map as lost, so that the next plan redraws them all.
    void forget() {
        slots_ = {};
        spread_.reset();
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] const Cascade& operator[](int index) const { return slots_[index].cascade; }

private:
    struct Slot {
        Cascade cascade;
        std::uint64_t tree_version = 0;  ///< When its casters were last looked at.
        std::uint64_t casters_digest = 0;
        BodyDigests bodies = {};
        double inner_reach = 0;  ///< Nothing nearer to the eye is drawn with its shadows.
        bool casters_changed = false;
        int age = 0;  ///< In frames.
    };

    /// Over 1 a cascade should be drawn again, and at `must_redraw` it cannot wait.
    static double redraw_priority(Slot& slot, int index, const Quadtree& tree,
                                  const ShadowParameters& parameters, bool exact);
    /// A wide map on its way into the spare layer.
    struct Spread {
        Slot slot;
        Redraw whole;
        std::size_t drawn = 0;  ///< Of its casters.
    };

    [[nodiscard]] Spread begin(int index, double reach, const Quadtree& tree,
                               const ShadowParameters& parameters) const;
    /// Lists the next casters. With the last of them, it puts the map to use and returns true.
    bool advance(Spread& spread, std::size_t most_casters, const ShadowParameters& parameters);
    [[nodiscard]] int free_layer() const;

    std::optional<Spread> spread_;
    std::array<Slot, max_count> slots_;
    int count_ = 0;
    std::vector<Redraw> redraws_;
};

}  // namespace talus
