#include "generate/surface.hpp"

#include "core/hash.hpp"

namespace talus {

Landform terrain_of(const Site& site, const Zones& zones, bool has_water) {
    if (has_water && site.height < -1) return Landform::sea_bed;
    const float belt = zones.snow_line - zones.tree_line;
    const float altitude =
        (site.height - zones.tree_line) / belt + 0.5F * site.ragged + 0.6F * site.variety;
    const float slope = site.slope + 0.25F * site.ragged;
    // Snow clings to steeper ground the higher it lies, and grass lets go sooner.
    if (altitude > 1 && slope < 1.0F + 0.55F * std::min(altitude - 1, 1.8F)) return Landform::snow;
    const bool desert = site.dryness > desert_dryness;
    if (slope > (desert ? 0.7F : blend(1.25F, 0.5F, unit_clamp(altitude * 1.1F)))) {
        return site.dryness > desert_dryness - 0.04F ? Landform::mesa : Landform::rock;
    }
    if (has_water && site.height < 0.6F + site.ragged + 2 * site.variety + 4 * site.slope)
        return Landform::beach;
    if (desert) return Landform::desert;
    if (site.dryness > savanna_dryness) return Landform::savanna;
    if (altitude > 0.3F) return Landform::alp;
    return site.woods + 0.7F * site.ragged - 0.3F * site.variety > 0.33F ? Landform::forest
                                                                         : Landform::meadow;
}

Surface::Surface(const BlockRegistry& blocks)
    : stone_(blocks.builtin("stone")),
      slate_(blocks.builtin("slate")),
      gravel_(blocks.builtin("gravel")),
      dirt_(blocks.builtin("dirt")),
      sand_(blocks.builtin("sand")),
      sandstone_(blocks.builtin("sandstone")),
      red_rock_(blocks.builtin("red_rock")),
      snow_(blocks.builtin("snow")),
      grass_(blocks.builtin("grass")),
      forest_grass_(blocks.builtin("forest_grass")),
      dry_grass_(blocks.builtin("dry_grass")),
      tall_grass_(blocks.builtin("tall_grass")),
      dry_tuft_(blocks.builtin("dry_tuft")),
      fern_(blocks.builtin("fern")),
      flowers_{blocks.builtin("poppy"), blocks.builtin("buttercup"), blocks.builtin("cornflower")} {
}

Surface::Layers Surface::layers(Landform terrain, const Site& site) const {
    switch (terrain) {
        case Landform::sea_bed: {
            const float depth = 3 * site.ragged - site.height;
            const BlockId bed = depth < 4 ? sand_ : (depth < 11 ? gravel_ : slate_);
            return {bed, bed, 3};
        }
        case Landform::beach: return {sand_, sand_, 4};
        case Landform::desert: return {sand_, sandstone_, 5};
        case Landform::mesa: return {red_rock_, red_rock_, 12};
        case Landform::savanna: return {dry_grass_, dirt_, 4};
        case Landform::meadow: return {grass_, dirt_, 4};
        case Landform::forest: return {forest_grass_, dirt_, 4};
        case Landform::alp: return {site.ragged + site.variety > 0 ? dry_grass_ : grass_, dirt_, 2};
        case Landform::snow: return {snow_, snow_, 3};
        case Landform::rock: break;
    }
    const BlockId rock =
        0.3F * site.slope + site.variety + 0.6F * site.ragged > 0.95F ? slate_ : stone_;
    return {rock, rock, 6};
}

BlockId Surface::plant(Landform terrain, const Site& site, std::uint32_t hash) const {
    const float roll = unit_float(hash);
    const float lushness = ramp(-0.4F, 0.5F, site.ragged);
    switch (terrain) {
        case Landform::meadow:
        case Landform::alp:
            if (roll < 0.004F + 0.05F * ramp(0.15F, 0.5F, -site.ragged)) {
                return flowers_[static_cast<std::size_t>(site.variety * 5 + 30 +
                                                         unit_float(mix(hash)) * 0.9F) %
                                3];
            }
            return roll < 0.07F + 0.2F * lushness ? tall_grass_ : air_id;
        case Landform::forest: return roll < 0.03F ? fern_ : (roll < 0.07F ? tall_grass_ : air_id);
        case Landform::savanna: return roll < 0.04F + 0.16F * lushness ? dry_tuft_ : air_id;
        case Landform::desert: return roll < 0.004F ? dry_tuft_ : air_id;
        default: return air_id;
    }
}

void Surface::band_mesas(int section_y, int lod, DenseSection& cells) const {
    for (int layer = 0; layer < section_size; ++layer) {
        const int band = ((section_y * section_size + layer) * (1 << lod)) >> 1;
        if (mix(static_cast<std::uint32_t>(band)) % 4 != 0) continue;
        BlockId* first = &cells[cell_index(0, layer, 0)];
        std::replace(first, first + section_area, red_rock_, sandstone_);
    }
}

}  // namespace talus
