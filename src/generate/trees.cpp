#include "generate/trees.hpp"

#include "core/hash.hpp"

namespace talus {
namespace {

constexpr int max_radius = 5;
/// The trunk's own point, then the four that give the slope there.
constexpr int points_per_tree = 5;

/// The square of the crown's radius, this many blocks above the foot. Negative where it has none.
float crown_radius_squared(const Tree& tree, int up) {
    const auto radius = static_cast<float>(tree.radius) + 0.45F;
    const int from_top = tree.height - 1 - up;
    if (from_top < 0 || tree.species == Species::cactus) return -1;
    if (tree.species == Species::acacia) {
        return from_top > 1 ? -1 : radius * radius * (from_top == 0 ? 0.45F : 1.0F);
    }
    if (tree.species == Species::pine) {
        if (up < 2) return -1;
        // Tiers of three layers, each wider than the one above.
        const float tier =
            static_cast<float>(from_top + 2 * (from_top % 3) - 1) / static_cast<float>(tree.height);
        const float reach = 0.5F + std::min(tier, 0.9F) * radius;
        return reach * reach;
    }
    const float half =
        static_cast<float>(tree.height) * (tree.species == Species::birch ? 0.36F : 0.33F);
    const float off_middle = (static_cast<float>(from_top) + 0.6F - half) / half;
    return radius * radius * (1 - off_middle * off_middle * (off_middle > 0 ? off_middle : 1));
}

}  // namespace

Trees::Trees(const Survey& survey, std::uint64_t seed, const BlockRegistry& blocks)
    : survey_(survey),
      seed_(derive_seed(seed, 40)),
      woods_{{{blocks.builtin("log"), blocks.builtin("leaves")},
              {blocks.builtin("birch_log"), blocks.builtin("birch_leaves")},
              {blocks.builtin("log"), blocks.builtin("maple_leaves")},
              {blocks.builtin("pine_log"), blocks.builtin("pine_leaves")},
              {blocks.builtin("log"), blocks.builtin("acacia_leaves")},
              {blocks.builtin("cactus"), air_id}}},
      kinds_(blocks.kinds()) {}

std::uint32_t Trees::plot_hash(int x, int z) const {
    return hash_position(seed_, x >> plot_shift, z >> plot_shift);
}

std::optional<Tree> Trees::grow(BlockPos foot, std::uint32_t hash, Landform terrain,
                                const Site& site) const {
    const bool fertile = terrain == Landform::meadow || terrain == Landform::forest ||
                         terrain == Landform::savanna || terrain == Landform::desert;
    if (!fertile || unit_float(hash) >= site.woods || site.height < 1) return std::nullopt;
    foot.y = site.top() + 1;
    const std::uint32_t traits = mix(hash);
    const int size = static_cast<int>(traits & 3);
    if (terrain == Landform::desert) return Tree{foot, Species::cactus, 2 + size, 0};
    if (terrain == Landform::savanna)
        return Tree{foot, Species::acacia, 6 + size, 3 + (size + 1) / 2};

    const float mixing = unit_float(traits) - 0.5F;
    if (site.height / survey_.zones().tree_line - 1.1F * site.dryness + 0.3F * mixing > 0.4F) {
        return Tree{foot, Species::pine, 12 + 2 * size, 3 + size / 2};
    }
    const float kind = site.variety + 0.35F * mixing;
    if (kind < -0.22F) return Tree{foot, Species::birch, 9 + size, 2 + (size + 1) / 2};
    return Tree{foot, kind > 0.45F ? Species::maple : Species::oak, 8 + size + size / 3,
                3 + (size + 1) / 2};
}

void Trees::grow_batch(const Points& trunks, std::vector<Tree>& trees) const {
    const std::vector<Site> sites = survey_.sites(trunks, 0);
    for (int i = 0; i < trunks.count; i += points_per_tree) {
        Site site = sites[i];
        if (site.openness > 0) continue;  // it might stand over a cave's mouth
        site.slope = Survey::slope(sites[i + 1], sites[i + 2], sites[i + 3], sites[i + 4], 0);
        const auto tree = grow({trunks.x[i], 0, trunks.z[i]}, plot_hash(trunks.x[i], trunks.z[i]),
                               terrain_of(site, survey_.zones(), true), site);
        if (tree) trees.push_back(*tree);
    }
}

std::vector<Tree> Trees::around(NodeKey key) const {
    std::vector<Tree> trees;
    const Box reach = grown(key.box({0, 1}), max_radius);
    const Box plots = coarsened(reach, plot_shift);
    Points trunks;
    for_each_cell(
        {{plots.min.x, 0, plots.min.z}, {plots.max.x, 1, plots.max.z}}, [&](BlockPos plot) {
            const BlockPos corner = plot * (1 << plot_shift);
            const std::uint32_t hash = plot_hash(corner.x, corner.z);
            const int x = corner.x + static_cast<int>((hash & 0xf) * 7 >> 4);
            const int z = corner.z + static_cast<int>((hash >> 4 & 0xf) * 7 >> 4);
            if (!reach.contains({x, 0, z})) return;
            if (trunks.count + points_per_tree > max_points) {
                grow_batch(trunks, trees);
                trunks.count = 0;
            }
            for (const auto& [dx, dz] : {std::pair{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}})
                trunks.add(x + dx, z + dz);
        });
    grow_batch(trunks, trees);
    return trees;
}

void Trees::draw(const Tree& tree, NodeKey key, int section_y, DenseSection& cells,
                 int roots) const {
    const int lod = key.lod;
    const BlockPos origin = BlockPos{key.x, section_y, key.z} * section_size;
    const Wood wood = woods_[static_cast<std::size_t>(tree.species)];
    if (lod > 0 && tree.species == Species::cactus) return;
    // The trunk also goes one cell into the ground, which a coarse LOD may have rounded down.
    Box reach = coarsened(tree.bounds(), lod);
    reach.min.y -= roots + (lod > 0 ? 1 : 0);
    const BlockPos trunk = tree.foot >> lod;
    const int trunk_top =
        (tree.foot.y + tree.height - (tree.species == Species::cactus ? 1 : 3)) >> lod;
    const float middle = 0.5F * static_cast<float>((1 << lod) - 1);

    for_each_cell(intersection(reach, moved(section_box, origin)), [&](BlockPos cell) {
        const BlockPos local = cell - origin;
        BlockId& id = cells[cell_index(local.x, local.y, local.z)];
        if (kinds_[id] == BlockKind::opaque || kinds_[id] == BlockKind::translucent) return;
        if (cell.x == trunk.x && cell.z == trunk.z && cell.y <= trunk_top) {
            const bool is_bark = lod == 0 || (lod == 1 && cell.y <= trunk.y);
            id = is_bark ? wood.trunk : wood.leaves;
            return;
        }
        if (kinds_[id] == BlockKind::cutout) return;
        const BlockPos offset = cell * (1 << lod) - tree.foot;
        const float dx = static_cast<float>(offset.x) + middle;
        const float dz = static_cast<float>(offset.z) + middle;
        if (dx * dx + dz * dz <= crown_radius_squared(tree, offset.y + (1 << lod >> 1)))
            id = wood.leaves;
    });
}

std::optional<Trees::Canopy> Trees::canopy(int x, int z, int lod, Landform terrain,
                                           const Site& site) const {
    // A cell of many plots goes by their average, or the distance would be all speckle.
    constexpr std::uint32_t average_plot = 0x6000'0000;
    const auto tree =
        grow({x, 0, z}, lod == plot_shift ? plot_hash(x, z) : average_plot, terrain, site);
    if (!tree || tree->species == Species::cactus) return std::nullopt;
    return Canopy{woods_[static_cast<std::size_t>(tree->species)].leaves, tree->height * 3 / 4};
}

}  // namespace talus
