#include <random>

#include "effects/effect_test.hpp"
#include "renderer/renderer_state.hpp"
#include "scene/effects/particle_path.hpp"

namespace talus {
namespace {

class EffectSimulation : public EffectTest {
protected:
    EffectSimulation() { look({0.5, 3, 12}, {0.5, 3, 0}); }

    Frame frame() {
        return RendererState::of(renderer).extract(camera, {64, 64}, Effects(RenderSettings()),
                                                   true);
    }
    /// Where the shader would draw them.
    static std::vector<Vec3d> positions(const Frame& shown) {
        std::vector<Vec3d> all;
        for (const ParticleDraw& draw : shown.effects.particles) {
            for (const Particle& p : *draw.particles) {
                if (draw.time >= p.birth + p.life) continue;
                const Ballistics flight(draw.style.drag, std::min(draw.time - p.start, p.duration));
                const ParticleMotion start{vec3_cast<double>(p.position),
                                           vec3_cast<double>(p.velocity)};
                const double gravity = (p.seed & Particle::supported) != 0 ? 0 : draw.style.gravity;
                all.push_back(to_vec3d(draw.origin) + flight.after(start, gravity).position);
            }
        }
        return all;
    }
};

TEST_F(EffectSimulation, APathMatchesSmallSteps) {
    Vec3d position{0, 9, 0}, velocity{3, 14, -2};
    must(effects.burst(
        {.count = 1, .life = 9, .velocity = velocity, .scatter = 0, .gravity = 9, .drag = 0.8},
        position));
    for (int tenth = 0; tenth < 25; ++tenth) {
        for (int step = 0; step < 1000; ++step) {
            velocity = velocity - (velocity * 0.8 + Vec3d{0, 9, 0}) * 1e-4;
            position = position + velocity * 1e-4;
        }
        must(effects.update(0.1));
        EXPECT_LT(length(positions(frame()).at(0) - position), 0.01) << tenth;
    }
}

TEST_F(EffectSimulation, NoneLeavesAClosedRoomOrEntersABlockOrIsLost) {
    fill({-5, 0, -5}, {5, 7, 5}, "stone");
    fill({-4, 1, -4}, {4, 6, 4}, "air");
    std::mt19937 random(3);
    for (int i = 0; i < 90; ++i) {
        const auto roll = [&](unsigned count) { return static_cast<int>(random() % count); };
        set({roll(9) - 4, 1 + roll(6), roll(9) - 4},
            std::array{"stone", "stone_slab", "stone_stairs"}[i % 3]);
    }
    set({0, 3, 0}, "air");
    for (const double gravity : {20.0, -3.0, 0.0})
        must(effects.burst({.count = 200,
                            .life = 9,
                            .scatter = 25,
                            .gravity = gravity,
                            .drag = 0.5,
                            .bounce = 0.5},
                           {0.5, 3.5, 0.5}));
    for (int step = 0; step < 60; ++step) {
        must(effects.update(0.071));
        for (const Vec3d point : positions(frame())) {
            const Vec3d within = point - to_vec3d(block_at(point));
            ASSERT_TRUE(Box({-5, 0, -5}, {6, 8, 6}).contains(block_at(point)));
            for (const Bounds& box : world.info(must(world.get(block_at(point)))).collision) {
                const Vec3d low = within - box.min, high = box.max - within;
                ASSERT_LT(std::min({low.x, low.y, low.z, high.x, high.y, high.z}), 0.03);
            }
        }
    }
    EXPECT_GE(effects.stats().particles, 597);
}

TEST_F(EffectSimulation, AnEmitterKeepsItsRateAndAFrameKeepsItsParticles) {
    const Effect emitter =
        must(effects.add(Emitter{{.life = 2, .variety = 0}, {0.5, 3, 0.5}, 100}));
    for (int step = 0; step < 700; ++step) must(effects.update(0.004));
    EXPECT_NEAR(effects.stats().particles, 200, 1);
    const Frame kept = frame();
    const std::vector<Vec3d> before = positions(kept);
    must(effects.update(5000));
    EXPECT_NEAR(effects.stats().particles, 200, 1);
    EXPECT_EQ(positions(kept), before);
    effects.remove(emitter);
    must(effects.update(1));
    EXPECT_NEAR(effects.stats().particles, 100, 1);
    EXPECT_EQ(effects.move(emitter, {}).error().code, ErrorCode::not_found);
}

TEST_F(EffectSimulation, AMovingLightInTheMiddleOfACellFloodsAsALampDoes) {
    std::mt19937 random(5);
    for (int i = 0; i < 900; ++i) {
        const auto roll = [&] { return static_cast<int>(random() % 15) - 7; };
        set({roll(), 8 + roll(), roll()},
            std::array{"stone", "stone", "stone_slab", "red_glass", "leaves"}[i % 5]);
    }
    set({0, 8, 0}, "air");
    must(effects.show(MovingLight{{0.5, 8.5, 0.5}, {15, 14, 12}}));
    const auto volume = frame().effects.lights.at(0);
    set({0, 8, 0}, "lamp");
    int wrong = 0;
    for_each_cell(section_box, [&](BlockPos cell) {
        const Light lamp = must(world.light(volume->corner + cell));
        const Colour lit = volume->cells[cell_index(cell)];
        wrong += int{lit.r != 16 * lamp.red || lit.g != 16 * lamp.green || lit.b != 16 * lamp.blue};
    });
    EXPECT_EQ(wrong, 0);
}

TEST_F(EffectSimulation, ADecalWaitsForItsLandAndExpires) {
    const Effect decal =
        must(effects.add(Decal{.image = plain(red), .position = {5000, 1, 0}, .life = 9}));
    must(effects.update(1));
    look({5000, 3, 1}, {5000, 1, 0});
    EXPECT_GT(reds(picture()), 300);
    must(effects.update(8));
    EXPECT_FALSE(effects.has(decal));
}

TEST_F(EffectSimulation, LimitsHoldAndBadValuesAreNamed) {
    const auto names = [](const auto& result, const char* word) {
        return !result && result.error().message.find(word) != std::string::npos;
    };
    EXPECT_TRUE(names(effects.burst({.drag = NAN}, {}), "drag"));
    EXPECT_TRUE(names(effects.burst({.block = Block{60'000}}, {}), "block"));
    EXPECT_TRUE(names(effects.burst({}, {1e300, 0, 0}), "outside"));
    EXPECT_TRUE(names(effects.update(-1), "seconds"));
    EXPECT_TRUE(names(effects.add(Decal{plain(red), {}, {}}), "normal"));
    EXPECT_TRUE(names(effects.show(MovingLight{{}, {1, 16, 1}}), "green"));
    EXPECT_TRUE(names(EffectImage::from({{2, 2}, {red}}), "pixels"));
    EXPECT_EQ(effects.stats().particles, 0);

    for (int i = 0; i < 2; ++i) must(effects.burst({.count = 100'000}, {0, 5, 0}));
    EXPECT_EQ(effects.stats().particles, max_particles);
    effects.clear();

    Decal mark{.image = plain(red), .position = {0.5, 1, 0.5}, .width = 0.1, .life = 5};
    const Effect passing = must(effects.add(mark));
    mark.life.reset();
    for (int i = 0; i < max_decals; ++i) must(effects.add(mark));
    EXPECT_FALSE(effects.has(passing));
    EXPECT_EQ(effects.add(mark).error().code, ErrorCode::too_large);
}

}  // namespace
}  // namespace talus
