#include "mesh/parts.hpp"

namespace talus {
namespace {

constexpr int first_liquid_part = 1 << 6;
constexpr int first_torch_part = first_liquid_part + Form::full_depth * Form::full_depth;
constexpr int boxes_per_torch = std::tuple_size_v<TorchBoxes>;
static_assert(first_torch_part + cube_facings * boxes_per_torch <= max_parts);

std::array<Box, max_parts> list_parts() {
    std::array<Box, max_parts> parts{};
    constexpr int half = texels_a_side / 2;
    for_each_cell({{0, 0, 0}, {2, 2, 2}}, [&](BlockPos min) {
        for_each_cell({min + BlockPos{1, 1, 1}, {3, 3, 3}}, [&](BlockPos max) {
            parts[octant_part({min, max})] = {min * half, max * half};
        });
    });
    constexpr int eighth = texels_a_side / Form::full_depth;
    for (int from = 0; from < Form::full_depth; ++from) {
        for (int to = from + 1; to <= Form::full_depth; ++to)
            parts[liquid_part(from, to)] = {{0, from * eighth, 0},
                                            {texels_a_side, to * eighth, texels_a_side}};
    }
    for (const Facing facing : {up, north, east, south, west})
        std::ranges::copy(torch_boxes(facing), &parts[torch_part(facing, 0)]);
    return parts;
}

}  // namespace

std::span<const Box> part_boxes() {
    static const auto parts = list_parts();
    return parts;
}

int octant_part(const Box& halves) {
    int part = 0;
    for (int axis = 0; axis < 3; ++axis)
        part = part << 2 | halves.min[axis] << 1 | (halves.max[axis] - 1);
    return part;
}

int liquid_part(int from, int to) {
    return first_liquid_part + from * Form::full_depth + to - 1;
}

int torch_part(int facing, int box) {
    return first_torch_part + facing * boxes_per_torch + box;
}

}  // namespace talus
