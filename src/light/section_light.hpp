#pragma once

#include <memory>
#include <talus/block.hpp>

#include "light/light_grid.hpp"

namespace talus {

/// The light of each cell of one section, in the same sparse form as blocks. It has four bits a
/// channel, as LitBrick does, so that daylight is a uniform section.
class SectionLight {
public:
    SectionLight() = default;
    /// Floods a section of the middle column. `scratch` is made when it is first needed.
    SectionLight(const Surroundings& around, int section_y, std::unique_ptr<LightGrid>& scratch);

    /// `cell` is within the section.
    [[nodiscard]] Light at(BlockPos cell) const;

private:
    Section packed_;
};

}  // namespace talus
