#include "mesh/cell_grid.hpp"

#include <algorithm>

#include "mesh/quad.hpp"
#include "mesh/unpack.hpp"

namespace talus {
namespace {

/// How many layers, from the bottom, certainly hide faces of `id`.
int layers_hiding(const Section& section, BlockId id, const BlockKinds& kinds) {
    const auto hides = [&](BlockId other) {
        return other == id || kinds[other] == BlockKind::opaque;
    };
    if (section.is_uniform()) return hides(section.floor()) ? section_size : 0;
    return hides(section.floor()) ? section.varied_layers().begin : 0;
}

bool top_layer_hides(const Section& section, BlockId id, const BlockKinds& kinds) {
    const BlockId top = section.ceiling();
    return section.varied_layers().end < section_size &&
           (top == id || kinds[top] == BlockKind::opaque);
}

}  // namespace

Range layers_with_faces(const Neighbourhood& around, const BlockKinds& kinds) {
    const Section& centre = around.centre();
    const Range varied = centre.varied_layers();
    const int end = kinds[centre.ceiling()] == BlockKind::empty && varied.end < section_size
                        ? varied.end
                        : section_size;
    const BlockId floor = centre.floor();
    if (kinds[floor] == BlockKind::empty) return {varied.begin, end};
    if (kinds[floor] == BlockKind::plant || kinds[floor] == BlockKind::shaped ||
        !top_layer_hides(around.at({0, -1, 0}), floor, kinds)) {
        return {0, end};
    }
    int begin = varied.begin - 1;
    if (centre.is_uniform()) {
        begin = layers_hiding(around.at({0, 1, 0}), floor, kinds) > 0 ? section_size : section_mask;
    }
    for (const Facing side : skirt_facings) {
        begin = std::min(begin, layers_hiding(around.at(normal_of(side)), floor, kinds));
    }
    return {std::max(begin, 0), end};
}

void CellGrid::list_see_through_ids(const Section& section) {
    section.for_each_id([&](BlockId id) {
        const BlockKind kind = (*kinds_)[id];
        if (kind == BlockKind::opaque) return;
        may_have_shapes_ |= kind == BlockKind::shaped;
        if (see_through_.size() <= max_listed_ids &&
            std::ranges::find(see_through_, id) == see_through_.end()) {
            see_through_.push_back(id);
        }
    });
}

void CellGrid::gather(const Neighbourhood& around, const BlockKinds& kinds) {
    kinds_ = &kinds;
    floor_ = around.centre().floor();
    layers_ = layers_with_faces(around, kinds);
    see_through_.clear();
    may_have_shapes_ = false;
    if (layers_.empty()) return;

    const Box wanted = grown({{0, layers_.begin, 0}, {section_size, layers_.end, section_size}}, 1);
    for_each_cell(coarsened(wanted, section_shift),
                  [&](BlockPos neighbour) { list_see_through_ids(around.at(neighbour)); });
    unpack_layers(around, {wanted.min.y, wanted.max.y}, &cells_[offset(0, 0)]);
}

}  // namespace talus
