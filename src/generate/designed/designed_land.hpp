#pragma once

#include "generate/designed/node_plan.hpp"
#include "generate/land_maker.hpp"

namespace talus {

/// The land that a recipe describes.
class DesignedLand final : public LandMaker {
public:
    explicit DesignedLand(std::unique_ptr<LandDesign> design);

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override;
    [[nodiscard]] int ground_at(int x, int z) const override;
    [[nodiscard]] std::string_view biome(int x, int z) const override;
    [[nodiscard]] Viewpoint viewpoint() const override;

    [[nodiscard]] const LandDesign& design() const { return *design_; }
    [[nodiscard]] const LandPrograms& programs() const { return programs_; }

private:
    std::unique_ptr<LandDesign> design_;
    LandPrograms programs_;
    FieldProgram ground_, biomes_;
};

}  // namespace talus
