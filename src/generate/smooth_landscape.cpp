#include "generate/smooth_landscape.hpp"

#include <algorithm>
#include <cmath>

#include <numbers>
#include "core/hash.hpp"
#include "generate/ground.hpp"

namespace talus {
namespace {

/// The cells of a node and a rim, so that every corner has four around it.
constexpr int surveyed_side = section_size + 2;
/// How many cells a trunk may grow down to meet the filler.
constexpr int root_cells = 3;

std::vector<Site> survey_cells(const Survey& survey, NodeKey key) {
    const int stride = 1 << key.lod;
    Points points;
    for (int z = -1; z <= section_size; ++z) {
        for (int x = -1; x <= section_size; ++x)
            points.add(first_sample(key.x, key.lod) + x * stride,
                       first_sample(key.z, key.lod) + z * stride);
    }
    return survey.sites(points, key.lod);
}

/// North-west, north-east, south-west and south-east.
Site site_between(const std::array<Site, 4>& around, int lod) {
    Site middle{};
    for (const Site& site : around) {
        for (float Site::* field :
             {&Site::height, &Site::dryness, &Site::woods, &Site::variety, &Site::ragged})
            middle.*field += site.*field / 4;
    }
    // The diagonals are √2 cells long, where `slope` expects 2.
    middle.slope = std::numbers::sqrt2_v<float> *
                   Survey::slope(around[0], around[3], around[1], around[2], lod);
    return middle;
}

void shade_under(const Tree& tree, NodeKey key, GroundPatch& patch) {
    const float reach = static_cast<float>(tree.radius) + 1.5F;
    const BlockPos foot = tree.foot - BlockPos{key.min_x(), 0, key.min_z()};
    const Box near_foot =
        coarsened(grown({foot, foot + BlockPos{1, 1, 1}}, tree.radius + 2), key.lod);
    for (int z = std::max(near_foot.min.z, 0); z <= std::min(near_foot.max.z, section_size); ++z) {
        for (int x = std::max(near_foot.min.x, 0); x <= std::min(near_foot.max.x, section_size);
             ++x) {
            const float dx = static_cast<float>((x << key.lod) - foot.x) - 0.5F;
            const float dz = static_cast<float>((z << key.lod) - foot.z) - 0.5F;
            float& open_sky = patch.points[z * GroundPatch::side + x].open_sky;
            open_sky = std::min(
                open_sky, blend(0.74F, 1, ramp(0.3F * reach, reach, std::sqrt(dx * dx + dz * dz))));
        }
    }
}

}  // namespace

struct SmoothLandscape::Plan {
    std::unique_ptr<GroundPatch> patch = std::make_unique<GroundPatch>();
    PerColumn<BlockId> plants{};
    std::vector<Tree> trees;
};

SmoothLandscape::SmoothLandscape(std::unique_ptr<Landscape> blocky, std::uint64_t seed, bool bare,
                                 const BlockRegistry& blocks)
    : blocky_(std::move(blocky)),
      surface_(blocks),
      plant_seed_(derive_seed(seed, 60)),
      bare_(bare),
      stone_(blocks.builtin("stone")),
      water_(blocks.builtin("water")) {}

SmoothLandscape::Plan SmoothLandscape::plan(NodeKey key) const {
    const std::vector<Site> sites = survey_cells(blocky_->survey(), key);
    const bool has_canopy = !bare_ && key.lod > Trees::last_shaped_lod;
    const int stride = 1 << key.lod;
    Plan plan;
    plan.patch->filler = stone_;
    for (int index = 0; index < GroundPatch::side * GroundPatch::side; ++index) {
        const int x = index % GroundPatch::side;
        const int z = index / GroundPatch::side;
        const int first = z * surveyed_side + x;
        const std::array around{sites[first], sites[first + 1], sites[first + surveyed_side],
                                sites[first + surveyed_side + 1]};
        const Site site = site_between(around, key.lod);
        const Landform terrain = terrain_of(site, blocky_->survey().zones(), !bare_);
        const float falling = around[3].height - around[0].height;
        const float rising = around[1].height - around[2].height;
        // A site's height is that of its top block, whose upper face is 1 higher.
        GroundPatch::Point& point = plan.patch->points[index];
        point = {.height = site.height + 1,
                 .rise_east = (falling + rising) / static_cast<float>(2 * stride),
                 .rise_south = (falling - rising) / static_cast<float>(2 * stride),
                 .open_sky = 1,
                 .cover = surface_.layers(terrain, site).cover};

        const BlockPos block{key.min_x() + x * stride, 0, key.min_z() + z * stride};
        if (const auto canopy =
                has_canopy ? blocky_->trees().canopy(block.x, block.z, key.lod, terrain, site)
                           : std::nullopt) {
            point.cover = canopy->leaves;
            point.height += static_cast<float>(canopy->height);
            point.open_sky = 0.88F;  // for the shade among its crowns
        }
        if (key.lod == 0 && !bare_ && std::max(x, z) < section_size)
            plan.plants[z * section_size + x] =
                surface_.plant(terrain, site, hash_position(plant_seed_, block.x, block.z));
    }
    if (!bare_ && !has_canopy) plan.trees = blocky_->trees().around(key);
    return plan;
}

std::unique_ptr<GroundPatch> SmoothLandscape::patch(NodeKey key) const {
    Plan planned = plan(key);
    for (const Tree& tree : planned.trees) shade_under(tree, key, *planned.patch);
    return std::move(planned.patch);
}

Land SmoothLandscape::generate(NodeKey key, Range /*buried*/) const {
    const Plan planned = plan(key);
    Ground ground;
    for (int i = 0; i < section_area; ++i) {
        const float lowest =
            std::ranges::min(planned.patch->corners_of(i % section_size, i / section_size));
        ground.top[i] =
            static_cast<std::int16_t>((static_cast<int>(std::floor(lowest)) >> key.lod) - 1);
    }
    ground.soil_top = ground.rock_top = ground.top;
    ground.cover.fill(stone_);
    ground.soil.fill(stone_);
    ground.rock = stone_;
    ground.sea = bare_ ? air_id : water_;

    Range sections = ground.sections();
    sections.end =
        std::max(sections.end, ((std::ranges::max(ground.top) + 1) >> section_shift) + 1);
    for (const Tree& tree : planned.trees)
        sections.end =
            std::max(sections.end, coarsened(tree.bounds(), key.lod + section_shift).max.y);

    Land land{Column(stone_)};
    land.cells.fill_from(sections.begin, air_id);
    DenseSection cells;
    for (int y = sections.begin; y < sections.end; ++y) {
        ground.paint(y, cells);
        for (int i = 0; i < section_area; ++i) {
            const int layer = ground.top[i] + 1 - y * section_size;
            if (layer >= 0 && layer < section_size && cells[layer * section_area + i] == air_id)
                cells[layer * section_area + i] = planned.plants[i];
        }
        for (const Tree& tree : planned.trees)
            blocky_->trees().draw(tree, key, y, cells, root_cells);
        land.cells.put(y, Section::pack(cells));
    }
    land.cells.shrink_to_fit();
    return land;
}

}  // namespace talus
