#include "generate/designed/outlook.hpp"

#include <cmath>

#include "generate/stand.hpp"

namespace talus {
namespace {

/// Hill climbing from the best of many random stands. A stand is judged by casting a fan of rays
/// over the heights, and measuring how much of the picture each thing would take.
class OutlookSearch {
public:
    explicit OutlookSearch(const DesignedLand& land)
        : land_(land),
          design_(land.design()),
          relief_(design_.graph,
                  {design_.height, design_.water.value_or(0), design_.bottom.value_or(0)},
                  land.programs().rivers.get()),
          random_(design_.seed) {
        float distance = 2;
        for (float& step : distances_) step = std::exchange(distance, distance * 1.27F + 2);
    }

    Viewpoint best() {
        std::vector<Stand> stands;
        // A wider net each time, in case the origin is far out at sea.
        for (int spread = 9000; spread < 100'000 && stands.size() < 40; spread *= 2)
            add_candidates(static_cast<float>(spread), stands);
        if (stands.empty()) {
            const Vec3d eye{0.5, std::max(land_.ground_at(0, 0), 0) + 30.0, 0.5};
            return {eye, eye + Vec3d{0, -10, -100}};
        }
        // The first of equals is taken, so every standard library picks the same few.
        const auto few = stands.begin() + std::min<std::ptrdiff_t>(std::ssize(stands), 4);
        for (auto next = stands.begin(); next != few; ++next)
            std::iter_swap(next, std::ranges::max_element(next, stands.end(), {}, &Stand::score));
        stands.erase(few, stands.end());
        for (Stand& stand : stands) improve(stand);
        const Stand stand = std::ranges::max(stands, {}, &Stand::score);
        const Vec3d eye{stand.x + 0.5, open_floor(stand) + double{Stand::eye_height},
                        stand.z + 0.5};
        return {eye, eye + Vec3d{stand.east, -0.06, stand.south} * 1000};
    }

private:
    static constexpr float no_ground = -1e6F;
    static constexpr int rays = 7, steps = 28;

    struct Spot {
        float surface;
        bool is_wet;
    };
    struct Picture {
        float foreground = 0, water = 0, middle_distance = 0, heights = 0, overhead = 0;
    };

    [[nodiscard]] std::vector<Spot> survey(const Points& points) const {
        const FieldValues values = relief_.run(points, {}, 1);
        const auto height = [&](std::optional<FieldId> field, int i) {
            constexpr auto limit = static_cast<float>(recipe_limits::height);
            return field ? limited(values[*field][i], -limit, limit) : no_ground;
        };
        std::vector<Spot> spots;
        for (int i = 0; i < points.count; ++i) {
            const float ground = height(design_.height, i), water = height(design_.water, i);
            const bool is_void = height(design_.bottom, i) > ground - 3;
            spots.push_back({is_void ? no_ground : std::max(ground, water - 1),
                             !is_void && ground < water - 1});
        }
        return spots;
    }

    /// Dry places on the lower half of the land, each facing the summit that looks tallest.
    void add_candidates(float spread, std::vector<Stand>& stands) {
        Points grid;
        for (int i = 0; i < section_area; ++i) {
            const auto along = [&](int place) {
                return static_cast<int>(
                    spread * (static_cast<float>(place - 16) + next_signed(random_)) / 16);
            };
            const int x = along(i % 32);
            grid.add(x, along(i / 32));
        }
        const std::vector<Spot> spots = survey(grid);
        for (int tried = 0; tried < grid.count && stands.size() < 120; ++tried) {
            const int i = tried * 421 % grid.count;
            if (spots[i].is_wet || spots[i].surface == no_ground) continue;
            Stand stand{grid.x[i], grid.z[i]};
            float tallest = 0;
            for (int peak = 0; peak < grid.count; ++peak) {
                const auto east = static_cast<float>(grid.x[peak] - stand.x);
                const auto south = static_cast<float>(grid.z[peak] - stand.z);
                const float rise = (spots[peak].surface - spots[i].surface) /
                                   (std::abs(east) + std::abs(south) + 2500);
                if (rise <= tallest || east + south > 0) continue;
                tallest = rise;
                stand.face(east, south);
            }
            judge(stand);
            stands.push_back(stand);
        }
    }

    void improve(Stand& stand) {
        constexpr float penalty_of_trees = 2;
        if (!is_clear(stand)) stand.score -= penalty_of_trees;
        float reach = 600;
        for (int attempt = 0; attempt < 70; ++attempt, reach *= 0.945F) {
            Stand other = stand;
            other.x += static_cast<int>(reach * next_signed(random_));
            other.z += static_cast<int>(reach * next_signed(random_));
            const float turn = 0.35F * next_signed(random_);
            other.face(stand.east - turn * stand.south, stand.south + turn * stand.east);
            judge(other);
            if (other.score > stand.score && !is_clear(other)) other.score -= penalty_of_trees;
            if (other.score > stand.score) stand = other;
        }
    }

    [[nodiscard]] bool is_clear(const Stand& stand) const {
        const auto ahead = [&](float way) { return static_cast<int>(way * 13); };
        const BlockPos middle{stand.x + ahead(stand.east), 0, stand.z + ahead(stand.south)};
        const Box clearing = grown(box_of(middle), 17);
        std::vector<PlacedStamp> stamps;
        for (const Scatter& scatter : land_.programs().scatters) scatter.find(clearing, stamps);
        return std::ranges::none_of(stamps, [&](const PlacedStamp& placed) {
            const BlockPos foot{placed.foot.x, 0, placed.foot.z};
            return grown(box_of(foot), placed.stamp->reach() + 2).contains({stand.x, 0, stand.z}) ||
                   (placed.stamp->layers(0).end > 4 && clearing.contains(foot));
        });
    }

    /// The top of what is really there, since a volume may have changed the ground.
    [[nodiscard]] int open_floor(const Stand& stand) const {
        const Column cells = land_.generate(node_at({stand.x, 0, stand.z}), {}).cells;
        const Range sections = cells.extent();
        for (int y = sections.end * section_size; y >= sections.begin * section_size; --y) {
            const BlockId id = cells.get({stand.x & section_mask, y, stand.z & section_mask});
            if (design_.firmness[id] != Firmness::open) return y;
        }
        return land_.ground_at(stand.x, stand.z);
    }

    void cast(std::span<const Spot> ray, float eye, Picture& picture) const {
        float skyline = -0.6F;
        for (int step = 0; step < steps; ++step) {
            const float distance = distances_[step];
            const bool is_wooded = distance > 40 && !ray[step].is_wet;
            const float slope = (ray[step].surface + (is_wooded ? 7.0F : 1.0F) - eye) / distance;
            if (distance < 30) picture.overhead += std::max(slope + 0.1F, 0.0F) / 4;
            if (slope <= skyline) continue;
            const float share = slope - std::exchange(skyline, slope);
            if (distance < 70) {
                picture.foreground += share;
                continue;
            }
            if (ray[step].is_wet) picture.water += share;
            if (distance > 150 && distance < 1500) picture.middle_distance += share;
            if (distance > 1000 && slope > 0.03F) picture.heights += share;
        }
        picture.overhead += std::max(skyline - 0.4F, 0.0F);
    }

    void judge(Stand& stand) const {
        Points fan;
        fan.add(stand.x, stand.z);
        for (const int aside : {-3, 3}) {
            fan.add(stand.x + aside, stand.z);
            fan.add(stand.x, stand.z + aside);
        }
        const int first_ray = fan.count;
        for (int ray = 0; ray < rays; ++ray) {
            const float aside = 0.17F * static_cast<float>(2 * ray + 1 - rays);
            for (const float distance : distances_) {
                fan.add(stand.x + static_cast<int>(distance * (stand.east - aside * stand.south)),
                        stand.z + static_cast<int>(distance * (stand.south + aside * stand.east)));
            }
        }
        const std::vector<Spot> spots = survey(fan);
        stand.score = Stand::unfit;
        float roughness = 0;
        for (const Spot& spot : std::span(spots).first(first_ray)) {
            if (spot.is_wet || spot.surface == no_ground) return;
            roughness = std::max(roughness, std::abs(spot.surface - spots[0].surface) - 2);
        }
        Picture picture;
        for (int ray = 0; ray < rays; ++ray)
            cast(std::span(spots).subspan(first_ray + ray * steps),
                 spots[0].surface + Stand::eye_height, picture);
        // Each part counts for less the more there is of it, so variety wins.
        const auto part = [](float amount, float plenty) {
            return amount / (amount + plenty * rays);
        };
        const float sun_behind = -0.7F * (stand.east + stand.south);
        stand.score = 2 * part(picture.water, 0.025F) + 1.3F * part(picture.middle_distance, 0.1F) +
                      3.5F * part(picture.heights, 0.12F) + 0.6F * std::min(sun_behind, 0.3F) -
                      (3 * picture.foreground + 10 * picture.overhead) / rays - 0.4F * roughness -
                      2 * ramp(120, 400, spots[0].surface);
    }

    const DesignedLand& land_;
    const LandDesign& design_;
    FieldProgram relief_;
    std::uint32_t random_;
    std::array<float, steps> distances_{};
};

}  // namespace

Viewpoint find_outlook(const DesignedLand& land) {
    return OutlookSearch(land).best();
}

}  // namespace talus
