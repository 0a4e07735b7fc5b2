#include "sandbox/schematic_preview.hpp"

#include <cmath>
#include <unordered_map>

namespace sandbox {
namespace {

talus::Colour colour_from_above(talus::World& world, std::string_view state) {
    const auto top = world.block(state).and_then(
        [&](talus::Block block) { return world.texture(block, {0, 1, 0}); });
    talus::Vec3d sum{128, 128, 128};
    double weight = 1;
    for (const talus::Colour texel : top.value_or(talus::Image()).pixels) {
        sum = sum + talus::to_vec3d({texel.r, texel.g, texel.b}) * texel.a;
        weight += texel.a;
    }
    const auto mean = [&](double total) { return static_cast<std::uint8_t>(total / weight); };
    return {mean(sum.x), mean(sum.y), mean(sum.z)};
}

/// A cube for every `step` blocks, unless six others hide it.
std::vector<talus::PropBox> outer_cubes(const talus::Schematic& schematic, talus::World& world,
                                        int step) {
    const talus::Box box = schematic.bounds();
    const auto is_open = [&](talus::BlockPos cell) {
        const std::string_view state = schematic.at(cell);
        return state.empty() || state == "air";
    };
    std::unordered_map<std::string_view, talus::Colour> colours;
    std::vector<talus::PropBox> cubes;
    const auto add = [&](talus::BlockPos cell) {
        bool is_seen = false;
        talus::BlockPos end;
        for (int axis = 0; axis < 3; ++axis) {
            talus::BlockPos way;
            way[axis] = step;
            is_seen = is_seen || is_open(cell + way) || is_open(cell - way);
            end[axis] = std::min(cell[axis] + step, box.max[axis]);
        }
        if (!is_seen) return;
        const auto [colour, is_new] = colours.try_emplace(schematic.at(cell));
        if (is_new) colour->second = colour_from_above(world, colour->first);
        cubes.push_back({{to_vec3d(cell), to_vec3d(end)}, colour->second});
    };
    for (int y = box.min.y; y < box.max.y; y += step) {
        for (int z = box.min.z; z < box.max.z; z += step) {
            for (int x = box.min.x; x < box.max.x; x += step) {
                if (!is_open({x, y, z})) add({x, y, z});
            }
        }
    }
    return cubes;
}

}  // namespace

talus::Result<talus::PropModel> preview_of(const talus::Schematic& schematic, talus::World& world) {
    constexpr double most_samples = 1e6;
    constexpr std::size_t most_cubes = 20'000;
    if (schematic.blocks() == 0)
        return tl::unexpected(talus::Error{"that schematic has no blocks"});
    const talus::Vec3d size = to_vec3d(schematic.size());
    int step = static_cast<int>(std::ceil(std::cbrt(size.x * size.y * size.z / most_samples)));
    std::vector<talus::PropBox> cubes = outer_cubes(schematic, world, step);
    while (cubes.size() > most_cubes) cubes = outer_cubes(schematic, world, step *= 2);
    // Two specks hold the bounds open.
    const talus::Vec3d speck{0.01, 0.01, 0.01};
    cubes.push_back({{{}, speck}, {}});
    cubes.push_back({{size - speck, size}, {}});
    return talus::PropModel::from_boxes(cubes);
}

}  // namespace sandbox
