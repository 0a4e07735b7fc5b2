#include "generate/view_search.hpp"

#include <cmath>
#include <tuple>

#include "generate/stand.hpp"

namespace talus {
namespace {

constexpr int rays = 9;
constexpr int steps = 56;

/// How much of the picture's height each thing takes, summed over a fan of rays.
struct Picture {
    float foreground = 0, water = 0, woods = 0, middle_distance = 0, mountains = 0, snow = 0;

    void add(const Site& site, const Zones& zones, float distance, float share) {
        if (distance < 70) {
            foreground += share;
            return;
        }
        if (site.height < -1) water += share;
        if (site.height > 0) woods += share * site.woods;
        if (distance > 150 && distance < 1500) middle_distance += share;
        if (distance > 1000 && site.height > 0.6F * zones.tree_line) mountains += share;
        if (distance > 1000 && site.height > zones.snow_line) snow += share;
    }

    /// Each part counts for less the more there is of it, so variety wins.
    [[nodiscard]] float merit() const {
        const auto part = [](float amount, float plenty) {
            return amount / (amount + plenty * rays);
        };
        return 1.5F * part(water, 0.025F) + 1.2F * part(woods, 0.05F) +
               part(middle_distance, 0.1F) + 2.4F * part(mountains, 0.12F) +
               1.8F * part(snow, 0.035F) - 3.5F * foreground / rays;
    }
};

class Search {
public:
    Search(const Survey& survey, const Trees& trees, std::uint32_t seed)
        : survey_(survey), trees_(trees), random_(seed) {
        float distance = 1.5F;
        for (float& step : distances_) {
            step = distance;
            distance = distance * 1.135F + 1;
        }
    }

    Stand best() {
        constexpr std::size_t finalists = 10;
        std::vector<Stand> stands;
        // A wider net each time, in case the origin is far out at sea.
        for (int spacing = 900; spacing < 1'000'000 &&
                                (stands.size() < finalists || stands[finalists - 1].score < 0.5F);
             spacing *= 2) {
            add_candidates(spacing, stands);
            std::ranges::sort(stands, std::greater(),
                              [](const Stand& s) { return std::tuple(s.score, s.x, s.z); });
        }
        stands.resize(finalists);
        for (Stand& stand : stands) improve(stand);
        return std::ranges::max(stands, {}, &Stand::score);
    }

    [[nodiscard]] Site site_of(const Stand& stand) const {
        Points point;
        point.add(stand.x, stand.z);
        return survey_.sites(point, 0)[0];
    }

private:
    /// Low hills on a grid, each facing the summit that looks tallest from it.
    void add_candidates(int spacing, std::vector<Stand>& stands) {
        Points grid;
        for (int i = 0; i < section_area; ++i)
            grid.add((i % 32 - 16) * spacing, (i / 32 - 16) * spacing);
        const std::vector<Site> sites = survey_.sites(grid, 4);
        for (int i = 0; i < grid.count; ++i) {
            if (sites[i].height < 20 || sites[i].height > 0.7F * survey_.zones().tree_line ||
                sites[i].woods > 0.2F)
                continue;
            Stand stand{grid.x[i], grid.z[i]};
            float tallest = 0;
            for (int peak = 0; peak < grid.count; ++peak) {
                const auto east = static_cast<float>(grid.x[peak] - stand.x);
                const auto south = static_cast<float>(grid.z[peak] - stand.z);
                const float rise = sites[peak].height / (std::abs(east) + std::abs(south) + 3000);
                if (rise <= tallest || east + south > 0) continue;
                tallest = rise;
                stand.face(east, south);
            }
            if (tallest < 0.04F && spacing < 10'000) continue;
            judge(stand);
            stands.push_back(stand);
        }
    }

    void improve(Stand& stand) {
        if (!is_clear(stand)) stand.score = Stand::unfit;
        float reach = 500;
        for (int attempt = 0; attempt < 120; ++attempt, reach *= 0.96F) {
            Stand other = stand;
            other.x += static_cast<int>(reach * next_signed(random_));
            other.z += static_cast<int>(reach * next_signed(random_));
            const float turn = 0.3F * next_signed(random_);
            other.face(stand.east - turn * stand.south, stand.south + turn * stand.east);
            judge(other);
            if (other.score > stand.score && is_clear(other)) stand = other;
        }
    }

    [[nodiscard]] bool is_clear(const Stand& stand) const {
        const auto ahead = [&](float way) { return static_cast<int>(way * 14); };
        const BlockPos middle{stand.x + ahead(stand.east), 0, stand.z + ahead(stand.south)};
        const auto trees = trees_.around({1, middle.x >> 6, middle.z >> 6});
        const Box clearing = grown({middle, middle + BlockPos{1, 1, 1}}, 21);
        // Only one node's trees are known, so the clearing has to lie within it.
        const NodeKey node{1, middle.x >> 6, middle.z >> 6};
        return contains(grown(node.box({-32, 32}), 5), clearing) &&
               std::ranges::none_of(trees, [&](const Tree& tree) {
                   return clearing.contains({tree.foot.x, 0, tree.foot.z});
               });
    }

    void judge(Stand& stand) const {
        Points fan;
        fan.add(stand.x, stand.z);
        for (int ray = 0; ray < rays; ++ray) {
            const float aside = 0.3F * static_cast<float>(2 * ray + 1 - rays) / 2;
            for (const float distance : distances_) {
                fan.add(stand.x + static_cast<int>(distance * (stand.east - aside * stand.south)),
                        stand.z + static_cast<int>(distance * (stand.south + aside * stand.east)));
            }
        }
        const std::vector<Site> sites = survey_.sites(fan, 0);
        stand.score = Stand::unfit;
        if (sites[0].height < 3 || sites[0].openness > -0.05F) return;

        constexpr float lowest_slope = -0.6F;
        constexpr float highest_slope = 0.36F;
        Picture picture;
        float overhead = 0;
        float crowding = 0;
        for (int ray = 0; ray < rays; ++ray) {
            float skyline = lowest_slope;
            for (int step = 0; step < steps; ++step) {
                const Site& site = sites[1 + ray * steps + step];
                const float surface =
                    site.height < -1 ? -1 : static_cast<float>(site.top()) + 12 * site.woods;
                const float slope =
                    (surface + 1 - static_cast<float>(sites[0].top()) - Stand::eye_height) /
                    distances_[step];
                if (distances_[step] < 30) crowding = std::max(crowding, slope + 0.2F);
                if (slope <= skyline) continue;
                picture.add(site, survey_.zones(), distances_[step], slope - skyline);
                skyline = slope;
            }
            overhead += std::max(skyline - highest_slope, 0.0F) / rays;
        }
        const float sun_behind = -0.7F * (stand.east + stand.south);
        // One should stand on something other than a cliff's face, with some of it in the picture.
        const float perch = std::max(0.05F - picture.foreground / rays, 0.0F);
        stand.score = picture.merit() + 0.6F * std::min(sun_behind, 0.3F) - 10 * overhead -
                      8 * perch - 4 * crowding - ramp(0.08F, savanna_dryness, sites[0].dryness);
    }

    const Survey& survey_;
    const Trees& trees_;
    std::uint32_t random_;
    std::array<float, steps> distances_{};
};

}  // namespace

Viewpoint find_fine_view(const Survey& survey, const Trees& trees, std::uint32_t seed) {
    Search search(survey, trees, seed);
    const Stand stand = search.best();
    const Vec3d eye{stand.x + 0.5,
                    std::max(search.site_of(stand).top(), -1) + double{Stand::eye_height},
                    stand.z + 0.5};
    return {eye, eye + Vec3d{stand.east, -0.06, stand.south} * 1000};
}

}  // namespace talus
