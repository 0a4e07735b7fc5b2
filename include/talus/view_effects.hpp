// Shows effects in one Renderer's view.
//
//     talus::ViewEffects effects(renderer);
//     must(effects.burst(talus::ParticleDesc::sparks(), hit.point));
//     // In each frame:
//     must(effects.update(seconds));
//     must(effects.show(talus::MovingLight{camera.position}));
//     renderer.draw(camera, target);
//
// Effects only read the world, and are never saved. Use them on the world's thread. Whatever is
// given a value out of range fails, names it, and changes nothing.
#pragma once

#include <talus/effects.hpp>
#include <talus/renderer.hpp>

namespace talus {

/// An emitter or a decal. Never reused by its renderer.
enum class Effect : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

struct EffectStats {
    int particles = 0, emitters = 0, decals = 0;
};

class EffectScene;

/// All that are made from one renderer share its effects. They may outlive it.
class ViewEffects {
public:
    explicit ViewEffects(Renderer& renderer);
    // Moving copies, so that it is never left empty.
    ViewEffects(const ViewEffects&) = default;
    ViewEffects& operator=(const ViewEffects&) = default;

    /// Lets time pass, and takes away all that `show` was given. Call it once a frame, with 0 while
    /// the game is paused.
    Status update(double seconds);

    /// The particles appear in the next update, so a block may be removed before or after this.
    Status burst(const ParticleDesc& particles, Vec3d position);

    // These last until the next update. Each fails past 4,096 of its kind.

    Status show(const Crack& crack);
    Status show(const Label& label);
    /// Its text is rasterised once, and kept for as long as it goes on being shown.
    Status show(const NameTag& tag);
    Status show(const MovingLight& light);
    Status show(const HeldItem& item);

    // These last until they are removed.

    [[nodiscard]] Result<Effect> add(const Emitter& emitter);
    /// Past `max_decals` it takes the place of the one with the least life left, and fails if all
    /// are there to stay. Where the land is not loaded, it waits.
    Result<Effect> add(const Decal& decal);
    /// It counts as a decal. Empty text gives `Effect::none`.
    Result<Effect> add(const Sign& sign);
    /// Particles are spawned along the way, so a fast emitter leaves an even trail.
    Status move(Effect emitter, Vec3d position);
    /// An emitter's particles live on. Does nothing if the effect has gone.
    void remove(Effect effect);
    /// False for a decal whose life has ended, or whose blocks have all gone.
    [[nodiscard]] bool has(Effect effect) const;
    /// Removes everything, particles too.
    void clear();

    [[nodiscard]] EffectStats stats() const;

private:
    std::shared_ptr<const WorldState> world_;
    std::shared_ptr<EffectScene> scene_;
};

}  // namespace talus
