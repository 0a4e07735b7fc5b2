#pragma once

#include <memory>

#include "formats/elevation/heightmap.hpp"
#include "generate/relief.hpp"

namespace talus {

/// A heightmap, smoothly enlarged. Beyond a bare map its edge continues; any other sinks into
/// rolling lowland, or into the sea if it has one.
class MapRelief final : public Relief {
public:
    struct Scale {
        double horizontal, vertical;
        double stretch = 1;  ///< How much further apart rows are than columns.

        [[nodiscard]] double per_row() const { return horizontal * stretch; }
    };

    /// Fills in the scales that are not given, and checks that the land fits in the world.
    static Result<Scale> choose_scale(const HeightSamples& samples,
                                      std::optional<double> given_horizontal,
                                      std::optional<double> given_vertical);

    static Status check_scale(const HeightSamples& samples, Scale scale);

    MapRelief(std::shared_ptr<const HeightSamples> samples, Scale scale, bool bare,
              std::uint64_t seed, bool arid = false);

    [[nodiscard]] Field heights(const Points& points, int lod, const Field& dryness) const override;
    [[nodiscard]] Zones zones() const override;
    [[nodiscard]] std::optional<Viewpoint> overview() const override;

private:
    /// In blocks, from a position in samples.
    [[nodiscard]] double height_at(double column, double row) const;
    [[nodiscard]] Zones height_zones() const;
    void blend_into_surroundings(const Points& points, int lod, Field& heights) const;

    std::shared_ptr<const HeightSamples> samples_;
    Scale scale_;
    bool bare_, arid_;
    bool zero_is_sea_ = false;  ///< The map shows the surface of the sea, and not its bed.
    bool has_sea_ = false;
    Fractal surroundings_;
};

}  // namespace talus
