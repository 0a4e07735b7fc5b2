#include "generate/ground.hpp"

#include <algorithm>

namespace talus {

Range Ground::sections() const {
    const int highest = std::max<int>(std::ranges::max(top), sea == air_id ? INT16_MIN : -1);
    return {(std::ranges::min(rock_top) + 1) >> section_shift, (highest >> section_shift) + 1};
}

void Ground::paint(int section_y, DenseSection& cells) const {
    for (int layer = 0; layer < section_size; ++layer) {
        const auto y = static_cast<std::int16_t>(section_y * section_size + layer);
        const BlockId open = y < 0 ? sea : air_id;
        const BlockId deep = rock;
        // A local row, and no early exits, let the compiler do this a vector at a time.
        PerColumn<BlockId> row;
        for (int i = 0; i < section_area; ++i) {
            const BlockId own_cover = cover[i];
            const BlockId own_soil = soil[i];
            BlockId id = y <= top[i] ? own_cover : open;
            id = y <= soil_top[i] ? own_soil : id;
            row[i] = y <= rock_top[i] ? deep : id;
        }
        std::ranges::copy(row, &cells[cell_index(0, layer, 0)]);
    }
}

Column Ground::to_column() const {
    const Range range = sections();
    Column column(rock);
    column.fill_from(range.begin, air_id);
    DenseSection cells;
    for (int y = range.begin; y < range.end; ++y) {
        paint(y, cells);
        column.put(y, Section::pack(cells));
    }
    column.shrink_to_fit();
    return column;
}

}  // namespace talus
