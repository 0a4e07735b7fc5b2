// Sweeps and rays among blocks with random boxes, against references that test every box.

#include <fmt/format.h>

#include "core/coords.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

struct PlacedBlock {
    BlockPos cell;
    std::vector<Bounds> collision, selection;  ///< Measured from the scene's centre.
};

/// The same blocks stand round the origin and in a far corner of the world.
class RandomBoxes : public testing::Test {
protected:
    RandomBoxes() {
        std::vector<Block> kinds{must(world.block("stone"))};
        for (int i = 0; i < 12; ++i) {
            kinds.push_back(must(world.add_block({.name = fmt::format("boxes{}", i),
                                                  .collision = random_boxes(-16, 32),
                                                  .selection = random_boxes(0, 16)})));
        }
        while (placed.size() < 120) {
            const BlockPos cell = random.inside(grown({}, 6));
            if (must(world.get(cell)) != Block::air) continue;
            const Block kind = kinds[random.between(0, static_cast<int>(kinds.size()) - 1)];
            must(world.set(cell, kind));
            must(world.set(corner + cell, kind));
            placed.push_back({cell, world.info(kind).collision, world.info(kind).shape});
            for (auto* boxes : {&placed.back().collision, &placed.back().selection}) {
                for (Bounds& box : *boxes)
                    box = {box.min + to_vec3d(cell), box.max + to_vec3d(cell)};
            }
        }
    }

    std::vector<Bounds> random_boxes(double low, double high) {
        std::vector<Bounds> boxes(random.between(1, 3));
        for (Bounds& box : boxes) {
            for (int axis = 0; axis < 3; ++axis) {
                box.min[axis] = random.real(low, high - 0.2);
                const bool is_thin = random.between(0, 3) == 0;
                box.max[axis] =
                    is_thin ? box.min[axis] + 0.1 : random.real(box.min[axis] + 0.1, high);
            }
        }
        return boxes;
    }
    /// Multiples of 1/1024, which a double holds exactly anywhere in the world.
    Vec3d random_vector(double low, double high) {
        Vec3d v;
        for (int axis = 0; axis < 3; ++axis)
            v[axis] = std::round(random.real(low, high) * 1024) / 1024;
        return v;
    }

    [[nodiscard]] double plain_clip(const Bounds& body, int axis, double wanted) const {
        for (const PlacedBlock& block : placed) {
            const auto holds_body = [&](const Bounds& box) { return overlap(box, body); };
            if (std::ranges::any_of(block.collision, holds_body)) continue;
            for (const Bounds& box : block.collision) {
                Bounds path = body;
                (wanted > 0 ? path.max : path.min)[axis] += wanted > 0 ? 100 : -100;
                if (!overlap(box, path)) continue;
                const double gap =
                    wanted > 0 ? box.min[axis] - body.max[axis] : box.max[axis] - body.min[axis];
                if (std::abs(gap) < 1e-9) return 0;
                if (std::abs(gap) < std::abs(wanted)) wanted = gap;
            }
        }
        return wanted;
    }
    [[nodiscard]] Sweep plain_sweep(const Bounds& body, Vec3d motion) const {
        const int substeps = 1 + static_cast<int>(4 * length(motion));
        Sweep sweep{};
        for (int i = 0; i < 3 * substeps; ++i) {
            const int axis = std::array{1, 0, 2}[i % 3];
            const double wanted = motion[axis] / substeps;
            if (wanted == 0) continue;
            const double allowed =
                plain_clip({body.min + sweep.moved, body.max + sweep.moved}, axis, wanted);
            if (allowed != wanted) sweep.blocked[axis] = wanted > 0 ? 1 : -1;
            sweep.moved[axis] += allowed;
        }
        return sweep;
    }

    /// Meets the ray with the plane of each face in turn.
    static std::optional<RayHit> plain_hit(const Bounds& box, Vec3d origin, Vec3d way) {
        const auto is_within = [&](Vec3d point, int axis) {
            return point[axis] > box.min[axis] && point[axis] < box.max[axis];
        };
        if (is_within(origin, 0) && is_within(origin, 1) && is_within(origin, 2))
            return RayHit{.point = origin};
        for (int axis = 0; axis < 3; ++axis) {
            const double plane = (way[axis] > 0 ? box.min : box.max)[axis];
            RayHit hit{.distance = (plane - origin[axis]) / way[axis]};
            hit.point = origin + way * hit.distance;
            hit.point[axis] = plane;
            hit.normal[axis] = way[axis] > 0 ? -1 : 1;
            if (hit.distance >= 0 && is_within(hit.point, (axis + 1) % 3) &&
                is_within(hit.point, (axis + 2) % 3))
                return hit;
        }
        return std::nullopt;
    }
    [[nodiscard]] std::optional<RayHit> plain_raycast(const Ray& ray) const {
        std::optional<RayHit> first;
        for (const PlacedBlock& block : placed) {
            for (const Bounds& box :
                 ray.targets == RayTargets::solids ? block.collision : block.selection) {
                const auto hit = plain_hit(box, ray.origin, normalised(ray.direction));
                if (!hit || hit->distance > (first ? first->distance : ray.reach)) continue;
                first = hit;
                first->position = block.cell;
            }
        }
        return first;
    }

    static constexpr BlockPos corner{999'999'980, 15'000, -999'999'980};
    World world = must(World::open({.preset = "void", .workers = 0}));
    Random random{15};
    std::vector<PlacedBlock> placed;
};

TEST_F(RandomBoxes, SweepsAgreeWithTestingEveryBoxAndAreTheSameFarAway) {
    int stops = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3d at = random_vector(-6, 6);
        const Bounds body{at, at + random_vector(0.01, 2)};
        const Vec3d motion = random_vector(-3, 3);
        const Sweep sweep = must(world.sweep(body, motion));
        const Sweep expected = plain_sweep(body, motion);
        ASSERT_LT(length(sweep.moved - expected.moved), 1e-9) << trial;
        ASSERT_EQ(sweep.blocked, expected.blocked) << trial;
        stops += sweep.blocked != BlockPos{} ? 1 : 0;

        const Vec3d offset = to_vec3d(corner);
        ASSERT_EQ(must(world.sweep({body.min + offset, body.max + offset}, motion)).moved,
                  sweep.moved);
    }
    EXPECT_GT(stops, 60);
}

TEST_F(RandomBoxes, ABoxThatWandersFarAwayNeverEntersOne) {
    const Vec3d size{0.6, 0.9, 0.6};
    const Vec3d centre = to_vec3d(corner);
    Vec3d at = centre + Vec3d{0, 9, 0};
    int stops = 0;
    for (int step = 0; step < 1000; ++step) {
        const Sweep sweep =
            must(world.sweep({at, at + size}, random_vector(-3, 3) - (at - centre) * 0.3));
        stops += sweep.blocked != BlockPos{} ? 1 : 0;
        at = at + sweep.moved;
        for (const PlacedBlock& block : placed) {
            for (const Bounds& box : block.collision)
                ASSERT_FALSE(overlap(box, {at - centre, at - centre + size})) << step;
        }
    }
    EXPECT_GT(stops, 200);
}

TEST_F(RandomBoxes, RaysAgreeWithTestingEveryFaceAndAreTheSameFarAway) {
    int hits = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const Vec3d origin = random_vector(-7, 7);
        Ray ray{origin, random_vector(-4, 4) - origin, random.real(2, 16),
                trial % 2 == 0 ? RayTargets::solids : RayTargets::shapes};
        const std::optional<RayHit> expected = plain_raycast(ray);
        const std::optional<RayHit> hit = must(world.raycast(ray));
        ray.origin = origin + to_vec3d(corner);
        const std::optional<RayHit> distant = must(world.raycast(ray));
        ASSERT_EQ(hit.has_value(), expected.has_value()) << trial;
        ASSERT_EQ(hit.has_value(), distant.has_value()) << trial;
        if (!hit || !expected || !distant) continue;
        ++hits;
        ASSERT_NEAR(hit->distance, expected->distance, 1e-9) << trial;
        ASSERT_EQ(distant->distance, hit->distance) << trial;
        ASSERT_EQ(hit->normal, expected->normal) << trial;
        ASSERT_LT(length(hit->point - expected->point), 1e-9) << trial;
        // The point lies exactly in the face's plane.
        ASSERT_EQ(dot(hit->point - expected->point, to_vec3d(hit->normal)), 0) << trial;
        // A ray that starts inside two blocks may name either.
        ASSERT_TRUE(hit->distance == 0 || hit->position == expected->position) << trial;
    }
    EXPECT_GT(hits, 300);
}

}  // namespace
}  // namespace talus
