#include "light/section_light.hpp"

namespace talus {

SectionLight::SectionLight(const Surroundings& around, int section_y,
                           std::unique_ptr<LightGrid>& scratch) {
    const Box cells = LightGrid::cells_for(section_y, {0, section_size});
    Lighter& lighter = Lighter::for_this_thread();
    lighter.light(around, {cells.min.y, cells.max.y});
    if (!scratch) scratch = std::make_unique<LightGrid>();
    scratch->assign(lighter, section_y, {0, section_size});
    if (scratch->content() == LightGrid::daylight) return;

    DenseSection dense;
    for_each_cell(section_box, [&](BlockPos cell) {
        unsigned packed = 0;
        for (int channel = 0; channel < light_channels; ++channel)
            packed |= *scratch->at(channel, cell) << (4 * channel);
        dense[cell_index(cell.x, cell.y, cell.z)] = static_cast<BlockId>(packed);
    });
    packed_ = Section::pack(dense);
}

Light SectionLight::at(BlockPos cell) const {
    const BlockId packed = packed_.get(cell);
    const auto channel = [&](int index) {
        return static_cast<std::uint8_t>(packed >> (4 * index) & full_light);
    };
    return {static_cast<std::uint8_t>(full_light - channel(0)), channel(1), channel(2), channel(3)};
}

}  // namespace talus
