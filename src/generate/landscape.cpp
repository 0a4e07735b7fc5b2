#include "generate/landscape.hpp"

#include "core/hash.hpp"
#include "generate/level_ground.hpp"
#include "generate/view_search.hpp"

namespace talus {
namespace {

/// Blocks of ground that caves leave over themselves, away from their mouths.
constexpr int crust = 9;
/// How far into a cave one can see from outside.
constexpr int depth_seen_through_mouth = 20;

}  // namespace

/// All that is two-dimensional about a node.
struct Landscape::Plan {
    Ground ground;
    PerColumn<BlockId> plants{};
    PerColumn<std::int16_t> cave_roof{};
    std::vector<Tree> trees;
    int lowest_seen = INT_MAX;  ///< In cells.
    bool has_mesa = false;
    int lift = 0;
};

Landscape::Landscape(std::unique_ptr<Relief> relief, std::uint64_t seed, bool bare,
                     const BlockRegistry& blocks)
    : survey_(std::move(relief), seed),
      surface_(blocks),
      trees_(survey_, seed, blocks),
      underground_(seed, blocks),
      seed_(seed),
      bare_(bare),
      stone_(blocks.builtin("stone")),
      water_(blocks.builtin("water")) {}

void Landscape::plan_column(BlockPos block, int lod, const Site& site, int index,
                            Plan& plan) const {
    const Landform terrain = terrain_of(site, survey_.zones(), !bare_);
    Surface::Layers layers = surface_.layers(terrain, site);
    int top_block = site.top();
    if (!bare_ && lod > Trees::last_shaped_lod) {
        if (const auto canopy = trees_.canopy(block.x, block.z, lod, terrain, site)) {
            layers.cover = canopy->leaves;
            top_block += canopy->height;
        }
    }
    int top = top_cell(top_block, lod);
    int depth = layers.depth;
    if (lod > 0) {
        // Rounding must neither drain the shallows nor bare the soil that the eye would not see.
        if (terrain == Landform::sea_bed) top = std::min(top, -2);
        layers.soil = layers.cover;
        depth = 3 + static_cast<int>(std::min(site.slope, 8.0F));
    } else if (!bare_) {
        plan.plants[index] =
            surface_.plant(terrain, site, hash_position(derive_seed(seed_, 60), block.x, block.z));
    }
    Ground& ground = plan.ground;
    ground.top[index] = static_cast<std::int16_t>(top);
    ground.soil_top[index] = static_cast<std::int16_t>(top - 1);
    ground.rock_top[index] = static_cast<std::int16_t>(top - depth);
    ground.cover[index] = layers.cover;
    ground.soil[index] = layers.soil;
    plan.has_mesa = plan.has_mesa || terrain == Landform::mesa;
}

Landscape::Plan Landscape::plan(NodeKey key) const {
    constexpr int side = section_size + 2;
    const int stride = 1 << key.lod;
    Points points;
    for (int z = -1; z <= section_size; ++z) {
        for (int x = -1; x <= section_size; ++x) {
            points.add(first_sample(key.x, key.lod) + x * stride,
                       first_sample(key.z, key.lod) + z * stride);
        }
    }
    const std::vector<Site> sites = survey_.sites(points, key.lod);

    Plan plan;
    LevelGround level(key.lod);
    plan.ground.rock = stone_;
    plan.ground.sea = bare_ ? air_id : water_;
    for (int index = 0; index < section_area; ++index) {
        const int i = (index / section_size + 1) * side + index % section_size + 1;
        Site site = sites[i];
        site.slope =
            Survey::slope(sites[i - 1], sites[i + 1], sites[i - side], sites[i + side], key.lod);
        plan_column({points.x[i], 0, points.z[i]}, key.lod, site, index, plan);
        if (site.slope == 0) level.add(site.top());
        if (!bare_ && plan.ground.top[index] < -1) level.add_sea();
        if (key.lod > 0 || bare_) continue;

        // Under the lowest neighbour too, so that no cave opens into water or out of a cliff
        // unseen.
        const int lowest = std::min({site.top(), sites[i - 1].top(), sites[i + 1].top(),
                                     sites[i - side].top(), sites[i + side].top()});
        const float opening = lowest < 3 ? 0 : ramp(0, 0.08F, site.openness);
        plan.cave_roof[index] = static_cast<std::int16_t>(
            blend(static_cast<float>(lowest - crust), static_cast<float>(site.top()), opening));
        plan.lowest_seen =
            std::min(plan.lowest_seen, lowest - (opening > 0 ? depth_seen_through_mouth : 0));
    }
    plan.lift = level.lift();
    if (!bare_ && key.lod <= Trees::last_shaped_lod) plan.trees = trees_.around(key);
    return plan;
}

void Landscape::paint(NodeKey key, const Plan& plan, int section_y, DenseSection& cells) const {
    plan.ground.paint(section_y, cells);
    if (plan.has_mesa) surface_.band_mesas(section_y, key.lod, cells);
    if (key.lod == 0 && !bare_) {
        const BlockPos corner{key.min_x(), section_y * section_size, key.min_z()};
        underground_.scatter_ores(corner, cells);
        underground_.carve(corner, plan.cave_roof, cells);
        for (int i = 0; i < section_area; ++i) {
            const int layer = plan.ground.top[i] + 1 - corner.y;
            // Not where a cave may have taken the ground from under it.
            if (layer >= 0 && layer < section_size && plan.plants[i] != air_id &&
                plan.cave_roof[i] < plan.ground.top[i]) {
                cells[layer * section_area + i] = plan.plants[i];
            }
        }
    }
    for (const Tree& tree : plan.trees) trees_.draw(tree, key, section_y, cells);
}

Land Landscape::generate(NodeKey key, Range buried) const {
    const Plan planned = plan(key);
    Range exposed = planned.ground.sections();
    exposed.begin = std::min(exposed.begin, planned.lowest_seen >> section_shift);
    exposed.end =
        std::max(exposed.end, ((std::ranges::max(planned.ground.top) + 1) >> section_shift) + 1);
    for (const Tree& tree : planned.trees) {
        exposed.end =
            std::max(exposed.end, coarsened(tree.bounds(), key.lod + section_shift).max.y);
    }

    Land land{.cells = Column(stone_), .lift = planned.lift};
    land.cells.fill_from(exposed.begin, air_id);
    DenseSection cells;
    const auto make = [&](Range sections) {
        for (int y = sections.begin; y < sections.end; ++y) {
            paint(key, planned, y, cells);
            land.cells.put(y, Section::pack(cells));
        }
    };
    make(exposed);
    if (key.lod == 0 && !bare_) {
        land.first_exposed = exposed.begin;
        make(intersection(buried, {INT_MIN, exposed.begin}));
    }
    land.cells.shrink_to_fit();
    return land;
}

int Landscape::ground_at(int x, int z) const {
    Points points;
    points.add(x, z);
    return survey_.sites(points, 0)[0].top();
}

std::string_view Landscape::biome(int x, int z) const {
    Points points;
    for (const auto& [dx, dz] : {std::pair{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}})
        points.add(x + dx, z + dz);
    std::vector<Site> sites = survey_.sites(points, 0);
    sites[0].slope = Survey::slope(sites[1], sites[2], sites[3], sites[4], 0);
    constexpr auto names = std::to_array({"sea bed", "beach", "desert", "mesa", "savanna", "meadow",
                                          "forest", "alp", "rock", "snow"});
    return names[static_cast<std::size_t>(terrain_of(sites[0], survey_.zones(), !bare_))];
}

Viewpoint Landscape::viewpoint() const {
    if (const auto overview = survey_.relief().overview()) return *overview;
    return find_fine_view(survey_, trees_, derive_seed(seed_, 61));
}

}  // namespace talus
