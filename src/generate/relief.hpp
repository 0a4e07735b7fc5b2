#pragma once

#include <optional>

#include "generate/field.hpp"
#include "generate/land_maker.hpp"

namespace talus {

/// The heights at which a land's plants give out.
struct Zones {
    float tree_line, snow_line;
    bool has_deserts;
    float aridity = 0;  ///< Added to every place's dryness.
};

/// The shape of the ground, before anything is laid on it.
class Relief {
public:
    Relief() = default;
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;
    virtual ~Relief() = default;

    /// Rounded down, each is the y of the top block. The sea fills what is under y = 0. `dryness`
    /// is the climate at the same points.
    [[nodiscard]] virtual Field heights(const Points& points, int lod,
                                        const Field& dryness) const = 0;
    [[nodiscard]] virtual Zones zones() const = 0;
    /// Empty if a fine view has to be searched for.
    [[nodiscard]] virtual std::optional<Viewpoint> overview() const { return std::nullopt; }
};

}  // namespace talus
