// What covers the ground around the eye, as two height fields: the roofs that rain stops at, and
// the overhangs that hide the sky from large open places.
//
// Voxel sky light falls straight down, so it leaves all under a floating island black. The picture
// gets side light there: the share of the sky that a horizon scan finds between the floor and the
// roof. That scan is too coarse to see thin walls. But an eye that is sealed in can see only sealed
// places, so the light is turned off while no ray from the eye gets out.
#pragma once

#include "frame/frame.hpp"
#include "scene/scene_source.hpp"

namespace talus {

/// Scans a part of its grid in each frame, and nothing while the land and the eye are still.
class CoverMap {
public:
    enum class Kind : std::uint8_t {
        roofs,      ///< A texel's first value is the height of the highest block's top.
        overhangs,  ///< A texel is floor, ceiling, light and 1 under an overhang, and otherwise 0.
    };
    explicit CoverMap(Kind kind);

    /// `exact` brings all of it up to date.
    void update(const SceneSource& source, Vec3d eye, bool exact);
    [[nodiscard]] std::shared_ptr<const CoverGrid> grid() const { return grid_; }
    /// For roofs: the grid with those of block bodies, where they are in this frame.
    [[nodiscard]] std::shared_ptr<const CoverGrid> with_bodies(const SceneSource& source);
    [[nodiscard]] bool has_light() const { return lit_texels_ > 0; }
    /// The height that a fifth of the land around lies under.
    [[nodiscard]] float valley_floor() const { return valley_floor_; }

private:
    /// One vertical line, in blocks. The gap is the tallest stretch of air that has a roof.
    struct Profile {
        int x = INT_MIN, z = 0;  ///< In `spacing`s.
        float top = -1e9F, floor = 0, ceiling = 0;
    };

    [[nodiscard]] Profile scan(const SceneSource& source, int x, int z) const;
    [[nodiscard]] float light_under(const Profile& roofed) const;
    void refresh(const SceneSource& source, int index);
    void find_valley_floor();

    Kind kind_;
    std::shared_ptr<CoverGrid> grid_ = std::make_shared<CoverGrid>();
    std::vector<Profile> profiles_;
    int first_x_ = 0, first_z_ = 0;
    std::uint64_t tree_version_ = 0, covered_version_ = UINT64_MAX;
    int cursor_ = 0, left_to_scan_ = 0, lit_texels_ = 0;
    float valley_floor_ = 0;
};

/// Whether some ray from the eye meets nothing opaque for a long way.
[[nodiscard]] bool sees_sky(const SceneSource& source, Vec3d eye);

}  // namespace talus
