// A camp at dusk, and a torch in the hand. Hold the left button to dig. Ctrl-Q quits.
#include <cstdio>
#include <talus/view_effects.hpp>
#include <talus/window.hpp>

namespace {

using talus::ParticleDesc;

void pitch_camp(talus::World& world, talus::ViewEffects& effects) {
    must(world.fill({{-4, 1, -4}, {4, 4, -3}}, must(world.block("birch_planks"))));
    must(effects.add(talus::Sign{.text = "Dig here", .position = {0, 2.5, -3}, .width = 2}));

    must(world.set({-2, 1, -1}, must(world.block("torch"))));
    ParticleDesc embers = ParticleDesc::sparks();
    embers.gravity = -1;
    embers.scatter = 1;
    must(effects.add(talus::Emitter{embers, {-1.5, 1.7, -0.5}, 6}));
    must(effects.add(talus::Emitter{ParticleDesc::smoke(), {-1.5, 1.9, -0.5}, 4}));
}

class Digging {
public:
    /// In each frame, with what is being dug, if anything.
    void go_on(talus::World& world, talus::ViewEffects& effects,
               const std::optional<talus::RayHit>& hit, double seconds) {
        if (!hit || hit->position != cell_) progress_ = 0;
        if (!hit) return;
        cell_ = hit->position;
        const double before = swing();
        progress_ += seconds;
        if (swing() < before) must(effects.burst(ParticleDesc::chips(*hit), hit->point));
        if (progress_ < 1) {
            must(effects.show(talus::Crack{cell_, progress_}));
        } else {
            must(world.set(cell_, talus::Block::air));
            const talus::Vec3d middle = to_vec3d(cell_) + talus::Vec3d{0.5, 0.5, 0.5};
            must(effects.burst(ParticleDesc::debris(hit->block), middle));
        }
    }
    [[nodiscard]] double swing() const { return std::fmod(3 * progress_, 1); }

private:
    talus::BlockPos cell_;
    double progress_ = 0;
};

}  // namespace

int main() try {
    auto window = must(talus::Window::open({.title = "Effects"}));
    auto world = must(talus::World::open({.preset = "flat"}));
    const talus::Quality quality = talus::Renderer::suitable_quality();
    auto renderer = must(talus::Renderer::create(world, {.quality = quality, .time_of_day = 18}));
    talus::Camera camera{.position = {0.5, 2.6, 2}, .pitch = -12, .distance = 512};
    const auto torch = must(talus::PropModel::from_block(world, must(world.block("torch"))));

    talus::ViewEffects effects(renderer);
    pitch_camp(world, effects);
    Digging digging;
    while (window.next_frame()) {
        window.fly(camera);
        must(world.update(camera));

        must(effects.update(window.frame_seconds()));
        must(effects.show(talus::HeldItem{.model = torch, .swing = digging.swing()}));
        must(effects.show(talus::MovingLight{camera.position}));
        must(effects.show(talus::NameTag{"The camp", {0, 4.2, -3.5}}));

        const auto hit = must(world.raycast({camera.position, camera.forward(), 8}));
        digging.go_on(world, effects, window.input().held("dig") ? hit : std::nullopt,
                      window.frame_seconds());
        must(renderer.draw(camera, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "effects: %s\n", error.what());
    return 1;
}
